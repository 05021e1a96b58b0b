//! States and moves of any type.

use std::any::Any;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use state_search::DefaultHasher;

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

    pub(crate) fn as_any(&self) -> &dyn Any {
        &*self.value
    }

    pub(crate) fn get<S: Any>(&self) -> &S {
        self.as_any().downcast_ref().expect("a problem is given its own states")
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
    /// A token, for whoever knows its board to replace with that.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "⟦{:x}⟧", DefaultHasher::default().hash_one(self))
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
pub(crate) struct Moves<M>(Mutex<Met<M>>);

struct Met<M> {
    /// Each with the place of the move that was met after it last time. That is likely to come
    /// again, which spares a search of the list.
    moves: Vec<(M, usize)>,
    last: usize,
}

impl<M> Default for Moves<M> {
    fn default() -> Self {
        Self(Mutex::new(Met { moves: Vec::new(), last: 0 }))
    }
}

impl<M: Copy + PartialEq> Moves<M> {
    pub(crate) fn erase(&self, step: M) -> Move {
        let Met { moves, last } = &mut *self.met();
        let likely = moves.get(*last).map(|it| it.1).filter(|&place| moves[place].0 == step);
        let known = likely.or_else(|| moves.iter().position(|it| it.0 == step));
        let place = known.unwrap_or(moves.len());
        moves.extend(known.is_none().then_some((step, 0)));
        moves[std::mem::replace(last, place)].1 = place;
        Move(place)
    }

    pub(crate) fn restore(&self, Move(place): Move) -> M {
        self.met().moves[place].0
    }

    pub(crate) fn all(&self) -> Vec<Move> {
        (0..self.met().moves.len()).map(Move).collect()
    }

    fn met(&self) -> MutexGuard<'_, Met<M>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
