//! The transposition table: the least depth at which a depth-first search has met each state.

use std::cmp::Reverse;
use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{BoundedMap, Lookup};
use crate::{DefaultHasher, Meter, SearchProblem, StopReason};

/// A visit is worth making if it is less than the last: shallower, or as deep in a later iteration.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Visit {
    depth: u32,
    /// One more than the iteration's limit.
    iteration: Reverse<NonZeroU32>,
}

type Visits<S, H> = BoundedMap<S, Visit, H>;

pub(crate) struct TranspositionTable<S, H> {
    whole: Visits<S, H>,
    /// They take over from `whole` when the search goes parallel.
    shards: Vec<Mutex<Visits<S, H>>>,
}

impl<S, H: Default> Default for TranspositionTable<S, H> {
    fn default() -> Self {
        Self { whole: Visits::default(), shards: Vec::new() }
    }
}

impl<S, H> TranspositionTable<S, H> {
    pub(crate) fn reset(&mut self, max_bytes: usize, meter: &Meter) {
        self.whole.reset(max_bytes, meter);
        while let Some(shard) = self.shards.pop() {
            lock(&shard).reset(0, meter);
        }
    }

    pub(crate) fn states(&self) -> usize {
        self.whole.len() + self.shards.iter().map(|shard| lock(shard).len()).sum::<usize>()
    }

    pub(crate) fn for_one_thread(&mut self) -> Transpositions<'_, S, H> {
        Transpositions::Own(&mut self.whole)
    }
}

#[cfg(feature = "parallel")]
impl<S: Clone + Eq + Hash, H: BuildHasher + Default> TranspositionTable<S, H> {
    /// The first call spreads the entries over shards, which have a lock each and `max_bytes` in all.
    pub(crate) fn for_threads<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        max_bytes: usize,
        meter: &Meter,
    ) -> Result<&[Mutex<Visits<S, H>>], StopReason> {
        let Self { whole, shards } = self;
        if shards.is_empty() {
            shards.resize_with(SHARDS, Mutex::default);
            shards.iter().for_each(|shard| lock(shard).reset(max_bytes / SHARDS, meter));
            whole.drain(meter, |state, visit| {
                visit_shard(shards, &state, problem.heap_bytes(&state), visit, meter).map(drop)
            })?;
        }
        Ok(shards)
    }
}

/// The table as one thread sees it.
pub(crate) enum Transpositions<'a, S, H> {
    Off,
    Own(&'a mut Visits<S, H>),
    #[cfg_attr(not(feature = "parallel"), expect(dead_code, reason = "only threads share"))]
    Shared(&'a [Mutex<Visits<S, H>>]),
}

impl<S: Clone + Eq + Hash, H: BuildHasher> Transpositions<'_, S, H> {
    /// The states held by this thread alone.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        if let Self::Own(visits) = self { visits.len() } else { 0 }
    }

    /// Notes that the iteration with this `limit` has met `state` at `depth`.
    #[inline(always)]
    pub(crate) fn visit<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        state: &S,
        depth: u32,
        limit: u32,
        meter: &Meter,
    ) -> Result<Lookup, StopReason> {
        let visit = Visit { depth, iteration: Reverse(NonZeroU32::MIN.saturating_add(limit)) };
        let heap_bytes = problem.heap_bytes(state);
        match self {
            Self::Off => Ok(Lookup::Improved),
            Self::Own(visits) => visits.improve(state, heap_bytes, visit, meter),
            Self::Shared(shards) => visit_shard(shards, state, heap_bytes, visit, meter),
        }
    }
}

const SHARDS: usize = 64;

#[inline(never)]
fn visit_shard<S: Clone + Eq + Hash, H: BuildHasher>(
    shards: &[Mutex<Visits<S, H>>],
    state: &S,
    heap_bytes: usize,
    visit: Visit,
    meter: &Meter,
) -> Result<Lookup, StopReason> {
    // The low bits of the hash, since a shard's table uses the high ones.
    let shard = DefaultHasher::new().hash_one(state) as usize % SHARDS;
    lock(&shards[shard]).improve(state, heap_bytes, visit, meter)
}

/// A panic on one thread reaches the caller through `rayon`, so poison needs no second report.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
