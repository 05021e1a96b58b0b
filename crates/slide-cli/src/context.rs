//! What every command is given.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use state_search::CancelToken;

use crate::console::Console;
use crate::exit::Exit;

/// A puzzle of the program, for telling someone who chose the wrong one.
#[derive(Clone, Copy)]
pub(crate) struct Reader {
    pub(crate) puzzle: &'static str,
    /// Whether a text begins with one of its boards.
    pub(crate) recognises: fn(&str) -> bool,
}

pub(crate) struct Context {
    pub(crate) program: &'static str,
    pub(crate) readers: Vec<Reader>,
    pub(crate) console: Arc<Console>,
    /// Set by Ctrl-C, and by an error that makes further work useless.
    pub(crate) cancel: CancelToken,
    interrupted: Arc<AtomicBool>,
}

impl Context {
    /// From here on, Ctrl-C cancels the work, and a second one ends the program at once.
    pub(crate) fn new(program: &'static str, readers: Vec<Reader>) -> Self {
        let (cancel, interrupted) = (CancelToken::new(), Arc::new(AtomicBool::new(false)));
        let (token, flag) = (cancel.clone(), Arc::clone(&interrupted));
        // If this fails, Ctrl-C ends the program the usual way.
        _ = ctrlc::set_handler(move || {
            if flag.swap(true, Relaxed) {
                std::process::exit(Exit::Interrupted.code().into());
            }
            token.cancel();
        });
        Self { program, readers, console: Arc::new(Console::new()), cancel, interrupted }
    }

    pub(crate) fn was_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }
}
