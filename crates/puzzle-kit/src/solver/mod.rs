//! Hides a problem's type, so that the only dynamic call is the one that starts a search.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;

use state_search::costs::{CostReport, Costed, UnitCost};
use state_search::{Census, Limits, Reversible, SearchProblem, StopReason};

use crate::algorithm_list::{Chosen, List, Runs};
use crate::algorithms::BuiltIn;
use crate::opaque::{Extras, Hidden, Moves, Opaque};
use crate::recipe::Recipe;
use crate::{Algorithms, Options, Problem, Refusal};

/// A search problem with moves of type `M`, and the strategies that it supports.
pub struct Solver<M> {
    pub(crate) problem: Box<dyn Erased<M>>,
    pub(crate) patience: Option<u64>,
    pub(crate) heuristic: Option<&'static str>,
    pub(crate) not_reversible: Refusal,
}

impl<M: Copy + Send + Sync> Solver<M> {
    /// Offers every built-in strategy but bidirectional BFS.
    pub fn forward<P>(problem: P) -> Self
    where
        P: SearchProblem<State: Send + Sync, Move = M> + Sync + 'static,
    {
        To::<()>::ALL.forward(problem)
    }

    /// Offers every built-in strategy.
    pub fn reversible<P>(problem: P) -> Self
    where
        P: Reversible<State: Send + Sync, Move = M> + Sync + 'static,
    {
        To::<()>::ALL.reversible(problem)
    }

    /// After `expansions`, the search is dropped and the puzzle is asked for a solver again, as a
    /// [retry](crate::Setup::is_retry). That lets it build a costly table only
    /// once the boards have proved hard.
    #[must_use]
    pub fn with_patience(mut self, expansions: u64) -> Self {
        self.patience = Some(expansions.max(1));
        self
    }

    /// Names the problem's lower bound, so that results can say which was used.
    #[must_use]
    pub fn with_heuristic_named(mut self, name: &'static str) -> Self {
        self.heuristic = Some(name);
        self
    }

    /// What to tell someone who asks for a backward search, in place of
    /// [`Refusal::NOT_REVERSIBLE`].
    #[must_use]
    pub fn not_reversible_because(mut self, reason: &'static str) -> Self {
        self.not_reversible = Refusal(reason);
        self
    }

    fn new<P: Problem<Move = M>>(problem: P, build: Build<P>, extras: Extras<P>) -> Self {
        let problem = Box::new(Offered { kept_as: UnitCost { problem }, build, extras });
        Self { problem, patience: None, heuristic: None, not_reversible: Refusal::NOT_REVERSIBLE }
    }
}

/// Takes a puzzle's problem to the algorithms of a program, which the puzzle need not know.
/// See [`Puzzle::problem`](crate::Puzzle::problem).
pub trait Offer: Copy + sealed::Sealed {
    /// For a problem that can only be walked forwards.
    fn forward<P: Problem>(self, problem: P) -> Solver<P::Move>;

    /// For a problem that can be walked backwards too.
    fn reversible<P: Problem + Reversible>(self, problem: P) -> Solver<P::Move>;

    /// For a problem with the costs that [`Setup::cost`](crate::Setup::cost) asks for.
    fn costed<P: Problem + Costed>(self, problem: P) -> Solver<P::Move>;
}

pub(crate) mod sealed {
    pub trait Sealed {
        /// Whether it is made by the default `Puzzle::solver`.
        const IS_FOR_SOLVER: bool;
    }
}

/// An offer to the built-in algorithms and to `A`.
pub(crate) struct To<A, const IS_FOR_SOLVER: bool = false>(PhantomData<fn() -> A>);

impl<A, const S: bool> To<A, S> {
    pub(crate) const ALL: Self = Self(PhantomData);
}

impl<A, const S: bool> Clone for To<A, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A, const S: bool> Copy for To<A, S> {}

impl<A, const S: bool> sealed::Sealed for To<A, S> {
    const IS_FOR_SOLVER: bool = S;
}

impl<A: Algorithms, const S: bool> Offer for To<A, S> {
    fn forward<P: Problem>(self, problem: P) -> Solver<P::Move> {
        Solver::new(problem, <(BuiltIn, A)>::forward, Extras { backward: None, costs: None })
    }

    fn reversible<P: Problem + Reversible>(self, problem: P) -> Solver<P::Move> {
        Solver::new(
            problem,
            <(BuiltIn, A)>::reversible,
            Extras { backward: Some(Default::default()), costs: None },
        )
    }

    fn costed<P: Problem + Costed>(self, problem: P) -> Solver<P::Move> {
        Solver::new(
            problem,
            <(BuiltIn, A)>::costed,
            Extras { backward: None, costs: Some(Default::default()) },
        )
    }
}

pub(crate) trait Erased<M> {
    fn search(
        &self,
        recipe: &Arc<Recipe>,
        kept: &mut Kept,
        limits: &Limits,
    ) -> Result<CostReport<M>, Refusal>;

    fn explore(&self, limits: &Limits, parallel: bool) -> Census;

    fn count_shortest(&self, limits: &Limits) -> Result<Option<u64>, StopReason>;

    fn hide(self: Box<Self>, moves: Arc<Moves<M>>) -> Opaque;
}

type Build<P> = fn(&str, &Options) -> Chosen<P>;

struct Offered<P: SearchProblem> {
    kept_as: UnitCost<P>,
    build: Build<P>,
    extras: Extras<P>,
}

impl<P: Problem> Erased<P::Move> for Offered<P> {
    fn search(
        &self,
        recipe: &Arc<Recipe>,
        kept: &mut Kept,
        limits: &Limits,
    ) -> Result<CostReport<P::Move>, Refusal> {
        if recipe.cost.is_some() && self.extras.costs.is_none() {
            return Err(Refusal("its puzzle offers no problem with costs for it"));
        } else if let Some(search) = kept.strategy::<P>(recipe) {
            return Ok(search(&self.kept_as, limits));
        }
        kept.0 = None;
        let built = (self.build)(recipe.algorithm.name, &recipe.options);
        let mut search = built.unwrap_or(Err(Refusal::HIDDEN_PROBLEM))?;
        let report = search(&self.kept_as, limits);
        kept.0 = Some((Arc::clone(recipe), Box::new(search)));
        Ok(report)
    }

    fn explore(&self, limits: &Limits, parallel: bool) -> Census {
        let explore =
            if parallel { state_search::parallel::explore } else { state_search::explore };
        explore(&self.kept_as.problem, limits)
    }

    fn count_shortest(&self, limits: &Limits) -> Result<Option<u64>, StopReason> {
        Ok(state_search::all_shortest(&self.kept_as.problem, limits)?.count())
    }

    fn hide(self: Box<Self>, moves: Arc<Moves<P::Move>>) -> Opaque {
        Opaque::new(Hidden { problem: self.kept_as.problem, extras: self.extras, moves })
    }
}

/// The strategy used last, whose buffers serve the next board of the same kind.
#[derive(Default)]
pub(crate) struct Kept(Option<(Arc<Recipe>, Box<dyn Any>)>);

impl Kept {
    fn strategy<P: Problem>(&mut self, recipe: &Arc<Recipe>) -> Option<&mut Runs<P>> {
        self.0.as_mut().filter(|(kept, _)| Arc::ptr_eq(kept, recipe))?.1.downcast_mut()
    }
}
