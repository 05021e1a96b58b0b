//! What a problem tells the strategies, and the laws it must keep.

use std::hash::Hash;

use crate::{Side, Tuning};

/// A start, a goal test and moves.
///
/// The three required methods are enough for every strategy but the bidirectional ones. The others
/// add bounds, costs and checks. [`laws::check`](crate::laws::check) tests every law stated here.
pub trait SearchProblem {
    /// A position. Equal states must hash alike and behave alike. Small states search faster.
    type State: Clone + Eq + Hash;

    /// What leads from one state to the next.
    type Move: Copy;

    /// Where the search begins.
    fn start(&self) -> Self::State;

    /// Whether `state` solves the problem.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `visit` with each move from `state` and its result, in the same order every time.
    ///
    /// `last` led to `state`. Ignore it, or use it to skip redundant moves.
    ///
    /// **Law:** with no last move nothing is skipped, and a skipped successor is the parent or
    /// one move from the parent. This keeps skipping safe beside duplicate detection.
    fn successors(
        &self,
        state: &Self::State,
        last: Option<Self::Move>,
        visit: impl FnMut(Self::Move, Self::State),
    );

    /// At least how many moves lead from `state` to a goal, or `None` for a dead end.
    ///
    /// **Law:** never above the true distance. It need not be consistent.
    fn lower_bound(&self, _state: &Self::State) -> Option<u32> {
        Some(0)
    }

    /// For a problem with [costs](crate::costs): what it costs to go from `state` to `next` by
    /// `step`. It may be 0.
    ///
    /// **Law:** either all moves have a cost or none has.
    #[inline(always)]
    fn cost(&self, _state: &Self::State, _step: Self::Move, _next: &Self::State) -> Option<u64> {
        None
    }

    /// At least what it costs to get from `state` to a goal, or `None` for a dead end. It is asked
    /// for only where moves have costs.
    ///
    /// **Law:** never above the true cost. It need not be consistent.
    fn cost_bound(&self, _state: &Self::State) -> Option<u64> {
        Some(0)
    }

    /// The bytes that `state` owns beyond its own size, as a `Vec` or a `String` does. Without
    /// this, the memory limit cannot see them.
    #[inline(always)]
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// Anything else that must hold of each state that can be reached. Only the law checker asks.
    ///
    /// # Errors
    ///
    /// What is wrong with `state`.
    fn check_state(&self, _state: &Self::State) -> Result<(), String> {
        Ok(())
    }

    /// A function to call before each expansion. [`Watched`](crate::Watched) adds one to any problem.
    #[inline(always)]
    fn watcher(&self) -> Option<impl Fn(Expansion<Self::State>)> {
        None::<fn(Expansion<Self::State>)>
    }

    /// What only makes searches faster. A problem that implements [`Tuning`] returns `self`.
    ///
    /// **Law:** a wrapper may return the tuning of the problem inside it, but only if it leaves the
    /// moves and the goals as they are. Some of the tuning makes moves.
    #[inline(always)]
    fn tuning(&self) -> &impl Tuning<Self::State, Self::Move> {
        &()
    }
}

/// A state whose neighbours a search is about to ask for.
#[derive(Debug)]
#[non_exhaustive]
pub struct Expansion<'a, S> {
    /// The state.
    pub state: &'a S,
    /// The end of the problem from which it was reached.
    pub side: Side,
    /// The moves from that end, along the path that the search took.
    pub depth: u32,
    /// What the search has proved so far: no solution is shorter, or with costs cheaper.
    pub bound: u64,
}

/// A problem that can also be walked backwards from its goals, as bidirectional BFS does.
pub trait Reversible: SearchProblem {
    /// Calls `visit` with each goal.
    ///
    /// **Law:** only goals are listed, and every reachable goal is.
    fn goals(&self, visit: impl FnMut(Self::State));

    /// Calls `visit` with states that lead to `state`, each with the *forward* move that does so.
    ///
    /// **Law:** each really leads to `state` by that move, and every predecessor on a shortest
    /// path from the start to `state` is listed. Others may be left out.
    fn predecessors(&self, state: &Self::State, visit: impl FnMut(Self::Move, Self::State));

    /// At least how many moves lead from the start to `state`, or `None` if none do. It guides the
    /// backward half of a search such as [`Mm`](crate::Mm).
    ///
    /// **Law:** never above the true distance. It need not be consistent.
    fn lower_bound_from_start(&self, _state: &Self::State) -> Option<u32> {
        Some(0)
    }

    /// How many ordinary states a goal is worth when the cheaper side is chosen. Raise it when
    /// one goal stands for many positions and so has far more predecessors than other states.
    fn goal_weight(&self) -> usize {
        1
    }
}
