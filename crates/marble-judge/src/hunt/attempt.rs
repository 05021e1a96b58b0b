//! One run of the program under test.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

/// Whatever answers boards: a [`Program`](crate::Program), or a closure that may wrap one.
pub trait Contestant {
    /// Runs once, on `input`.
    ///
    /// # Errors
    ///
    /// If it cannot be run, or with [`io::ErrorKind::Interrupted`] to end the hunt.
    fn attempt(&mut self, input: &str) -> io::Result<Attempt>;
}

impl<F: FnMut(&str) -> io::Result<Attempt>> Contestant for F {
    fn attempt(&mut self, input: &str) -> io::Result<Attempt> {
        self(input)
    }
}

/// What a run printed, and how it ended.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// Its standard output, or the beginning of a flood.
    pub output: String,
    /// The end of its standard error.
    pub errors: String,
    /// What went wrong, whatever the output.
    pub failure: Option<Failure>,
    /// Whether it read none of its input.
    pub ignored_input: bool,
}

impl From<String> for Attempt {
    /// A run that ended well with `output`.
    fn from(output: String) -> Self {
        Self { output, ..Self::default() }
    }
}

/// The ways to fail.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// It ended well, with the wrong output.
    #[error("wrong answer")]
    WrongAnswer,
    /// It ended with a signal or a status other than 0.
    #[error("crash ({0})")]
    Crash(ExitStatus),
    /// It was still running after this long.
    #[error("time-out (still running after {0:?})")]
    Timeout(Duration),
    /// It printed far more than any answer.
    #[error("output flood")]
    Flood,
}
