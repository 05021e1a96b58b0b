//! The moves of a problem that is made of closures.

use std::hash::Hash;
use std::num::NonZeroU32;

use crate::hasher::fingerprint;

/// A move of [`Closures`](super::Closures), with its cost `C` if the successors have one.
///
/// It knows the state that it leads to by a hash, so the order of the successors does not matter.
/// [`Report::states`](crate::Report::states) turns moves into states.
#[derive(Debug, Clone, Copy)]
#[repr(C, packed(4))] // A search keeps one for each state.
pub struct Hop<C: Copy = ()> {
    target: NonZeroU32,
    cost: C,
}

impl<C: Copy> Hop<C> {
    #[inline(always)]
    pub(super) fn to(state: &impl Hash, cost: C) -> Self {
        Self { target: fingerprint(state), cost }
    }
}

/// A move that was found backwards does not know its cost, so that is not compared.
impl<C: Copy> PartialEq for Hop<C> {
    fn eq(&self, other: &Self) -> bool {
        self.target == other.target
    }
}

impl<C: Copy> Eq for Hop<C> {}

/// A closure for successors, in one of the forms below.
pub trait Successors<S> {
    /// What a move carries along.
    type Cost: Copy + Default;

    const HAS_COSTS: bool;

    fn for_each(&self, state: &S, visit: impl FnMut(S, Self::Cost));

    fn cost(&self, state: &S, hop: Hop<Self::Cost>, next: &S) -> Option<u64>;
}

/// It gives states.
#[derive(Debug, Clone)]
pub struct Unpriced<N>(pub(super) N);

impl<S, N: Fn(&S) -> I, I: IntoIterator<Item = S>> Successors<S> for Unpriced<N> {
    type Cost = ();

    const HAS_COSTS: bool = false;

    #[inline(always)]
    fn for_each(&self, state: &S, mut visit: impl FnMut(S, ())) {
        for next in (self.0)(state) {
            visit(next, ());
        }
    }

    fn cost(&self, _: &S, _: Hop, _: &S) -> Option<u64> {
        None
    }
}

/// It gives each state with its cost.
#[derive(Debug, Clone)]
pub struct Priced<N>(pub(super) N);

impl<S, N: Fn(&S) -> I, I: IntoIterator<Item = (S, u64)>> Successors<S> for Priced<N> {
    type Cost = u64;

    const HAS_COSTS: bool = true;

    #[inline(always)]
    fn for_each(&self, state: &S, mut visit: impl FnMut(S, u64)) {
        for (next, cost) in (self.0)(state) {
            visit(next, cost);
        }
    }

    #[inline(always)]
    fn cost(&self, _: &S, hop: Hop<u64>, _: &S) -> Option<u64> {
        Some(hop.cost)
    }
}

/// A second closure gives the costs.
#[derive(Debug, Clone)]
pub struct Repriced<N, F>(pub(super) N, pub(super) F);

impl<S, N: Successors<S>, F: Fn(&S, &S) -> u64> Successors<S> for Repriced<N, F> {
    type Cost = ();

    const HAS_COSTS: bool = true;

    #[inline(always)]
    fn for_each(&self, state: &S, mut visit: impl FnMut(S, ())) {
        self.0.for_each(
            state,
            #[inline(always)]
            |next, _| visit(next, ()),
        );
    }

    #[inline(always)]
    fn cost(&self, state: &S, _: Hop, next: &S) -> Option<u64> {
        Some((self.1)(state, next))
    }
}

/// A closure that gives a number for each state, or `()` where there is none and the number is 0.
pub trait Measure<S, T> {
    fn of(&self, state: &S) -> T;
}

impl<S, T: Default> Measure<S, T> for () {
    #[inline(always)]
    fn of(&self, _: &S) -> T {
        T::default()
    }
}

impl<S, T, F: Fn(&S) -> T> Measure<S, T> for (F,) {
    #[inline(always)]
    fn of(&self, state: &S) -> T {
        (self.0)(state)
    }
}
