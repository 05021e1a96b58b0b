//! The tables and queues inside the [parts](crate::parts).

mod bounded_map;
mod flat_map;
mod node_stack;
mod parents;
mod sleep_sets;
mod slots;
mod state_set;
#[cfg(test)]
#[path = "../../tests/store/models.rs"]
mod tests;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use bounded_map::{BoundedMap, Lookup};
pub(crate) use flat_map::{FlatMap, Slot, grown};
pub(crate) use node_stack::{Frame, NodeStack};
pub(crate) use parents::{Link, NodeId, Parents};
pub(crate) use sleep_sets::SleepSets;
pub(crate) use slots::{Slots, add_slots};
pub(crate) use state_set::{StateSet, reserved_table, table_bytes};

/// A panic on one thread reaches the caller through `rayon`, so poison needs no second report.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
