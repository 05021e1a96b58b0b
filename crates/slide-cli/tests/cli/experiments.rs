//! `compare --log`, `--shard` and `report`

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::{BOARD, Ran, UNSOLVABLE, column, repository, slide, slide_in};

/// With a board twice, one that is unsolvable, and one that bidirectional BFS is not offered for.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let three_marbles = BOARD.replace("#.....#", "#...R.#");
    let generated = slide("generate --length 1..8", "").out;
    let boards = [BOARD, &generated, BOARD, UNSOLVABLE, &three_marbles].concat();
    fs::write(folder.path().join("boards"), boards).unwrap();
    folder
}

fn timeless(ran: &Ran) -> Vec<Value> {
    let line = |line| {
        let mut record: Value = serde_json::from_str(line).unwrap();
        (record["seconds"], record["cpu_seconds"], record["pace"]) = Default::default();
        record
    };
    ran.out.lines().map(line).collect()
}

fn read(folder: &Path, file: &str) -> String {
    fs::read_to_string(folder.join(file)).unwrap()
}

#[test]
fn a_run_that_is_torn_off_anywhere_and_resumed_equals_an_undisturbed_one() {
    let folder = folder();
    let run = |arguments| slide_in(folder.path(), arguments, "").exits(0);
    let whole = run("compare boards --json --log log");
    let log = read(folder.path(), "log");
    let line_end = log.match_indices('\n').nth(16).unwrap().0;
    for kept in [0, 5, 200, line_end, line_end + 1, line_end + 90, log.len()] {
        fs::write(folder.path().join("log"), &log[..kept]).unwrap();
        assert_eq!(timeless(&run("compare boards --json --log log")), timeless(&whole), "{kept}");
        let resumed = read(folder.path(), "log");
        assert_eq!(resumed.lines().count(), 60);
        assert!(resumed.starts_with(&log[..log[..kept].rfind('\n').unwrap_or(0)]));
        assert_eq!(timeless(&run("report log --json")), timeless(&whole));
    }
    assert_eq!(run("report log").out, run("compare boards --log log").prints("All: 12 boards").out);
}

#[test]
fn shards_add_up_to_the_whole_and_a_repeated_run_counts_once() {
    let folder = folder();
    let run = |arguments: &str| slide_in(folder.path(), arguments, "").exits(0);
    for shard in 1..=3 {
        let mut boards =
            run(&format!("compare boards --json --shard {shard}/3 --log {shard}")).column("board");
        boards.dedup();
        assert_eq!(boards, [0, 3, 6, 9].map(|it| it + shard));
    }
    let whole = timeless(&run("compare boards --json --log all"));
    assert_eq!(timeless(&run("report 3 1 2 --json")), whole);
    assert_eq!(timeless(&run("report 1 all 2 1 --json")), whole);
    slide("compare --shard 0/3", BOARD).exits(2).complains("count from 1");
}

#[test]
fn a_log_knows_boards_by_content_and_keeps_their_names() {
    let folder = tempfile::tempdir().unwrap();
    let rows = [
        "79 1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15 1\n",
        "12 1 2 0 3 4 5 6 7 8 9 10 11 12 13 14 15 2\n",
    ];
    let compare = |input: &str| {
        slide_in(folder.path(), "compare --puzzle tiles --strategy bfs --json --log log", input)
    };
    let first = compare(rows[1]).exits(0);
    let both = compare(&rows.concat()).exits(0);
    assert_eq!(
        (both.column("board"), both.column("name")),
        (vec![json!(1), json!(2)], vec![json!("79"), json!("12")])
    );
    assert_eq!(both.column("seconds")[1], first.column("seconds")[0]);
    assert_eq!(column(&read(folder.path(), "log"), "format"), [4, 4]);
}

#[test]
fn lower_limits_and_other_settings_are_refused_and_other_machines_are_mentioned() {
    let folder = folder();
    let run = |arguments| slide_in(folder.path(), arguments, "");
    run("compare boards --log a").exits(0);
    let log = read(folder.path(), "a");
    run("compare boards --log a --max-moves 9").exits(2).complains("--max-moves 9");
    assert_eq!(read(folder.path(), "a"), log);
    run("compare boards --log b --table off").exits(0);
    run("report a b").exits(2).complains("b:1: runs with other settings");

    fs::write(folder.path().join("b"), log.replace(r#""machine":""#, r#""machine":"Other "#))
        .unwrap();
    run("report a b").exits(0).complains("different machines");
    fs::write(folder.path().join("b"), log.replace(r#""format":4"#, r#""format":5"#)).unwrap();
    run("report b").exits(2).complains("needs a later version");
    run("report boards").exits(2).complains("boards:1: this is neither a run nor");
}

#[test]
fn a_damaged_line_costs_that_line() {
    let folder = folder();
    let run = |arguments| slide_in(folder.path(), arguments, "").exits(0);
    let whole = timeless(&run("compare boards --json --log log"));
    let log = read(folder.path(), "log");
    for nth in [0, 7] {
        let mut lines = Vec::from_iter(log.lines());
        lines[nth] = "\0\0\0 nonsense";
        fs::write(folder.path().join("log"), lines.join("\n")).unwrap();
        let ran = run("report log --json").complains(&format!("log:{}: this line is", nth + 1));
        assert_eq!(ran.out.lines().count(), whole.len() - 1);
        assert_eq!(timeless(&run("compare boards --json --log log")), whole);
    }
}

#[test]
fn a_higher_limit_runs_again_just_what_was_stopped() {
    for (low, high) in [("--max-nodes 9", "--max-nodes 99999"), ("--max-moves 3", "")] {
        let folder = folder();
        let run = |arguments: &str| slide_in(folder.path(), arguments, "");
        let before = run(&format!("compare boards --json --log log {low}")).column("outcome");
        let stopped = before.iter().filter(|it| *it == "stopped" || *it == "too-deep").count();
        let after = timeless(&run(&format!("compare boards --json --log log {high}")).exits(0));
        assert!(stopped > 0);
        assert_eq!(read(folder.path(), "log").lines().count(), 60 + stopped);
        assert_eq!(after, timeless(&run("compare boards --json")));
        assert_eq!(after, timeless(&run("report log --json")));
    }
}

#[test]
fn a_report_names_what_is_missing() {
    let folder = folder();
    let run = |arguments: &str| slide_in(folder.path(), arguments, "");
    for shard in [1, 3] {
        run(&format!("compare boards --shard {shard}/4 --log {shard}")).exits(0);
    }
    let ran = run("report 1 3").complains("Missing shards, of 4: 2, 4.");
    ran.complains("Missing boards, 6 of 12: 2, 4, 6, 8, 10, 12.");
    run("compare boards --shard 2/4 --log 2 --max-nodes 1");
    run("report 1 2 3").complains("A lower limit than other runs had has stopped");
    let limits = &column(&read(folder.path(), "1"), "limits")[0];
    assert!(["timeout", "threads", "max-memory", "table"].iter().all(|it| limits[it].is_string()));
}

#[test]
fn a_report_picks_entries_and_holds_them_to_the_optimum_that_the_log_knows() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| slide_in(folder.path(), arguments, "031542687").exits(0);
    run("compare --puzzle tiles --strategy weighted-astar:weight=3/9 --log log")
        .prints("best known");
    run("report log --by-length").prints("the length is the best known");
    run("compare --puzzle tiles --strategy astar --log log");
    let ran = run("report log --strategy weighted-astar:weight=9").prints("shortest.");
    assert!(!ran.out.contains(" astar") && !ran.out.contains("1.00× the"), "{}", ran.out);
    slide_in(folder.path(), "report log --strategy bfs", "").exits(2).complains("have no bfs");
}

#[test]
fn what_format_2_stored_opens_whole_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let original = crate::read("crates/slide-cli/tests/format-2.log");
    fs::write(folder.path().join("log"), &original).unwrap();
    let run =
        |arguments| slide_in(folder.path(), arguments, "BBB.....C..#ZZC.....D.....D.EE......");
    for field in ["moves", "expanded", "seconds", "outcome"] {
        assert_eq!(run("report log --json").column(field), column(&original, field));
    }
    run("compare --puzzle rush-hour --red Z --strategy bfs,iddfs --log log --reuse").exits(0);
    assert_eq!(column(&read(folder.path(), "log"), "format"), [2, 2, 4]);
    assert_eq!(run("report log --json").exits(0).column("outcome"), ["solved"; 2]);
}

#[test]
fn counters_of_an_algorithms_own_reach_every_output() {
    let folder = tempfile::tempdir().unwrap();
    let counted = runs("mine", &[1.0]).replace('}', r#","counters":{"Re-opened":41}}"#);
    let input = counted + &runs("other", &[2.0]);
    let ran = slide_in(folder.path(), "report - --csv csv --html html", &input).exits(0);
    assert_eq!(crate::compare::cell(&ran.out, "mine", "Re-opened"), "41.0");
    assert!(read(folder.path(), "html").contains("Re-opened"));
    let again = slide_in(folder.path(), "report csv --json", "");
    assert_eq!(again.column("counters"), [json!({"Re-opened": 41}), json!({})]);
}

#[test]
fn what_format_1_stored_opens_whole() {
    let stored = "crates/slide-cli/tests/format-1/runs";
    let original = fs::read_to_string(repository().join(format!("{stored}.jsonl"))).unwrap();
    for extension in ["jsonl", "csv"] {
        let ran = slide(&format!("report {stored}.{extension} --json"), "").exits(0);
        for field in serde_json::from_str::<Value>(original.lines().next().unwrap())
            .unwrap()
            .as_object()
            .unwrap()
            .keys()
        {
            assert_eq!(ran.column(field), column(&original, field), "{extension} {field}");
        }
        slide(&format!("report {stored}.{extension}"), "")
            .exits(0)
            .prints("All: 3 boards")
            .prints("wall time");
    }
}

/// Runs in format 1, with a time for each board.
pub(crate) fn runs(strategy: &str, seconds: &[f64]) -> String {
    let run = |(board, seconds)| {
        let run = json!({
            "board": board, "file": "f", "strategy": strategy, "outcome": "solved", "length": 3,
            "moves": [], "expanded": 7, "generated": 14, "stored": 1, "peak_bytes": 1, "seconds": seconds,
        });
        format!("{run}\n")
    };
    (1..).zip(seconds).map(run).collect()
}

#[test]
fn the_winner_is_by_geometric_mean_and_a_board_cut_short_does_not_change_it() {
    let steady = runs("steady", &[1.0; 40]);
    let mut times = [0.25; 41];
    times[0] = 100.0;
    let ran = slide("report -", &(steady.clone() + &runs("paused", &times))).exits(0);
    ran.prints("paused wins: the next, steady, takes 3.4× as long over 40 boards")
        .complains("steady did not run on 1 board: 41.");
    let close = runs("close", &[0.9, 1.1, 1.2, 0.8].repeat(10));
    slide("report -", &(steady + &close)).prints("Too close to call over 40 boards");
    slide("report -", &(runs("one", &[1.0; 40]) + &runs("same", &[0.99; 40]))).prints("Too close");
    slide("report -", &(runs("slow", &[9.0]) + &runs("fast", &[0.1])))
        .prints("fast is the fastest on 1 board, which is too few to name a winner.");
}

#[test]
fn tables_for_papers_keep_names_as_text() {
    let input = runs("a|b_c%", &[1e-6, 2e-6]);
    slide("report - --format markdown", &input).prints("| a\\|b\\_c% |");
    slide("report - --format latex", &input).prints("a$|$b\\_c\\% &").prints("1.41 $\\mu$s");
    slide("report - --by-length --format markdown", &input).prints("| 3 | 2 | 14 | 2.00 |");
}

#[test]
#[ignore = "needs LaTeX"]
fn every_latex_table_fits_the_page() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str, input: &str| slide_in(folder.path(), arguments, input).out;
    let boards = run("generate --puzzle tiles --size 3x3 --length 8..12", "");
    let long = "weighted-astar:weight=1.5/2:heuristic=linear-conflict";
    run(&format!("compare --puzzle tiles --strategy all,{long} --log log"), &boards);
    for label in ["ε=1,Ω", "수정후-ðąé", &"W".repeat(70)] {
        run(&format!("compare --puzzle tiles --strategy bfs --log log --label {label}"), &boards);
    }
    for options in ["", "--details", "--by-length", "--strategy bfs,astar,greedy"] {
        let table = run(&format!("report log --format latex {options}"), "");
        assert!(table.contains("tabular"));
        let page = format!(
            "\\documentclass{{article}}\\begin{{document}}\\noindent\n{table}\\end{{document}}"
        );
        fs::write(folder.path().join("page.tex"), page).unwrap();
        let mut latex = assert_cmd::Command::new("pdflatex");
        latex.args(["-interaction=nonstopmode", "page.tex"]).current_dir(folder.path());
        let ran = Ran::of(&mut latex, "").exits(0);
        assert!(!ran.out.contains("Overfull \\hbox"), "{table}{}", ran.out);
    }
}

#[test]
fn a_report_keeps_the_boards_that_an_entry_was_refused_for() {
    let folder = folder();
    let run = |arguments, input| slide_in(folder.path(), arguments, input).exits(0);
    let runs = run("compare boards --json --strategy all --max-nodes 99999", "").out;
    assert_eq!(run("report - --strategy bfs,mm", &runs).prints("All: 12 boards").err, "");
}

#[test]
fn missing_shards_are_counted_for_each_input() {
    let folder = folder();
    let run = |arguments| slide_in(folder.path(), arguments, "").exits(0);
    fs::write(folder.path().join("more"), slide("generate --count 4 --seed 5", "").out).unwrap();
    run("compare boards --shard 1/2 --log 1");
    run("compare more --shard 2/2 --log 2");
    run("report 1 2")
        .complains("boards: Missing shards, of 2: 2.")
        .complains("boards: Missing boards, 6 of 12")
        .complains("more: Missing shards, of 2: 1.")
        .complains("more: Missing boards, 2 of 4: 1, 3.");
    run("compare more boards --log both");
    assert_eq!(run("report both").err, "");
}

#[test]
fn json_that_pandas_has_saved_is_read() {
    let runs = slide("compare --json", &[BOARD, UNSOLVABLE].concat()).out;
    let saved = runs.replace("\"length\":5", "\"length\":5.0").replace(":{}", ":null");
    assert_ne!(saved, runs);
    assert_eq!(slide("report - --json", &saved).exits(0).out, runs);
}
