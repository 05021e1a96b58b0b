//! The terminal, files, signals and the machine.

mod cgroup;
pub(crate) mod console;
pub(crate) mod context;
pub(crate) mod draw;
pub(crate) mod exit;
pub(crate) mod machine;
pub(crate) mod output;
pub(crate) mod resident;
mod signals;
pub(crate) mod sources;
mod stdin;
pub(crate) mod units;
