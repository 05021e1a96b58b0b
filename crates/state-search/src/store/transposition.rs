//! The best depth at which a depth-first search has met each state.
//!
//! Entries are never replaced. Iterations go from shallow to deep, so a full table holds the
//! shallowest states, whose repeats cost the most.

use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;

use super::{FlatMap, Slot};
use crate::StopReason;
use crate::meter::Meter;

/// What a table says of a state just generated.
pub(crate) enum Lookup {
    /// Nothing speaks against searching it.
    New,
    /// It was met at a lower depth, or at this depth in this iteration.
    Duplicate,
    /// It is unknown, and the table is full.
    Full,
}

/// A table as a depth-first search uses it.
pub(crate) trait Transpositions<S> {
    /// Whether a visit takes any time.
    const IS_REAL: bool = true;

    fn visit(&mut self, state: &S, depth: u32, meter: &Meter) -> Result<Lookup, StopReason>;

    /// The states held by this thread alone.
    #[inline(always)]
    fn len(&self) -> usize {
        0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct NoTable;

impl<S> Transpositions<S> for NoTable {
    const IS_REAL: bool = false;

    #[inline(always)]
    fn visit(&mut self, _: &S, _: u32, _: &Meter) -> Result<Lookup, StopReason> {
        Ok(Lookup::New)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    depth: u32,
    /// The iteration, named by its limit.
    iteration: NonZeroU32,
}

pub(crate) struct TranspositionTable<S, H> {
    whole: Shard<S, H>,
    iteration: NonZeroU32,
    /// Takes over from `whole` when the search goes parallel.
    #[cfg(feature = "parallel")]
    shards: Vec<std::sync::Mutex<Shard<S, H>>>,
}

impl<S, H: Default> Default for TranspositionTable<S, H> {
    fn default() -> Self {
        Self {
            whole: Shard::new(0),
            iteration: NonZeroU32::MIN,
            #[cfg(feature = "parallel")]
            shards: Vec::new(),
        }
    }
}

impl<S, H> TranspositionTable<S, H> {
    /// Each state is taken to own `heap_bytes`.
    pub(crate) fn reset(&mut self, max_bytes: usize, heap_bytes: usize, meter: &Meter) {
        self.whole.visits.reset(heap_bytes, max_bytes, meter);
        self.whole.max_bytes = max_bytes;
        #[cfg(feature = "parallel")]
        for shard in self.shards.drain(..) {
            crate::parallel::lock(&shard).visits.free(meter);
        }
    }

    pub(crate) fn begin_iteration(&mut self, limit: u32) {
        self.iteration = NonZeroU32::MIN.saturating_add(limit);
    }

    pub(crate) fn states(&self) -> usize {
        let states = self.whole.visits.len();
        #[cfg(feature = "parallel")]
        let states = (self.shards.iter())
            .fold(states, |sum, shard| sum + crate::parallel::lock(shard).visits.len());
        states
    }
}

impl<S: Clone + Eq + Hash, H: BuildHasher> Transpositions<S> for &mut TranspositionTable<S, H> {
    #[inline(always)]
    fn visit(&mut self, state: &S, depth: u32, meter: &Meter) -> Result<Lookup, StopReason> {
        let iteration = self.iteration;
        self.whole.visit(state, Visit { depth, iteration }, meter)
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.whole.visits.len()
    }
}

/// Aligned so that threads at work on neighbouring shards share no cache line.
#[repr(align(64))]
struct Shard<S, H> {
    visits: FlatMap<S, Visit, H>,
    max_bytes: usize,
}

impl<S, H: Default> Shard<S, H> {
    fn new(max_bytes: usize) -> Self {
        let visits = FlatMap::default();
        Self { visits, max_bytes }
    }
}

impl<S: Clone + Eq + Hash, H: BuildHasher> Shard<S, H> {
    #[inline(always)]
    fn visit(&mut self, state: &S, visit: Visit, meter: &Meter) -> Result<Lookup, StopReason> {
        match self.visits.slot(state) {
            Slot::Taken(best) if best.depth < visit.depth || *best == visit => {
                return Ok(Lookup::Duplicate);
            }
            Slot::Taken(best) => *best = visit,
            Slot::Free(slot) => slot.fill(state.clone(), visit),
            Slot::Full => return self.grow_and_visit(state, visit, meter),
        }
        Ok(Lookup::New)
    }

    #[inline(never)]
    fn grow_and_visit(
        &mut self,
        state: &S,
        visit: Visit,
        meter: &Meter,
    ) -> Result<Lookup, StopReason> {
        if self.grow(meter)? { self.visit(state, visit, meter) } else { Ok(Lookup::Full) }
    }

    /// Returns whether it grew. Running out of memory only makes the table full.
    fn grow(&mut self, meter: &Meter) -> Result<bool, StopReason> {
        if self.visits.next_bytes() > self.max_bytes {
            return Ok(false);
        }
        match self.visits.grow(meter) {
            Err(StopReason::Memory) => {
                self.max_bytes = 0;
                Ok(false)
            }
            grown => grown.map(|()| true),
        }
    }
}

#[cfg(feature = "parallel")]
mod shared {
    use std::sync::Mutex;

    use super::super::state_set::spread;
    use super::*;
    use crate::parallel::lock;

    const SHARDS: usize = 64;

    /// A table that threads use together.
    pub(crate) struct Shared<'a, S, H> {
        shards: &'a [Mutex<Shard<S, H>>],
        iteration: NonZeroU32,
    }

    impl<S: Clone + Eq + Hash, H: BuildHasher + Default> TranspositionTable<S, H> {
        /// Spreads the entries over shards with a lock each, the first time it is called.
        pub(crate) fn share(&mut self, meter: &Meter) -> Result<Shared<'_, S, H>, StopReason> {
            let Self { whole, shards, iteration } = self;
            if shards.is_empty() {
                shards.resize_with(SHARDS, || {
                    let mut shard = Shard::new(whole.max_bytes / SHARDS);
                    shard.visits.reset(whole.visits.heap_bytes(), 0, meter);
                    Mutex::new(shard)
                });
                whole.visits.drain(meter, |state, visit| {
                    lock(&shards[shard_of(&state)]).visit(&state, visit, meter).map(drop)
                })?;
            }
            let iteration = *iteration;
            Ok(Shared { shards, iteration })
        }
    }

    impl<S: Clone + Eq + Hash, H: BuildHasher> Transpositions<S> for &Shared<'_, S, H> {
        fn visit(&mut self, state: &S, depth: u32, meter: &Meter) -> Result<Lookup, StopReason> {
            let iteration = self.iteration;
            lock(&self.shards[shard_of(state)]).visit(state, Visit { depth, iteration }, meter)
        }
    }

    /// Takes the low bits of the hash, since a shard's table uses the high ones.
    fn shard_of(state: &impl Hash) -> usize {
        spread(&crate::DefaultHasher::default(), state) as usize % SHARDS
    }
}
