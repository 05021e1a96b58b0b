//! The switches of the searches.

use std::hint::cold_path;

use crate::SearchProblem;
use crate::walk::moves_left;

/// What [`Iddfs`](crate::Iddfs) and [`IdaStar`](crate::IdaStar) leave out. Each switch changes
/// the work, never the length of the solution.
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
    lower_bound: bool,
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

    /// Whether the problem is told the last move.
    pub const fn skips_redundant_moves(self) -> bool {
        self.redundant_moves
    }

    /// Whether the lower bound is used.
    pub const fn uses_lower_bound(self) -> bool {
        self.lower_bound
    }

    #[inline(always)]
    pub(crate) fn last_move<M>(self, last: Option<M>) -> Option<M> {
        if !self.redundant_moves {
            cold_path();
            return None;
        }
        last
    }

    /// 0 for a goal, `None` for a dead end, and otherwise at least 1.
    #[inline(always)]
    pub(crate) fn moves_left<P: SearchProblem>(self, problem: &P, state: &P::State) -> Option<u32> {
        if self.lower_bound {
            moves_left(problem, state)
        } else {
            cold_path();
            Some(u32::from(!problem.is_goal(state)))
        }
    }
}

impl Default for Pruning {
    fn default() -> Self {
        Self::ALL
    }
}

/// Which side of a [`Bidirectional`](crate::Bidirectional) search grows next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sides {
    /// The one with the smaller frontier. Where goals are costly it may never search backwards.
    #[default]
    Cheaper,
    /// Each in turn, as in the textbook.
    Alternate,
}
