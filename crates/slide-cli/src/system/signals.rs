//! A signal cancels the work. Once the results are written, the program dies by that signal, so
//! that a shell or a job scheduler sees the cause. A second signal ends it at once, and work that has
//! nothing to save is given less than a second.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use state_search::CancelToken;

use super::exit::Exit;

/// `timeout` and job schedulers send one signal twice, to the process and to its group.
const ECHO_TIME: Duration = Duration::from_millis(200);

const GRACE_TIME: Duration = Duration::from_millis(700);

#[derive(Default)]
pub(crate) struct Signals {
    /// The number of the first signal, and when it came.
    first: Arc<OnceLock<(i32, Instant)>>,
    has_results_to_save: Arc<AtomicBool>,
}

impl Signals {
    pub(super) fn catch(&self, work: CancelToken) {
        let (first, is_saving) = (Arc::clone(&self.first), Arc::clone(&self.has_results_to_save));
        listen(move |signal| {
            let (_, time) = first.get_or_init(|| (signal, Instant::now()));
            if time.elapsed() > ECHO_TIME {
                die_by(signal);
            }
            work.cancel();
            let is_saving = Arc::clone(&is_saving);
            _ = std::thread::Builder::new().spawn(move || {
                std::thread::sleep(GRACE_TIME);
                if !is_saving.load(Relaxed) {
                    die_by(signal);
                }
            });
        });
    }

    /// From here on, a first signal waits for the results to be written, however long that takes.
    pub(crate) fn wait_for_results(&self) {
        self.has_results_to_save.store(true, Relaxed);
    }

    pub(super) fn caught(&self) -> Option<i32> {
        self.first.get().map(|&(signal, _)| signal)
    }

    pub(crate) fn die_by_the_one_caught(&self) {
        if let Some(signal) = self.caught() {
            die_by(signal);
        }
    }
}

#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix dies by a signal"))]
fn die_by(signal: i32) -> ! {
    #[cfg(unix)]
    match std::process::id() {
        // The first process of a container cannot die by a signal of its own.
        1 => std::process::exit(128 + signal),
        _ => _ = signal_hook::low_level::emulate_default_handler(signal),
    }
    std::process::exit(Exit::Interrupted.code().into())
}

/// A signal that the program was started to ignore stays ignored. If this fails, a signal ends the
/// program in the usual way.
#[cfg(unix)]
#[expect(unsafe_code, reason = "there is no safe way to ask whether a signal is ignored")]
fn listen(handler: impl Fn(i32) + Send + 'static) {
    let is_heeded = |&signal: &i32| {
        // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action.sa_sigaction != libc::SIG_IGN
        }
    };
    let heeded = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].into_iter().filter(is_heeded);
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(heeded) {
        _ = std::thread::Builder::new().spawn(move || signals.forever().for_each(handler));
    }
}

#[cfg(not(unix))]
fn listen(handler: impl Fn(i32) + Send + 'static) {
    _ = ctrlc::set_handler(move || handler(0));
}
