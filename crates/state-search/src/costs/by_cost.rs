//! What the searches that go by cost keep.

use super::best_first::{Lists, Order, best_first};
use super::idastar::{Stores, idastar};
use crate::parts::{Part, Search};
use crate::{Ended, SearchProblem, StopReason};

/// The loops that [`AStar`](crate::AStar) and [`IdaStar`](crate::IdaStar) take where moves have
/// costs. They test for a goal when it is expanded, not when it is generated, and skip no move.
///
/// A method fails if a limit stops the search.
pub struct ByCost<P: SearchProblem> {
    pub(super) lists: Lists<P::State, P::Move>,
    stores: Stores<P>,
}

impl<P: SearchProblem> ByCost<P> {
    /// A* for a cheapest solution.
    pub fn astar(&mut self, search: &mut Search<P>) -> Ended<P::Move> {
        let of_h = search.pruning.uses_lower_bound().into();
        best_first(search, &mut self.lists, Order { of_g: 1, of_h, is_quick: false })
    }

    /// IDA* for a cheapest solution.
    pub fn idastar(&mut self, search: &mut Search<P>) -> Ended<P::Move> {
        idastar(search.problem, &mut self.stores, search.pruning, &mut search.meter)
    }
}

impl<P: SearchProblem> Part<P> for ByCost<P> {
    /// There is nothing to do, since each loop empties its own buffers when it begins.
    fn reset(&mut self, _: &mut Search<P>) -> Result<(), StopReason> {
        Ok(())
    }
}

impl<P: SearchProblem> Default for ByCost<P> {
    fn default() -> Self {
        Self { lists: Lists::default(), stores: Stores::default() }
    }
}
