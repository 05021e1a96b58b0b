//! A mistake in a plugin, as people are told it.

use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::puzzle::rules::{Board, Rules};

/// A mistake in a plugin, and how to see it. `Debug` prints the same as `Display`, so that `unwrap`
/// in a test reads well.
#[derive(Clone)]
pub struct Fault(Box<Details>);

#[derive(Clone)]
struct Details {
    cause: String,
    /// The names of the moves from the start, and the text of the board that they lead to.
    place: Option<(Vec<String>, String)>,
    /// The texts of the boards that the cause speaks of, from "board A" on.
    others: Vec<String>,
}

impl Fault {
    pub(super) fn new(cause: String) -> Self {
        Self(Box::new(Details { cause, place: None, others: Vec::new() }))
    }

    pub(super) fn at(rules: &dyn Rules, board: &Board, moves: Vec<String>, cause: String) -> Self {
        let text = caught(|| rules.write(board))
            .unwrap_or_else(|panic| format!("(writing it fails: {panic})"));
        let mut fault = Self::new(cause);
        fault.0.place = Some((moves, text));
        fault
    }

    pub(super) fn with_variant(mut self, variant: &str) -> Self {
        self.0.cause += &format!(" (with {variant})");
        self
    }

    pub(super) fn with_others(mut self, boards: Vec<String>) -> Self {
        self.0.others = boards;
        self
    }
}

/// What the cause of a fault calls the board at this place among its others.
pub(super) fn other_name(nth: usize) -> String {
    format!("board {}", char::from(b'A' + nth as u8))
}

/// Runs a plugin's code. A panic gives its message.
pub(super) fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let message = |panic: Box<dyn Any + Send>| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        format!(
            "the puzzle's code panics: {}",
            text.or(panic.downcast_ref().copied()).unwrap_or("?")
        )
    };
    catch_unwind(AssertUnwindSafe(work)).map_err(message)
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.cause)?;
        match &self.0.place {
            Some((moves, board)) if moves.is_empty() => write!(f, "\nat the start:\n{board}")?,
            Some((moves, board)) => {
                write!(f, "\nafter step {} ({}):\n{board}", moves.len(), moves.join(" "))?;
            }
            None => {}
        }
        let mut others = self.0.others.iter().enumerate();
        others.try_for_each(|(nth, board)| write!(f, "\n{}:\n{board}", other_name(nth)))
    }
}

impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Fault {}
