//! The switches of the searches that use a lower bound.

use crate::SearchProblem;
use crate::problem::moves_left;

/// What [`Iddfs`](crate::Iddfs) and [`IdaStar`](crate::IdaStar) leave out. Each switch changes
/// the work, never the length of the solution. By default all are on.
///
/// ```
/// use state_search::Pruning;
///
/// let without_table = Pruning::ALL.with_table(None);
/// assert_eq!(without_table, Pruning::NONE.with_redundant_moves(true).with_lower_bound(true));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pruning {
    redundant_moves: bool,
    pub(crate) lower_bound: bool,
    pub(crate) table_bytes: Option<usize>,
}

impl Pruning {
    /// Every pruning, with a table that may grow to 256 MiB.
    pub const ALL: Self =
        Self { redundant_moves: true, lower_bound: true, table_bytes: Some(256 << 20) };

    /// No pruning: every path is tried.
    pub const NONE: Self = Self { redundant_moves: false, lower_bound: false, table_bytes: None };

    /// Whether the problem is told the last move, so that it can skip redundant ones.
    #[must_use]
    pub const fn with_redundant_moves(mut self, prune: bool) -> Self {
        self.redundant_moves = prune;
        self
    }

    /// Whether the problem's lower bound cuts paths short.
    #[must_use]
    pub const fn with_lower_bound(mut self, prune: bool) -> Self {
        self.lower_bound = prune;
        self
    }

    /// The bytes that the transposition table may grow to, or `None` for no table.
    ///
    /// A full table costs time, never correctness. With none, memory is proportional to depth,
    /// and an unsolvable problem may run until a limit stops it.
    #[must_use]
    pub const fn with_table(mut self, bytes: Option<usize>) -> Self {
        self.table_bytes = bytes;
        self
    }

    #[inline(always)]
    pub(crate) fn last_move<M>(self, last: Option<M>) -> Option<M> {
        last.filter(|_| self.redundant_moves)
    }

    /// 0 for a goal, `None` for a dead end, and otherwise at least 1.
    #[inline(always)]
    pub(crate) fn moves_left<P: SearchProblem>(self, problem: &P, state: &P::State) -> Option<u32> {
        if self.lower_bound {
            moves_left(problem, state)
        } else {
            Some(u32::from(!problem.is_goal(state)))
        }
    }
}

impl Default for Pruning {
    fn default() -> Self {
        Self::ALL
    }
}
