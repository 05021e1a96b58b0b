//! Problems that are another problem with one thing changed.
//!
//! A method that a wrapper left out would fall back on its default without a sound. So each of them
//! must spell out every method, mostly through [`forward`], and a lint holds them to that.
#![deny(clippy::missing_trait_methods, reason = "see above")]

use crate::costs::has_costs;
use crate::{Expansion, Reversible, SearchProblem};

/// Implements the methods that it is given by calling those of `self.problem`. `graph` stands for
/// all that describe the states and the moves, and `backward` for the same of [`Reversible`].
macro_rules! forward {
    (graph) => {
        type State = P::State;
        type Move = P::Move;

        forward!(fn start() -> P::State);
        forward!(fn is_goal(state: &P::State) -> bool);
        forward!(fn successors(
            state: &P::State, last: Option<P::Move>, visit: impl FnMut(P::Move, P::State)
        ));
        forward!(fn tuning() -> &impl $crate::Tuning<P::State, P::Move>);
        forward!(fn heap_bytes(state: &P::State) -> usize);
    };
    (lower_bound) => { forward!(fn lower_bound(state: &P::State) -> Option<u32>); };
    (check_state) => { forward!(fn check_state(state: &P::State) -> Result<(), String>); };
    (watcher) => { forward!(fn watcher() -> Option<impl Fn($crate::Expansion<P::State>)>); };
    (lower_bound_from_start) => {
        forward!(fn lower_bound_from_start(state: &P::State) -> Option<u32>);
    };
    (backward) => {
        forward!(fn goals(visit: impl FnMut(P::State)));
        forward!(fn predecessors(state: &P::State, visit: impl FnMut(P::Move, P::State)));
        forward!(fn goal_weight() -> usize);
    };
    (cost) => { forward!(fn cost(state: &P::State, step: P::Move, next: &P::State) -> Option<u64>); };
    (cost_bound) => { forward!(fn cost_bound(state: &P::State) -> Option<u64>); };
    (fn $method:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?) => {
        #[inline(always)]
        fn $method(&self, $($argument: $type),*) $(-> $result)? {
            self.problem.$method($($argument),*)
        }
    };
    ($first:ident, $($rest:ident),+) => {
        forward!($first);
        $(forward!($rest);)+
    };
}

pub(crate) use forward;

/// A problem with another [lower bound](SearchProblem::lower_bound), under the same law. If its moves have
/// [costs](crate::costs), the bound is one on their [cost](SearchProblem::cost_bound) instead.
///
/// ```
/// use state_search::{SearchProblem, WithBound};
///
/// /// Half of a problem's own bound: weaker, and still never too high.
/// fn halved(problem: impl SearchProblem) -> impl SearchProblem {
///     WithBound::new(problem, |problem, state| Some(problem.lower_bound(state)? / 2))
/// }
///
/// let counting = state_search::problem(0, |&n| [n + 1], |&n| n == 10).with_bound(|&n| 10 - n);
/// let halved = halved(counting);
/// assert_eq!(halved.lower_bound(&halved.start()), Some(5));
/// ```
#[derive(Debug, Clone)]
pub struct WithBound<P, F, G = ()> {
    problem: P,
    bound: F,
    bound_from_start: G,
    has_costs: bool,
}

impl<P: SearchProblem, F: Fn(&P, &P::State) -> Option<u32>> WithBound<P, F> {
    /// `bound` is given the problem too, which knows how to read its states.
    pub fn new(problem: P, bound: F) -> Self {
        Self { has_costs: has_costs(&problem), problem, bound, bound_from_start: () }
    }

    /// With another [bound from the start](Reversible::lower_bound_from_start) too.
    pub fn and_from_start<G>(self, bound: G) -> WithBound<P, F, (G,)>
    where
        G: Fn(&P, &P::State) -> Option<u32>,
    {
        let Self { problem, has_costs, .. } = self;
        WithBound { problem, bound: self.bound, bound_from_start: (bound,), has_costs }
    }
}

impl<P: SearchProblem, F: Fn(&P, &P::State) -> Option<u32>, G> SearchProblem
    for WithBound<P, F, G>
{
    forward!(graph, cost, check_state, watcher);

    /// A move may cost 0, so a bound on cost says nothing of moves, nor the other way round.
    #[inline(always)]
    fn lower_bound(&self, state: &P::State) -> Option<u32> {
        if self.has_costs {
            self.problem.lower_bound(state)
        } else {
            (self.bound)(&self.problem, state)
        }
    }

    #[inline(always)]
    fn cost_bound(&self, state: &P::State) -> Option<u64> {
        (self.bound)(&self.problem, state).map(u64::from)
    }
}

impl<P: Reversible, F: Fn(&P, &P::State) -> Option<u32>> Reversible for WithBound<P, F> {
    forward!(backward, lower_bound_from_start);
}

impl<P: Reversible, F, G> Reversible for WithBound<P, F, (G,)>
where
    F: Fn(&P, &P::State) -> Option<u32>,
    G: Fn(&P, &P::State) -> Option<u32>,
{
    forward!(backward);

    #[inline(always)]
    fn lower_bound_from_start(&self, state: &P::State) -> Option<u32> {
        (self.bound_from_start.0)(&self.problem, state)
    }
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
///
/// assert_eq!(depths_in_order(state_search::problem(0, |&n| [n + 1], |&n| n == 2)), [0, 0, 1]);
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
    forward!(graph, cost, cost_bound, lower_bound, check_state);

    fn watcher(&self) -> Option<impl Fn(Expansion<P::State>)> {
        let inner = self.problem.watcher();
        Some(move |expansion: Expansion<P::State>| {
            if let Some(watch) = &inner {
                watch(Expansion { ..expansion });
            }
            (self.watch)(expansion);
        })
    }
}

impl<P: Reversible, F: Fn(Expansion<P::State>)> Reversible for Watched<P, F> {
    forward!(backward, lower_bound_from_start);
}

/// A problem with its costs ignored, so that every search finds the fewest moves.
#[derive(Debug, Clone)]
pub struct UnitCost<P> {
    /// The problem.
    pub problem: P,
}

impl<P: SearchProblem> SearchProblem for UnitCost<P> {
    forward!(graph, lower_bound, check_state, watcher);

    fn cost(&self, _: &P::State, _: P::Move, _: &P::State) -> Option<u64> {
        None
    }

    fn cost_bound(&self, _: &P::State) -> Option<u64> {
        Some(0)
    }
}

impl<P: Reversible> Reversible for UnitCost<P> {
    forward!(backward, lower_bound_from_start);
}
