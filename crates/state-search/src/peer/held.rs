//! A state that counts its living copies, which tells how many states the peer holds.

use std::cell::Cell;
use std::ops::Deref;

thread_local! {
    // Not a field of `Held`, which would make the peer's states larger than ours.
    static ALIVE: Cell<usize> = const { Cell::new(0) };
}

/// The `Held` values that exist on this thread.
#[inline]
pub(super) fn alive() -> usize {
    ALIVE.get()
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Held<S>(S);

impl<S> Held<S> {
    #[inline]
    pub(super) fn new(state: S) -> Self {
        ALIVE.set(ALIVE.get() + 1);
        Self(state)
    }
}

impl<S: Clone> Clone for Held<S> {
    fn clone(&self) -> Self {
        Self::new(self.0.clone())
    }
}

impl<S> Drop for Held<S> {
    #[inline]
    fn drop(&mut self) {
        ALIVE.set(ALIVE.get() - 1);
    }
}

impl<S> Deref for Held<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.0
    }
}
