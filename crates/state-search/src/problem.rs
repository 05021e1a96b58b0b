//! What a problem tells the strategies, and the laws it must keep.

use std::hash::Hash;

use crate::{Side, StopReason};

/// A start, a goal test and moves.
///
/// The three required methods are enough for every strategy but the bidirectional ones. The others
/// make searches faster. [`laws::check`](crate::laws::check) tests every law stated here.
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

    /// As [`successors`](Self::successors), but it may also offer moves that are not among them,
    /// with `false`. Where it is a coin toss whether a move is legal, this spares a branch that the
    /// processor would often mispredict.
    ///
    /// **Law:** those offered with `true` are the successors, in order.
    #[inline(always)]
    fn candidates(
        &self,
        state: &Self::State,
        last: Option<Self::Move>,
        mut visit: impl FnMut(Self::Move, Self::State, bool),
    ) {
        self.successors(
            state,
            last,
            #[inline(always)]
            |step, next| visit(step, next, true),
        );
    }

    /// The [`successors`](Self::successors) as an iterator, for a problem that knows their number
    /// before it makes them. A*, IDDFS and IDA* then take each as it is made, with no buffer
    /// between. That matters where a move takes only a few nanoseconds.
    ///
    /// **Law:** they are the successors, in order, and `len` is exact.
    #[inline(always)]
    fn lazy_successors(
        &self,
        _state: &Self::State,
        _last: Option<Self::Move>,
    ) -> Option<impl ExactSizeIterator<Item = (Self::Move, Self::State)>> {
        None::<std::iter::Empty<_>>
    }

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

    /// The bound on [`index`](Self::index), for a problem that numbers its states. Breadth-first
    /// searches then remember a state in one bit, as soon as that beats a hash table.
    fn index_bound(&self) -> Option<usize> {
        None
    }

    /// The number of `state`. Called only if there is an [`index_bound`](Self::index_bound).
    ///
    /// **Law:** distinct states get distinct indexes below the bound, predecessors included.
    fn index(&self, _state: &Self::State) -> usize {
        0
    }

    /// One state that stands for `state` and all that are symmetric to it, such as the lesser of it
    /// and its mirror image. If the start has a key, BFS expands only one state for each key. A key
    /// need not be a state that can be reached. A state with no key stands for itself.
    ///
    /// **Law:** a state and its key are both goals or neither, and their successors have the same
    /// keys.
    #[inline(always)]
    fn symmetry_key(&self, _state: &Self::State) -> Option<Self::State> {
        None
    }

    /// Whether every move can be undone. BFS then forgets all but the last layers.
    ///
    /// **Law:** a state is among the successors of each of its successors.
    fn is_undirected(&self) -> bool {
        false
    }

    /// For a problem that can say which moves commute: give each move a number below 64, and return
    /// a bit for each of those that [`successors`](Self::successors) has. BFS then tries commuting
    /// moves in one order only, which spares most duplicates.
    ///
    /// **Law:** they are the same moves, and either all states have them or none.
    #[inline(always)]
    fn numbered_moves(&self, _state: &Self::State, _last: Option<Self::Move>) -> Option<u64> {
        None
    }

    /// The move with this number, which is among the [`numbered_moves`](Self::numbered_moves).
    ///
    /// **Law:** see [`NumberedMove::commuting`].
    #[inline(always)]
    fn numbered_move(
        &self,
        _state: &Self::State,
        _number: u32,
    ) -> Option<NumberedMove<Self::Move, Self::State>> {
        None
    }

    /// For a problem in which some states are at least as good as others: calls `visit` with the
    /// same number of bit masks for every state. A state *dominates* another if each of its masks
    /// has all the bits of the other's. A* skips a state if it has expanded one that dominates it,
    /// and that it reached in no more moves.
    ///
    /// **Law:** a state is no further from a goal than any that it dominates.
    #[inline(always)]
    fn dominance_masks(&self, _state: &Self::State, _visit: impl FnMut(u32)) {}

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

    /// Called before each expansion. [`Watched`](crate::Watched) hands it to a closure.
    #[inline(always)]
    fn on_expand(&self, _expansion: Expansion<Self::State>) {}

    /// Whether [`on_expand`](Self::on_expand) does anything. If not, a breadth-first search expands
    /// a few states ahead of need, and does not count those that it turns out not to need.
    #[inline(always)]
    fn is_watched(&self) -> bool {
        false
    }
}

/// See [`SearchProblem::numbered_move`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct NumberedMove<M, S> {
    /// The move.
    pub step: M,
    /// Where it leads.
    pub state: S,
    /// A bit for each number that commutes with it. If such a move is legal both before and after
    /// this one, the two can be made in either order and lead to the same state.
    pub commuting: u64,
}

impl<M, S> NumberedMove<M, S> {
    /// From its fields.
    pub fn new(step: M, state: S, commuting: u64) -> Self {
        Self { step, state, commuting }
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

/// Calls `visit` with each successor, until it fails.
#[inline(always)]
pub(crate) fn try_successors<P: SearchProblem>(
    problem: &P,
    state: &P::State,
    last: Option<P::Move>,
    mut visit: impl FnMut(P::Move, P::State) -> Result<(), StopReason>,
) -> Result<(), StopReason> {
    let mut result = Ok(());
    problem.successors(
        state,
        last,
        #[inline(always)]
        |step, next| {
            if result.is_ok()
                && let Err(reason) = visit(step, next)
            {
                std::hint::cold_path();
                result = Err(reason);
            }
        },
    );
    result
}

/// The start, and the state after each of `moves`, as far as they are legal.
pub(crate) fn states_along<P: SearchProblem<Move: PartialEq>>(
    problem: &P,
    moves: &[P::Move],
) -> Vec<P::State> {
    let mut states = vec![problem.start()];
    for (nth, &step) in moves.iter().enumerate() {
        let mut after = None;
        problem.successors(&states[nth], None, |legal, next| {
            if legal == step {
                after = Some(next);
            }
        });
        let Some(next) = after else { break };
        states.push(next);
    }
    states
}

/// Larger lower bounds are cut down to this, so that adding a depth cannot overflow.
pub(crate) const MAX_BOUND: u32 = u32::MAX / 2;

/// The lower bound, sharpened so that it is 0 for goals and for nothing else.
#[inline(always)]
pub(crate) fn moves_left<P: SearchProblem>(problem: &P, state: &P::State) -> Option<u32> {
    if problem.is_goal(state) {
        return Some(0);
    }
    let bound = problem.lower_bound(state)?;
    if bound > MAX_BOUND {
        std::hint::cold_path();
        return Some(MAX_BOUND);
    }
    Some(bound.max(1))
}
