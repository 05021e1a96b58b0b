//! `compare`, but for its page.

use std::fs;

use crate::{BOARD, UNSOLVABLE, slide, slide_in};

/// The cell of `strategy` under `title`, which is one word.
pub(crate) fn cell<'a>(table: &'a str, strategy: &str, title: &str) -> &'a str {
    let line =
        |first: &str| table.lines().find(|it| it.starts_with(&format!(" {first} "))).unwrap();
    let end = line("strategy").find(&format!(" {title}")).unwrap() + 1 + title.len();
    line(strategy)[..end].rsplit(' ').next().unwrap()
}

#[test]
fn the_verdict_comes_first_and_one_table_fits_a_screen() {
    let ran = slide("compare", &[BOARD, BOARD, UNSOLVABLE].concat()).exits(0);
    let (verdict, table) = ran.out.split_once("All: 3 boards; 1 unsolvable").unwrap();
    assert!(verdict.contains("bidirectional made no backward expansion"), "{verdict}");
    assert!(verdict.contains("sides=alternate"));
    assert!(table.matches(" strategy ").count() == 1 && !table.contains("finished"), "{table}");

    let long = "weighted-astar:weight=1.25:heuristic=linear-conflict";
    for entries in ["all", &format!("bfs,greedy,{long}")] {
        let ran = slide(&format!("compare --puzzle tiles --strategy {entries}"), "413726058");
        assert!(ran.exits(0).out.lines().all(|line| line.chars().count() <= 80), "{entries}");
    }
}

#[test]
fn the_details_have_all_boards_and_then_each_kind() {
    let ran = slide("compare --details", &[BOARD, BOARD, UNSOLVABLE].concat()).exits(0);
    let ran = ran.prints("All: 3 boards").prints("5 moves: 2 boards").prints("Unsolvable: 1 board");
    for strategy in ["bfs", "bidirectional", "iddfs", "astar", "idastar"] {
        assert_eq!(["solved", "unsolvable"].map(|it| cell(&ran.out, strategy, it)), ["2", "1"]);
    }
}

#[test]
fn a_limit_that_stops_runs_is_named() {
    let options = "compare --strategy bfs,astar --max-nodes 17";
    let ran = slide(options, &[BOARD, UNSOLVABLE].concat()).exits(0);
    let ran = ran.prints("bfs finished 1 of 2 boards: 1 stopped by the node limit.");
    let ran = ran.prints("astar wins: it finished 2").prints("× on 1");
    assert_eq!(["bfs", "astar"].map(|it| cell(&ran.out, it, "finished")), ["1", "2"]);
    slide("compare --max-nodes 1", BOARD).exits(3).prints("No entry finished");
}

#[test]
fn a_sweep_stands_for_an_entry_for_each_value() {
    let ran = slide("compare --json --strategy astar:ties=deepest/newest:skip=on/off", BOARD);
    let names = ["deepest:skip=on", "deepest:skip=off", "newest:skip=on", "newest:skip=off"];
    assert_eq!(ran.column("strategy"), names.map(|it| format!("astar:ties={it}")));
}

#[test]
fn shared_tables_are_not_charged_to_the_first_board() {
    let options = "--puzzle tiles --heuristic pattern --strategy idastar,astar --timeout 50ms";
    let ran = slide(&format!("compare --json {options}"), "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15");
    assert_eq!(
        ran.exits(0).complains("Tables that all boards share took").column("length"),
        [1, 1]
    );
}

#[test]
fn an_output_replaces_only_its_own_kind() {
    let folder = tempfile::tempdir().unwrap();
    let compare = |outputs: &str| slide_in(folder.path(), &format!("compare {outputs}"), BOARD);
    fs::write(folder.path().join("board"), BOARD).unwrap();
    fs::write(folder.path().join("csv"), "").unwrap();
    for _ in 0..2 {
        compare("--csv csv --html html --log log").exits(0);
    }
    for option in ["csv", "html", "log"] {
        for file in ["board", "csv", "html", "log"].into_iter().filter(|&file| file != option) {
            let before = fs::read(folder.path().join(file)).unwrap();
            compare(&format!("--{option} {file}")).exits(2).complains("would be overwritten");
            assert_eq!(fs::read(folder.path().join(file)).unwrap(), before);
        }
    }
}

#[test]
fn counts_are_those_of_solve_however_often_a_run_is_repeated() {
    let compared = slide("compare --strategy all --json", BOARD).exits(0);
    assert_eq!(compared.out.lines().count(), 16);
    for (nth, strategy) in compared.column("strategy").iter().enumerate() {
        let solved =
            slide(&format!("solve --json --strategy {}", strategy.as_str().unwrap()), BOARD);
        for field in ["moves", "expanded", "generated", "stored", "peak_bytes"] {
            assert_eq!(solved.column(field)[0], compared.column(field)[nth], "{strategy} {field}");
        }
    }
}

#[test]
fn the_csv_file_has_a_row_for_each_run_and_no_formula() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("=1,2.txt"), BOARD).unwrap();
    slide_in(folder.path(), "compare =1,2.txt --csv runs.csv", "").exits(0);
    let csv = fs::read_to_string(folder.path().join("runs.csv")).unwrap();
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!(rows.len(), 6);
    assert!(rows[0].starts_with("board,file,strategy,outcome,length,moves,expanded,"), "{csv}");
    assert!(rows[1].starts_with("1,\"'=1,2.txt\",bfs,solved,5,D L D R U,18,27,"), "{csv}");
}

#[test]
fn a_bad_board_loses_neither_finished_runs_nor_an_older_file() {
    let folder = tempfile::tempdir().unwrap();
    let compare = |input: &str| slide_in(folder.path(), "compare --csv c --html h", input).exits(2);
    compare(&[BOARD, "3 3\n###\n"].concat()).prints("All: 1 board");
    compare("nothing");
    let [csv, html] = ["c", "h"].map(|it| fs::read_to_string(folder.path().join(it)).unwrap());
    assert!(csv.lines().count() == 6 && html.contains("1 marble board"));
}

#[test]
fn a_bad_output_path_is_refused_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.txt"), BOARD).unwrap();
    for outputs in ["--csv ./in.txt", "--html no/such/page.html", "--csv a --html a", "--csv ."] {
        assert_eq!(
            slide_in(folder.path(), &format!("compare in.txt {outputs}"), "").exits(2).out,
            ""
        );
    }
    assert_eq!(fs::read_to_string(folder.path().join("in.txt")).unwrap(), BOARD);
}

#[test]
fn entries_keep_their_text_and_say_what_they_used() {
    let entries = "pruned-bfs:skip=off,iddfs:bound=on,idastar,iddfs:bound=off:table=1M,astar:heuristic=misplaced";
    let arguments = format!("compare --puzzle tiles --strategy {entries}");
    let ran = slide(&format!("{arguments} --json"), "0 3 1 5 4 2 6 8 7").exits(0);
    assert_eq!(ran.column("strategy"), Vec::from_iter(entries.split(',')));
    assert_eq!(ran.column("length"), [22; 5]);
    assert_eq!(
        ran.column("used"),
        [
            "skip=off commute=on symmetry=on forget=on bound=off",
            "skip=on bound=on table=256MiB heuristic=manhattan",
            "skip=on bound=on table=off heuristic=manhattan",
            "skip=on bound=off table=1M",
            "skip=on bound=on ties=deepest heuristic=misplaced",
        ]
    );
    slide(&format!("{arguments} --details"), "1 2 0 3")
        .exits(0)
        .prints("idastar used: skip=on bound=on table=off");
}

#[test]
fn each_option_changes_the_work() {
    for (less, more, counter) in [
        ("bfs", "bfs:skip=off", "generated"),
        ("bidirectional", "bidirectional:skip=off", "generated"),
        ("astar", "astar:skip=off", "generated"),
        ("astar", "astar:bound=off", "expanded"),
        ("astar:heuristic=linear-conflict", "astar", "expanded"),
        ("astar", "astar:heuristic=misplaced", "expanded"),
        ("idastar:table=1M", "idastar", "expanded"),
    ] {
        let arguments = format!("compare --puzzle tiles --json --strategy {less},{more}");
        let work = slide(&arguments, "0 3 1 5 4 2 6 8 7").exits(0).column(counter);
        assert!(work[0].as_u64() < work[1].as_u64(), "{less} and {more}: {work:?}");
    }
    let ran = slide("compare --json --strategy bidirectional,bidirectional:sides=alternate", BOARD);
    assert_eq!(
        Vec::from_iter(ran.column("expanded_backward").iter().map(|it| it != 0)),
        [false, true]
    );
}

#[test]
fn a_bad_entry_is_told_what_it_could_be() {
    for (entry, cause) in [
        (
            "astar:tie=newest",
            "it takes skip=on|off, bound=on|off, ties=deepest|newest, heuristic=man",
        ),
        ("astar:ties=old", "ties must be deepest or newest"),
        ("astar:ties", "ties must be"),
        ("iddfs:table=big", "or off"),
        ("astar:heuristic=x", "must be manhattan or"),
        ("iddfs:skip=off:skip=on", "skip is set twice"),
        ("bfs:goal=blank-first", "it is for all entries: --goal"),
    ] {
        slide(&format!("compare --puzzle tiles --strategy {entry}"), "1 2 0 3")
            .exits(2)
            .complains(cause);
    }
}
