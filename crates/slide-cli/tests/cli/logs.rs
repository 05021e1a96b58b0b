//! Files of runs as they are found: old, huge, damaged, saved again, or given twice.

use std::fs;

use serde_json::{Value, json};

use crate::experiments::runs;
use crate::{BOARD, UNSOLVABLE, column, read, slide, slide_in};

#[test]
fn the_logs_of_every_release_open_whole() {
    for format in 2..=4 {
        let log = format!("crates/slide-cli/tests/format-{format}.log");
        let ran = slide(&format!("report {log} --json"), "").exits(0);
        for field in ["strategy", "moves", "expanded", "seconds", "outcome", "used"] {
            let [mut now, mut then] = [ran.column(field), column(&read(&log), field)];
            now.sort_by_key(Value::to_string);
            then.sort_by_key(Value::to_string);
            assert_eq!(now, then, "{log} {field}");
        }
    }
}

#[test]
fn a_line_of_any_length_reads_back_and_a_bad_one_costs_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments, input: &str| slide_in(folder.path(), arguments, input).exits(0);
    let boards = [BOARD, UNSOLVABLE].concat();
    run("compare --strategy bfs --log log", &boards);
    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    let layers = format!(r#""forward":[{}"#, "[1000000,1000000],".repeat(1 << 20));
    let long = "\0".repeat(17 << 20) + "\n" + &log.replacen(r#""forward":["#, &layers, 1);
    fs::write(folder.path().join("log"), &long).unwrap();
    let ran = run("report log --json", "").complains("log:1: this line is damaged");
    assert_eq!(ran.column("length"), [json!(5), Value::Null]);
}

#[test]
fn runs_with_other_costs_or_goals_are_refused() {
    for options in ["--cost heavy", "--goal blank-first"] {
        let compare = |more| format!("compare --puzzle tiles --strategy astar --json {more}");
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("board"), "1 2 3 4 5 6 0 7 8").unwrap();
        for (file, options) in [("a", ""), ("b", options)] {
            let ran = slide_in(folder.path(), &(compare(options) + " board"), "");
            fs::write(folder.path().join(file), ran.exits(0).out).unwrap();
        }
        slide_in(folder.path(), "report a b", "").exits(2).complains("with other settings");
    }
}

#[test]
fn a_run_that_is_in_several_files_counts_once() {
    let folder = tempfile::tempdir().unwrap();
    let boards = slide("generate --length 1..6", "").out;
    let run = |arguments: &str| slide_in(folder.path(), arguments, &boards).exits(0).out;
    fs::write(folder.path().join("boards"), &boards).unwrap();
    for (file, log) in [("boards", "file.log"), ("-", "pipe.log")] {
        let json = run(&format!("compare {file} --log {log} --csv run.csv --json"));
        fs::write(folder.path().join("run.json"), json).unwrap();
        let table = run(&format!("report {log}"));
        assert!(table.contains("All: 6 boards"), "{table}");
        for files in
            [format!("{log} run.csv"), format!("run.json {log}"), "run.csv run.json".into()]
        {
            assert_eq!(run(&format!("report {files}")), table, "{files}");
        }
    }
}

/// One run, with so many states `expanded`.
fn csv(delimiter: &str, expanded: &str) -> String {
    let rows = "board file strategy outcome length moves expanded generated stored peak_bytes seconds\n\
                1 f bfs solved 1 U COUNT 1 1 1 0.5\n";
    rows.replace(' ', delimiter).replace("COUNT", &format!("\"{expanded}\""))
}

#[test]
fn thousands_in_a_csv_file_are_read_rightly_or_refused() {
    for (delimiter, cell, meant) in [
        (",", "12,000", Some(12_000)),
        (",", "1,234,567", Some(1_234_567)),
        (";", "12.345", Some(12_345)),
        (";", "12 000", Some(12_000)),
        (";", "12,00", Some(12)),
        (";", "12,000", None),
        (",", "12.000", None),
    ] {
        let ran = slide("report - --json", &csv(delimiter, cell));
        match meant {
            Some(count) => assert_eq!(ran.exits(0).column("expanded"), [count], "{cell}"),
            None => _ = ran.exits(2).complains("line 2: does 12"),
        }
    }
}

#[test]
fn a_torn_row_of_a_csv_file_costs_no_other() {
    let rows = csv(",", "7") + "2,\"f\n3,\"two\nlines\",bfs,solved,1,U,8,1,1,1,0.5\n";
    let ran = slide("report - --json", &rows).exits(0).complains("-:3: this line is damaged");
    assert_eq!(ran.column("expanded"), [7, 8]);
}

#[test]
fn a_newer_set_that_has_run_fewer_boards_fails_the_check() {
    let set = |label, boards| {
        runs("bfs", &vec![1.0; boards]).replace('{', &format!(r#"{{"label":"{label}","#))
    };
    let check = |after| slide("report - --fail-if-slower 10%", &(set("a", 20) + &set("b", after)));
    check(10).exits(1).complains("fewer boards");
    check(20).exits(0);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let evil = "a\u{1b}]0;b\u{7}\u{9b}";
    let set = |label: &str, boards| {
        runs("bfs", &vec![1.0; boards]).replace('{', &format!(r#"{{"label":{},"#, json!(label)))
    };
    let mut commands = vec![
        ("report -".to_owned(), set("first", 2) + &set(evil, 1)),
        (format!("solve missing{evil}"), String::new()),
        (format!("replay --puzzle rush-hour - {evil}"), "....AA..........".into()),
    ];
    if fs::write(folder.path().join(evil), BOARD).is_ok() {
        commands.push((format!("solve {evil} {evil}"), String::new()));
    }
    for (arguments, input) in commands {
        let mut command = assert_cmd::Command::new(crate::SLIDE);
        command.current_dir(folder.path()).args(arguments.split(' ')).env("CLICOLOR_FORCE", "1");
        let ran = crate::Ran::of(&mut command, &input);
        let text = ran.out + &ran.err;
        assert!(text.contains("a "), "{text}");
        assert!(!text.contains("\u{1b}]") && !text.contains(['\u{7}', '\u{9b}']), "{text:?}");
    }
}

#[test]
fn an_entry_that_gave_a_wrong_answer_is_not_ranked() {
    let too_long = runs("hasty", &[0.1; 9]).replacen(r#""length":3"#, r#""length":4"#, 1);
    let input = too_long + &runs("slow", &[9.0; 9]) + &runs("right", &[1.0; 9]);
    let ran = slide("report -", &input).exits(1).prints("right wins: the next, slow,");
    ran.prints("hasty is not ranked: its answer is WRONG on 1 board").prints("Wrong answers, not");
}
