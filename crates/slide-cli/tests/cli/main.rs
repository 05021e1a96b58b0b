//! The program, as a user runs it. Tests that need more than Rust are ignored; `.ci/run` runs them.

mod before_and_after;
mod compare;
mod costs;
#[cfg(unix)]
mod docs;
mod experiments;
mod forms;
mod generate;
mod golden;
mod heuristics;
#[cfg(unix)]
mod hunt;
mod independence;
mod judge;
#[cfg(target_os = "linux")]
mod limits;
mod logs;
mod mazes;
#[cfg(target_os = "linux")]
mod process;
mod published;
mod readers;
mod report;
mod round_trip;
#[cfg(target_os = "linux")]
mod signals;
mod solve;
mod trace;
mod verdicts;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

const SLIDE: &str = env!("CARGO_BIN_EXE_slide");

const PUZZLES: [&str; 6] = ["marble", "tiles --size 3x3", "rush-hour", "klotski", "blocks", "ice"];

/// Five tilts.
const BOARD: &str = "7 7\n#######\n##....#\n#..B..#\n#.....#\n##..O.#\n#..R..#\n#######\n";
const UNSOLVABLE: &str = "3 5\n#####\n#BRO#\n#####\n";
/// Beyond any strategy without pattern databases.
const HARD_TILES: &str = "0 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1\n";

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(repository().join(path)).unwrap()
}

#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Ran {
    fn of(command: &mut assert_cmd::Command, input: &str) -> Self {
        let output = command.write_stdin(input).timeout(Duration::from_secs(600)).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { code: output.status.code().unwrap_or(-1), out, err }
    }

    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn prints(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no {text:?} in\n{}", self.out);
        self
    }

    #[track_caller]
    fn complains(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no {text:?} in\n{}", self.err);
        self
    }

    /// The field `name` of each line.
    fn column(&self, name: &str) -> Vec<Value> {
        column(&self.out, name)
    }
}

fn column(json_lines: &str, name: &str) -> Vec<Value> {
    let field = |line| serde_json::from_str::<Value>(line).unwrap().get(name).unwrap().clone();
    json_lines.lines().map(field).collect()
}

/// The `board` of each line, as one input.
fn boards_of(json_lines: &str) -> String {
    column(json_lines, "board").iter().map(|it| format!("{}\n\n", it.as_str().unwrap())).collect()
}

/// Runs in the repository. `arguments` are split at spaces.
fn slide(arguments: &str, input: &str) -> Ran {
    slide_in(&repository(), arguments, input)
}

fn slide_in(folder: &Path, arguments: &str, input: &str) -> Ran {
    let mut command = assert_cmd::Command::new(SLIDE);
    Ran::of(command.current_dir(folder).args(arguments.split_whitespace()), input)
}

#[test]
fn every_command_has_an_example() {
    for command in
        "solve replay compare report trace explore generate check judge hunt completions".split(' ')
    {
        slide(&format!("{command} --help"), "").exits(0).prints(&format!("\n  slide {command} "));
    }
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    for (typed, meant) in [
        ("slove", "'solve'"),
        ("solve --strategy astra", "'astar'"),
        ("solve --puzzle rushhour", "'rush-hour'"),
        ("compare --strategy bfs,idfs", "'iddfs'"),
        ("solve --time-out 1s", "'--timeout'"),
    ] {
        slide(typed, "").exits(2).complains(meant);
    }
}

#[test]
fn bad_usage_names_its_cause() {
    for (arguments, cause) in [
        ("solve --timeout soon", "5s"),
        ("solve --max-memory lots", "1G"),
        ("solve --threads 0", "1..=1024"),
        ("solve --goal blank-first", "--goal needs --puzzle tiles"),
        ("solve missing.txt", "missing.txt: "),
        ("solve docs", "docs: "),
        ("generate --length 9..3", "rising range"),
        ("generate --length 3..12 --max-moves 10", "rules out a board of 12 moves"),
        ("solve --cost cells", "marble has no cost cells"),
        ("solve --puzzle tiles --cost heavy --max-moves 9", "does not go with --cost"),
        ("solve --strategy greedy --count-solutions", "a quick strategy"),
        ("solve --strategy weighted-astar:weight=0.5", "from 1 to"),
        (&format!("compare --strategy iddfs{}", ":skip=on/off".repeat(70)), "at most 256 entries"),
        ("generate --size 2x9", "3 to 2048"),
    ] {
        slide(arguments, BOARD).exits(2).complains(cause);
    }
}

#[test]
fn completions_know_the_options() {
    slide("completions bash", "").exits(0).prints("--heuristic").prints("pathfinding-bfs");
}
