//! The visited set: a hash table, or one bit a state where the problem numbers them.
//!
//! A large bit set would be wasted on a short search, so the table serves until it has grown to
//! a fair share of the bit set's size.

use std::hash::BuildHasher;

use super::StateMap;
use crate::memory::fill;
use crate::meter::Meter;
use crate::{SearchProblem, StopReason};

/// A bit set up to this size is used from the first state on.
const SMALL_BYTES: usize = 32 << 10;
/// A larger one takes over when it is at most this many times the size of the table.
const TAKEOVER_RATIO: usize = 16;

pub(crate) struct Visited<P: SearchProblem, H> {
    /// Empty while the table is in use.
    bits: Vec<u64>,
    table: StateMap<P::State, (), H>,
}

impl<P: SearchProblem, H: Default> Default for Visited<P, H> {
    fn default() -> Self {
        let (bits, table) = Default::default();
        Self { bits, table }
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
        if self.table.get(state).is_some() {
            return Ok(false);
        }
        if self.table.is_full() {
            return self.grow_and_insert(problem, state.clone(), meter).map(|()| true);
        }
        self.table.insert_new(state.clone(), ());
        Ok(true)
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
            self.table.insert_new(state, ());
        } else {
            set_bit(&mut self.bits, problem.index(&state));
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn contains(&self, problem: &P, state: &P::State) -> bool {
        if self.bits.is_empty() {
            return self.table.get(state).is_some();
        }
        let index = problem.index(state);
        self.bits[index / 64] & (1 << (index % 64)) != 0
    }

    #[cold]
    fn make_room(&mut self, problem: &P, meter: &Meter) -> Result<(), StopReason> {
        let worthwhile = self.table.next_bytes().saturating_mul(TAKEOVER_RATIO);
        self.use_bits_up_to(worthwhile, problem, meter)?;
        if self.bits.is_empty() {
            return self.table.grow(meter);
        }
        self.table.drain(meter, |state, ()| {
            set_bit(&mut self.bits, problem.index(&state));
            Ok(())
        })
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
                fill(&mut self.bits, words, 0, || meter.check())
            }
            _ => Ok(()),
        }
    }
}

/// Returns whether the bit was clear.
#[inline(always)]
fn set_bit(bits: &mut [u64], index: usize) -> bool {
    let (word, bit) = (&mut bits[index / 64], 1 << (index % 64));
    let was_clear = *word & bit == 0;
    *word |= bit;
    was_clear
}
