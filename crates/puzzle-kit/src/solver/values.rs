//! States and moves of any type.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

/// A state of some problem. States of different types are never equal.
#[derive(Clone)]
pub(crate) struct State {
    value: Arc<dyn AnyState>,
    /// The number of the expansion that generated this copy, and the move. `Eq` does not see it.
    pub(crate) origin: Option<(usize, Move)>,
}

pub(super) trait AnyState: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    fn hash_into(&self, hasher: &mut dyn Hasher);
}

impl<S: Eq + Hash + Any + Send + Sync> AnyState for S {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_into(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl State {
    pub(super) fn new(value: impl AnyState) -> Self {
        Self { value: Arc::new(value), origin: None }
    }

    pub(super) fn get<S: Any>(&self) -> &S {
        (&*self.value as &dyn Any).downcast_ref().expect("a problem is given its own states")
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.value.equals(&*other.value)
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.value.hash_into(hasher);
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a state")
    }
}

/// A move, by its place among those that have been met.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Move(usize);

impl fmt::Debug for Move {
    /// A token, for whoever knows the board to replace with a name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "⟨{}⟩", self.0)
    }
}

/// The moves that have been met.
pub(crate) struct Moves<M> {
    met: Mutex<Vec<M>>,
    are_equal: fn(&M, &M) -> bool,
}

impl<M: Copy + PartialEq> Default for Moves<M> {
    fn default() -> Self {
        Self { met: Mutex::default(), are_equal: M::eq }
    }
}

impl<M: Copy> Moves<M> {
    pub(crate) fn hide(&self, step: M) -> Move {
        let mut met = self.met.lock().unwrap_or_else(PoisonError::into_inner);
        let known = met.iter().position(|it| (self.are_equal)(it, &step));
        Move(known.unwrap_or_else(|| (met.push(step), met.len() - 1).1))
    }

    pub(crate) fn reveal(&self, Move(place): Move) -> M {
        self.met.lock().unwrap_or_else(PoisonError::into_inner)[place]
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Move> + use<M> {
        (0..self.met.lock().unwrap_or_else(PoisonError::into_inner).len()).map(Move)
    }
}
