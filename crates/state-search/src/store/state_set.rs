//! A hash set that grows only within the limits. It takes one byte beside each state, where a
//! [`FlatMap`](super::FlatMap) would need a whole word to mark a slot as taken.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;

use super::flat_map::grown;
use crate::{Meter, StopReason};

pub(crate) struct StateSet<S, H> {
    table: HashTable<S>,
    hasher: H,
}

impl<S, H: Default> Default for StateSet<S, H> {
    fn default() -> Self {
        Self { table: HashTable::new(), hasher: H::default() }
    }
}

impl<S, H> StateSet<S, H> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.table.len()
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.table.len() == self.table.capacity()
    }

    pub(crate) fn capacity(&self) -> usize {
        self.table.capacity()
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.table.clear();
    }

    /// The size of the table once it has grown again.
    pub(crate) fn next_bytes(&self) -> usize {
        bytes_for::<S>(grown(slots_of(&self.table)))
    }

    /// Passes each entry to `take` while there is time, and frees the table.
    pub(crate) fn drain(&mut self, meter: &Meter, take: impl FnMut(S)) -> Result<(), StopReason> {
        drain(std::mem::take(&mut self.table), meter, take)
    }
}

impl<S: Clone + Eq + Hash, H: BuildHasher> StateSet<S, H> {
    #[inline(always)]
    pub(crate) fn contains(&self, state: &S) -> bool {
        self.table.find(self.hasher.hash_one(state), |known| known == state).is_some()
    }

    /// For a table that is not full. Returns whether `state` is new.
    #[inline(always)]
    pub(crate) fn insert(&mut self, state: &S) -> bool {
        let hash = hash_with(&self.hasher);
        let hashed = hash(state);
        let is_new = self.table.find(hashed, |known| known == state).is_none();
        if is_new {
            self.table.insert_unique(hashed, state.clone(), hash);
        }
        is_new
    }

    /// Adds a state that is not there to a table that is not full.
    #[inline(always)]
    pub(crate) fn insert_new(&mut self, state: S) {
        let hash = hash_with(&self.hasher);
        self.table.insert_unique(hash(&state), state, hash);
    }

    /// Enlarges the table. A refusal leaves it as it was; running out of time loses entries.
    #[cold]
    #[inline(never)]
    pub(crate) fn grow(&mut self, meter: &Meter) -> Result<(), StopReason> {
        let table = reserved_table(grown(slots_of(&self.table)), meter)?;
        drain(std::mem::replace(&mut self.table, table), meter, |state| self.insert_new(state))
    }
}

/// An empty table of so many `slots`, if the limits allow it.
pub(crate) fn reserved_table<T>(slots: usize, meter: &Meter) -> Result<HashTable<T>, StopReason> {
    let mut table = HashTable::new();
    meter.memory.allocate(bytes_for::<T>(slots), || table.try_reserve(slots / 8 * 7, |_| 0))?;
    Ok(table)
}

pub(crate) fn table_bytes<T>(table: &HashTable<T>) -> usize {
    bytes_for::<T>(slots_of(table))
}

/// A table fills seven eighths of its slots.
fn slots_of<S>(table: &HashTable<S>) -> usize {
    table.capacity() / 7 * 8
}

/// Each slot has a control byte beside it.
fn bytes_for<S>(slots: usize) -> usize {
    slots.saturating_mul(size_of::<S>() + 1)
}

fn drain<S>(table: HashTable<S>, meter: &Meter, mut take: impl FnMut(S)) -> Result<(), StopReason> {
    let bytes = table_bytes(&table);
    let drained = table.into_iter().enumerate().try_for_each(|(count, state)| {
        take(state);
        meter.check_at(count)
    });
    meter.memory.release(bytes);
    drained
}

/// One type for every call, so that the table's rehashing is compiled once.
#[inline(always)]
fn hash_with<S: Hash, H: BuildHasher>(hasher: &H) -> impl Fn(&S) -> u64 {
    move |state| hasher.hash_one(state)
}
