//! `--cost`, quick answers and `--count-solutions`

use std::collections::HashMap;

use puzzle_kit::{Puzzle, Settings, Status, read_all};
use serde_json::{Value, json};

use crate::{HARD_TILES, UNSOLVABLE, column, read, slide, slide_in};

const BLOCKS: &str = "crates/slide-cli/tests/blocks.jsonl";
const EIGHT: &str = "3 7 6\n4 8 1\n2 0 5\n";

#[test]
fn the_cheapest_solutions_are_those_of_an_independent_search() {
    for (file, options, field, strategies) in [
        (
            "benches/boards/heavy.jsonl",
            "--puzzle tiles --cost heavy",
            "cost",
            "dijkstra astar idastar",
        ),
        (BLOCKS, "--puzzle blocks --cost cells", "cells", "dijkstra astar"),
        (BLOCKS, "--puzzle blocks", "shortest", "bfs dijkstra astar"),
    ] {
        let cases = read(file);
        for strategy in strategies.split(' ') {
            let ran = slide(&format!("solve --json {options} --strategy {strategy}"), &cases);
            assert_eq!(ran.exits(0).column("cost"), column(&cases, field), "{options} {strategy}");
        }
    }
}

#[test]
fn replay_totals_what_solve_found() {
    for (options, board) in [
        ("--puzzle tiles --cost heavy", EIGHT.into()),
        (
            "--puzzle rush-hour --cost cells",
            slide("generate --puzzle rush-hour --length 9", "").out,
        ),
        ("--puzzle klotski --cost cells", slide("generate --puzzle klotski --length 9", "").out),
    ] {
        let solved = slide(&format!("solve --json {options}"), &board).exits(0);
        let [moves, cost, length] =
            ["moves", "cost", "length"].map(|it| solved.column(it).remove(0));
        assert!(cost.as_u64() > length.as_u64(), "{options}");
        let ran = slide(&format!("replay - {moves} {options}"), &board);
        ran.exits(0).prints(&format!("at a cost of {cost}\n"));
    }
}

#[test]
fn only_strategies_that_honour_costs_are_picked() {
    let ran = slide("compare --json --puzzle tiles --cost heavy", EIGHT).exits(0);
    assert_eq!(ran.column("strategy"), ["dijkstra", "astar", "idastar"]);
    let ran = slide("solve --puzzle tiles --cost heavy --strategy bfs", EIGHT);
    ran.exits(2).complains("cannot honour costs");
}

#[test]
fn a_quick_answer_never_passes_for_the_best() {
    for strategy in ["weighted-astar:weight=1", "greedy"] {
        let ran = slide(&format!("solve --puzzle tiles --json --strategy {strategy}"), EIGHT);
        let ran = ran.exits(0);
        assert_eq!(ran.column("outcome"), ["found"]);
        assert!(ran.column("lower_bound")[0].as_u64() <= ran.column("length")[0].as_u64());
    }
    let ran = slide("solve --puzzle tiles --strategy weighted-astar:weight=3", HARD_TILES);
    ran.exits(0).prints("board 1: found ").prints("no solution is shorter than");
    let ran = slide("solve --puzzle tiles --json --strategy greedy --max-moves 25", EIGHT);
    assert_eq!(ran.exits(3).column("outcome"), ["gave-up"]);
}

#[test]
fn quick_answers_are_ranked_apart_in_every_report() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| slide_in(folder.path(), arguments, EIGHT).exits(0).out;
    let table = run(
        "compare --puzzle tiles --cost heavy --strategy astar,greedy,weighted-astar:weight=1 --log a.log --csv a.csv",
    );
    for table in [table, run("report a.log"), run("report a.csv")] {
        let (exact, _) = table.split_once("Quick answers: 1 board").unwrap();
        assert!(exact.contains("\n astar ") && !exact.contains("\n greedy "), "{table}");
        let over_best =
            |name| crate::compare::cell(&table, name, "over best").parse::<f64>().unwrap();
        assert!(exact.contains("its answers are") && !table.contains("greedy wins"), "{table}");
        assert!(
            over_best("weighted-astar:weight=1") == 1.0 && over_best("greedy") > 1.0,
            "{table}"
        );
    }
}

/// Plays every sequence of moves by the plain rules, a layer at a time.
fn shortest_solutions<P: Puzzle>(puzzle: &P, start: &P::Board) -> u64 {
    let mut layer = HashMap::from([(start.to_string(), (start.clone(), 1))]);
    loop {
        let won = layer.values().filter(|(board, _)| puzzle.status(board) == Status::Won);
        if let solutions @ 1.. = won.map(|(_, ways)| ways).sum() {
            return solutions;
        }
        for (board, ways) in std::mem::take(&mut layer).into_values() {
            for (_, next) in puzzle.moves(&board) {
                layer.entry(next.to_string()).or_insert((next, 0)).1 += ways;
            }
        }
    }
}

fn counts_match<P: Puzzle>(lengths: &str) {
    let boards =
        slide(&format!("generate --puzzle {} --length {lengths} --count 8", P::NAME), "").out;
    let puzzle = P::new(&Settings::new()).unwrap();
    let naive = read_all(&puzzle, &boards).unwrap().into_iter();
    let naive = Vec::from_iter(naive.map(|board| shortest_solutions(&puzzle, &board)));
    assert!(naive.iter().any(|&count| count > 1), "{}", P::NAME);
    let ran = slide(&format!("solve --puzzle {} --count-solutions --json", P::NAME), &boards);
    assert_eq!(ran.exits(0).column("solutions"), naive, "{}", P::NAME);
}

#[test]
fn solutions_are_counted_as_the_plain_rules_count_them() {
    counts_match::<marble_escape::MarbleEscape>("6..13");
    counts_match::<sliding_tiles::Tiles>("9..12");
    counts_match::<sliding_blocks::rush_hour::RushHour>("3..5");
    counts_match::<sliding_blocks::klotski::Klotski>("4..6");
    counts_match::<sliding_blocks::blocks::Blocks>("2..4");
}

#[test]
fn a_count_says_when_it_is_one_none_or_unknown() {
    let count = |options: &str, board| slide(&format!("solve --count-solutions {options}"), board);
    count("--puzzle tiles", "1 2\n0 3").exits(0).prints("the only shortest solution");
    count("--puzzle tiles", "0 3\n2 1").exits(0).prints("one of 2 shortest solutions");
    assert_eq!(count("--json", UNSOLVABLE).exits(0).column("solutions"), [json!(0)]);
    let stopped = count("--json --puzzle tiles --max-nodes 5", EIGHT).exits(3);
    assert_eq!(stopped.column("solutions"), [Value::Null]);
}
