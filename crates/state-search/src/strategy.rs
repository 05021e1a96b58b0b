//! The one way to call every strategy.

use crate::memory::Account;
use crate::meter::{Meter, Searched};
use crate::{Limits, MemoryBudget, Report, SearchProblem};

/// A way to find a shortest solution.
///
/// A strategy keeps up to 4 MiB of buffers between calls, so reuse it for many small problems.
/// The trait is object-safe, for choosing a strategy at run time.
pub trait Strategy<P: SearchProblem> {
    /// Searches `problem` within `limits`. On one thread, the moves and counts never vary.
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move>;
}

/// What a strategy fills while it searches.
pub(crate) trait Buffers: Default {
    /// The states that they hold.
    fn states(&self) -> usize;
}

/// Buffers that outlive a search while they are small.
#[derive(Default)]
pub(crate) struct Workspace<B> {
    buffers: B,
    bytes: usize,
}

impl<B: Buffers> Workspace<B> {
    #[inline]
    pub(crate) fn run<M>(
        &mut self,
        limits: &Limits,
        search: impl FnOnce(&mut B, &mut Meter) -> Searched<M>,
    ) -> Report<M> {
        let memory = Account::new(limits, self.bytes);
        let mut meter = Meter::new(limits, &memory);
        let searched = search(&mut self.buffers, &mut meter);
        meter.hold(self.buffers.states());
        self.bytes = memory.held() - meter.report_bytes();
        if self.bytes > bytes_to_keep(limits) {
            *self = Self::default();
        }
        meter.finish(searched)
    }
}

/// Kept buffers do not count against a budget, so they must be small beside it on any number of
/// threads.
#[inline]
fn bytes_to_keep(limits: &Limits) -> usize {
    let free = limits.memory.as_ref().map_or(usize::MAX, MemoryBudget::free);
    (free / 1024).clamp(64 << 10, 4 << 20)
}
