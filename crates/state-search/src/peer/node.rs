//! What the peer takes for a state: ours, with a note that `Eq` and `Hash` do not see.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use crate::SearchProblem;

thread_local! {
    // Not a field of `Node`, which would make that larger.
    static ALIVE: Cell<usize> = const { Cell::new(0) };
}

/// The nodes that exist on this thread, which tells how many the peer holds.
#[inline]
pub(super) fn alive() -> usize {
    ALIVE.get()
}

pub(super) struct Node<P: SearchProblem> {
    pub(super) state: P::State,
    /// A cell, since the peer's A* keeps its first node when it finds a shorter path.
    pub(super) note: Cell<Note<P::Move>>,
}

#[derive(Clone, Copy)]
pub(super) struct Note<M> {
    pub(super) last: Option<M>,
    pub(super) g: u32,
    pub(super) h: u32,
}

impl<M> Note<M> {
    pub(super) const ROOT: Self = Self { last: None, g: 0, h: 0 };
}

impl<P: SearchProblem> Node<P> {
    #[inline]
    pub(super) fn new(state: P::State, note: Note<P::Move>) -> Self {
        ALIVE.set(ALIVE.get() + 1);
        Self { state, note: Cell::new(note) }
    }
}

impl<P: SearchProblem> Clone for Node<P> {
    fn clone(&self) -> Self {
        Self::new(self.state.clone(), self.note.get())
    }
}

impl<P: SearchProblem> Drop for Node<P> {
    #[inline]
    fn drop(&mut self) {
        ALIVE.set(ALIVE.get() - 1);
    }
}

impl<P: SearchProblem> PartialEq for Node<P> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl<P: SearchProblem> Eq for Node<P> {}

impl<P: SearchProblem> Hash for Node<P> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}
