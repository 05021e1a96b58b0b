//! `pathfinding` called directly, with no counters or limits in its way. It gets the problem's
//! own packed states, and successors on the stack: at most `N` of them.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;
use pathfinding::prelude as theirs;
use rayon::iter::Either;
use state_search::{Reversible, SearchProblem};

/// What the peer takes for a state.
pub trait Node<P: SearchProblem>: Clone + Eq + Hash {
    /// `state`, reached by `last`.
    fn new(state: P::State, last: Option<P::Move>) -> Self;
    /// The state.
    fn state(&self) -> &P::State;
    /// The last move, if it keeps that.
    fn last(&self) -> Option<P::Move>;
}

/// The state alone, which is the smallest node.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Bare<S>(S);

impl<P: SearchProblem> Node<P> for Bare<P::State> {
    fn new(state: P::State, _: Option<P::Move>) -> Self {
        Self(state)
    }

    fn state(&self) -> &P::State {
        &self.0
    }

    fn last(&self) -> Option<P::Move> {
        None
    }
}

/// With the last move, out of sight of `Eq` and `Hash`, so that redundant moves are skipped.
#[derive(Clone)]
pub struct Skipping<S, M>(pub S, pub Option<M>);

impl<P: SearchProblem> Node<P> for Skipping<P::State, P::Move> {
    fn new(state: P::State, last: Option<P::Move>) -> Self {
        Self(state, last)
    }

    fn state(&self) -> &P::State {
        &self.0
    }

    fn last(&self) -> Option<P::Move> {
        self.1
    }
}

impl<S: Eq, M> PartialEq for Skipping<S, M> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<S: Eq, M> Eq for Skipping<S, M> {}

impl<S: Hash, M> Hash for Skipping<S, M> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

#[inline(always)]
fn successors<const N: usize, P: SearchProblem, T: Node<P>>(
    problem: &P,
    node: &T,
) -> ArrayVec<T, N> {
    let mut nodes = ArrayVec::new();
    problem
        .successors(node.state(), node.last(), |step, next| nodes.push(T::new(next, Some(step))));
    nodes
}

/// The length by its `bfs`.
pub fn bfs<const N: usize, P: SearchProblem, T: Node<P>>(problem: &P) -> Option<usize> {
    let path = theirs::bfs(
        &T::new(problem.start(), None),
        |node| successors::<N, P, T>(problem, node),
        |node| problem.is_goal(node.state()),
    );
    Some(path?.len() - 1)
}

/// The length by its `bfs_bidirectional`, for a problem with one goal. A state may have thousands
/// of predecessors, so they are handed over from one buffer that is used again.
pub fn bidirectional<const N: usize, P: Reversible, T: Node<P>>(problem: &P) -> Option<usize> {
    let mut goal = None;
    problem.goals(|state| goal = Some(T::new(state, None)));
    let buffer = std::cell::RefCell::new(Vec::new());
    let path = theirs::bfs_bidirectional(
        &T::new(problem.start(), None),
        &goal?,
        |node| Either::Left(successors::<N, P, T>(problem, node).into_iter()),
        |node| {
            let mut nodes = buffer.borrow_mut();
            problem.predecessors(node.state(), |_, previous| nodes.push(T::new(previous, None)));
            Either::Right(std::iter::from_fn(move || nodes.pop()))
        },
    );
    Some(path?.len() - 1)
}

/// The length by its `iddfs`.
pub fn iddfs<const N: usize, P: SearchProblem, T: Node<P>>(problem: &P) -> Option<usize> {
    let path = theirs::iddfs(
        T::new(problem.start(), None),
        |node| successors::<N, P, T>(problem, node),
        |node| problem.is_goal(node.state()),
    );
    Some(path?.len() - 1)
}

/// The length by its `astar`, for a problem with no dead ends. It keeps the first node of a state
/// even when it finds a shorter path, so the last move there would be the wrong one to skip by.
pub fn astar<const N: usize, P: SearchProblem>(problem: &P) -> Option<usize> {
    let found = theirs::astar(
        &Bare(problem.start()),
        |node| successors::<N, P, _>(problem, node).into_iter().map(|next| (next, 1)),
        |Bare(state)| problem.lower_bound(state).unwrap_or(0),
        |Bare(state)| problem.is_goal(state),
    );
    Some(found?.1 as usize)
}

/// The length by its `idastar`, for a problem with no dead ends.
pub fn idastar<const N: usize, P: SearchProblem, T: Node<P>>(problem: &P) -> Option<usize> {
    let found = theirs::idastar(
        &T::new(problem.start(), None),
        |node| successors::<N, P, T>(problem, node).into_iter().map(|next| (next, 1)),
        |node| problem.lower_bound(node.state()).unwrap_or(0),
        |node| problem.is_goal(node.state()),
    );
    Some(found?.1 as usize)
}

/// Like our searches by cost, it skips no move.
#[inline(always)]
fn with_costs<const N: usize, P: SearchProblem>(
    problem: &P,
    state: &P::State,
) -> ArrayVec<(P::State, u64), N> {
    let mut all = ArrayVec::new();
    problem.successors(state, None, |step, next| {
        let cost = problem.cost(state, step, &next).unwrap_or(1);
        all.push((next, cost));
    });
    all
}

/// The cost by its `dijkstra`.
pub fn dijkstra<const N: usize, P: SearchProblem>(problem: &P) -> Option<usize> {
    let successors = |state: &_| with_costs::<N, P>(problem, state);
    Some(theirs::dijkstra(&problem.start(), successors, |state| problem.is_goal(state))?.1 as usize)
}

/// The cost by its `astar`, for a problem with no dead ends.
pub fn astar_by_cost<const N: usize, P: SearchProblem>(problem: &P) -> Option<usize> {
    let found = theirs::astar(
        &problem.start(),
        |state| with_costs::<N, P>(problem, state),
        |state| problem.cost_bound(state).unwrap_or(0),
        |state| problem.is_goal(state),
    );
    Some(found?.1 as usize)
}
