//! Any problem behind one concrete type, which records how it is searched.
//!
//! Checking and tracing need no speed. Through this they are compiled once, here, and not again for
//! each problem of each plugin.
#![deny(clippy::missing_trait_methods, reason = "a method left out would hide a capability")]

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use state_search::costs::has_costs;
use state_search::{Expansion, NumberedMove, Reversible, SearchProblem, Side, Tuning};

use super::any_problem::{AnyProblem, Typed};
use super::values::{Move, Moves, State};
use crate::Problem;
use crate::algorithm::list::{Builder, List};

pub(crate) struct Erased {
    problem: Box<dyn AnyProblem>,
    pub(crate) is_reversible: bool,
    pub(crate) has_costs: bool,
    expansions: Mutex<Vec<Expanded>>,
    /// The law checker expands nothing, and so need not wait for the lock.
    has_expansions: AtomicBool,
    /// How many more states may be recorded. At 0 the record ends, with the last whole expansion.
    pub(crate) room: Arc<AtomicUsize>,
}

/// An expansion, with the neighbours that it gave.
pub(crate) struct Expanded {
    pub(crate) state: State,
    pub(crate) side: Side,
    pub(crate) depth: u32,
    pub(crate) bound: u64,
    pub(crate) neighbours: Vec<State>,
}

impl Erased {
    pub(super) fn new(problem: Box<dyn AnyProblem>) -> Self {
        let is_reversible = problem.is_reversible();
        let erased = Self {
            problem,
            is_reversible,
            has_costs: false,
            expansions: Mutex::default(),
            has_expansions: false.into(),
            room: Arc::new(usize::MAX.into()),
        };
        Self { has_costs: has_costs(&erased), ..erased }
    }

    /// For a problem that can only be walked forwards.
    pub(crate) fn of<P: Problem>(problem: P, moves: Arc<Moves<P::Move>>) -> Self {
        Self::new(Box::new(Typed { problem, backward: None, moves }))
    }

    /// The builder of the algorithm in `L` that is called `name`.
    pub(crate) fn builder<L: List>(&self, name: &str) -> Option<Builder<Self>> {
        match (self.has_costs, self.is_reversible) {
            (true, _) => L::costed(name),
            (false, true) => L::reversible(name),
            (false, false) => L::forward(name),
        }
    }

    /// All the moves, without a record of it.
    pub(crate) fn moves(&self, state: &State) -> Vec<(Move, State)> {
        self.problem.successors(state, None)
    }

    pub(crate) fn expansions(&self) -> MutexGuard<'_, Vec<Expanded>> {
        self.expansions.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_room(&self) -> bool {
        self.room
            .fetch_update(Relaxed, Relaxed, |room| room.checked_sub(1))
            .is_ok_and(|room| room > 1)
    }

    /// Notes `neighbour` with the last expansion, if that was of `state`.
    fn generated(&self, state: &State, step: Move, mut neighbour: State) -> State {
        if !self.has_expansions.load(Relaxed) {
            return neighbour;
        }
        let mut expansions = self.expansions();
        let number = expansions.len();
        if let Some(last) = expansions.last_mut().filter(|last| last.state == *state) {
            neighbour.origin = Some((number - 1, step));
            last.neighbours.push(neighbour.clone());
            if !self.take_room() {
                expansions.pop();
                self.has_expansions.store(false, Relaxed);
            }
        }
        neighbour
    }
}

impl SearchProblem for Erased {
    type State = State;
    type Move = Move;

    fn start(&self) -> State {
        self.problem.start()
    }

    fn is_goal(&self, state: &State) -> bool {
        self.problem.is_goal(state)
    }

    fn successors(&self, state: &State, last: Option<Move>, mut visit: impl FnMut(Move, State)) {
        for (step, next) in self.problem.successors(state, last) {
            visit(step, self.generated(state, step, next));
        }
    }

    fn lower_bound(&self, state: &State) -> Option<u32> {
        self.problem.lower_bound(state)
    }

    fn cost(&self, state: &State, step: Move, next: &State) -> Option<u64> {
        self.problem.cost(state, step, next)
    }

    fn cost_bound(&self, state: &State) -> Option<u64> {
        self.problem.cost_bound(state)
    }

    fn heap_bytes(&self, state: &State) -> usize {
        self.problem.heap_bytes(state)
    }

    fn check_state(&self, state: &State) -> Result<(), String> {
        self.problem.check_state(state)
    }

    fn watcher(&self) -> Option<impl Fn(Expansion<State>)> {
        Some(|Expansion { state, side, depth, bound, .. }: Expansion<State>| {
            let has_room = self.take_room();
            self.has_expansions.store(has_room, Relaxed);
            if has_room {
                let (state, neighbours) = (state.clone(), Vec::new());
                self.expansions().push(Expanded { state, side, depth, bound, neighbours });
            }
        })
    }

    fn tuning(&self) -> &impl Tuning<State, Move> {
        self
    }
}

impl Tuning<State, Move> for Erased {
    fn candidates(
        &self,
        state: &State,
        last: Option<Move>,
        mut visit: impl FnMut(Move, State, bool),
    ) -> bool {
        let Some(legal) = self.problem.legal_candidates(state, last) else { return false };
        for (step, next) in legal {
            visit(step, self.generated(state, step, next), true);
        }
        true
    }

    fn lazy_successors(
        &self,
        state: &State,
        last: Option<Move>,
    ) -> Option<impl ExactSizeIterator<Item = (Move, State)> + DoubleEndedIterator> {
        let all = self.problem.lazy_successors(state, last)?.into_iter();
        // A trace shows all the neighbours of an expansion, taken or not.
        let all = all.map(|(step, next)| (step, self.generated(state, step, next)));
        Some(Vec::from_iter(all).into_iter())
    }

    fn index_bound(&self) -> Option<usize> {
        self.problem.index_bound()
    }

    fn index(&self, state: &State) -> usize {
        self.problem.index(state)
    }

    fn symmetry_key(&self, state: &State) -> Option<State> {
        self.problem.symmetry_key(state)
    }

    fn is_undirected(&self) -> bool {
        self.problem.is_undirected()
    }

    fn numbered_moves(&self, state: &State, last: Option<Move>) -> Option<u64> {
        self.problem.numbered_moves(state, last)
    }

    fn numbered_move(&self, state: &State, number: u32) -> Option<NumberedMove<Move, State>> {
        let it = self.problem.numbered_move(state, number)?;
        Some(NumberedMove::new(it.step, self.generated(state, it.step, it.state), it.commuting))
    }

    fn dominance_masks(&self, state: &State, mut visit: impl FnMut(u32)) {
        self.problem.dominance_masks(state, &mut visit);
    }
}

/// These methods are of use only if the problem [is reversible](Self::is_reversible).
impl Reversible for Erased {
    fn goals(&self, visit: impl FnMut(State)) {
        self.problem.goals().into_iter().for_each(visit);
    }

    fn predecessors(&self, state: &State, mut visit: impl FnMut(Move, State)) {
        for (step, previous) in self.problem.predecessors(state) {
            visit(step, self.generated(state, step, previous));
        }
    }

    fn lower_bound_from_start(&self, state: &State) -> Option<u32> {
        self.problem.lower_bound_from_start(state)
    }

    fn goal_weight(&self) -> usize {
        self.problem.goal_weight()
    }
}
