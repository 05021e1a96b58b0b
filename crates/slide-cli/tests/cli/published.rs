//! Against other people's data, in the folder that `PUBLISHED` names. It is not ours to include.

use serde_json::{Value, json};
use state_search::costs::BestFirst;
use state_search::{AStar, IdaStar, Limits, SearchProblem, Strategy};

use crate::{boards_of, column, slide};

fn published(file: &str) -> String {
    let folder = std::env::var("PUBLISHED").expect("PUBLISHED names the folder");
    std::fs::read_to_string(format!("{folder}/{file}")).unwrap()
}

fn rows(text: &str) -> Vec<Vec<&str>> {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split_whitespace().collect()).collect()
}

fn numbers(text: &str, place: usize) -> Vec<u64> {
    rows(text).iter().map(|row| row[place].parse().unwrap()).collect()
}

/// `solve` replays each solution as well.
fn assert_shortest(
    options: &str,
    strategies: &str,
    boards: &str,
    shortest: &[impl Clone + Into<Value>],
) {
    let shortest: Vec<Value> = shortest.iter().cloned().map(Into::into).collect();
    for strategy in strategies.split(' ') {
        let ran = slide(&format!("solve --json --strategy {strategy} {options}"), boards);
        assert_eq!(ran.exits(0).column("length"), shortest, "{strategy}");
    }
}

#[test]
#[ignore = "needs the published data"]
fn the_judges_samples_match_byte_for_byte() {
    let samples = published("judge-samples.jsonl");
    assert_eq!(samples.lines().count(), 28);
    for line in samples.lines() {
        let sample: Value = serde_json::from_str(line).unwrap();
        let [input, output] = ["input", "output"].map(|it| sample[it].as_str().unwrap());
        let ran = slide(&format!("judge --problem {}", sample["problem"]), input).exits(0);
        assert_eq!(ran.out, format!("{}\n", output.trim_end()), "{input}");
        slide("compare", input).exits(0);
    }
}

#[test]
#[ignore = "needs the published data"]
fn posted_boards_and_tilt_cards_match() {
    for (file, strategies) in [
        ("posted-boards.jsonl", "bfs bidirectional iddfs astar idastar"),
        ("tilt-cards.jsonl", "bfs iddfs astar idastar"),
    ] {
        let cases = published(file);
        assert_shortest("", strategies, &boards_of(&cases), &column(&cases, "shortest"));
    }
}

#[test]
#[ignore = "needs the published data"]
fn korfs_hundred_are_optimal() {
    let table = published("korf100.txt");
    assert_eq!(numbers(&table, 17).iter().sum::<u64>(), 5305);
    assert_shortest("--puzzle tiles", "idastar idastar-batched", &table, &numbers(&table, 17));
}

#[test]
#[ignore = "needs the published data"]
fn korfs_node_counts_match_but_for_the_root() {
    let (table, counts) = (published("korf100.txt"), numbers(&published("korf100-nodes.txt"), 3));
    let options = "--strategy idastar --heuristic manhattan --table off --threads 1";
    for id in [2, 6, 42, 98] {
        let ran = slide(
            &format!("solve --puzzle tiles --json {options}"),
            table.lines().nth(id - 1).unwrap(),
        );
        assert_eq!(ran.column("generated"), [counts[id - 1] - 1], "{id}");
    }
}

#[test]
#[ignore = "needs the published data"]
fn astar_expands_as_few_states_as_the_peer_on_korfs_easy_boards() {
    let table = published("korf100.txt");
    let boards = [12, 19, 31, 42, 48, 55].map(|id| table.lines().nth(id - 1).unwrap()).join("\n");
    let [ours, theirs] = ["astar", "pathfinding-astar"].map(|strategy| {
        let options = format!("--puzzle tiles --json --heuristic manhattan --strategy {strategy}");
        let expanded = slide(&format!("solve {options}"), &boards).exits(0).column("expanded");
        expanded.iter().filter_map(Value::as_u64).sum::<u64>()
    });
    // Among states with equal f and g, each side's order is arbitrary.
    assert!(ours <= theirs + theirs / 100, "{ours} and {theirs}");
}

#[test]
#[ignore = "needs the published data"]
fn the_layers_of_tile_puzzles_match_within_a_gigabyte() {
    // 2x6 is wider than a tile board can be.
    for row in rows(&published("tile-layers.txt")).iter().filter(|row| row[0] != "2x6") {
        let (size, layers) = (row[0], row[3].split(',').map(|it| it.parse::<u64>().unwrap()));
        let (limit, depths) =
            if row[2] == "complete" { ("", usize::MAX) } else { ("--max-moves 16", 17) };
        let cells = size.parse::<puzzle_kit::Size>().unwrap().cells();
        let goal: String = (0..cells).map(|tile| format!("{tile} ")).collect();
        let arguments =
            format!("explore --puzzle tiles --size {size} --json --max-memory 850M {limit}");
        let layers: Vec<_> = layers.take(depths).collect();
        assert_eq!(slide(&arguments, &goal).exits(0).column("layers"), [json!(layers)], "{size}");
    }
}

#[test]
#[ignore = "needs the published data"]
fn rush_hour_matches_in_moves_and_states() {
    let table = published("rush-hour.txt");
    assert_shortest("--puzzle rush-hour", "bfs astar idastar", &table, &numbers(&table, 0));
    assert_eq!(
        slide("explore --puzzle rush-hour --json", &table).column("states"),
        numbers(&table, 2)
    );
}

#[test]
#[ignore = "needs the published data"]
fn klotski_matches_in_moves_and_states() {
    let cases = published("klotski.jsonl");
    let boards = boards_of(&cases);
    assert_shortest("--puzzle klotski", "bfs astar", &boards, &column(&cases, "shortest"));
    assert_eq!(
        slide("explore --puzzle klotski --json", &boards).column("states"),
        column(&cases, "states")
    );
}

#[test]
#[ignore = "needs the published data"]
fn the_classic_block_puzzles_match() {
    let cases = published("blocks.jsonl");
    assert_shortest("--puzzle blocks", "bfs astar", &cases, &column(&cases, "shortest"));
    let ran = slide("solve --puzzle blocks --cost cells --json", &cases).exits(0);
    assert_eq!(ran.column("cost"), column(&cases, "cells"));
}

#[test]
#[ignore = "needs the published data"]
fn the_fifty_24_puzzles_get_quick_answers_within_their_weight() {
    let table = published("korf-felner-50.txt");
    let arguments = "solve --puzzle tiles --json --strategy weighted-astar:weight=5";
    let ran = slide(arguments, &table).exits(0);
    let [lengths, bounds] = ["length", "lower_bound"].map(|name| ran.column(name));
    assert_eq!(lengths.len(), 50);
    for ((length, bound), shortest) in lengths.iter().zip(bounds).zip(numbers(&table, 26)) {
        assert!((shortest..=5 * shortest).contains(&length.as_u64().unwrap()));
        assert!(bound.as_u64() <= Some(shortest));
    }
}

/// The way from a town to Bucharest.
struct Romania<'a> {
    rows: &'a [Vec<&'a str>],
    from: &'a str,
}

impl<'a> SearchProblem for Romania<'a> {
    type State = &'a str;
    /// Its kilometres.
    type Move = u64;

    fn start(&self) -> &'a str {
        self.from
    }

    fn is_goal(&self, town: &&str) -> bool {
        *town == "Bucharest"
    }

    fn successors(&self, &town: &&str, _: Option<u64>, mut visit: impl FnMut(u64, &'a str)) {
        for row in self.rows {
            if let ["road", one, other, km] = row[..]
                && [one, other].contains(&town)
            {
                visit(km.parse().unwrap(), if one == town { other } else { one });
            }
        }
    }

    fn cost(&self, _: &&str, km: u64, _: &&str) -> Option<u64> {
        Some(km)
    }

    fn cost_bound(&self, town: &&str) -> Option<u64> {
        self.rows.iter().find(|row| row[..2] == ["city", town])?[2].parse().ok()
    }
}

#[test]
#[ignore = "needs the published data"]
fn every_route_to_bucharest_is_the_cheapest() {
    let text = published("romania.txt");
    let rows = rows(&text);
    let cities = Vec::from_iter(rows.iter().filter(|row| row[0] == "city"));
    assert_eq!(cities.len(), 20);
    for city in cities {
        let (problem, limits) = (Romania { rows: &rows, from: city[1] }, Limits::new());
        for report in [
            BestFirst::dijkstra().search(&problem, &limits),
            AStar::new().search(&problem, &limits),
            IdaStar::new().search(&problem, &limits),
        ] {
            assert_eq!(report.cost.unwrap().to_string(), city[3], "{}", city[1]);
        }
    }
}

#[test]
#[ignore = "needs the published data"]
fn the_large_rush_hour_boards_match_with_no_options_and_a_gigabyte() {
    let boards =
        ["9x9-a", "9x9-b", "9x9-c", "12x12"].map(|it| published(&format!("rush-hour-{it}.csv")));
    let ran =
        slide("solve --puzzle rush-hour --json --threads 1 --max-memory 1G", &boards.join("\n"));
    assert_eq!(ran.exits(0).column("length"), [27, 22, 18, 25]);
}

#[test]
#[ignore = "needs the published data"]
fn the_atomix_levels_of_up_to_five_pieces_match() {
    let levels = published("atomix.jsonl");
    let is_small = |line: &&str| column(line, "pieces")[0].as_u64() <= Some(5);
    let small = Vec::from_iter(levels.lines().filter(is_small)).join("\n");
    let ran = slide("solve --puzzle ice --json", &small);
    assert_eq!(ran.exits(0).column("length"), column(&small, "shortest"));
}
