//! Programs that misbehave are ended and reported.

use std::io::ErrorKind;
use std::time::Duration;

use marble_judge::{Attempt, Contestant, Failure, Program};
use state_search::CancelToken;

const PATIENT: Duration = Duration::from_secs(60);

fn run(script: &str, timeout: Duration) -> Attempt {
    let arguments = ["-c".into(), script.into()];
    Program::new("sh", &arguments, timeout, CancelToken::new()).attempt("3 5\n").unwrap()
}

#[test]
fn much_on_standard_error_is_no_failure() {
    let attempt = run("head -c 1000000 /dev/zero >&2; cat", PATIENT);
    assert_eq!((attempt.output.as_str(), attempt.failure), ("3 5\n", None));
}

#[test]
fn a_crash_keeps_its_message() {
    let attempt = run("echo oops >&2; exit 7", PATIENT);
    assert!(matches!(attempt.failure, Some(Failure::Crash(status)) if status.code() == Some(7)));
    assert_eq!(attempt.errors, "oops\n");
}

#[test]
fn a_flood_is_ended() {
    assert_eq!(run("yes", PATIENT).failure, Some(Failure::Flood));
}

#[test]
fn a_hang_is_ended_along_with_its_children() {
    let timeout = Duration::from_secs(2);
    // The child holds the only writing end of a pipe, which therefore ends when the child does.
    let fifo = format!("{}/child-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    assert_eq!(run(&format!("rm -f '{fifo}'; mkfifo '{fifo}'"), PATIENT).failure, None);
    let listen = format!("cat '{fifo}'; rm '{fifo}'");
    let listener = std::thread::spawn(move || run(&listen, PATIENT));
    let attempt = run(&format!("(echo alive; sleep 600) > '{fifo}' & wait"), timeout);
    assert_eq!(attempt.failure, Some(Failure::Timeout(timeout)));
    let Attempt { output, failure, .. } = listener.join().unwrap();
    assert_eq!((&*output, failure), ("alive\n", None));
}

#[test]
fn a_missing_program_is_an_error() {
    let mut program = Program::new("no such program", &[], PATIENT, CancelToken::new());
    assert_eq!(program.attempt("").unwrap_err().kind(), ErrorKind::NotFound);
}
