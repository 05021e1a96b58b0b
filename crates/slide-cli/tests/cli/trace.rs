//! `trace`. Its page is tested in a browser.

use std::collections::HashMap;

use serde_json::Value;

use crate::{BOARD, HARD_TILES, PUZZLES, slide, slide_in};

#[test]
fn the_lines_are_the_expansions_that_compare_counts() {
    for puzzle in PUZZLES {
        let board = slide(&format!("generate --length 4 --puzzle {puzzle}"), "").exits(0).out;
        let run = |command| {
            slide(&format!("{command} --json --strategy all --puzzle {puzzle}"), &board).exits(0)
        };
        let (traced, compared) = (run("trace").column("strategy"), run("compare"));
        for (strategy, expanded) in
            compared.column("strategy").iter().zip(compared.column("expanded"))
        {
            let lines = traced.iter().filter(|it| *it == strategy).count();
            assert_eq!(lines, expanded, "{puzzle} {strategy}");
        }
    }
}

#[test]
fn each_parent_was_expanded_one_move_earlier() {
    let entries = "bfs,bidirectional:sides=alternate,iddfs:bound=off,astar,idastar";
    let ran =
        slide(&format!("trace --json --puzzle tiles --strategy {entries}"), "4 1 3\n7 2 6\n0 5 8");
    let mut expanded = HashMap::<_, Vec<_>>::new();
    for line in ran.exits(0).out.lines() {
        let it: Value = serde_json::from_str(line).unwrap();
        let (wave, depth) =
            (format!("{} {}", it["strategy"], it["side"]), it["depth"].as_u64().unwrap());
        let earlier = expanded.entry(wave).or_default();
        match it["parent"].as_u64() {
            Some(parent) => assert!(earlier.contains(&(parent, depth - 1)), "{line}"),
            None => assert_eq!(depth, 0, "{line}"),
        }
        earlier.push((it["node"].as_u64().unwrap(), depth));
    }
    assert_eq!(expanded.len(), 6, "five forwards, and one backwards");
}

#[test]
fn a_graph_has_the_solution_in_bold_and_a_large_one_is_cut() {
    let folder = tempfile::tempdir().unwrap();
    let graph = || std::fs::read_to_string(folder.path().join("a.dot")).unwrap();
    slide_in(folder.path(), "trace --dot a.dot", BOARD).exits(0).prints("repeats");
    assert_eq!(graph().matches(" [penwidth=3];").count(), 5);

    let arguments = "trace --puzzle tiles --strategy bfs --max-nodes 3000 --dot a.dot";
    slide_in(folder.path(), arguments, HARD_TILES).exits(3).complains("only the beginning");
    assert!(graph().contains("only the beginning") && graph().lines().count() < 3000);
}
