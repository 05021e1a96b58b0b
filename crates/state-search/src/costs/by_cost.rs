//! What the searches that go by cost keep.

use std::num::NonZeroU64;

use super::best_first::Open;
use crate::parts::{Part, Search};
use crate::store::{BoundedMap, FlatMap, NodeStack, PriorityQueue};
use crate::{DefaultHasher, SearchProblem, StopReason};

/// The loops that [`AStar`](crate::AStar) and [`IdaStar`](crate::IdaStar) take where moves have
/// costs. They test for a goal when it is expanded, not when it is generated, and skip no move.
pub struct ByCost<P: SearchProblem> {
    pub(super) open: PriorityQueue<Open<P::State, P::Move>>,
    /// For each state that a best-first search has seen, one more than its least g.
    pub(super) best_g: FlatMap<P::State, NonZeroU64, DefaultHasher>,
    /// Each state with its g.
    pub(super) stack: NodeStack<(P::State, u64), P::Move>,
    /// As `best_g`, for one iteration of IDA*.
    pub(super) table: BoundedMap<P::State, NonZeroU64, DefaultHasher>,
}

impl<P: SearchProblem> Part<P> for ByCost<P> {
    /// There is nothing to do, since each loop empties its own buffers when it begins.
    fn reset(&mut self, _: &mut Search<P>) -> Result<(), StopReason> {
        Ok(())
    }
}

impl<P: SearchProblem> Default for ByCost<P> {
    fn default() -> Self {
        let (open, best_g, stack, table) = Default::default();
        Self { open, best_g, stack, table }
    }
}
