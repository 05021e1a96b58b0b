//! The visited set: a hash table, or one bit a state where the problem numbers them.
//!
//! A large bit set would be wasted on a short search, so the table serves until it has grown to
//! a fair share of the bit set's size.

use std::hash::BuildHasher;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Part, Search};
use crate::memory::fill;
use crate::store::StateSet;
use crate::{DefaultHasher, Meter, SearchProblem, StopReason, Tuning};

/// A bit set up to this size is used from the first state on.
const SMALL_BYTES: usize = 32 << 10;
/// A larger one takes over when it is at most this many times the size of the table.
const TAKEOVER_RATIO: usize = 16;
/// A bit set up to this size stays in the cache by itself.
const CACHED_BYTES: usize = 1 << 20;

/// The states that a search has seen. `H` hashes them. The [module's example](super) uses it.
pub struct Visited<P: SearchProblem, H = DefaultHasher> {
    /// Empty while the table is in use.
    bits: Vec<AtomicU64>,
    pub(crate) table: StateSet<P::State, H>,
    /// The size of the bit set that may take over.
    index_bound: Option<usize>,
    copies: usize,
}

impl<P: SearchProblem, H: BuildHasher> Visited<P, H> {
    /// Adds `state`, and returns whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, search: &mut Search<P>, state: &P::State) -> Result<bool, StopReason> {
        let is_new = if self.is_hashed() {
            search.recount(state, &mut self.copies, self.table.len())?;
            if self.table.is_full() {
                self.insert_when_full(search, state.clone())?
            } else {
                self.table.insert(state)
            }
        } else {
            set_bit(&mut self.bits, search.problem.tuning().index(state))
        };
        search.meter.held += usize::from(is_new);
        Ok(is_new)
    }

    /// Whether `state` has been added.
    #[inline(always)]
    pub fn contains(&self, search: &Search<P>, state: &P::State) -> bool {
        if self.is_hashed() {
            return self.table.contains(state);
        }
        let index = search.problem.tuning().index(state);
        self.bits[index / 64].load(Relaxed) & (1 << (index % 64)) != 0
    }

    #[inline(always)]
    pub(crate) fn is_hashed(&self) -> bool {
        self.bits.is_empty()
    }

    /// For a set that is still empty: makes it a hash table for the rest of this search.
    pub(crate) fn ignore_index(&mut self) {
        self.bits.clear();
        self.index_bound = None;
    }

    /// The bit set, if that is in use, for threads to share.
    #[cfg(feature = "parallel")]
    pub(crate) fn bits(&self) -> Option<&[AtomicU64]> {
        (!self.bits.is_empty()).then_some(&self.bits)
    }

    /// Forgets the states in the hash table.
    pub(crate) fn clear_table(&mut self, search: &mut Search<P>) {
        search.meter.let_go(self.table.len());
        self.table.clear();
    }

    /// Grows the table, or moves its states to a bit set.
    #[cold]
    #[inline(never)]
    fn insert_when_full(
        &mut self,
        search: &mut Search<P>,
        state: P::State,
    ) -> Result<bool, StopReason> {
        if self.table.contains(&state) {
            return Ok(false);
        }
        self.use_bits_up_to(self.table.next_bytes().saturating_mul(TAKEOVER_RATIO), search)?;
        if self.bits.is_empty() {
            self.table.grow(&search.meter)?;
            self.table.insert_new(state);
        } else {
            let mut mark =
                |state| _ = set_bit(&mut self.bits, search.problem.tuning().index(&state));
            mark(state);
            self.table.drain(&search.meter, mark)?;
            if size_of_val(&*self.bits) > CACHED_BYTES {
                search.large_bits = NonZeroUsize::new(self.bits.as_ptr().addr());
            }
        }
        Ok(true)
    }

    /// Clears a bit set, if the problem's takes at most `bytes` and there is room for it.
    fn use_bits_up_to(&mut self, bytes: usize, search: &Search<P>) -> Result<(), StopReason> {
        match self.index_bound {
            Some(bound) if bound.div_ceil(64) <= bytes / 8 => {
                clear_bits(&mut self.bits, bound.div_ceil(64), &search.meter)
            }
            _ => Ok(()),
        }
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Part<P> for Visited<P, H> {
    fn reset(&mut self, search: &mut Search<P>) -> Result<(), StopReason> {
        if search.meter.held > 0 {
            let marks = self.bits.iter().map(|word| word.load(Relaxed).count_ones() as usize);
            search.meter.let_go(marks.sum());
        }
        self.bits.clear();
        self.clear_table(search);
        self.index_bound = search.problem.tuning().index_bound();
        self.use_bits_up_to(SMALL_BYTES, search)
    }
}

impl<P: SearchProblem, H: Default> Default for Visited<P, H> {
    fn default() -> Self {
        Self { bits: Vec::new(), table: StateSet::default(), index_bound: None, copies: 0 }
    }
}

/// Leaves `bits` empty if there is no room for them.
fn clear_bits(bits: &mut Vec<AtomicU64>, words: usize, meter: &Meter) -> Result<(), StopReason> {
    match meter.memory.reserve(bits, words) {
        Ok(()) => fill(bits, words, AtomicU64::default, &|| meter.check()),
        Err(_) => Ok(()),
    }
}

/// Returns whether the bit was clear.
#[inline(always)]
fn set_bit(bits: &mut [AtomicU64], index: usize) -> bool {
    let (word, bit) = (bits[index / 64].get_mut(), 1 << (index % 64));
    let was_clear = *word & bit == 0;
    *word |= bit;
    was_clear
}
