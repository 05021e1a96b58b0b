//! What a search returns.

use std::collections::BTreeMap;

use crate::SearchProblem;
use crate::walk::path_along;

/// How a search ended, and what work it took.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report<M> {
    /// The answer.
    pub outcome: Outcome<M>,
    /// What the solution costs, if there is one. Where moves have no costs, this is its length. Where
    /// they have, a search that counts moves gives `None`.
    pub cost: Option<u64>,
    /// The work done.
    pub stats: Stats,
}

impl<M> Report<M> {
    /// The same report with each move converted.
    pub fn map_moves<N>(self, convert: impl FnMut(M) -> N) -> Report<N> {
        let convert = |moves: Vec<M>| moves.into_iter().map(convert).collect();
        let outcome = match self.outcome {
            Outcome::Solved(moves) => Outcome::Solved(convert(moves)),
            Outcome::Found { moves, lower_bound } => {
                Outcome::Found { moves: convert(moves), lower_bound }
            }
            Outcome::Unsolvable => Outcome::Unsolvable,
            Outcome::TooDeep => Outcome::TooDeep,
            Outcome::GaveUp { lower_bound } => Outcome::GaveUp { lower_bound },
            Outcome::Stopped { reason, lower_bound } => Outcome::Stopped { reason, lower_bound },
            Outcome::Overflow => Outcome::Overflow,
            Outcome::CannotHonourCosts => Outcome::CannotHonourCosts,
        };
        Report { outcome, cost: self.cost, stats: self.stats }
    }
}

impl<M: Copy + PartialEq> Report<M> {
    /// The states along the solution of `problem`, from the start to the goal, if there is one.
    pub fn states<P: SearchProblem<Move = M>>(&self, problem: &P) -> Option<Vec<P::State>> {
        Some(path_along(problem, self.outcome.moves()?)?.states)
    }
}

impl<M> From<Outcome<M>> for Report<M> {
    /// An outcome that took no search.
    fn from(outcome: Outcome<M>) -> Self {
        let cost = outcome.length().map(|length| length as u64);
        Self { outcome, cost, stats: Stats::default() }
    }
}

/// The ways a search can end. A limit is never reported as `Unsolvable`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome<M> {
    /// A best solution: a shortest one, or a cheapest one if the search honours [costs](crate::costs).
    Solved(Vec<M>),
    /// A solution from a search that does not promise the best, such as greedy search.
    Found {
        /// The solution.
        moves: Vec<M>,
        /// Proved: no solution is shorter or cheaper than this.
        lower_bound: u64,
    },
    /// Proved: no goal can be reached.
    Unsolvable,
    /// Proved: no goal can be reached within the move limit.
    TooDeep,
    /// A search that does not promise the best has nothing more to try.
    GaveUp {
        /// Proved: no solution is shorter or cheaper than this.
        lower_bound: u64,
    },
    /// A limit ended the search.
    Stopped {
        /// The limit.
        reason: StopReason,
        /// Proved: no solution is shorter or cheaper than this.
        lower_bound: u64,
    },
    /// Every solution costs `u64::MAX` or more, so no total can be given.
    Overflow,
    /// The moves have costs, and this guided search can only count them. To ask it for the fewest
    /// moves, wrap the problem in [`UnitCost`](crate::costs::UnitCost).
    CannotHonourCosts,
}

impl<M> Outcome<M> {
    /// The outcome of a search that finds a shortest solution or proves that there is none.
    pub(crate) fn of_shortest(moves: Option<Vec<M>>) -> Self {
        moves.map_or(Self::Unsolvable, Self::Solved)
    }

    /// The solution, if there is one.
    pub fn moves(&self) -> Option<&[M]> {
        match self {
            Self::Solved(moves) | Self::Found { moves, .. } => Some(moves),
            _ => None,
        }
    }

    /// The number of moves in the solution, if there is one.
    pub fn length(&self) -> Option<usize> {
        self.moves().map(<[M]>::len)
    }

    /// What stopped the search, if it did not finish.
    pub fn stop_reason(&self) -> Option<StopReason> {
        match self {
            Self::Stopped { reason, .. } => Some(*reason),
            _ => None,
        }
    }
}

/// Why a search gave up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StopReason {
    /// The timeout or deadline passed.
    #[error("time limit")]
    Time,
    /// It expanded as many states as it may.
    #[error("node limit")]
    Nodes,
    /// The memory budget or the system refused an allocation.
    #[error("memory limit")]
    Memory,
    /// Its [`CancelToken`](crate::CancelToken) was set.
    #[error("cancellation")]
    Cancelled,
}

/// Counters that mean the same in every strategy.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// States whose neighbours were asked for.
    pub expanded: u64,
    /// The part of `expanded` that was searched from the goals.
    pub expanded_backward: u64,
    /// Neighbours examined, duplicates included. The start, skipped moves, and siblings that the
    /// search never reached do not count.
    pub generated: u64,
    /// The most states held at once, be it as a bit, a table entry or on a stack.
    pub stored: u64,
    /// The most bytes allocated at once, with the buffers kept from earlier searches.
    pub peak_bytes: u64,
    /// The same counters for each layer or iteration, in the order they were searched.
    pub layers: Vec<Layer>,
    /// What the algorithm [counts](crate::Meter::count) of its own, by name.
    pub counters: BTreeMap<&'static str, u64>,
}

/// One layer of a breadth-first search, one cost bucket of A*, or one depth-first iteration.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// The end of the problem that it grew from.
    pub side: Side,
    /// The layer's distance from that end, or the bound of the bucket or iteration.
    pub depth: u32,
    /// States expanded in it.
    pub expanded: u64,
    /// Neighbours examined in it.
    pub generated: u64,
    /// The most states held at once, up to its end.
    pub stored: u64,
}

/// The direction of a [`Layer`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// From the start.
    Forward,
    /// From the goals.
    Backward,
}

impl Side {
    /// Of two things, one for each side: this side's, and then the other's.
    #[inline(always)]
    pub fn own_first<T>(self, forward: T, backward: T) -> (T, T) {
        if self == Self::Forward { (forward, backward) } else { (backward, forward) }
    }
}
