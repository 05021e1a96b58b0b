//! Tile boards: reading them, and solving them with every strategy.

use std::collections::HashMap;

use pathfinding::prelude::dijkstra_all;
use puzzle_kit::{
    Entry, Kind, Puzzle, Replay, Rng, Roster, Runner, Settings, Size, read_all, strategy_names,
};
use sliding_tiles::{Goal, Manhattan, Tiles};
use state_search::{Limits, Outcome, SearchProblem, laws};

const SIZES: [(usize, usize); 7] = [(1, 2), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2)];

fn tiles(rows: usize, columns: usize, goal: &str) -> Tiles {
    Tiles::new(&Settings::new().with_size(Size::new(rows, columns)).with("goal", goal)).unwrap()
}

/// The distance of every solvable arrangement, by rules of its own and `pathfinding`.
fn distances(rows: usize, columns: usize, goal: &str) -> HashMap<Vec<u8>, usize> {
    let mut solved: Vec<_> = (0..(rows * columns) as u8).collect();
    solved.rotate_left(usize::from(goal == "blank-last"));
    let neighbours = |tiles: &Vec<u8>| {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let touches = |cell: &usize| {
            (cell / columns).abs_diff(blank / columns) + (cell % columns).abs_diff(blank % columns)
                == 1
        };
        let swap = |cell| {
            let mut next = tiles.clone();
            next.swap(cell, blank);
            (next, 1)
        };
        (0..tiles.len()).filter(touches).map(swap).collect::<Vec<_>>()
    };
    let others = dijkstra_all(&solved, neighbours).into_iter();
    others.map(|(tiles, (_, distance))| (tiles, distance)).chain([(solved.clone(), 0)]).collect()
}

#[test]
fn every_strategy_and_the_parity_agree_with_an_independent_search() {
    for (rows, columns) in SIZES {
        for goal in ["blank-last", "blank-first"] {
            let (puzzle, distances) = (tiles(rows, columns, goal), distances(rows, columns, goal));
            let mut runner = Runner::new(&puzzle);
            for board in (0..25).map(|seed| puzzle.random(&mut Rng::new(seed))) {
                let shortest = distances.get(board.tiles()).copied();
                assert_eq!(runner.explore(&board, &Limits::new()).states(), distances.len() as u64);
                for name in strategy_names::<()>().into_iter().filter(|&it| it != "regression") {
                    let is_slow = name == "pathfinding-iddfs";
                    let entry = Entry::new(&puzzle, name).unwrap();
                    if entry.kind() == Kind::Quick || is_slow && shortest > Some(12) {
                        continue;
                    }
                    let run = runner.run(&board, &entry, &Limits::new()).unwrap();
                    assert_eq!(run.report.outcome.length(), shortest, "{name} on\n{board}");
                    match run.report.outcome.moves() {
                        Some(moves) => {
                            assert!(Replay::of_solution(&puzzle, &board, moves).is_some());
                        }
                        None => assert_eq!(run.report.outcome, Outcome::Unsolvable),
                    }
                }
            }
        }
    }
}

#[test]
fn the_laws_hold_at_every_size() {
    for (rows, columns) in SIZES.into_iter().chain([(3, 3), (3, 4), (4, 4), (5, 5)]) {
        let puzzle = tiles(rows, columns, "blank-last");
        for board in (0..10).map(|seed| puzzle.random(&mut Rng::new(seed))) {
            laws::check_reversible(&Manhattan::<u128>::new(&board).unwrap(), 1000).unwrap();
            if let Some(problem) = Manhattan::<u64>::new(&board) {
                laws::check_reversible(&problem, 1000).unwrap();
            }
            assert_eq!(read_all(&Tiles::default(), &board.to_string()).unwrap(), [board]);
        }
    }
}

#[test]
fn every_way_of_writing_gives_the_same_board() {
    for text in [
        "1 2 3\n4 5 0\n6 7 8",
        "1 2 3 4 5 _ 6 7 8",
        "1,2,3\n4,5,.\n6,7,8\n",
        "[[1, 2, 3], [4, 5, 0], [6, 7, 8]]",
        "123450678",
        "1 2 3 4 5 x 6 7 8",
        "1 2 3 / 4 5 9 / 6 7 8",
        "1.0,2.0,3.0\n4.0,5.0,0.0\n6.0,7.0,8.0",
        "123\n45_\n678",
        "3\n 1  2  3\n 4  5  0\n 6  7  8\n13",
        "3 3\n1 2 3\n4 5 0\n6 7 8",
        "Puzzle 1:\n1 2 3\n\n4 5 0\n\n6 7 8\n\ntakes 13 moves",
        "# mine\n+---+---+---+\n| 1 | 2 | 3 |\n+---+---+---+\n| 4 | 5 | 0 |\n+-+--+\n| 6 | 7 | 8 |",
    ] {
        for copies in [[text; 3].join("\n"), [text; 3].join("\n\n")] {
            let boards = read_all(&Tiles::default(), &copies).unwrap();
            assert_eq!(boards.len(), 3, "{copies}");
            assert!(boards.iter().all(|it| it.tiles() == [1, 2, 3, 4, 5, 0, 6, 7, 8]), "{copies}");
        }
    }
}

#[test]
fn a_numbered_row_with_a_length_has_the_blank_first_goal() {
    let row = "7 1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15 1";
    let board = &read_all(&Tiles::default(), row).unwrap()[0];
    assert_eq!((board.goal(), &board.tiles()[..3]), (Goal::BlankFirst, &[1, 0, 2][..]));

    let puzzle = tiles(4, 4, "blank-last");
    let reason = puzzle.why_unsolvable(&read_all(&puzzle, row).unwrap()[0]).unwrap();
    assert!(reason.ends_with("try --goal blank-first"), "{reason}");
}

#[test]
fn a_bad_board_is_told_its_line_and_cause() {
    for (text, line, cause) in [
        ("1 2 3\n4 5 0\n5 7 8", 3, "tile 5 is repeated, and tile 6 is missing"),
        ("1 2 3\n4 5 0\n7 8 9", 3, "a 3x3 board has no tile 9"),
        ("1 2 3\n4 5\n6 7 0", 2, "this row has 2 tiles, but the first has 3"),
        ("1 2 3\n4 5 0\n6 y 8", 3, "this is not a tile"),
        ("1 2 3\n4 5 0\n6 7", 3, "this row has 2 tiles"),
        ("1 2 3 4 5 0", 1, "--size"),
        ("1,2,3,0\n#DIV/0!,2,3,0", 2, "not a tile"),
        ("1,2,3,4,5,#N/A,7,8,0", 1, "not a tile"),
        ("1 2\n3 4\n5 6\n7 8\n9 10\n11 0", 1, "a board of 6x2 is not possible"),
        ("2x3\n1 2\n3 4\n5 0", 2, "given as 2x3, but these tiles form 3x2"),
    ] {
        let error = read_all(&Tiles::default(), text).unwrap_err();
        assert!(error.line() == Some(line) && error.cause().contains(cause), "{error}");
    }
}

#[test]
fn every_heuristic_gives_the_shortest_length() {
    for (rows, columns) in [(2, 3), (2, 4), (4, 2), (1, 4)] {
        let settings = Settings::new().with_size(Size::new(rows, columns));
        let roster = Roster::<Tiles>::new::<()>(&settings).unwrap();
        let (puzzle, distances) = (roster.puzzle(), distances(rows, columns, "blank-last"));
        for heuristic in ["misplaced", "linear-conflict"] {
            let entry = roster.entry(&format!("astar:heuristic={heuristic}")).unwrap();
            for board in (0..200).map(|seed| puzzle.random(&mut Rng::new(seed))) {
                let run = Runner::new(puzzle).run(&board, &entry, &Limits::new()).unwrap();
                assert_eq!(run.report.outcome.length(), distances.get(board.tiles()).copied());
            }
        }
    }
}

#[test]
fn the_heuristics_have_their_textbook_values() {
    let roster = Roster::<Tiles>::new::<()>(&Settings::new()).unwrap();
    // Three tiles reversed in their row: two must leave it, and not one for each pair.
    let board = &read_all(roster.puzzle(), "3 2 1 4 5 6 8 7 0").unwrap()[0];
    for (heuristic, bound) in [("misplaced", 4), ("manhattan", 6), ("linear-conflict", 12)] {
        let entry = roster.entry(&format!("idastar:heuristic={heuristic}")).unwrap();
        let run = Runner::new(roster.puzzle()).run(board, &entry, &Limits::new()).unwrap();
        assert_eq!(run.report.stats.layers[0].depth, bound, "{heuristic}");
    }
    let problem = Manhattan::<u64>::new(board).unwrap();
    assert_eq!(Vec::from_iter(problem.tiles(&problem.start())), board.tiles());
}
