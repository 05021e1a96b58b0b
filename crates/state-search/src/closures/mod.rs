//! A problem made of closures.

mod moves;

use std::hash::Hash;

pub use self::moves::Hop;
use self::moves::{Measure, Priced, Repriced, Successors, Unpriced};
use crate::{Reversible, SearchProblem, Tuning};

/// The problem of getting from `start` to a state that `is_goal`, by way of `successors`.
/// [`Report::states`](crate::Report::states) gives the states of a solution.
///
/// ```
/// use state_search::{AStar, Bidirectional, Limits, Strategy, problem};
///
/// let counting = || problem(1_u64, |&n| [n + 1, n + 3], |&n| n == 10);
///
/// let priced = counting()
///     .with_cost(|from, to| (to - from).pow(2))
///     .with_bound(|&n| 10_u64.saturating_sub(n));
/// assert_eq!(AStar::new().search(&priced, &Limits::new()).cost, Some(9));
///
/// let before = |&n: &u64| [1, 3].into_iter().filter_map(move |step| n.checked_sub(step));
/// let reversible = counting().with_predecessors([10], before);
/// assert_eq!(Bidirectional::new().search(&reversible, &Limits::new()).cost, Some(3));
/// ```
pub fn problem<S, N, I, G>(start: S, successors: N, is_goal: G) -> Closures<S, Unpriced<N>, G>
where
    N: Fn(&S) -> I,
    I: IntoIterator<Item = S>,
    G: Fn(&S) -> bool,
{
    Closures::new(start, Unpriced(successors), is_goal)
}

/// As [`problem`], where each successor comes with what it [costs](crate::costs) to go there.
///
/// ```
/// use state_search::{AStar, Limits, Strategy, problem_with_costs};
///
/// let roads = [vec![(1, 7), (2, 30)], vec![(2, 12)], vec![]];
/// let route = problem_with_costs(0_usize, |&town| roads[town].iter().copied(), |&town| town == 2)
///     .with_index(roads.len(), |&town| town);
/// let report = AStar::new().search(&route, &Limits::new());
/// assert_eq!((report.cost, report.states(&route)), (Some(19), Some(vec![0, 1, 2])));
/// ```
pub fn problem_with_costs<S, N, I, G>(
    start: S,
    successors: N,
    is_goal: G,
) -> Closures<S, Priced<N>, G>
where
    N: Fn(&S) -> I,
    I: IntoIterator<Item = (S, u64)>,
    G: Fn(&S) -> bool,
{
    Closures::new(start, Priced(successors), is_goal)
}

/// What [`problem`] and [`problem_with_costs`] make. Beside the state `S`, its types are those of
/// the closures.
#[derive(Debug, Clone)]
pub struct Closures<S, Next, Goal, Bound = (), Index = (), Heap = (), Back = ()> {
    known: Known<S, Goal>,
    successors: Next,
    bound: Bound,
    index: Index,
    heap_bytes: Heap,
    backward: Back,
}

/// The part of [`Closures`] whose type no method changes.
#[derive(Debug, Clone)]
struct Known<S, Goal> {
    start: S,
    is_goal: Goal,
    goals: Vec<S>,
    index_bound: Option<usize>,
    is_undirected: bool,
}

/// Stands for predecessors that are the successors.
#[derive(Debug, Clone)]
pub struct Undirected;

impl<S, Next, Goal> Closures<S, Next, Goal> {
    fn new(start: S, successors: Next, is_goal: Goal) -> Self {
        let known =
            Known { start, is_goal, goals: Vec::new(), index_bound: None, is_undirected: false };
        Self { known, successors, bound: (), index: (), heap_bytes: (), backward: () }
    }
}

impl<S, Next, Goal, Bound, Index, Heap, Back> Closures<S, Next, Goal, Bound, Index, Heap, Back> {
    /// Adds a lower bound on the moves to a goal or, if there are costs, on what they cost.
    pub fn with_bound<F: Fn(&S) -> u64>(
        self,
        bound: F,
    ) -> Closures<S, Next, Goal, (F,), Index, Heap, Back> {
        let Self { known, successors, index, heap_bytes, backward, .. } = self;
        Closures { known, successors, bound: (bound,), index, heap_bytes, backward }
    }

    /// Adds what it [costs](crate::costs) to go from a state to one of its successors.
    pub fn with_cost<F: Fn(&S, &S) -> u64>(
        self,
        cost: F,
    ) -> Closures<S, Repriced<Next, F>, Goal, Bound, Index, Heap, Back> {
        let Self { known, successors, bound, index, heap_bytes, backward } = self;
        Closures {
            known,
            successors: Repriced(successors, cost),
            bound,
            index,
            heap_bytes,
            backward,
        }
    }

    /// Gives each state a number of its own below `count`, such as its place in a grid. Searches then
    /// find a state in an array, which is faster than a hash table.
    pub fn with_index<F: Fn(&S) -> usize>(
        self,
        count: usize,
        index: F,
    ) -> Closures<S, Next, Goal, Bound, (F,), Heap, Back> {
        let Self { mut known, successors, bound, heap_bytes, backward, .. } = self;
        known.index_bound = Some(count);
        Closures { known, successors, bound, index: (index,), heap_bytes, backward }
    }

    /// Says how many bytes a state owns, as a `Vec` or a `String` does. Without this, the memory limit
    /// cannot see them.
    pub fn with_heap_bytes<F: Fn(&S) -> usize>(
        self,
        heap_bytes: F,
    ) -> Closures<S, Next, Goal, Bound, Index, (F,), Back> {
        let Self { known, successors, bound, index, backward, .. } = self;
        Closures { known, successors, bound, index, heap_bytes: (heap_bytes,), backward }
    }

    /// Makes it [`Reversible`], given all the goals and the states that lead to each state.
    /// [`laws::check_reversible`](crate::laws::check_reversible) tests that they really do.
    pub fn with_predecessors<F: Fn(&S) -> I, I: IntoIterator<Item = S>>(
        self,
        goals: impl IntoIterator<Item = S>,
        predecessors: F,
    ) -> Closures<S, Next, Goal, Bound, Index, Heap, Unpriced<F>> {
        let Self { mut known, successors, bound, index, heap_bytes, .. } = self;
        known.goals = Vec::from_iter(goals);
        Closures { known, successors, bound, index, heap_bytes, backward: Unpriced(predecessors) }
    }

    /// Says that every move can be undone, and lists all the goals. That makes it [`Reversible`].
    pub fn undirected(
        self,
        goals: impl IntoIterator<Item = S>,
    ) -> Closures<S, Next, Goal, Bound, Index, Heap, Undirected> {
        let Self { mut known, successors, bound, index, heap_bytes, .. } = self;
        (known.goals, known.is_undirected) = (Vec::from_iter(goals), true);
        Closures { known, successors, bound, index, heap_bytes, backward: Undirected }
    }
}

impl<S, Next, Goal, Bound, Index, Heap, Back> SearchProblem
    for Closures<S, Next, Goal, Bound, Index, Heap, Back>
where
    S: Clone + Eq + Hash,
    Next: Successors<S>,
    Goal: Fn(&S) -> bool,
    Bound: Measure<S, u64>,
    Index: Measure<S, usize>,
    Heap: Measure<S, usize>,
{
    type State = S;
    type Move = Hop<Next::Cost>;

    fn start(&self) -> S {
        self.known.start.clone()
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        (self.known.is_goal)(state)
    }

    #[inline(always)]
    fn successors(&self, state: &S, _: Option<Self::Move>, mut visit: impl FnMut(Self::Move, S)) {
        self.successors.for_each(
            state,
            #[inline(always)]
            |next, cost| visit(Hop::to(&next, cost), next),
        );
    }

    #[inline(always)]
    fn lower_bound(&self, state: &S) -> Option<u32> {
        let moves = if Next::HAS_COSTS { 0 } else { self.bound.of(state) };
        Some(moves.try_into().unwrap_or(u32::MAX))
    }

    #[inline(always)]
    fn cost(&self, state: &S, hop: Self::Move, next: &S) -> Option<u64> {
        self.successors.cost(state, hop, next)
    }

    #[inline(always)]
    fn cost_bound(&self, state: &S) -> Option<u64> {
        Some(self.bound.of(state))
    }

    #[inline(always)]
    fn heap_bytes(&self, state: &S) -> usize {
        self.heap_bytes.of(state)
    }

    fn tuning(&self) -> &impl Tuning<S, Self::Move> {
        self
    }
}

impl<S, M, Next, Goal, Bound, Index: Measure<S, usize>, Heap, Back> Tuning<S, M>
    for Closures<S, Next, Goal, Bound, Index, Heap, Back>
{
    fn index_bound(&self) -> Option<usize> {
        self.known.index_bound
    }

    #[inline(always)]
    fn index(&self, state: &S) -> usize {
        self.index.of(state)
    }

    fn is_undirected(&self) -> bool {
        self.known.is_undirected
    }
}

/// A way to list predecessors, given the successors `N`.
pub trait Predecessors<S, N> {
    fn before(&self, successors: &N, state: &S, visit: impl FnMut(S));
}

impl<S, N, F> Predecessors<S, N> for Unpriced<F>
where
    Self: Successors<S>,
{
    #[inline(always)]
    fn before(&self, _: &N, state: &S, mut visit: impl FnMut(S)) {
        self.for_each(state, |previous, _| visit(previous));
    }
}

impl<S, N: Successors<S>> Predecessors<S, N> for Undirected {
    #[inline(always)]
    fn before(&self, successors: &N, state: &S, mut visit: impl FnMut(S)) {
        successors.for_each(state, |previous, _| visit(previous));
    }
}

impl<S, Next, Goal, Bound, Index, Heap, Back> Reversible
    for Closures<S, Next, Goal, Bound, Index, Heap, Back>
where
    Self: SearchProblem<State = S, Move = Hop<Next::Cost>>,
    S: Clone + Eq + Hash,
    Next: Successors<S>,
    Back: Predecessors<S, Next>,
{
    fn goals(&self, visit: impl FnMut(S)) {
        self.known.goals.iter().cloned().for_each(visit);
    }

    #[inline(always)]
    fn predecessors(&self, state: &S, mut visit: impl FnMut(Self::Move, S)) {
        let hop = Hop::to(state, Next::Cost::default());
        self.backward.before(&self.successors, state, |previous| visit(hop, previous));
    }
}
