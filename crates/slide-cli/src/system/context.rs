//! What every command is given.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use puzzle_kit::Listing;
use state_search::CancelToken;

use super::console::Console;
use super::signals::Signals;

/// A puzzle of the program, for telling someone who chose the wrong one.
#[derive(Clone, Copy)]
pub(crate) struct Reader {
    pub(crate) puzzle: &'static str,
    /// Whether a text begins with one of its boards.
    pub(crate) recognises: fn(&str) -> bool,
}

pub(crate) struct Context {
    pub(crate) program: &'static str,
    pub(crate) version: &'static str,
    pub(crate) readers: Vec<Reader>,
    pub(crate) console: Arc<Console>,
    /// Set by a signal, and by an error that makes further work useless.
    pub(crate) cancel: CancelToken,
    pub(crate) signals: Signals,
    /// The length of the text of the largest board that has been read.
    pub(crate) largest_board: AtomicUsize,
    algorithms: Vec<Listing>,
}

impl Context {
    pub(crate) fn new(
        program: &'static str,
        version: &'static str,
        readers: Vec<Reader>,
        algorithms: Vec<Listing>,
    ) -> Self {
        let (console, (cancel, signals, largest_board)) =
            (Arc::new(Console::new()), Default::default());
        Self { program, version, readers, console, cancel, signals, largest_board, algorithms }
    }

    /// From here on Ctrl-C, SIGTERM and SIGHUP cancel the work. It starts a thread.
    pub(crate) fn catch_signals(&self) {
        self.signals.catch(self.cancel.clone());
    }

    pub(crate) fn was_interrupted(&self) -> bool {
        self.signals.caught().is_some()
    }

    /// The algorithm of `entry`, if this program has it.
    pub(crate) fn algorithm(&self, entry: &str) -> Option<Listing> {
        Listing::of(entry, &self.algorithms)
    }
}
