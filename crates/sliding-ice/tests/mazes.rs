//! Reading mazes, and solving them with every strategy.

use puzzle_kit::{
    Kind, Puzzle, Replay, Rng, Roster, Runner, Settings, Size, check, read_all, read_one,
    strategy_names,
};
use serde_json::Value;
use sliding_ice::{Board, Ice, Maze, Slides};
use state_search::{Bfs, Bidirectional, Limits, Outcome, Strategy, laws};

fn length(board: &Board) -> Option<usize> {
    let maze = Maze::new(board, &Limits::new()).unwrap().unwrap();
    Bfs::new().search(&maze, &Limits::new()).outcome.length()
}

#[test]
fn every_strategy_gives_the_known_answers_by_both_rules_and_in_cells() {
    for (field, settings) in [
        ("shortest", Settings::new()),
        ("passing", Settings::new().with("goal", "pass")),
        ("cells", Settings::new().with_cost("cells")),
    ] {
        let roster = Roster::<Ice>::new::<()>(&settings).unwrap();
        let (puzzle, limits) = (roster.puzzle(), Limits::new().with_max_nodes(20_000));
        let mut answered = std::collections::BTreeSet::new();
        for line in include_str!("mazes.jsonl").lines() {
            let known = serde_json::from_str::<Value>(line).unwrap()[field].as_u64();
            let board = read_one(puzzle, line).unwrap();
            for entry in strategy_names::<()>().into_iter().filter_map(|it| roster.entry(it).ok()) {
                let Ok(run) = Runner::new(puzzle).run(&board, &entry, &limits) else { continue };
                let (name, report) = (entry.name().to_owned(), run.report);
                if report.outcome.stop_reason().is_some() {
                    // Without a table, iterative deepening is exponential and may never end.
                    assert!(name.contains("iddfs") || name.contains("idastar"), "{name}\n{board}");
                    continue;
                }
                let game = report.outcome.moves().map(|it| Replay::of_solution(puzzle, &board, it));
                let cost = game.map(Option::unwrap).map(|game| match roster.cost() {
                    Some(metric) => game.cost(metric).unwrap(),
                    None => game.steps().len() as u64,
                });
                let is_quick = entry.kind() == Kind::Quick && cost.is_some() && known.is_some();
                assert!(cost == known || is_quick && cost > known, "{field} {name}\n{board}");
                assert_eq!(report.outcome == Outcome::Unsolvable, known.is_none());
                answered.insert(name);
            }
        }
        let needed =
            if field == "cells" { ["dijkstra", "idastar"] } else { ["bidirectional", "mm"] };
        assert!(needed.iter().all(|name| answered.contains(*name)), "{answered:?}");
    }
}

#[test]
fn the_lean_problem_agrees_with_the_general_one_and_with_the_plain_rules() {
    let (puzzle, limits) = (Ice::default(), Limits::new());
    for seed in 0..200 {
        let mut rng = Rng::new(seed);
        // Some are longer than a word of bits.
        let size = [Size::new(6, 7), Size::new(3, 140), Size::new(130, 2)][seed as usize % 3];
        let picture = rng.scatter(size, '.', "SG#####~~");
        let text = format!("{picture}\ngoal {}", ["stop", "pass"][rng.below(2)]);
        let board: Board = text.parse().unwrap();
        let maze = Maze::new(&board, &limits).unwrap().unwrap();
        laws::check_reversible(&maze, 300).unwrap();
        assert_eq!(Bidirectional::new().search(&maze, &limits).outcome.length(), length(&board));
        match Slides::new(&board, &limits) {
            Ok(it) => assert_eq!(Bfs::new().search(&it, &limits).outcome.length(), length(&board)),
            Err(_) if seed < 30 && length(&board).is_some() => {
                drop(check::plugin::<Ice>(&text).unwrap());
            }
            Err(_) => assert!(size.cells() > 42),
        }
        for (_, after) in puzzle.moves(&board) {
            assert_eq!(after.to_string().parse::<Board>().unwrap(), after);
        }
    }
}

#[test]
fn every_way_to_write_a_maze_gives_the_same_one() {
    let puzzle = Ice::new(&Settings::new().with("goal", "stop")).unwrap();
    let read = |text| puzzle_kit::read_one(&puzzle, text).map_err(|it| it.to_string());
    let clean = read("S..#\n....\n#.G.").unwrap();
    for text in [
        "R..D\n....\nD.G.",
        "Level 1\n3 4\nS..0\n....\n0.F.\n\nby me",
        "4x3\n  S..*\n  ....\n  *.E.",
        "S . . X\n. . . .\nX . G .",
        "S,.,.,0\n.,.,.,.\n0,.,G,.",
        r#"board = ["R..D", "....", "D.G."]"#,
        "[\n  'S..#',\n  '....',\n  '#.G.'\n]",
        r##"[["S",".",".","#"],[".",".",".","."],["#",".","G","."]]"##,
        r##"{"board": ["S..#", "....", "#.G."]}"##,
        "```\nS..#\n....\n#.G.\n```",
        "> S..#\n> ....\n> #.G.\n> Goal: stop",
    ] {
        assert_eq!(read(text), Ok(clean.clone()), "{text}");
    }
    assert_eq!(length(&"#####\n#S  #\n#  G#\n#####".parse().unwrap()), Some(2));
    assert_eq!(read_all(&Ice::default(), "1 2\nSG\n1 3\nS.G\n\nG.S").unwrap().len(), 3);
    for text in ["S.\nS on G", "S.\nS on G\ngoal pass", "SG\nS on ~"] {
        assert_eq!(text.parse::<Board>().unwrap().to_string(), text);
    }
}

#[test]
fn the_largest_maze_is_solved() {
    let ice = ".".repeat(4095);
    let text = format!("S{ice}\n{}{ice}G", format!(".{ice}\n").repeat(4094));
    assert_eq!(length(&text.parse().unwrap()), Some(2));
}

#[test]
fn a_bad_maze_is_told_its_line_and_cause() {
    let wide = |rest: &str| format!("S{0}\n.{0}\n{rest}", ".".repeat(40));
    for (text, line, cause) in [
        ("S..\n...", 1, "no target; a maze has one start (S or R)"),
        ("S.G\n.R.", 1, "two starts, at r1c1 and r2c2"),
        ("S.G\n.o.", 1, "it is no maze; a maze has"),
        ("S.G\nedge open", 1, "it is no maze"),
        (r#"["S..", "..G."]"#, 1, "this row has 4 cells"),
        ("3 3\nS..\n..G", 1, "says 3x3, but the maze is 2x3"),
        ("S.G\ngoal passes", 2, "does this state a rule"),
        ("S.G\n\ngoal pass", 3, "on the very next line"),
        ("S.G\ngoal pass\ngoal\n.S.", 2, "only a maze"),
        (&wide("G."), 3, "this row has 2 cells"),
        (&wide(&format!("G{}o", ".".repeat(39))), 3, "unknown cell"),
        (&wide("goal anywhere\nS"), 3, "at most 32 rows"),
        (&format!("SG{}", ".".repeat(4095)), 1, "at most 4096"),
        (&format!("S\nG{}", "\n.".repeat(4095)), 4097, "at most 4096"),
    ] {
        let error = read_all(&Ice::default(), text).unwrap_err();
        assert!(error.line() == Some(line) && error.cause().contains(cause), "{text:.99}\n{error}");
    }
}
