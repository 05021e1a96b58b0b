//! Pipes, and what the system refuses.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::{BOARD, HARD_TILES, Ran, SLIDE};

/// Starts the program on `input`, which stays open, and waits for its first line.
pub(crate) fn started(arguments: &[&str], input: &str) -> (Child, impl BufRead + use<>) {
    // The tests themselves may have been started to ignore Ctrl-C.
    let mut command = Command::new("perl");
    command.args(["-e", "$SIG{$_} = 'DEFAULT' for qw(INT HUP); exec @ARGV", SLIDE]);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(input.as_bytes()).unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    assert_ne!(out.read_line(&mut String::new()).unwrap(), 0);
    (child, out)
}

pub(crate) fn shell(script: &str) -> crate::Ran {
    let mut command = Command::new("sh");
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.args(["-c", script, SLIDE, BOARD]);
    crate::Ran::of(&mut command.into(), "")
}

#[test]
fn a_limit_on_cpu_time_does_not_stop_the_clock() {
    let ran = shell(r#"ulimit -t 600; echo "$1" | "$0" compare --json"#).exits(0);
    assert!(ran.column("cpu_seconds").iter().all(|it| it.as_f64() > Some(0.0)), "{}", ran.out);
}

#[test]
fn the_default_memory_keeps_within_slurms_allocation() {
    for granted in [
        "SLURM_MEM_PER_NODE=8",
        "SLURM_MEM_PER_CPU=4 SLURM_CPUS_PER_TASK=2",
        "SLURM_MEM_PER_NODE=800 SLURM_STEP_TASKS_PER_NODE='100(x2),1'",
    ] {
        let solve = format!(r#"{granted} "$0" solve --puzzle tiles --strategy bfs"#);
        shell(&format!("echo '{HARD_TILES}' | {solve} --max-nodes 2000000")).prints("memory limit");
    }
}

#[test]
fn a_lone_process_has_all_of_slurms_grant() {
    let solve = r#"SLURM_MEM_PER_NODE=800 SLURM_TASKS_PER_NODE=128 "$0" solve --puzzle tiles --strategy bfs"#;
    shell(&format!("echo '{HARD_TILES}' | {solve} --max-nodes 500000")).prints("node limit");
}

#[test]
fn a_report_reads_more_logs_than_may_be_open() {
    let logs =
        r#"echo "$1" | "$0" compare --log 0 > /dev/null; for n in $(seq 99); do cp 0 $n; done"#;
    let folder = tempfile::tempdir().unwrap();
    let script =
        format!(r#"cd '{}'; {logs}; ulimit -n 32; "$0" report *"#, folder.path().display());
    shell(&script).exits(0).prints("All: 1 board");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let (child, out) = started(&["generate", "--count", "4000000000"], "");
    drop(out);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}

#[test]
fn ulimit_stops_a_search_and_does_not_abort_it() {
    for strategy in ["bfs", "bidirectional", "astar", "pathfinding-bfs"] {
        let script = r#"ulimit -v 100000; exec "$0" solve --puzzle tiles --heuristic manhattan --strategy "$1""#;
        let ran = Ran::of(
            assert_cmd::Command::new("sh").args(["-c", script, SLIDE, strategy]),
            HARD_TILES,
        );
        ran.exits(3).prints("memory limit; no solution is shorter than");
    }
}

#[test]
fn the_file_on_standard_input_is_not_overwritten() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, BOARD).unwrap();
    let mut command = assert_cmd::Command::new("sh");
    command.args(["-c", r#"exec "$0" compare --csv "$1" < "$1""#, SLIDE]).arg(file.path());
    Ran::of(&mut command, "").exits(2).complains("would be overwritten");
}

#[test]
fn a_full_disk_is_an_error() {
    let mut command = assert_cmd::Command::new("sh");
    let ran = Ran::of(command.args(["-c", r#"exec "$0" judge > /dev/full"#, SLIDE]), BOARD);
    ran.exits(2).complains("cannot write the results");
}

#[test]
fn a_failed_check_outlasts_a_closed_pipe() {
    let ran = shell(r#"{ sleep 0.2; echo "$1" | "$0" replay - U; echo $? >&2; } | true"#);
    assert_eq!(ran.err, "1\n");
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_run() {
    for path in ["/dev/full", "/missing/page.html"] {
        let ran = crate::slide(&format!("compare --json --html {path}"), BOARD).exits(2);
        assert_eq!(ran.complains(path).out, "");
    }
}

#[test]
fn a_file_can_go_to_standard_output() {
    for path in ["-", "/dev/stdout"] {
        let rows = crate::slide(&format!("compare --csv {path}"), BOARD).exits(0).out;
        assert!(rows.starts_with("board,file,") && rows.lines().count() == 6, "{rows}");
        assert!(crate::slide(&format!("trace --dot {path}"), BOARD).out.ends_with("}\n"));
    }
    crate::slide("compare --csv - --json", BOARD).exits(2).complains("only one output");
}

#[test]
fn the_slurm_script_counts_shards_by_the_logs_of_its_own_boards() {
    let folder = tempfile::tempdir().unwrap();
    let script = crate::repository().join("docs/examples/compare.sbatch");
    let submit = |file: &str, last: u32, count: u32| {
        let array = format!("SLURM_ARRAY_TASK_MAX={last} SLURM_ARRAY_TASK_COUNT={count}");
        let task = format!("{array} SLURM_ARRAY_TASK_ID=1 sh '{}' {file}", script.display());
        let setting = format!(r#"cd '{}'; PATH=${{0%/*}}:$PATH"#, folder.path().display());
        shell(&format!(r#"{setting}; echo "$1" > {file}; {task}"#)).exits(0);
        std::fs::read_to_string(folder.path().join("slide-1.log")).unwrap()
    };
    assert!(submit("old", 8, 8).contains("1/8"));
    assert!(submit("old", 3, 2).lines().all(|line| line.contains("1/8")));
    std::fs::rename(folder.path().join("slide-1.log"), folder.path().join("slide-2.log")).unwrap();
    assert!(submit("new", 3, 3).contains("1/3"));
}
