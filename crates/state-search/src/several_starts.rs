//! A problem that may begin in any of several states.

use std::collections::HashMap;

use crate::{DefaultHasher, Expansion, Reversible, SearchProblem};

/// `problem` from whichever of several starts is best. Its state is `None` until the first move,
/// which says where it began; choosing a start takes no move and costs nothing.
///
/// It uses neither the problem's [`Tuning`](crate::Tuning) nor its bound from the start, whose laws are only promised for what the problem's own start can reach.
///
/// ```
/// use state_search::{Bfs, Limits, SearchProblem, SeveralStarts, Strategy};
///
/// /// The place in `starts` of one that is nearest to a goal.
/// fn nearest<P: SearchProblem>(problem: P, starts: Vec<P::State>) -> Option<usize> {
///     let problem = SeveralStarts::new(problem, starts);
///     problem.start_of(Bfs::new().search(&problem, &Limits::new()).outcome.moves()?)
/// }
///
/// let doubling = state_search::problem(0, |&n| [n + 1, n * 2], |&n| n == 100);
/// assert_eq!(nearest(doubling, vec![90, 25, 1]), Some(1));
/// ```
#[derive(Debug, Clone)]
pub struct SeveralStarts<P: SearchProblem> {
    problem: P,
    starts: Vec<P::State>,
    places: HashMap<P::State, usize, DefaultHasher>,
}

/// A move of [`SeveralStarts`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Leg<M> {
    /// For a first move, the place of its start in the list.
    pub start: Option<usize>,
    /// The problem's own move.
    pub step: M,
}

impl<P: SearchProblem> SeveralStarts<P> {
    /// The problem's own start is not used.
    pub fn new(problem: P, starts: Vec<P::State>) -> Self {
        let places =
            starts.iter().cloned().enumerate().rev().map(|(at, start)| (start, at)).collect();
        Self { problem, starts, places }
    }

    /// The place in the list of the start from which `solution` leads to a goal.
    pub fn start_of(&self, solution: &[Leg<P::Move>]) -> Option<usize> {
        match solution.first() {
            Some(first) => first.start,
            None => self.starts.iter().position(|start| self.problem.is_goal(start)),
        }
    }

    /// `state` itself, or else all the starts.
    fn meant<'a>(&'a self, state: &'a Option<P::State>) -> std::slice::Iter<'a, P::State> {
        state.as_ref().map_or(&self.starts[..], std::slice::from_ref).iter()
    }
}

impl<P: SearchProblem> SearchProblem for SeveralStarts<P> {
    type State = Option<P::State>;
    type Move = Leg<P::Move>;

    fn start(&self) -> Self::State {
        None
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        self.meant(state).any(|state| self.problem.is_goal(state))
    }

    fn successors(
        &self,
        state: &Self::State,
        last: Option<Self::Move>,
        mut visit: impl FnMut(Self::Move, Self::State),
    ) {
        let last = last.filter(|last| last.start.is_none()).map(|last| last.step);
        for (place, from) in self.meant(state).enumerate() {
            let start = state.is_none().then_some(place);
            if start.is_none_or(|place| self.places[from] == place) {
                self.problem
                    .successors(from, last, |step, next| visit(Leg { start, step }, Some(next)));
            }
        }
    }

    fn lower_bound(&self, state: &Self::State) -> Option<u32> {
        self.meant(state).filter_map(|state| self.problem.lower_bound(state)).min()
    }

    fn cost(&self, state: &Self::State, leg: Self::Move, next: &Self::State) -> Option<u64> {
        self.problem.cost(self.meant(state).nth(leg.start.unwrap_or(0))?, leg.step, next.as_ref()?)
    }

    fn cost_bound(&self, state: &Self::State) -> Option<u64> {
        self.meant(state).filter_map(|state| self.problem.cost_bound(state)).min()
    }

    fn heap_bytes(&self, state: &Self::State) -> usize {
        self.meant(state).next().map_or(0, |state| self.problem.heap_bytes(state))
    }

    fn check_state(&self, state: &Self::State) -> Result<(), String> {
        self.meant(state).try_for_each(|state| self.problem.check_state(state))
    }

    /// Expanding the first state expands every start.
    fn watcher(&self) -> Option<impl Fn(Expansion<Self::State>)> {
        let watch = self.problem.watcher()?;
        Some(move |Expansion { state, side, depth, bound }: Expansion<Self::State>| {
            for state in self.meant(state) {
                watch(Expansion { state, side, depth, bound });
            }
        })
    }
}

/// The problem's [`goals`](Reversible::goals) and [`predecessors`](Reversible::predecessors) must
/// keep their laws for every start.
impl<P: Reversible> Reversible for SeveralStarts<P> {
    fn goals(&self, mut visit: impl FnMut(Self::State)) {
        if self.is_goal(&None) {
            visit(None);
        }
        self.problem.goals(|goal| visit(Some(goal)));
    }

    fn predecessors(&self, state: &Self::State, mut visit: impl FnMut(Self::Move, Self::State)) {
        let Some(state) = state else { return };
        self.problem.predecessors(state, |step, previous| {
            if let Some(&place) = self.places.get(&previous) {
                visit(Leg { start: Some(place), step }, None);
            }
            visit(Leg { start: None, step }, Some(previous));
        });
    }

    fn goal_weight(&self) -> usize {
        self.problem.goal_weight()
    }
}
