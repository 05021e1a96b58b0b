//! A problem as a trait object.

use std::sync::Arc;

use state_search::{NumberedMove, Reversible, SearchProblem, Tuning};

use super::values::{Move, Moves, State};
use crate::Problem;

type Visit<'a, P> = &'a mut dyn FnMut(<P as SearchProblem>::Move, <P as SearchProblem>::State);

/// The methods of [`Reversible`], for a problem that is no longer known to have them.
pub(crate) struct Backward<P: SearchProblem> {
    goals: fn(&P) -> Vec<State>,
    predecessors: fn(&P, &P::State, Visit<P>),
    bound: fn(&P, &P::State) -> Option<u32>,
    goal_weight: fn(&P) -> usize,
}

impl<P: Problem + Reversible> Backward<P> {
    pub(super) fn new() -> Self {
        let goals = |problem: &P| {
            let mut goals = Vec::new();
            problem.goals(|goal| goals.push(State::new(goal)));
            goals
        };
        Self {
            goals,
            predecessors: |it, state, visit| it.predecessors(state, visit),
            bound: P::lower_bound_from_start,
            goal_weight: P::goal_weight,
        }
    }
}

/// The methods of [`SearchProblem`] and its subtraits, for a trait object.
pub(crate) trait AnyProblem: Sync {
    fn is_reversible(&self) -> bool;
    fn start(&self) -> State;
    fn is_goal(&self, state: &State) -> bool;
    fn successors(&self, state: &State, last: Option<Move>) -> Vec<(Move, State)>;
    fn legal_candidates(&self, state: &State, last: Option<Move>) -> Option<Vec<(Move, State)>>;
    fn lazy_successors(&self, state: &State, last: Option<Move>) -> Option<Vec<(Move, State)>>;
    fn lower_bound(&self, state: &State) -> Option<u32>;
    fn index_bound(&self) -> Option<usize>;
    fn index(&self, state: &State) -> usize;
    fn symmetry_key(&self, state: &State) -> Option<State>;
    fn is_undirected(&self) -> bool;
    fn numbered_moves(&self, state: &State, last: Option<Move>) -> Option<u64>;
    fn numbered_move(&self, state: &State, number: u32) -> Option<NumberedMove<Move, State>>;
    fn dominance_masks(&self, state: &State, visit: &mut dyn FnMut(u32));
    fn heap_bytes(&self, state: &State) -> usize;
    fn check_state(&self, state: &State) -> Result<(), String>;
    fn goals(&self) -> Vec<State>;
    fn predecessors(&self, state: &State) -> Vec<(Move, State)>;
    fn lower_bound_from_start(&self, state: &State) -> Option<u32>;
    fn goal_weight(&self) -> usize;
    fn cost(&self, state: &State, step: Move, next: &State) -> Option<u64>;
    fn cost_bound(&self, state: &State) -> Option<u64>;
}

pub(crate) struct Typed<P: SearchProblem> {
    pub(crate) problem: P,
    pub(crate) backward: Option<Backward<P>>,
    pub(crate) moves: Arc<Moves<P::Move>>,
}

impl<P: Problem> Typed<P> {
    fn collect(&self, list: &dyn Fn(Visit<P>)) -> Vec<(Move, State)> {
        let mut all = Vec::with_capacity(16);
        list(&mut |step, state| all.push((self.moves.erase(step), State::new(state))));
        all
    }
}

impl<P: Problem> AnyProblem for Typed<P> {
    fn is_reversible(&self) -> bool {
        self.backward.is_some()
    }

    fn start(&self) -> State {
        State::new(self.problem.start())
    }

    fn is_goal(&self, state: &State) -> bool {
        self.problem.is_goal(state.get())
    }

    fn successors(&self, state: &State, last: Option<Move>) -> Vec<(Move, State)> {
        let last = last.map(|last| self.moves.restore(last));
        self.collect(&|visit| self.problem.successors(state.get(), last, visit))
    }

    fn legal_candidates(&self, state: &State, last: Option<Move>) -> Option<Vec<(Move, State)>> {
        let (last, mut legal) = (last.map(|last| self.moves.restore(last)), Vec::new());
        let has_candidates =
            self.problem.tuning().candidates(state.get(), last, |step, next, is_legal| {
                legal.extend(is_legal.then(|| (self.moves.erase(step), State::new(next))));
            });
        has_candidates.then_some(legal)
    }

    fn lazy_successors(&self, state: &State, last: Option<Move>) -> Option<Vec<(Move, State)>> {
        let last = last.map(|last| self.moves.restore(last));
        let lazy = self.problem.tuning().lazy_successors(state.get(), last)?;
        Some(lazy.map(|(step, next)| (self.moves.erase(step), State::new(next))).collect())
    }

    fn lower_bound(&self, state: &State) -> Option<u32> {
        self.problem.lower_bound(state.get())
    }

    fn index_bound(&self) -> Option<usize> {
        self.problem.tuning().index_bound()
    }

    fn index(&self, state: &State) -> usize {
        self.problem.tuning().index(state.get())
    }

    fn symmetry_key(&self, state: &State) -> Option<State> {
        self.problem.tuning().symmetry_key(state.get()).map(State::new)
    }

    fn is_undirected(&self) -> bool {
        self.problem.tuning().is_undirected()
    }

    fn numbered_moves(&self, state: &State, last: Option<Move>) -> Option<u64> {
        self.problem.tuning().numbered_moves(state.get(), last.map(|last| self.moves.restore(last)))
    }

    fn numbered_move(&self, state: &State, number: u32) -> Option<NumberedMove<Move, State>> {
        let it = self.problem.tuning().numbered_move(state.get(), number)?;
        Some(NumberedMove::new(self.moves.erase(it.step), State::new(it.state), it.commuting))
    }

    fn dominance_masks(&self, state: &State, visit: &mut dyn FnMut(u32)) {
        self.problem.tuning().dominance_masks(state.get(), visit);
    }

    fn heap_bytes(&self, state: &State) -> usize {
        size_of::<(usize, usize, P::State)>() + self.problem.heap_bytes(state.get())
    }

    fn check_state(&self, state: &State) -> Result<(), String> {
        self.problem.check_state(state.get())
    }

    fn goals(&self) -> Vec<State> {
        self.backward.as_ref().map_or(Vec::new(), |it| (it.goals)(&self.problem))
    }

    fn predecessors(&self, state: &State) -> Vec<(Move, State)> {
        let Some(backward) = &self.backward else { return Vec::new() };
        self.collect(&|visit| (backward.predecessors)(&self.problem, state.get(), visit))
    }

    fn lower_bound_from_start(&self, state: &State) -> Option<u32> {
        self.backward.as_ref().map_or(Some(0), |it| (it.bound)(&self.problem, state.get()))
    }

    fn goal_weight(&self) -> usize {
        self.backward.as_ref().map_or(1, |it| (it.goal_weight)(&self.problem))
    }

    fn cost(&self, state: &State, step: Move, next: &State) -> Option<u64> {
        self.problem.cost(state.get(), self.moves.restore(step), next.get())
    }

    fn cost_bound(&self, state: &State) -> Option<u64> {
        self.problem.cost_bound(state.get())
    }
}
