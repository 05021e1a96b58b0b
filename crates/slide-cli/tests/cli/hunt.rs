//! `hunt`. The mistakes that it catches are tested in `marble-judge`.

use serde_json::Value;

use crate::{Ran, SLIDE, slide};

fn hunt(options: &str, program: &[&str]) -> Ran {
    let mut command = assert_cmd::Command::new(SLIDE);
    Ran::of(command.arg("hunt").args(options.split_whitespace()).arg("--").args(program), "")
}

#[test]
fn a_correct_program_passes() {
    hunt("--runs 20", &[SLIDE, "judge"]).exits(0).prints("20 boards passed");
    let ran = hunt("--runs 20 --problem 15644 --json", &[SLIDE, "judge", "--problem", "15644"]);
    assert_eq!(
        ["found", "runs", "input"].map(|it| ran.column(it).remove(0)),
        [false.into(), 20.into(), Value::Null]
    );
}

#[test]
fn a_program_with_no_limit_is_shown_a_board_of_eleven_tilts() {
    let unlimited = [SLIDE, "judge", "--problem", "15653"];
    hunt("", &unlimited).exits(1).prints("Expected: -1\nGot:      11").prints("exactly 11 tilts");

    let ran = hunt("--json", &unlimited).exits(1);
    assert_eq!([ran.column("expected"), ran.column("got")], [["-1"], ["11"]]);
    assert_eq!(slide("judge", ran.column("input")[0].as_str().unwrap()).out, "-1\n");
}

#[test]
fn a_crash_shows_the_errors_as_plain_text() {
    let ran = hunt("", &["sh", "-c", r"printf 'no \033[2J way' >&2; exit 9"]).exits(1);
    assert!(!ran.prints("crash").prints("Errors:   no  [2J way").out.contains('\x1b'));
}

#[test]
fn a_missing_program_is_a_usage_error() {
    hunt("", &["./no-such-program"]).exits(2).complains("cannot start ./no-such-program");
    hunt("", &["python3 mine.py"]).exits(2).complains("leave out the quotes");
}

#[test]
fn a_program_that_never_reads_its_input_is_told_so() {
    hunt("", &["echo", "1"]).exits(1).prints("never read its standard input");
    assert!(!hunt("", &["sh", "-c", "read size; echo 1"]).exits(1).out.contains("never read"));
}
