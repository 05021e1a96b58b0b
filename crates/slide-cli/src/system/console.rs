//! Results go to standard output; diagnostics and the status line to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anstream::ColorChoice;
use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressStyle};
use state_search::Progress;

use crate::system::exit::{Error, Exit};
use crate::system::units;

/// Work that ends sooner than this shows no status line.
const QUIET_TIME: Duration = Duration::from_millis(300);

pub(crate) struct Console {
    /// Whether results are coloured.
    pub(crate) colour: bool,
    results_on_terminal: bool,
    has_check_failed: AtomicBool,
    /// `None` unless standard error is a terminal.
    status: Option<Mutex<Status>>,
}

struct Status {
    quiet_since: Instant,
    /// What is finished, which stands before the progress of the current search.
    done: String,
    line: Option<ProgressBar>,
}

impl Console {
    pub(crate) fn new() -> Self {
        let status = Status { quiet_since: Instant::now(), done: String::new(), line: None };
        Self {
            // Making the stream is what enables colour codes on Windows.
            colour: anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi,
            results_on_terminal: io::stdout().is_terminal(),
            has_check_failed: AtomicBool::new(false),
            status: io::stderr().is_terminal().then(|| Mutex::new(status)),
        }
    }

    /// Lets `write` print results, which are flushed even if it fails.
    pub(crate) fn print<T>(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut out = self.results();
        let written = write(&mut *out);
        let flushed = out.flush();
        written.and_then(|value| Ok(flushed.map(|()| value)?))
    }

    fn results(&self) -> Box<dyn Write + '_> {
        let terminal = Terminal { console: self, stdout: io::stdout().lock() };
        Box::new(BufWriter::with_capacity(64 << 10, terminal))
    }

    /// Notes whether a check failed. The exit status says so even if nobody reads the results.
    pub(crate) fn note_check(&self, has_failed: bool) -> Exit {
        self.has_check_failed.fetch_or(has_failed, Relaxed);
        self.least_exit()
    }

    pub(crate) fn least_exit(&self) -> Exit {
        if self.has_check_failed.load(Relaxed) { Exit::CheckFailed } else { Exit::Answered }
    }

    pub(crate) fn complain(&self, error: &Error) {
        self.note_check(error.exit() == Exit::CheckFailed);
        if !error.is_closed_pipe() {
            self.say(Some(("error:", AnsiColor::Red)), &error.to_string());
        }
    }

    pub(crate) fn warn(&self, message: impl Display) {
        self.say(Some(("warning:", AnsiColor::Yellow)), &plain(&message.to_string()));
    }

    pub(crate) fn note(&self, message: impl Display) {
        self.say(None, &message.to_string());
    }

    /// Every diagnostic goes through here, since any may quote a user's text.
    fn say(&self, heading: Option<(&str, AnsiColor)>, message: &str) {
        let heading = heading.map_or(String::new(), |(word, colour)| {
            let style = colour.on_default().bold();
            format!("{style}{word}{style:#} ")
        });
        let message = Vec::from_iter(message.split('\n').map(plain)).join("\n");
        self.clear_status();
        _ = writeln!(anstream::stderr(), "{heading}{message}");
    }

    /// Shows how many of `thing` are finished.
    pub(crate) fn show_done(&self, done: u64, thing: &str) {
        if let Some(mut status) = self.status() {
            status.done = units::counted(done, thing) + " done  ";
            status.show("");
        }
    }

    pub(crate) fn show_progress(&self, progress: Progress) {
        let Some(mut status) = self.status() else { return };
        status.show(&match progress {
            Progress::Search { expanded, lower_bound, .. } => {
                format!("at depth {lower_bound}, {} states expanded", units::count(expanded))
            }
            Progress::Table { name, done, total } => {
                format!("building {name}: {}%", done * 100 / total.max(1))
            }
            _ => return,
        });
    }

    pub(crate) fn clear_status(&self) {
        self.status().iter_mut().for_each(|status| status.clear());
    }

    fn status(&self) -> Option<MutexGuard<'_, Status>> {
        Some(self.status.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// `text` with nothing in it that could steer a terminal or end a line.
pub(crate) fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

impl Status {
    fn show(&mut self, current: &str) {
        if self.quiet_since.elapsed() > QUIET_TIME {
            let line = self.line.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{spinner} {wide_msg}");
                ProgressBar::new_spinner().with_style(style.expect("the template is valid"))
            });
            line.set_message(format!("{}{current}", self.done));
            line.tick();
        }
    }

    fn clear(&mut self) {
        self.quiet_since = Instant::now();
        self.line.take().inspect(ProgressBar::finish_and_clear);
    }
}

/// Standard output, which takes the status line off the screen before it writes there.
struct Terminal<'a> {
    console: &'a Console,
    stdout: io::StdoutLock<'static>,
}

impl Write for Terminal<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.console.results_on_terminal {
            self.console.clear_status();
        }
        self.stdout.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}
