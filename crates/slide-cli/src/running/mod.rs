//! Searches boards within limits, and records what came of it.

pub(crate) mod args;
pub(crate) mod engine;
pub(crate) mod measure;
pub(crate) mod record;
mod stopwatch;
