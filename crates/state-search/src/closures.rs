//! A problem made of closures.

use std::hash::Hash;

use crate::{Reversible, SearchProblem};

/// The problem of getting from `start` to a state that `is_goal`, by way of `successors`. A move is
/// the successor's place in its list, and [`Report::states`](crate::Report::states) gives the states.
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
///
/// The memory limit does not see what its states own. For that, implement [`SearchProblem`].
pub fn problem<S, N, I, G>(start: S, successors: N, is_goal: G) -> Closures<S, N, G>
where
    N: Fn(&S) -> I,
    I: IntoIterator<Item = S>,
    G: Fn(&S) -> bool,
{
    Closures { start, successors, is_goal, bound: |_| 0, cost: None, backward: () }
}

/// What [`problem`] makes.
#[derive(Debug, Clone)]
pub struct Closures<S, N, G, H = fn(&S) -> u64, C = fn(&S, &S) -> u64, B = ()> {
    start: S,
    successors: N,
    is_goal: G,
    bound: H,
    cost: Option<C>,
    backward: B,
}

impl<S, N, G, H, C, B> Closures<S, N, G, H, C, B> {
    /// Adds a lower bound on the moves to a goal or, if there are costs, on what they cost.
    pub fn with_bound<F: Fn(&S) -> u64>(self, bound: F) -> Closures<S, N, G, F, C, B> {
        let Self { start, successors, is_goal, cost, backward, .. } = self;
        Closures { start, successors, is_goal, bound, cost, backward }
    }

    /// Adds what it [costs](crate::costs) to go from a state to one of its successors.
    pub fn with_cost<F: Fn(&S, &S) -> u64>(self, cost: F) -> Closures<S, N, G, H, F, B> {
        let Self { start, successors, is_goal, bound, backward, .. } = self;
        Closures { start, successors, is_goal, bound, cost: Some(cost), backward }
    }

    /// Makes it [`Reversible`], given all the goals and the states that lead to each state.
    pub fn with_predecessors<F: Fn(&S) -> I, I: IntoIterator<Item = S>>(
        self,
        goals: impl IntoIterator<Item = S>,
        predecessors: F,
    ) -> Closures<S, N, G, H, C, (Vec<S>, F)> {
        let Self { start, successors, is_goal, bound, cost, .. } = self;
        let backward = (Vec::from_iter(goals), predecessors);
        Closures { start, successors, is_goal, bound, cost, backward }
    }
}

impl<S, N, I, G, H, C, B> SearchProblem for Closures<S, N, G, H, C, B>
where
    S: Clone + Eq + Hash,
    N: Fn(&S) -> I,
    I: IntoIterator<Item = S>,
    G: Fn(&S) -> bool,
    H: Fn(&S) -> u64,
    C: Fn(&S, &S) -> u64,
{
    type State = S;
    type Move = u32;

    fn start(&self) -> S {
        self.start.clone()
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    #[inline(always)]
    fn successors(&self, state: &S, _: Option<u32>, mut visit: impl FnMut(u32, S)) {
        for (place, next) in (0..).zip((self.successors)(state)) {
            visit(place, next);
        }
    }

    #[inline(always)]
    fn lower_bound(&self, state: &S) -> Option<u32> {
        let moves = if self.cost.is_none() { (self.bound)(state) } else { 0 };
        Some(moves.try_into().unwrap_or(u32::MAX))
    }

    #[inline(always)]
    fn cost(&self, state: &S, _: u32, next: &S) -> Option<u64> {
        self.cost.as_ref().map(|cost| cost(state, next))
    }

    #[inline(always)]
    fn cost_bound(&self, state: &S) -> Option<u64> {
        Some((self.bound)(state))
    }
}

impl<S, N, G, H, C, F, I> Reversible for Closures<S, N, G, H, C, (Vec<S>, F)>
where
    Self: SearchProblem<State = S, Move = u32>,
    S: Clone + Eq + Hash,
    F: Fn(&S) -> I,
    I: IntoIterator<Item = S>,
{
    fn goals(&self, visit: impl FnMut(S)) {
        self.backward.0.iter().cloned().for_each(visit);
    }

    /// It looks for `state` among the successors of each, so a false predecessor does no harm.
    fn predecessors(&self, state: &S, mut visit: impl FnMut(u32, S)) {
        for previous in (self.backward.1)(state) {
            self.successors(&previous, None, |place, next| {
                if next == *state {
                    visit(place, previous.clone());
                }
            });
        }
    }
}
