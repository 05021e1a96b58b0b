//! Threads, from the current `rayon` pool.
//!
//! [`Iddfs::parallel`](crate::Iddfs::parallel) and [`IdaStar::parallel`](crate::IdaStar::parallel)
//! share one search between threads. [`in_order`] shares out many problems. The two combine: a
//! thread with no problem left helps with another's subtrees.

mod explore;
mod helpers;
mod in_order;
mod subtrees;

pub use explore::explore;
pub(crate) use helpers::with_helpers;
pub use in_order::{AtHand, Source, in_order};
