//! The one way from an entry's text to a running search: a [`Roster`] parses the text into an
//! [`Entry`], which prepares a board's problem, and a [`Runner`] searches that.

pub(crate) mod entry;
mod parse;
mod race;
mod roster;
mod runner;

pub use entry::{Entry, Unsupported};
pub use parse::strategy_names;
pub use roster::{Heuristic, Roster};
pub use runner::Runner;
