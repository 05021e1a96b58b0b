//! Threads, from the current `rayon` pool.
//!
//! [`Iddfs::parallel`](crate::Iddfs::parallel) and [`IdaStar::parallel`](crate::IdaStar::parallel)
//! share one search between threads. [`in_order`] shares out many problems. The two combine: a
//! thread with no problem left helps with another's subtrees.

mod crew;
mod explore;
mod in_order;
mod subtrees;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use crew::Crew;
pub use explore::explore;
pub use in_order::{AtHand, Source, in_order};

/// A panic on one thread reaches the caller through `rayon`, so poison needs no second report.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
