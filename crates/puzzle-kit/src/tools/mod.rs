//! What is built on running a search: benchmarks, new boards and traces.

#[cfg(feature = "criterion")]
pub mod bench;
mod generate;
mod trace;

pub use generate::{Generator, Shortfall, Target};
pub use trace::{Score, Trace, Traced, Tracer};
