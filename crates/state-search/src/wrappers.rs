//! Problems that are another problem with one thing changed.

use crate::costs::Costed;
use crate::{Expansion, NumberedMove, Reversible, SearchProblem};

/// Passes on to `self.problem` all that no wrapper changes, so that none forgets a capability.
macro_rules! same_moves {
    () => {
        type State = P::State;
        type Move = P::Move;

        fn start(&self) -> P::State {
            self.problem.start()
        }

        #[inline(always)]
        fn successors(
            &self,
            state: &P::State,
            last: Option<P::Move>,
            visit: impl FnMut(P::Move, P::State),
        ) {
            self.problem.successors(state, last, visit);
        }

        fn index_bound(&self) -> Option<usize> {
            self.problem.index_bound()
        }

        #[inline(always)]
        fn index(&self, state: &P::State) -> usize {
            self.problem.index(state)
        }

        #[inline(always)]
        fn symmetry_key(&self, state: &P::State) -> Option<P::State> {
            self.problem.symmetry_key(state)
        }

        fn is_undirected(&self) -> bool {
            self.problem.is_undirected()
        }

        #[inline(always)]
        fn numbered_moves(&self, state: &P::State, last: Option<P::Move>) -> Option<u64> {
            self.problem.numbered_moves(state, last)
        }

        #[inline(always)]
        fn numbered_move(
            &self,
            state: &P::State,
            number: u32,
        ) -> Option<NumberedMove<P::Move, P::State>> {
            self.problem.numbered_move(state, number)
        }

        #[inline(always)]
        fn heap_bytes(&self, state: &P::State) -> usize {
            self.problem.heap_bytes(state)
        }
    };
}

macro_rules! same_graph {
    () => {
        $crate::wrappers::same_moves!();

        #[inline(always)]
        fn is_goal(&self, state: &P::State) -> bool {
            self.problem.is_goal(state)
        }
    };
}

macro_rules! same_way_back {
    () => {
        fn goals(&self, visit: impl FnMut(P::State)) {
            self.problem.goals(visit);
        }

        #[inline(always)]
        fn predecessors(&self, state: &P::State, visit: impl FnMut(P::Move, P::State)) {
            self.problem.predecessors(state, visit);
        }

        fn goal_weight(&self) -> usize {
            self.problem.goal_weight()
        }
    };
}

pub(crate) use {same_graph, same_moves, same_way_back};

/// A problem without its goals.
pub(crate) struct Endless<'a, P> {
    pub(crate) problem: &'a P,
}

impl<P: SearchProblem> SearchProblem for Endless<'_, P> {
    same_moves!();

    #[inline(always)]
    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    #[inline(always)]
    fn on_expand(&self, expansion: Expansion<P::State>) {
        self.problem.on_expand(expansion);
    }
}

/// A problem with another [lower bound](SearchProblem::lower_bound), under the same law.
///
/// ```
/// use state_search::{SearchProblem, WithBound};
///
/// /// Half of a problem's own bound: weaker, and still never too high.
/// fn halved(problem: impl SearchProblem) -> impl SearchProblem {
///     WithBound::new(problem, |problem, state| Some(problem.lower_bound(state)? / 2))
/// }
/// ```
#[derive(Debug, Clone)]
pub struct WithBound<P, F> {
    problem: P,
    bound: F,
}

impl<P: SearchProblem, F: Fn(&P, &P::State) -> Option<u32>> WithBound<P, F> {
    /// `bound` is given the problem too, which knows how to read its states.
    pub fn new(problem: P, bound: F) -> Self {
        Self { problem, bound }
    }
}

impl<P: SearchProblem, F: Fn(&P, &P::State) -> Option<u32>> SearchProblem for WithBound<P, F> {
    same_graph!();

    #[inline(always)]
    fn lower_bound(&self, state: &P::State) -> Option<u32> {
        (self.bound)(&self.problem, state)
    }

    fn check_state(&self, state: &P::State) -> Result<(), String> {
        self.problem.check_state(state)
    }

    #[inline(always)]
    fn on_expand(&self, expansion: Expansion<P::State>) {
        self.problem.on_expand(expansion);
    }
}

impl<P: Reversible, F: Fn(&P, &P::State) -> Option<u32>> Reversible for WithBound<P, F> {
    same_way_back!();
}

/// A problem that shows each expansion to a closure, whichever strategy searches it.
///
/// ```
/// use std::cell::RefCell;
/// use state_search::{Iddfs, Limits, SearchProblem, Strategy, Watched};
///
/// fn depths_in_order(problem: impl SearchProblem) -> Vec<u32> {
///     let depths = RefCell::new(Vec::new());
///     let watched = Watched::new(problem, |expansion| depths.borrow_mut().push(expansion.depth));
///     Iddfs::new().search(&watched, &Limits::new());
///     depths.take()
/// }
/// ```
#[derive(Debug, Clone)]
pub struct Watched<P, F> {
    problem: P,
    watch: F,
}

impl<P: SearchProblem, F: Fn(Expansion<P::State>)> Watched<P, F> {
    /// `watch` is called as often as [`Stats::expanded`](crate::Stats::expanded) counts.
    pub fn new(problem: P, watch: F) -> Self {
        Self { problem, watch }
    }
}

impl<P: SearchProblem, F: Fn(Expansion<P::State>)> SearchProblem for Watched<P, F> {
    same_graph!();

    #[inline(always)]
    fn lower_bound(&self, state: &P::State) -> Option<u32> {
        self.problem.lower_bound(state)
    }

    fn check_state(&self, state: &P::State) -> Result<(), String> {
        self.problem.check_state(state)
    }

    fn on_expand(&self, expansion: Expansion<P::State>) {
        self.problem.on_expand(Expansion { ..expansion });
        (self.watch)(expansion);
    }
}

impl<P: Reversible, F: Fn(Expansion<P::State>)> Reversible for Watched<P, F> {
    same_way_back!();
}

impl<P: Costed, F: Fn(Expansion<P::State>)> Costed for Watched<P, F> {
    fn cost(&self, state: &P::State, step: P::Move, next: &P::State) -> u64 {
        self.problem.cost(state, step, next)
    }

    fn cost_bound(&self, state: &P::State) -> Option<u64> {
        self.problem.cost_bound(state)
    }
}

/// Any problem as one with costs: each move costs 1, and the bound is its lower bound.
#[derive(Debug, Clone)]
pub struct UnitCost<P> {
    /// The problem.
    pub problem: P,
}

impl<P: SearchProblem> SearchProblem for UnitCost<P> {
    same_graph!();

    #[inline(always)]
    fn lower_bound(&self, state: &P::State) -> Option<u32> {
        self.problem.lower_bound(state)
    }

    fn check_state(&self, state: &P::State) -> Result<(), String> {
        self.problem.check_state(state)
    }

    #[inline(always)]
    fn on_expand(&self, expansion: Expansion<P::State>) {
        self.problem.on_expand(expansion);
    }
}

impl<P: SearchProblem> Costed for UnitCost<P> {
    #[inline(always)]
    fn cost(&self, _: &P::State, _: P::Move, _: &P::State) -> u64 {
        1
    }

    #[inline(always)]
    fn cost_bound(&self, state: &P::State) -> Option<u64> {
        self.problem.lower_bound(state).map(u64::from)
    }
}
