//! Boards whose answers come from an independent search.

use std::fs::read_to_string;

use marble_escape::{Colour, ManyMarbles, MarbleEscape, Position, Tilt, TwoMarbles};
use puzzle_kit::{Generator, Method, Plan, Puzzle, Rng, Settings, Size, Wish};
use serde::Deserialize;
use state_search::{Bfs, Limits, Outcome, SearchProblem, Strategy, laws};

use crate::{BOARDS, board, check, complete_methods, naive};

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
fn every_method_solves_the_boards_of_every_length() {
    let cases = cases("by-length.jsonl");
    assert_eq!(cases.len(), 255);
    for Case { board, shortest } in cases {
        // Without a table a search is exponential, so those get only the short boards.
        let methods: Vec<_> = match shortest {
            Some(..=10) => Method::all().collect(),
            _ => complete_methods().collect(),
        };
        methods.into_iter().for_each(|method| check(&board, method.into(), None, shortest));
    }
}

#[test]
fn the_large_boards_are_solved() {
    for Case { board: file, shortest } in cases("large/answers.jsonl") {
        let text = read_to_string(format!("{BOARDS}/large/{file}")).unwrap();
        for plan in [Method::Bfs.into(), Method::Bidirectional.into(), Plan::default()] {
            check(&text, plan, None, shortest);
        }
    }
}

#[test]
fn the_traps_of_iterative_deepening_are_avoided() {
    let many_paths = "7 7\n#######\n#.B#.O#\n##..#.#\n#..#.##\n#R....#\n#...#.#\n#######";
    let no_new_state = "4 5\n#####\n#...#\n#BRO#\n#####";
    for method in complete_methods() {
        check(many_paths, method.into(), None, None);
        check(no_new_state, method.into(), None, Some(3));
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
fn generated_boards_are_as_wished() {
    let (puzzle, limits) = (MarbleEscape::default(), Limits::new());
    for (wish, shortest) in
        [(Wish::Length(1), Some(1)), (Wish::Length(25), Some(25)), (Wish::Unsolvable, None)]
    {
        let found = Generator::new(&puzzle, &limits).find(wish, &mut Rng::new(1), |_| true);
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
