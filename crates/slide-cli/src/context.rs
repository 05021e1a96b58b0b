//! What every command is given.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use state_search::CancelToken;

use crate::console::Console;
use crate::exit::Exit;
use crate::plugin::Plugin;

pub(crate) struct Context<'a> {
    pub(crate) program: &'static str,
    pub(crate) plugins: &'a [Plugin],
    pub(crate) console: Arc<Console>,
    /// Set by Ctrl-C, and by an error that makes further work useless.
    pub(crate) cancel: CancelToken,
    interrupted: Arc<AtomicBool>,
}

impl<'a> Context<'a> {
    /// From here on, Ctrl-C cancels the work, and a second one ends the program at once.
    pub(crate) fn new(program: &'static str, plugins: &'a [Plugin]) -> Self {
        let (cancel, interrupted) = (CancelToken::new(), Arc::new(AtomicBool::new(false)));
        let (token, flag) = (cancel.clone(), Arc::clone(&interrupted));
        // If this fails, Ctrl-C ends the program the usual way.
        _ = ctrlc::set_handler(move || {
            if flag.swap(true, Relaxed) {
                std::process::exit(Exit::Interrupted.code().into());
            }
            token.cancel();
        });
        Self { program, plugins, console: Arc::new(Console::new()), cancel, interrupted }
    }

    pub(crate) fn was_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }
}
