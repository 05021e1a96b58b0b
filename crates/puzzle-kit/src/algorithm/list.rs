//! Lists of algorithms as types, so that each is compiled for each problem.

use state_search::Reversible;

use super::{Algorithm, Built, Kind, Listing, Options, Problem};

pub trait List {
    const IS_EMPTY: bool;

    fn list(listings: &mut Vec<Listing>);

    // Each of these gives `None` unless the list has an algorithm called `name`.
    fn forward<P: Problem>(name: &str) -> Option<Builder<P>>;
    fn reversible<P: Problem + Reversible>(name: &str) -> Option<Builder<P>>;
    fn costed<P: Problem>(name: &str) -> Option<Builder<P>>;
}

/// The method of an algorithm that gives its strategy for `P`.
pub(crate) type Builder<P> = fn(&Options) -> Built<P>;

// The kind is tested as a constant, so that the branch not taken is never compiled.
impl<A: Algorithm> List for A {
    const IS_EMPTY: bool = false;

    fn list(listings: &mut Vec<Listing>) {
        listings.push(Listing {
            name: A::NAME,
            searches_backward: A::SEARCHES_BACKWARD,
            family: A::FAMILY,
            about: A::ABOUT,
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
            Some(<A as Algorithm>::forward)
        } else {
            Some(<A as Algorithm>::costed)
        }
    }

    fn reversible<P: Problem + Reversible>(name: &str) -> Option<Builder<P>> {
        if name != A::NAME {
            None
        } else if const { matches!(A::KIND, Kind::Shortest) } {
            Some(<A as Algorithm>::reversible)
        } else {
            Some(<A as Algorithm>::costed)
        }
    }

    fn costed<P: Problem>(name: &str) -> Option<Builder<P>> {
        (name == A::NAME).then_some(<A as Algorithm>::costed)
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

            fn costed<P: Problem>(name: &str) -> Option<Builder<P>> {
                None$(.or($item::costed(name)))*
            }
        }
    )*};
}

tuples!(() (A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F));
