//! Paying for memory that is allocated elsewhere: by states, or by a search's own collections.

use super::Meter;
use crate::memory::Account;
use crate::{Limits, SearchProblem, StopReason};

/// How far an estimate of memory may fall behind.
const UNPAID_BYTES: usize = 256 << 10;
/// What an allocator adds to each block.
const BLOCK_OVERHEAD: usize = 16;

/// Memory that the account does not see being allocated.
#[derive(Clone, Copy, Default)]
pub(super) struct Foreign {
    pub(super) bytes: usize,
    /// The number of states that `bytes` was estimated for.
    states: usize,
    /// The bytes to reckon for each state held, while the search gives no figure of its own.
    estimate: Option<usize>,
}

impl<'a> Meter<'a> {
    /// Notes that the search's own collections take `bytes` in all now, or are about to.
    ///
    /// # Errors
    ///
    /// If the memory budget has no room for them.
    pub fn charge(&mut self, bytes: usize) -> Result<(), StopReason> {
        self.set_foreign_bytes(bytes)?;
        self.foreign = Foreign { bytes, ..Foreign::default() };
        Ok(())
    }

    /// A meter that estimates memory, for a search that keeps collections of its own.
    pub(crate) fn estimating(limits: &'a Limits, memory: &'a Account<'a>) -> Self {
        let foreign = Foreign { estimate: Some(0), ..Foreign::default() };
        Self { foreign, ..Self::new(limits, memory) }
    }

    /// As [`hold`](Self::hold), and turns the estimate of memory on.
    pub(crate) fn hold_by_estimate(&mut self, states: usize) {
        self.foreign.estimate.get_or_insert(0);
        self.hold(states);
    }

    /// Pays up, if memory is estimated. Returns how many more states may be held before the next time.
    pub(super) fn renew_estimate(&mut self, bytes_per_state: usize) -> Result<u64, StopReason> {
        let Some(estimate) = &mut self.foreign.estimate else { return Ok(u64::MAX) };
        *estimate = bytes_per_state;
        self.pay_estimate()?;
        Ok((UNPAID_BYTES / bytes_per_state).max(1) as u64)
    }

    /// Pays for what the search's `copies` of states own on the heap, as it expands `state`. For a
    /// problem whose states own nothing, this compiles to nothing.
    #[inline(always)]
    pub(crate) fn charge_heap<P: SearchProblem>(
        &mut self,
        problem: &P,
        state: &P::State,
        copies: impl FnOnce() -> usize,
    ) -> Result<(), StopReason> {
        match problem.heap_bytes(state) {
            0 => Ok(()),
            bytes => self.pay_for_heap(copies(), with_overhead(bytes)),
        }
    }

    /// We assume that each new copy owns as much as `state` does. If there is no new copy, we
    /// assume that `state` has replaced one of average size.
    fn pay_for_heap(&mut self, copies: usize, bytes_each: usize) -> Result<(), StopReason> {
        let Foreign { bytes, states, .. } = self.foreign;
        if copies > states || states == 0 {
            return self.pay_for(copies, bytes_each);
        }
        self.set_foreign_bytes(bytes - bytes / states + bytes_each)
    }

    fn set_foreign_bytes(&mut self, bytes: usize) -> Result<(), StopReason> {
        match bytes.checked_sub(self.foreign.bytes) {
            Some(0) => {}
            Some(more) => self.memory.charge(more)?,
            None => self.memory.release(self.foreign.bytes - bytes),
        }
        self.foreign.bytes = bytes;
        Ok(())
    }

    pub(super) fn pay_estimate(&mut self) -> Result<(), StopReason> {
        self.foreign.estimate.map_or(Ok(()), |each| self.pay_for(self.stored as usize, each))
    }

    fn pay_for(&mut self, states: usize, bytes_each: usize) -> Result<(), StopReason> {
        if let Some(more @ 1..) = states.checked_sub(self.foreign.states) {
            let bytes = more.saturating_mul(bytes_each);
            self.set_foreign_bytes(self.foreign.bytes.saturating_add(bytes))?;
            self.foreign.states = states;
        }
        Ok(())
    }
}

/// What a state that owns `heap_bytes` takes from the allocator.
#[inline(always)]
pub(crate) fn with_overhead(heap_bytes: usize) -> usize {
    if heap_bytes == 0 { 0 } else { heap_bytes.saturating_add(BLOCK_OVERHEAD) }
}
