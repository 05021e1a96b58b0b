//! Hides a problem's type, so that the only dynamic call is the one that starts a search.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;

use state_search::{Census, Limits, Report, Reversible, SearchProblem, Strategy};

use crate::algorithm::sealed::List;
use crate::algorithms::BuiltIn;
use crate::recipe::Recipe;
use crate::{Algorithms, Built, Options, Problem, Refusal};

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

    fn new<P: Problem<Move = M>>(problem: P, build: Build<P>) -> Self {
        let problem = Box::new(Offered { problem, build });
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
        Solver::new(problem, <(BuiltIn, A)>::forward)
    }

    fn reversible<P: Problem + Reversible>(self, problem: P) -> Solver<P::Move> {
        Solver::new(problem, <(BuiltIn, A)>::reversible)
    }
}

pub(crate) trait Erased<M> {
    fn search(
        &self,
        recipe: &Arc<Recipe>,
        kept: &mut Kept,
        limits: &Limits,
    ) -> Result<Report<M>, Refusal>;

    fn explore(&self, limits: &Limits, parallel: bool) -> Census;
}

type Build<P> = fn(&str, &Options) -> Option<Built<P>>;

struct Offered<P: SearchProblem> {
    problem: P,
    build: Build<P>,
}

impl<P: Problem> Erased<P::Move> for Offered<P> {
    fn search(
        &self,
        recipe: &Arc<Recipe>,
        kept: &mut Kept,
        limits: &Limits,
    ) -> Result<Report<P::Move>, Refusal> {
        if let Some(strategy) = kept.strategy::<P>(recipe) {
            return Ok(strategy.search(&self.problem, limits));
        }
        kept.0 = None;
        let built = (self.build)(recipe.algorithm.name, &recipe.options);
        let mut strategy = built.unwrap_or(Err(Refusal::HIDDEN_PROBLEM))?;
        let report = strategy.search(&self.problem, limits);
        kept.0 = Some((Arc::clone(recipe), Box::new(strategy)));
        Ok(report)
    }

    fn explore(&self, limits: &Limits, parallel: bool) -> Census {
        let explore =
            if parallel { state_search::parallel::explore } else { state_search::explore };
        explore(&self.problem, limits)
    }
}

/// The strategy used last, whose buffers serve the next board of the same kind.
#[derive(Default)]
pub(crate) struct Kept(Option<(Arc<Recipe>, Box<dyn Any>)>);

impl Kept {
    fn strategy<P: Problem>(&mut self, recipe: &Arc<Recipe>) -> Option<&mut Box<dyn Strategy<P>>> {
        self.0.as_mut().filter(|(kept, _)| Arc::ptr_eq(kept, recipe))?.1.downcast_mut()
    }
}
