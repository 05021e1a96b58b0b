//! Threads, from the current `rayon` pool.
//!
//! [`Iddfs::parallel`](crate::Iddfs::parallel) and [`IdaStar::parallel`](crate::IdaStar::parallel)
//! share one search between threads. [`in_order`] shares out many problems. The two combine: a
//! thread with no problem left helps with another's subtrees.

mod explore;
mod helpers;
mod in_order;
mod pool;
mod subtrees;

pub use explore::explore;
pub use in_order::{AtHand, Source, in_order};
pub(crate) use pool::share_jobs;
