//! Lists of algorithms as types, so that each is compiled for each problem.
#![expect(unreachable_pub, reason = "the sealed trait `Algorithms` is built on them")]

use state_search::costs::{Answer, CostReport, Costed, UnitCost};
use state_search::{Limits, Reversible, SearchProblem};

use crate::{Algorithm, Built, Kind, Listing, Options, Problem, Refusal};

/// A strategy of any kind. Every problem is kept in a `UnitCost`, for those that need one.
pub type Runs<P> = Box<dyn FnMut(&UnitCost<P>, &Limits) -> CostReport<<P as SearchProblem>::Move>>;

/// `None` unless the list has an algorithm of the name asked for.
pub type Chosen<P> = Option<Result<Runs<P>, Refusal>>;

pub trait List {
    fn list(listings: &mut Vec<Listing>);
    fn forward<P: Problem>(name: &str, options: &Options) -> Chosen<P>;
    fn reversible<P: Problem + Reversible>(name: &str, options: &Options) -> Chosen<P>;
    fn costed<P: Problem + Costed>(name: &str, options: &Options) -> Chosen<P>;
}

impl<A: Algorithm> List for A {
    fn list(listings: &mut Vec<Listing>) {
        listings.push(Listing {
            name: A::NAME,
            uses_bound: A::USES_BOUND,
            kind: A::KIND,
            options: A::OPTIONS,
        });
    }

    fn forward<P: Problem>(name: &str, options: &Options) -> Chosen<P> {
        (name == A::NAME).then(|| without_costs::<A, P>(<A as Algorithm>::forward, options))
    }

    fn reversible<P: Problem + Reversible>(name: &str, options: &Options) -> Chosen<P> {
        (name == A::NAME).then(|| without_costs::<A, P>(<A as Algorithm>::reversible, options))
    }

    fn costed<P: Problem + Costed>(name: &str, options: &Options) -> Chosen<P> {
        (name == A::NAME).then(|| {
            let mut strategy = <A as Algorithm>::costed::<P>(options)?;
            Ok(Box::new(move |it: &UnitCost<P>, limits: &Limits| {
                held_to(A::KIND, strategy.search(&it.problem, limits))
            }) as _)
        })
    }
}

fn without_costs<A: Algorithm, P: Problem>(
    build: fn(&Options) -> Built<P>,
    options: &Options,
) -> Result<Runs<P>, Refusal> {
    // A constant, so that the branch not taken is never compiled.
    if const { matches!(A::KIND, Kind::Shortest) } {
        let mut strategy = build(options)?;
        Ok(Box::new(move |it, limits| strategy.search(&it.problem, limits).into()))
    } else {
        let mut strategy = A::costed::<UnitCost<P>>(options)?;
        Ok(Box::new(move |it, limits| held_to(A::KIND, strategy.search(it, limits))))
    }
}

/// What a quick algorithm finds never passes for the best.
fn held_to<M>(kind: Kind, mut report: CostReport<M>) -> CostReport<M> {
    report.answer = match report.answer {
        Answer::Cheapest(solution) if kind == Kind::Quick => {
            Answer::Found { solution, lower_bound: 0 }
        }
        answer => answer,
    };
    report
}

macro_rules! tuples {
    ($(($($item:ident)*))*) => {$(
        #[allow(unused_variables, reason = "the empty list has no use for them")]
        impl<$($item: List),*> List for ($($item,)*) {
            fn list(listings: &mut Vec<Listing>) {
                $($item::list(listings);)*
            }

            fn forward<P: Problem>(name: &str, options: &Options) -> Chosen<P> {
                None$(.or_else(|| $item::forward(name, options)))*
            }

            fn reversible<P: Problem + Reversible>(name: &str, options: &Options) -> Chosen<P> {
                None$(.or_else(|| $item::reversible(name, options)))*
            }

            fn costed<P: Problem + Costed>(name: &str, options: &Options) -> Chosen<P> {
                None$(.or_else(|| $item::costed(name, options)))*
            }
        }
    )*};
}

tuples!(() (A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F));
