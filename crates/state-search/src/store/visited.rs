//! The visited set: a hash table, or one bit a state where the problem numbers them.
//!
//! A large bit set would be wasted on a short search, so the table serves until it has grown to
//! a fair share of the bit set's size.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::StateSet;
use crate::memory::fill;
use crate::{Meter, SearchProblem, Shortcuts, StopReason};

/// A bit set up to this size is used from the first state on.
const SMALL_BYTES: usize = 32 << 10;
/// A larger one takes over when it is at most this many times the size of the table.
const TAKEOVER_RATIO: usize = 16;
/// Up to this many states, forgetting old layers costs more than it saves.
const SMALL_TABLE: usize = 2048;

pub(crate) struct Visited<S, H> {
    /// Empty while the table is in use.
    bits: Vec<AtomicU64>,
    table: StateSet<S, H>,
    shortcuts: Shortcuts,
}

impl<S, H: Default> Default for Visited<S, H> {
    fn default() -> Self {
        Self { bits: Vec::new(), table: StateSet::default(), shortcuts: Shortcuts::NONE }
    }
}

impl<S: Clone + Eq + Hash, H: BuildHasher> Visited<S, H> {
    /// Empties it. The problem supports `shortcuts`.
    pub(crate) fn reset<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        shortcuts: Shortcuts,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        self.shortcuts = shortcuts;
        self.bits.clear();
        self.table.clear();
        self.use_bits_up_to(SMALL_BYTES, problem, meter)
    }

    #[inline(always)]
    pub(crate) fn is_hashed(&self) -> bool {
        self.bits.is_empty()
    }

    /// The states that it holds as such, and not as bits.
    pub(crate) fn copies(&self) -> usize {
        self.table.len()
    }

    /// The bit set, if that is in use, for threads to share.
    #[cfg(feature = "parallel")]
    pub(crate) fn bits(&self) -> Option<&[AtomicU64]> {
        (!self.bits.is_empty()).then_some(&self.bits)
    }

    /// In a frontier search, empties the table if it would soon be full and most of it is older than
    /// the last two layers. Returns whether it did.
    pub(crate) fn clear_if_mostly_old(&mut self, last_width: usize, width: usize) -> bool {
        let states = self.table.len();
        let is_worthwhile = self.shortcuts.frontier_search
            && states > SMALL_TABLE.max(2 * (last_width + width))
            && states + 2 * width > self.table.capacity();
        if is_worthwhile {
            self.table.clear();
        }
        is_worthwhile
    }

    /// Returns whether `state` is new, and with symmetry whether its key is.
    #[inline(always)]
    pub(crate) fn insert<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        state: &S,
        meter: &Meter,
    ) -> Result<bool, StopReason> {
        if !self.is_hashed() {
            return Ok(set_bit(&mut self.bits, problem.index(state)));
        }
        let key = if self.shortcuts.symmetry { problem.symmetry_key(state) } else { None };
        let key = key.as_ref().unwrap_or(state);
        if self.table.is_full() {
            return self.insert_when_full(problem, key.clone(), meter);
        }
        Ok(self.table.insert(key))
    }

    #[inline(always)]
    pub(crate) fn contains<P: SearchProblem<State = S>>(&self, problem: &P, state: &S) -> bool {
        if self.is_hashed() {
            return self.table.contains(state);
        }
        let index = problem.index(state);
        self.bits[index / 64].load(Relaxed) & (1 << (index % 64)) != 0
    }

    /// Grows the table, or moves its states to a bit set.
    #[cold]
    #[inline(never)]
    fn insert_when_full<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        state: S,
        meter: &Meter,
    ) -> Result<bool, StopReason> {
        if self.table.contains(&state) {
            return Ok(false);
        }
        let worthwhile = self.table.next_bytes().saturating_mul(TAKEOVER_RATIO);
        self.use_bits_up_to(worthwhile, problem, meter)?;
        if self.is_hashed() {
            self.table.grow(meter)?;
            self.table.insert_new(state);
        } else {
            let mut mark = |state| _ = set_bit(&mut self.bits, problem.index(&state));
            mark(state);
            self.table.drain(meter, mark)?;
        }
        Ok(true)
    }

    /// Clears a bit set, if the problem's takes at most `bytes` and there is room for it.
    fn use_bits_up_to<P: SearchProblem<State = S>>(
        &mut self,
        bytes: usize,
        problem: &P,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        match problem.index_bound() {
            // A symmetry key need not be a state that can be reached, and so may have no index.
            Some(bound) if bound.div_ceil(64) <= bytes / 8 && !self.shortcuts.symmetry => {
                clear_bits(&mut self.bits, bound.div_ceil(64), meter)
            }
            _ => Ok(()),
        }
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
