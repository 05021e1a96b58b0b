//! What outlives a search: its settings, and its parts while they are small.

use std::mem::take;

use super::Search;
use crate::memory::Account;
use crate::store::Parents;
use crate::{Ended, Limits, MemoryBudget, Meter, Pruning, Report, SearchProblem, StopReason};

/// What a [`Workspace`] can keep from one search to the next. A tuple of parts is a part.
pub trait Part<P: SearchProblem>: Default {
    /// Empties it, before `search` begins or at any time during it.
    fn reset(&mut self, search: &mut Search<P>) -> Result<(), StopReason>;

    /// Brings the counters up to date, once `search` has ended.
    fn finish(&mut self, _search: &mut Search<P>, _is_solved: bool) {}
}

macro_rules! tuples {
    ($(($($part:ident $place:tt),*))*) => {$(
        impl<P: SearchProblem, $($part: Part<P>),*> Part<P> for ($($part,)*) {
            fn reset(&mut self, search: &mut Search<P>) -> Result<(), StopReason> {
                $(self.$place.reset(search)?;)*
                Ok(())
            }

            fn finish(&mut self, search: &mut Search<P>, is_solved: bool) {
                $(self.$place.finish(search, is_solved);)*
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

/// Runs an algorithm with the parts `T`. It keeps up to 4 MiB of them for the next problem. The
/// [module's example](super) uses it.
pub struct Workspace<P: SearchProblem, T> {
    /// What the search and its [`Table`](super::Table) leave out. By default, all that they can.
    pub pruning: Pruning,
    parts: T,
    parents: Parents<P::Move>,
    bytes: usize,
}

impl<P: SearchProblem, T: Part<P>> Workspace<P, T> {
    /// Empties the parts, and runs `algorithm` on `problem` within `limits`.
    #[inline(never)] // Or the whole algorithm would be optimised once more, in the caller.
    pub fn run(
        &mut self,
        problem: &P,
        limits: &Limits,
        algorithm: impl FnOnce(&mut Search<P>, &mut T) -> Ended<P::Move>,
    ) -> Report<P::Move> {
        let memory = Account::new(limits, self.bytes);
        let mut search = Search::new(problem, Meter::new(limits, &memory), self.pruning);
        search.parents = take(&mut self.parents);
        search.parents.truncate(0);

        let reset = self.parts.reset(&mut search).map_err(Into::into);
        let ended = reset.and_then(|()| algorithm(&mut search, &mut self.parts));
        self.parts.finish(&mut search, ended.as_ref().is_ok_and(|it| it.moves().is_some()));
        search.meter.hold(search.meter.held);
        match bytes_to_keep(&search.meter) {
            Some(bytes) => (self.parents, self.bytes) = (search.parents, bytes),
            None => (self.parts, self.bytes) = (T::default(), 0),
        }
        search.meter.finish(ended)
    }

    /// As [`run`](Self::run), for work that gives something other than a solution.
    pub(crate) fn compute<R>(
        self,
        problem: &P,
        limits: &Limits,
        work: impl FnOnce(&mut Search<P>, &mut T) -> Result<R, StopReason>,
    ) -> Result<R, StopReason> {
        let (memory, mut parts) = (Account::new(limits, 0), self.parts);
        let search = &mut Search::new(problem, Meter::new(limits, &memory), self.pruning);
        parts.reset(search)?;
        work(search, &mut parts)
    }
}

impl<P: SearchProblem, T: Default> Default for Workspace<P, T> {
    fn default() -> Self {
        let (parts, parents, bytes) = Default::default();
        Self { pruning: Pruning::ALL, parts, parents, bytes }
    }
}

/// The size of a search's buffers, unless they are too large to keep. Kept buffers do not count
/// against a budget, so they must be small beside it on any number of threads.
fn bytes_to_keep(meter: &Meter) -> Option<usize> {
    let free = meter.limits.memory.as_ref().map_or(usize::MAX, MemoryBudget::free);
    meter.buffer_bytes().filter(|&bytes| bytes <= (free / 1024).clamp(64 << 10, 4 << 20))
}
