//! Where a problem's type meets the types of the algorithms, and so where searches are compiled.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;

use state_search::costs::has_costs;
use state_search::{Census, Limits, Report, Reversible, StopReason, Strategy};

use super::Solver;
use super::any_problem::{Backward, Typed};
use super::erased::Erased;
use super::values::Moves;
use crate::algorithm::list::{Builder, List};
use crate::algorithm::{Choice, built_in};
use crate::{Problem, Refusal};

/// Takes a puzzle's problem to some algorithms, which the puzzle need not know.
/// See [`Puzzle::problem`](crate::Puzzle::problem).
pub trait Offer: Copy + sealed::Sealed {
    /// For a problem that can only be walked forwards.
    fn forward<P: Problem>(self, problem: P) -> Solver<P::Move>;

    /// For a problem that can be walked backwards too.
    fn reversible<P: Problem + Reversible>(self, problem: P) -> Solver<P::Move>;

    /// For a problem with the costs that [`Setup::cost`](crate::Setup::cost) asks for. Those of the
    /// other two methods must have no costs.
    fn costed<P: Problem>(self, problem: P) -> Solver<P::Move>;
}

mod sealed {
    pub trait Sealed {}
}

/// The offer to the built-in strategies. See [`Puzzle::built_in`](crate::Puzzle::built_in).
#[derive(Debug, Clone, Copy)]
pub struct BuiltIn;

impl sealed::Sealed for BuiltIn {}

impl Offer for BuiltIn {
    fn forward<P: Problem>(self, problem: P) -> Solver<P::Move> {
        let offered = Offered { problem, builder_of: built_in::All::forward };
        Solver::new(Box::new(WithTools { offered, backward: None }), false)
    }

    fn reversible<P: Problem + Reversible>(self, problem: P) -> Solver<P::Move> {
        let offered = Offered { problem, builder_of: built_in::All::reversible };
        let backward = Some(Backward::new());
        Solver::new(Box::new(WithTools { offered, backward }), false)
    }

    fn costed<P: Problem>(self, problem: P) -> Solver<P::Move> {
        let offered = Offered { problem, builder_of: built_in::All::costed };
        Solver::new(Box::new(WithTools { offered, backward: None }), true)
    }
}

/// The offer to the algorithms `A` alone. It is all that a program with its own has to compile.
pub(crate) struct To<A>(PhantomData<fn() -> A>);

impl<A> To<A> {
    pub(crate) const ALL: Self = Self(PhantomData);
}

impl<A> Clone for To<A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A> Copy for To<A> {}

impl<A> sealed::Sealed for To<A> {}

impl<A: List> Offer for To<A> {
    fn forward<P: Problem>(self, problem: P) -> Solver<P::Move> {
        Solver::new(Box::new(Offered { problem, builder_of: A::forward }), false)
    }

    fn reversible<P: Problem + Reversible>(self, problem: P) -> Solver<P::Move> {
        Solver::new(Box::new(Offered { problem, builder_of: A::reversible }), false)
    }

    fn costed<P: Problem>(self, problem: P) -> Solver<P::Move> {
        Solver::new(Box::new(Offered { problem, builder_of: A::costed }), true)
    }
}

/// A problem that has been offered to the algorithm of `choice`.
pub(crate) trait Searchable<M> {
    fn search(
        &self,
        choice: &Arc<Choice>,
        kept: &mut Kept,
        limits: &Limits,
    ) -> Result<Report<M>, Refusal>;

    fn into_tools(self: Box<Self>) -> Option<Box<dyn Tools<M>>>;
}

/// What else can be done with a problem.
pub(crate) trait Tools<M> {
    fn explore(&self, limits: &Limits, parallel: bool) -> Census;

    fn count_shortest(&self, limits: &Limits) -> Result<Option<u64>, StopReason>;

    fn erase(self: Box<Self>, moves: Arc<Moves<M>>) -> Erased;
}

/// The strategy used last, whose buffers serve the next board of the same kind.
#[derive(Default)]
pub(crate) struct Kept(Option<(Arc<Choice>, Box<dyn Any>)>);

impl Kept {
    fn strategy_of(&mut self, choice: &Arc<Choice>) -> Option<&mut dyn Any> {
        let (kept, strategy) = self.0.as_mut()?;
        Arc::ptr_eq(kept, choice).then_some(&mut **strategy)
    }
}

struct Built<P: Problem> {
    builder_of: fn(&str) -> Option<Builder<P>>,
    strategy: Box<dyn Strategy<P>>,
}

struct Offered<P: Problem> {
    problem: P,
    builder_of: fn(&str) -> Option<Builder<P>>,
}

impl<P: Problem> Searchable<P::Move> for Offered<P> {
    #[inline(never)] // So a program with its own algorithms shares the plugin's code.
    fn search(
        &self,
        choice: &Arc<Choice>,
        kept: &mut Kept,
        limits: &Limits,
    ) -> Result<Report<P::Move>, Refusal> {
        // Boards of one type of problem may be offered in different ways.
        if let Some(strategy) = kept.strategy_of(choice)
            && let Some(Built::<P> { builder_of, strategy }) = strategy.downcast_mut()
            && std::ptr::fn_addr_eq(*builder_of, self.builder_of)
        {
            return Ok(strategy.search(&self.problem, limits));
        }
        kept.0 = None;
        let builder = (self.builder_of)(choice.algorithm.name).ok_or(Refusal::NOT_LISTED)?;
        if choice.cost.is_none() && has_costs(&self.problem) {
            return Err(Refusal::STRAY_COSTS);
        }
        let mut strategy = builder(&choice.options)?;
        let report = strategy.search(&self.problem, limits);
        let built = Built { builder_of: self.builder_of, strategy };
        kept.0 = Some((Arc::clone(choice), Box::new(built)));
        Ok(report)
    }

    fn into_tools(self: Box<Self>) -> Option<Box<dyn Tools<P::Move>>> {
        None
    }
}

struct WithTools<P: Problem> {
    offered: Offered<P>,
    backward: Option<Backward<P>>,
}

impl<P: Problem> Searchable<P::Move> for WithTools<P> {
    fn search(
        &self,
        choice: &Arc<Choice>,
        kept: &mut Kept,
        limits: &Limits,
    ) -> Result<Report<P::Move>, Refusal> {
        self.offered.search(choice, kept, limits)
    }

    fn into_tools(self: Box<Self>) -> Option<Box<dyn Tools<P::Move>>> {
        Some(self)
    }
}

impl<P: Problem> Tools<P::Move> for WithTools<P> {
    fn explore(&self, limits: &Limits, parallel: bool) -> Census {
        match parallel {
            #[cfg(feature = "parallel")]
            true => state_search::parallel::explore(&self.offered.problem, limits),
            _ => state_search::explore(&self.offered.problem, limits),
        }
    }

    fn count_shortest(&self, limits: &Limits) -> Result<Option<u64>, StopReason> {
        Ok(state_search::all_shortest(&self.offered.problem, limits)?.count())
    }

    fn erase(self: Box<Self>, moves: Arc<Moves<P::Move>>) -> Erased {
        let Self { offered, backward } = *self;
        Erased::new(Box::new(Typed { problem: offered.problem, backward, moves }))
    }
}
