//! The switches for what a search leaves out.

use std::hint::cold_path;

use crate::SearchProblem;
use crate::problem::moves_left;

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

/// Which of a problem's capabilities [`Bfs`](crate::Bfs) uses. None changes the length. By default all are on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortcuts {
    /// Try moves that commute in one order only. See [`SearchProblem::numbered_moves`].
    pub commuting: bool,
    /// Expand only one of several symmetric states. See [`SearchProblem::symmetry_key`]. If a
    /// problem also has commuting moves, BFS uses those and ignores symmetry.
    pub symmetry: bool,
    /// Keep only the last layers in the visited set. See [`SearchProblem::is_undirected`].
    pub frontier_search: bool,
}

impl Shortcuts {
    /// None of them.
    pub const NONE: Self = Self { commuting: false, symmetry: false, frontier_search: false };

    /// Those that `problem` supports, and that go together.
    #[inline]
    pub(crate) fn supported_by(self, problem: &impl SearchProblem, pruning: Pruning) -> Self {
        let commuting = self.commuting
            && pruning.redundant_moves
            && problem.numbered_moves(&problem.start(), None).is_some();
        Self {
            commuting,
            // Sleep sets count on each state being reached by its own first path.
            symmetry: self.symmetry
                && !commuting
                && problem.symmetry_key(&problem.start()).is_some(),
            frontier_search: self.frontier_search && problem.is_undirected(),
        }
    }
}

impl Default for Shortcuts {
    fn default() -> Self {
        Self { commuting: true, symmetry: true, frontier_search: true }
    }
}
