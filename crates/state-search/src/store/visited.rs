//! The visited set: a hash table, or one bit a state where the problem numbers them.
//!
//! A large bit set would be wasted on a short search, so the table serves until it has grown to
//! a fair share of the bit set's size.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::StateSet;
use crate::memory::fill;
use crate::meter::Meter;
use crate::{SearchProblem, StopReason};

/// A bit set up to this size is used from the first state on.
const SMALL_BYTES: usize = 32 << 10;
/// A larger one takes over when it is at most this many times the size of the table.
const TAKEOVER_RATIO: usize = 16;
/// Up to this many states, forgetting costs more than it saves.
const SMALL_TABLE: usize = 2048;

pub(crate) struct Visited<P: SearchProblem, H> {
    /// Empty while the table is in use.
    bits: Vec<AtomicU64>,
    pub(crate) uses_symmetry: bool,
    table: StateSet<P::State, H>,
}

impl<P: SearchProblem, H: Default> Default for Visited<P, H> {
    fn default() -> Self {
        let (bits, table) = Default::default();
        Self { bits, table, uses_symmetry: false }
    }
}

impl<P: SearchProblem, H: BuildHasher> Visited<P, H> {
    #[inline]
    pub(crate) fn reset(&mut self, problem: &P, meter: &Meter) -> Result<(), StopReason> {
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
        (!self.is_hashed()).then_some(&self.bits)
    }

    /// Whether the table would soon be full, and is mostly more than the `needed` states.
    pub(crate) fn is_worth_cutting_to(&self, needed: usize, layer_width: usize) -> bool {
        let states = self.table.len();
        states > (2 * needed).max(SMALL_TABLE) && states + 2 * layer_width > self.table.capacity()
    }

    pub(crate) fn clear_table(&mut self) {
        self.table.clear();
    }

    /// As [`insert`](Self::insert), for the state's symmetry key if that is in use.
    #[inline(always)]
    pub(crate) fn insert_key(
        &mut self,
        problem: &P,
        state: &P::State,
        meter: &Meter,
    ) -> Result<bool, StopReason> {
        let key = if self.uses_symmetry { problem.symmetry_key(state) } else { None };
        self.insert(problem, key.as_ref().unwrap_or(state), meter)
    }

    /// Returns whether `state` is new.
    #[inline(always)]
    pub(crate) fn insert(
        &mut self,
        problem: &P,
        state: &P::State,
        meter: &Meter,
    ) -> Result<bool, StopReason> {
        if !self.bits.is_empty() {
            return Ok(set_bit(&mut self.bits, problem.index(state)));
        }
        if !self.table.is_full() {
            return Ok(self.table.insert(state));
        } else if self.table.contains(state) {
            return Ok(false);
        }
        self.grow_and_insert(problem, state.clone(), meter).map(|()| true)
    }

    #[cold]
    fn grow_and_insert(
        &mut self,
        problem: &P,
        state: P::State,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        self.make_room(problem, meter)?;
        if self.bits.is_empty() {
            self.table.insert_new(state);
        } else {
            set_bit(&mut self.bits, problem.index(&state));
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn contains(&self, problem: &P, state: &P::State) -> bool {
        if self.bits.is_empty() {
            return self.table.contains(state);
        }
        let index = problem.index(state);
        self.bits[index / 64].load(Relaxed) & (1 << (index % 64)) != 0
    }

    #[cold]
    fn make_room(&mut self, problem: &P, meter: &Meter) -> Result<(), StopReason> {
        let worthwhile = self.table.next_bytes().saturating_mul(TAKEOVER_RATIO);
        self.use_bits_up_to(worthwhile, problem, meter)?;
        if self.bits.is_empty() {
            return self.table.grow(meter);
        }
        self.table.drain(meter, |state| _ = set_bit(&mut self.bits, problem.index(&state)))
    }

    /// Clears a bit set, if the problem's takes at most `bytes` and there is room for it.
    #[inline]
    fn use_bits_up_to(
        &mut self,
        bytes: usize,
        problem: &P,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        match problem.index_bound().map(|bound| bound.div_ceil(64)) {
            Some(words)
                if words <= bytes / 8 && meter.memory.reserve(&mut self.bits, words).is_ok() =>
            {
                fill(&mut self.bits, words, AtomicU64::default, &|| meter.check())
            }
            _ => Ok(()),
        }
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
