//! The lengths, moves and counters of every strategy, option and puzzle, against `golden.txt`.
//!
//! A change that is meant to alter them rewrites the file: set `UPDATE_GOLDEN=1`, and read the diff.

use std::fmt::Write;

use serde_json::Value;

use crate::{BOARD, UNSOLVABLE, read, repository, slide};

const GOLDEN: &str = "crates/slide-cli/tests/golden.txt";

const ENTRIES: &str = "\
    bfs bfs:skip=off pruned-bfs pruned-bfs:commute=off pruned-bfs:symmetry=off pruned-bfs:forget=off \
    bidirectional bidirectional:skip=off bidirectional:sides=alternate \
    iddfs iddfs:skip=off iddfs:table=off iddfs:bound=on iddfs:skip=off:table=off iddfs:table=2K \
    astar astar:skip=off astar:bound=off astar:ties=newest \
    idastar idastar:skip=off idastar:bound=off idastar:table=off idastar:table=1M idastar-batched \
    mm regression dijkstra weighted-astar weighted-astar:weight=1.25 greedy \
    pathfinding-bfs pathfinding-bidirectional pathfinding-iddfs pathfinding-astar \
    pathfinding-idastar";
const WITH_COSTS: &str = "\
    dijkstra astar astar:bound=off idastar idastar:bound=off idastar:table=off idastar:table=2K \
    weighted-astar greedy bfs";
const HEURISTICS: &str = "\
    astar:heuristic=misplaced astar:heuristic=linear-conflict idastar:heuristic=linear-conflict \
    mm:heuristic=misplaced mm:heuristic=linear-conflict";
const PATTERNS: &str = "\
    astar:heuristic=pattern idastar:heuristic=pattern idastar-batched:heuristic=pattern \
    mm:heuristic=pattern";

/// A board for each type of search problem, with its options and the entries to run on it.
fn cases() -> Vec<(&'static str, String, Vec<&'static str>)> {
    let first = |file: &str, lines| Vec::from_iter(read(file).lines().take(lines)).join("\n");
    let generated = |options| slide(&format!("generate {options}"), "").exits(0).out;
    let hall = |rows: [&str; 2]| format!("{:.<16}\n{:.<16}\n", rows[0], rows[1]);
    let floor = "................\n".repeat(8);
    let wide = hall(["AAB", "CCB"]) + &floor + "goal\n" + &floor + &hall(["", "..AA"]);
    let eight = "0 3 1\n5 4 2\n6 8 7";
    let many = "6 7\n#######\n#R..#B#\n#.#...#\n#..O.R#\n#B..#.#\n#######";
    let twenty_four = "1 2 3 4 5 6 7 8 9 10 11 13 18 14 15 16 12 0 23 20 21 17 22 24 19";
    let jam = first("benches/boards/rush-hour.txt", 6);
    let large_jam = read("crates/slide-cli/tests/forms/rush-large-grid.txt");
    let (klotski, blocks) = ("HAAI\nHAAI\nJBBK\nJNOK\nP..Q", "AB.\nAC.\n...\ngoal\n.CA\nB.A\n...");
    vec![
        ("marble", BOARD.into(), vec![ENTRIES]),
        ("marble", UNSOLVABLE.into(), vec![ENTRIES]),
        ("marble", generated("--length 20 --seed 1"), vec![ENTRIES]),
        ("marble", generated("--size 40x40 --length 12 --seed 1"), vec![ENTRIES]),
        ("marble", many.into(), vec![ENTRIES]),
        ("tiles", eight.into(), vec![ENTRIES, HEURISTICS, PATTERNS]),
        ("tiles", first("benches/boards/fifteen.txt", 4), vec![ENTRIES, HEURISTICS, PATTERNS]),
        ("tiles", twenty_four.into(), vec![ENTRIES, HEURISTICS]),
        ("rush-hour", jam.clone(), vec![ENTRIES]),
        ("rush-hour", large_jam, vec![ENTRIES]),
        ("klotski", klotski.into(), vec![ENTRIES]),
        ("blocks", blocks.into(), vec![ENTRIES]),
        ("blocks", wide, vec![ENTRIES]),
        ("ice", "3....\n...#.\n....1\n2#...\n.....\ngoal anywhere\n123".into(), vec![ENTRIES]),
        ("tiles --cost heavy", eight.into(), vec![WITH_COSTS]),
        ("tiles --cost heavy", twenty_four.into(), vec![WITH_COSTS]),
        ("rush-hour --cost cells", jam, vec![WITH_COSTS]),
        ("blocks --cost cells", blocks.into(), vec![WITH_COSTS]),
    ]
}

/// What `command` prints, if it is offered.
fn record(command: &str, board: &str) -> Option<Value> {
    let ran = slide(&format!("{command} --json --threads 1 --max-nodes 30000"), board);
    let record = serde_json::from_str(&ran.out).ok();
    if record.is_none() {
        ran.exits(2).complains("is not offered");
    }
    record
}

/// Peak bytes are never among the `fields`, since they depend on the platform.
fn row(record: &Option<Value>, fields: &[&str]) -> String {
    let Some(record) = record else { return "not offered".into() };
    let values = Vec::from_iter(fields.iter().map(|field| record[field].to_string()));
    values.join(" ").replace('"', "")
}

/// This holds whatever the file says, so that a wrong bound cannot be recorded.
fn assert_no_bound_is_above_a_solution(records: &[Value]) {
    let Some(cheapest) = records.iter().filter_map(|it| it["cost"].as_u64()).min() else { return };
    for record in records {
        assert!(record["lower_bound"].as_u64() <= Some(cheapest), "{record}");
    }
}

#[test]
fn every_strategy_gives_its_recorded_moves_and_counters() {
    let fields = ["outcome", "cost", "lower_bound", "expanded", "generated", "stored", "moves"];
    let mut table = format!("entry: {}\n", fields.join(" "));
    for (puzzle, board, entries) in cases() {
        _ = writeln!(table, "\n--puzzle {puzzle}\n{}", board.trim_end());
        let mut records = Vec::new();
        for entry in entries.iter().flat_map(|entries| entries.split(' ')) {
            let solved = record(&format!("solve --puzzle {puzzle} --strategy {entry}"), &board);
            _ = writeln!(table, "{entry}: {}", row(&solved, &fields));
            records.extend(solved);
        }
        assert_no_bound_is_above_a_solution(&records);
        if !puzzle.contains("--cost") {
            let counted = record(&format!("solve --puzzle {puzzle} --count-solutions"), &board);
            _ = writeln!(table, "solve: {}", row(&counted, &["strategy", "solutions"]));
            let explored = record(&format!("explore --puzzle {puzzle}"), &board);
            _ = writeln!(table, "explore: {}", row(&explored, &["complete", "layers"]));
        }
    }
    if std::env::var_os("UPDATE_GOLDEN").is_some() {
        std::fs::write(repository().join(GOLDEN), &table).unwrap();
    }
    let golden = read(GOLDEN);
    for (number, (now, recorded)) in (1..).zip(table.lines().zip(golden.lines())) {
        assert_eq!(now, recorded, "{GOLDEN}:{number}");
    }
    assert_eq!(table.lines().count(), golden.lines().count());
}
