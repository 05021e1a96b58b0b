//! What every command is given.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use state_search::CancelToken;

use super::console::Console;
use super::exit::Exit;

/// `timeout` and job schedulers send one signal twice, to the process and to its group.
const ECHO_TIME: Duration = Duration::from_millis(200);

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
    interrupted_at: Arc<OnceLock<Instant>>,
}

impl Context {
    pub(crate) fn new(program: &'static str, version: &'static str, readers: Vec<Reader>) -> Self {
        let (cancel, interrupted_at) = Default::default();
        Self {
            program,
            version,
            readers,
            console: Arc::new(Console::new()),
            cancel,
            interrupted_at,
        }
    }

    /// From here on Ctrl-C, SIGTERM and SIGHUP cancel the work, and a second one ends the program
    /// at once. It starts a thread.
    pub(crate) fn catch_signals(&self) {
        let (token, interrupted_at) = (self.cancel.clone(), Arc::clone(&self.interrupted_at));
        let handler = move || {
            if interrupted_at.get_or_init(Instant::now).elapsed() > ECHO_TIME {
                std::process::exit(Exit::Interrupted.code().into());
            }
            token.cancel();
        };
        // If this fails, a signal ends the program the usual way.
        keeping_ignored(|| _ = ctrlc::set_handler(handler));
    }

    pub(crate) fn was_interrupted(&self) -> bool {
        self.interrupted_at.get().is_some()
    }
}

/// A program that was started to ignore SIGHUP or SIGINT goes on ignoring it after `install`.
#[cfg(unix)]
#[expect(unsafe_code, reason = "there is no safe way to ask whether a signal is ignored")]
fn keeping_ignored(install: impl FnOnce()) {
    // SAFETY: ignoring a signal installs no handler, and takes no pointer.
    let ignore = |&signal: &i32| unsafe { libc::signal(signal, libc::SIG_IGN) } == libc::SIG_IGN;
    let ignored: Vec<_> = [libc::SIGHUP, libc::SIGINT].into_iter().filter(ignore).collect();
    install();
    for signal in &ignored {
        ignore(signal);
    }
}

#[cfg(not(unix))]
fn keeping_ignored(install: impl FnOnce()) {
    install();
}
