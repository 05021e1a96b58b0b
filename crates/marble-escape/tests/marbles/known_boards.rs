//! Boards whose answers come from an independent search.

use std::fs::read_to_string;

use marble_escape::{Colour, ManyMarbles, MarbleEscape, Position, Tilt, TwoMarbles};
use puzzle_kit::{Generator, Puzzle, Rng, Settings, Size, Target, strategy_names};
use serde::Deserialize;
use state_search::{Bfs, Iddfs, Limits, Outcome, Pruning, SearchProblem, Strategy, laws};

use crate::{BOARDS, COMPLETE, board, check, naive};

#[derive(Deserialize)]
struct Case {
    #[serde(alias = "file")]
    board: String,
    shortest: Option<usize>,
}

fn cases(file: &str) -> Vec<Case> {
    let text = read_to_string(format!("{BOARDS}/{file}")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_strategy_solves_the_boards_of_every_length() {
    let cases = cases("by-length.jsonl");
    assert_eq!(cases.len(), 255);
    for Case { board, shortest } in cases {
        // Without a table a search is exponential, so those get only the short boards.
        let entries = match shortest {
            Some(..=10) => strategy_names::<()>(),
            _ => COMPLETE.to_vec(),
        };
        for entry in entries.into_iter().filter(|it| !["greedy", "weighted-astar"].contains(it)) {
            check(&board, entry, None, shortest);
        }
    }
}

#[test]
fn the_large_boards_are_solved() {
    for Case { board: file, shortest } in cases("large/answers.jsonl") {
        let text = read_to_string(format!("{BOARDS}/large/{file}")).unwrap();
        for entry in ["bfs", "bidirectional", "astar"] {
            check(&text, entry, None, shortest);
        }
    }
}

#[test]
fn the_traps_of_iterative_deepening_are_avoided() {
    let many_paths = "7 7\n#######\n#.B#.O#\n##..#.#\n#..#.##\n#R....#\n#...#.#\n#######";
    let no_new_state = "4 5\n#####\n#...#\n#BRO#\n#####";
    for entry in COMPLETE {
        check(many_paths, entry, None, None);
        check(no_new_state, entry, None, Some(3));
    }
}

#[test]
fn the_laws_hold_with_the_index_of_large_boards() {
    let puzzle = MarbleEscape::new(&Settings::new().with_size(Size::new(23, 25))).unwrap();
    for seed in 0..20 {
        let problem = TwoMarbles::new(&puzzle.random(&mut Rng::new(seed)), &Limits::new());
        laws::check_reversible(&problem.unwrap(), 3000).unwrap();
    }
}

#[test]
fn a_finished_game_is_searched_no_further() {
    let outcome = |tilt| {
        let end = board("3 7\n#######\n#R.O.B#\n#######").tilted(tilt);
        Bfs::new().search(&ManyMarbles::new(&end, &Limits::new()).unwrap(), &Limits::new()).outcome
    };
    assert_eq!(outcome(Tilt::Right), Outcome::Solved(Vec::new()));
    assert_eq!(outcome(Tilt::Left), Outcome::Unsolvable);
}

#[test]
fn generated_boards_are_as_asked_for() {
    let (puzzle, limits) = (MarbleEscape::default(), Limits::new());
    for (target, shortest) in
        [(Target::Length(1), Some(1)), (Target::Length(25), Some(25)), (Target::Unsolvable, None)]
    {
        let found = Generator::new(&puzzle, &limits).find(target, &mut Rng::new(1), |_| true);
        assert_eq!(naive::shortest(&found.unwrap().to_string()), shortest);
    }
}

#[test]
fn states_can_be_read() {
    let (board, limits) = (board("4 6\n######\n#..B.#\n#R.#O#\n######"), Limits::new());
    let (two, many) =
        (TwoMarbles::new(&board, &limits).unwrap(), ManyMarbles::new(&board, &limits).unwrap());
    for (colour, row, column) in [(Colour::Red, 2, 1), (Colour::Blue, 1, 3)] {
        assert_eq!(two.marble(&two.start(), colour), Some(Position { row, column }));
        assert_eq!(Vec::from_iter(many.marbles(&many.start(), colour)), [Position { row, column }]);
    }
}

#[test]
fn the_obvious_problem_has_the_lower_bound() {
    let case = cases("by-length.jsonl").into_iter().find(|it| it.shortest == Some(8)).unwrap();
    let (board, limits) = (board(&case.board), Limits::new());
    let problem = TwoMarbles::new(&board, &limits).unwrap();
    let [with, without] = [Pruning::ALL, Pruning::ALL.with_lower_bound(false)]
        .map(|pruning| Iddfs::new().with_pruning(pruning).search(&problem, &limits).stats.expanded);
    assert!(with < without, "{with} and {without}");
    let many = ManyMarbles::new(&board, &limits).unwrap();
    assert!(many.lower_bound(&many.start()) > Some(0));
}

#[test]
fn a_text_with_two_boards_is_not_one_board() {
    let error = "#####\n#RO.#\n#####\n\n".repeat(2).parse::<marble_escape::Board>().unwrap_err();
    assert_eq!(error.to_string(), "<text>: there are 2 boards, where one was expected");
}
