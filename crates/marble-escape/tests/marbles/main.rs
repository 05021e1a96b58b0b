//! Marble boards: reading them, and solving them with every strategy.

mod known_boards;
mod naive;
mod random_boards;
mod reading;

use marble_escape::{Board, MarbleEscape};
use puzzle_kit::{Entry, Replay, Runner};
use state_search::{Bfs, Limits, Outcome, Strategy};

const BOARDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../benches/boards");

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// Those that finish on any small board.
const COMPLETE: [&str; 13] = [
    "bfs",
    "pruned-bfs",
    "bidirectional",
    "bidirectional:sides=alternate",
    "mm",
    "iddfs",
    "astar",
    "idastar",
    "iddfs:skip=off",
    "iddfs:bound=on",
    "pathfinding-bfs",
    "pathfinding-bidirectional",
    "pathfinding-astar",
];

/// Checks the outcome against `shortest`, and the moves against both sets of plain rules.
fn check(text: &str, entry: &str, max_moves: Option<u32>, shortest: Option<usize>) {
    let (puzzle, board) = (MarbleEscape::default(), board(text));
    let mut limits = Limits::new();
    limits.max_moves = max_moves;
    if entry == "bfs" && text.len() < 200 {
        let plain = Bfs::new().search(&board, &Limits::new());
        assert_eq!(plain.outcome.length(), shortest, "the plain problem, on\n{text}");
    }
    let Ok(run) = Runner::new(&puzzle).run(&board, &Entry::new(&puzzle, entry).unwrap(), &limits)
    else {
        let is_pair = ['R', 'B'].map(|marble| text.matches(marble).count()) == [1, 1];
        return assert!(!is_pair || entry == "regression", "{entry} is not offered for\n{text}");
    };
    let is_within = |length| max_moves.is_none_or(|max| length <= max as usize);
    let is_right = match (&run.report.outcome, shortest) {
        (Outcome::Solved(moves), Some(length)) => {
            moves.len() == length
                && is_within(length)
                && naive::wins(text, moves)
                && Replay::of_solution(&puzzle, &board, moves).is_some()
        }
        (Outcome::TooDeep, Some(length)) => !is_within(length),
        (Outcome::TooDeep, None) => max_moves.is_some(),
        (outcome, shortest) => *outcome == Outcome::Unsolvable && shortest.is_none(),
    };
    assert!(is_right, "{entry} gave {:?}, not {shortest:?}, on\n{text}", run.report.outcome);
}
