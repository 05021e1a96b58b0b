//! Lists of algorithms as types, so that each is compiled for each problem.

use state_search::costs::{Costed, UnitCost};
use state_search::{Limits, Report, Reversible, SearchProblem, Strategy};

use super::{Algorithm, Built, Kind, Listing, Options, Problem, Refusal};

pub trait List {
    const IS_EMPTY: bool;

    fn list(listings: &mut Vec<Listing>);

    // Each of these gives `None` unless the list has an algorithm called `name`.
    fn forward<P: Problem>(name: &str) -> Option<Builder<P>>;
    fn reversible<P: Problem + Reversible>(name: &str) -> Option<Builder<P>>;
    fn costed<P: Problem + Costed>(name: &str) -> Option<Builder<P>>;
}

/// The method of an algorithm that gives its strategy for `P`.
pub enum Builder<P: SearchProblem> {
    Direct(fn(&Options) -> Built<P>),
    /// The algorithm goes by cost, and `P` has none.
    ByUnitCost(fn(&Options) -> Built<UnitCost<P>>),
}

/// What a [`Builder`] builds.
pub(crate) enum AnyStrategy<P: SearchProblem> {
    Direct(Box<dyn Strategy<P>>),
    ByUnitCost(Box<dyn Strategy<UnitCost<P>>>),
}

impl<P: SearchProblem> Builder<P> {
    pub(crate) fn build(self, options: &Options) -> Result<AnyStrategy<P>, Refusal> {
        Ok(match self {
            Self::Direct(build) => AnyStrategy::Direct(build(options)?),
            Self::ByUnitCost(build) => AnyStrategy::ByUnitCost(build(options)?),
        })
    }
}

impl<P: SearchProblem> AnyStrategy<P> {
    /// Every problem is kept in a [`UnitCost`], for the strategies that need one.
    pub(crate) fn search(&mut self, kept: &UnitCost<P>, limits: &Limits) -> Report<P::Move> {
        match self {
            Self::Direct(strategy) => strategy.search(&kept.problem, limits),
            Self::ByUnitCost(strategy) => strategy.search(kept, limits),
        }
    }
}

// The kind is tested as a constant, so that the branch not taken is never compiled.
impl<A: Algorithm> List for A {
    const IS_EMPTY: bool = false;

    fn list(listings: &mut Vec<Listing>) {
        listings.push(Listing {
            name: A::NAME,
            searches_backward: A::SEARCHES_BACKWARD,
            uses_bound: A::USES_BOUND,
            uses_bound_from_start: A::USES_BOUND_FROM_START,
            kind: A::KIND,
            options: A::OPTIONS,
        });
    }

    fn forward<P: Problem>(name: &str) -> Option<Builder<P>> {
        if name != A::NAME {
            None
        } else if const { matches!(A::KIND, Kind::Shortest) } {
            Some(Builder::Direct(<A as Algorithm>::forward))
        } else {
            Some(Builder::ByUnitCost(<A as Algorithm>::costed))
        }
    }

    fn reversible<P: Problem + Reversible>(name: &str) -> Option<Builder<P>> {
        if name != A::NAME {
            None
        } else if const { matches!(A::KIND, Kind::Shortest) } {
            Some(Builder::Direct(<A as Algorithm>::reversible))
        } else {
            Some(Builder::ByUnitCost(<A as Algorithm>::costed))
        }
    }

    fn costed<P: Problem + Costed>(name: &str) -> Option<Builder<P>> {
        (name == A::NAME).then_some(Builder::Direct(<A as Algorithm>::costed))
    }
}

macro_rules! tuples {
    ($(($($item:ident)*))*) => {$(
        #[allow(unused_variables, reason = "the empty list has no use for them")]
        impl<$($item: List),*> List for ($($item,)*) {
            const IS_EMPTY: bool = true $(&& $item::IS_EMPTY)*;

            fn list(listings: &mut Vec<Listing>) {
                $($item::list(listings);)*
            }

            fn forward<P: Problem>(name: &str) -> Option<Builder<P>> {
                None$(.or($item::forward(name)))*
            }

            fn reversible<P: Problem + Reversible>(name: &str) -> Option<Builder<P>> {
                None$(.or($item::reversible(name)))*
            }

            fn costed<P: Problem + Costed>(name: &str) -> Option<Builder<P>> {
                None$(.or($item::costed(name)))*
            }
        }
    )*};
}

tuples!(() (A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F));
