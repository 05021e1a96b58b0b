//! The second floor: searching boards within limits, and recording what came of it.

pub(crate) mod args;
pub(crate) mod engine;
pub(crate) mod measure;
pub(crate) mod record;
mod stopwatch;
