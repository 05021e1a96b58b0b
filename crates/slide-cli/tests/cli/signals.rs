//! How signals end the program.

use std::fs;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::limits::winding_maze;
use crate::process::{shell, started};
use crate::{BOARD, HARD_TILES, SLIDE, slide};

/// A program that still runs so long after a signal has ignored it.
const HANG_TIME: Duration = Duration::from_secs(20);

fn interrupt(mut child: Child, signal: Signal) {
    let _still_open = child.stdin.take();
    kill_process(Pid::from_child(&child), signal).unwrap();
    let deadline = Instant::now() + HANG_TIME;
    while child.try_wait().unwrap().is_none() && Instant::now() < deadline {
        sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
}

#[test]
fn ctrl_c_ends_a_wait_for_input() {
    let (child, _out) = started(&["judge"], &format!("{BOARD}\n"));
    interrupt(child, Signal::INT);
}

#[test]
fn every_signal_writes_what_is_finished() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let folder = tempfile::tempdir().unwrap();
        let page = folder.path().join("page.html");
        let options = "compare --puzzle tiles --goal blank-last --strategy idastar --json --timeout 1h --html";
        let arguments: Vec<_> = options.split(' ').chain(page.to_str()).collect();
        let easy = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15\n";
        let (child, _out) = started(&arguments, &[easy, HARD_TILES, "\n"].concat());
        interrupt(child, signal);
        assert!(fs::read_to_string(page).unwrap().contains("on 1 tiles board<"));
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    for signal in ["HUP", "INT", "TERM"] {
        let boards = format!(r#"echo "$1"; sleep 0.5; kill -{signal} 0; sleep 0.2; echo "$1""#);
        let ran = shell(&format!(r#"trap "" {signal}; ({boards}) | "$0" judge"#));
        assert_eq!(ran.exits(0).out, "5\n5\n");
    }
}

#[test]
fn sigterm_ends_the_program_that_hunt_started() {
    let folder = tempfile::tempdir().unwrap();
    let mut hunt = Command::new(SLIDE);
    hunt.args([
        "hunt",
        "--timeout",
        "1h",
        "--",
        "sh",
        "-c",
        "echo $$ > a; mv a pid; exec sleep 600",
    ]);
    let hunt = hunt.current_dir(&folder).stdout(Stdio::null()).spawn().unwrap();
    let read = || fs::read_to_string(folder.path().join("pid")).ok();
    let pid = std::iter::repeat_with(read).flatten().next().unwrap();
    interrupt(hunt, Signal::TERM);
    assert!(!std::path::Path::new("/proc").join(pid.trim()).exists());
}

/// Waits until the process no longer leaves SIGTERM to the system.
fn wait_for_handler(pid: &str) {
    let is_caught = || {
        let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() >> (Signal::TERM.as_raw() - 1) & 1 == 1
    };
    while !is_caught() {
        sleep(Duration::from_millis(10));
    }
}

/// None of these ends soon by itself: the searches are vast, nobody reads the drawing, and the log is
/// never closed.
#[test]
fn a_first_signal_ends_work_that_does_not_look_for_it() {
    let log = slide("compare --json", BOARD).exits(0).out;
    for (arguments, input, is_open) in [
        ("check - --puzzle tiles --states 3000000", HARD_TILES, false),
        ("trace --puzzle tiles --strategy iddfs --max-nodes 4000000000", HARD_TILES, false),
        ("solve --puzzle ice --show", &winding_maze(100), false),
        ("report -", &log, true),
    ] {
        let mut command = Command::new(SLIDE);
        command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.as_ref().unwrap().write_all(input.as_bytes()).unwrap();
        child.stdin.take_if(|_| !is_open);
        wait_for_handler(&child.id().to_string());
        // So that the work has begun.
        sleep(Duration::from_millis(300));
        interrupt(child, Signal::TERM);
    }
}

#[test]
#[expect(clippy::print_stderr, reason = "it says so where it cannot run")]
fn the_first_process_of_a_container_exits_with_128_plus_the_signal() {
    let in_container = |arguments: &[&str]| {
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--pid", "--fork"]).args(arguments);
        command
    };
    if !in_container(&["true"]).status().is_ok_and(|status| status.success()) {
        eprintln!("NOT CHECKED: this system does not let `unshare` make a container");
        return;
    }
    let mut parent = in_container(&[SLIDE, "judge"]).stdin(Stdio::piped()).spawn().unwrap();
    let _still_open = parent.stdin.take();
    let children = || fs::read_to_string(format!("/proc/{0}/task/{0}/children", parent.id()));
    let first = std::iter::repeat_with(|| children().unwrap()).find(|it| !it.is_empty()).unwrap();
    wait_for_handler(first.trim());
    kill_process(Pid::from_raw(first.trim().parse().unwrap()).unwrap(), Signal::TERM).unwrap();
    assert_eq!(parent.wait().unwrap().code(), Some(143));
}
