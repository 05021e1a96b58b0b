//! Running somebody's program, and making sure that it ends.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use state_search::CancelToken;

use super::{Attempt, Contestant, Failure};

const MAX_OUTPUT_BYTES: usize = 64 << 10;
const KEPT_ERROR_BYTES: usize = 2 << 10;
/// How long to wait for a pipe that some escaped process still holds open.
const PIPE_GRACE: Duration = Duration::from_secs(1);

/// A program that is started afresh for each board, with no shell. On Unix it gets a process
/// group of its own, and the whole group is ended after each run.
#[derive(Debug)]
pub struct Program {
    command: Command,
    timeout: Duration,
    cancel: CancelToken,
}

impl Program {
    /// `program` with `arguments`, allowed `timeout` a run. `cancel` interrupts it.
    pub fn new(
        program: impl Into<OsString>,
        arguments: &[OsString],
        timeout: Duration,
        cancel: CancelToken,
    ) -> Self {
        let mut command = Command::new(program.into());
        command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Self { command, timeout, cancel }
    }

    fn watch(&self, Running(child): &mut Running, output: &Tap) -> io::Result<Option<Failure>> {
        let began = Instant::now();
        loop {
            if self.cancel.is_cancelled() {
                return Err(io::ErrorKind::Interrupted.into());
            } else if output.bytes().len() > MAX_OUTPUT_BYTES {
                return Ok(Some(Failure::Flood));
            } else if let Some(status) = child.try_wait()? {
                return Ok((!status.success()).then_some(Failure::Crash(status)));
            } else if began.elapsed() > self.timeout {
                return Ok(Some(Failure::Timeout(self.timeout)));
            }
            nap(began);
        }
    }
}

impl Contestant for Program {
    fn attempt(&mut self, input: &str) -> io::Result<Attempt> {
        // A board fits in the pipe, so this cannot block. What is left there was not read.
        let (mut unread, mut pipe) = io::pipe()?;
        pipe.write_all(input.as_bytes())?;
        drop(pipe);
        let mut running = Running(self.command.stdin(unread.try_clone()?).spawn()?);
        let child = &mut running.0;
        let output = Tap::new(child.stdout.take(), |bytes| bytes.truncate(MAX_OUTPUT_BYTES + 1))?;
        let errors = Tap::new(child.stderr.take(), |bytes| {
            bytes.drain(..bytes.len().saturating_sub(KEPT_ERROR_BYTES));
        })?;
        let failure = self.watch(&mut running, &output)?;
        drop(running);
        let (output, errors) = (output.finish(), errors.finish());
        let is_flood = output.len() > MAX_OUTPUT_BYTES;
        let failure = is_flood.then_some(Failure::Flood).or(failure);
        let ignored_input =
            !input.is_empty() && io::copy(&mut unread, &mut io::sink())? == input.len() as u64;
        Ok(Attempt { output, errors, failure, ignored_input })
    }
}

/// Ends the program and its children when dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Failures mean that they have ended already.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Drains a pipe on a thread, so that the program never waits for us.
struct Tap {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Tap {
    fn new(pipe: Option<impl Read + Send + 'static>, trim: fn(&mut Vec<u8>)) -> io::Result<Self> {
        let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&bytes);
        let reader = thread::Builder::new().spawn(move || {
            let mut chunk = [0; 16 << 10];
            while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                let mut bytes = shared.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.extend(&chunk[..length]);
                trim(&mut bytes);
            }
        })?;
        Ok(Self { bytes, reader })
    }

    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn finish(self) -> String {
        let began = Instant::now();
        while !self.reader.is_finished() && began.elapsed() < PIPE_GRACE {
            nap(began);
        }
        String::from_utf8_lossy(&self.bytes()).into_owned()
    }
}

/// Sleeps for a small share of the time waited so far.
fn nap(began: Instant) {
    let (shortest, longest) = (Duration::from_micros(100), Duration::from_millis(10));
    thread::sleep((began.elapsed() / 20).clamp(shortest, longest));
}
