//! Whatever a reader is fed, it gives boards that work or an error with a place, and never panics.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use puzzle_kit::{Boards, Entry, Input, Puzzle, ReadErrorKind, Replay, Rng, Runner, read_all};
use state_search::Limits;

/// Puts `bytes` in place of `removed` others.
#[derive(Debug, Clone)]
struct Edit {
    at: Index,
    removed: usize,
    bytes: Vec<u8>,
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let likely = select(&b"#.ORBAXxo0123456789_-, \t\r\n\n\n/\"\xa0"[..]);
    let byte = prop_oneof![4 => likely, 1 => any::<u8>()];
    let edit = (any::<Index>(), prop_oneof![4 => 0..3_usize, 1 => 0..60_usize], vec(byte, 0..3));
    vec(edit.prop_map(|(at, removed, bytes)| Edit { at, removed, bytes }), 1..4)
}

fn check<P: Puzzle>(puzzle: &P, bytes: &[u8]) {
    for board in Boards::new(puzzle, Input::from_text(bytes)) {
        let board = match board {
            Ok(board) => board,
            Err(error) => {
                return assert!(error.line().is_some() || error.kind() == ReadErrorKind::NoBoard);
            }
        };
        let text = board.to_string();
        assert_eq!(read_all(puzzle, &text).unwrap()[0].to_string(), text);
        let entry = Entry::new(puzzle, puzzle.fastest(&board)).unwrap();
        let run = Runner::new(puzzle).run(&board, &entry, &Limits::new().with_max_nodes(50));
        if let Some(moves) = run.unwrap().report.outcome.moves() {
            assert!(Replay::of_solution(puzzle, &board, moves).is_some(), "{text}");
        }
    }
}

fn survives<P: Puzzle>(puzzle: &P) {
    let config = Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::with_cases(4000)
    };
    let mutated = (any::<u64>(), edits()).prop_map(|(seed, edits)| {
        let mut rng = Rng::new(seed);
        let [first, second] = [(); 2].map(|()| puzzle.random(&mut rng));
        let mut text = format!("{first}\n\n{second}\n").into_bytes();
        for Edit { at, removed, bytes } in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + removed), bytes);
        }
        text
    });
    let inputs = prop_oneof![4 => mutated, 1 => vec(any::<u8>(), 0..200)];
    let tested = TestRunner::new(config).run(&inputs, |bytes| {
        check(puzzle, &bytes);
        Ok(())
    });
    tested.unwrap();
}

#[test]
fn marbles() {
    survives(&marble_escape::MarbleEscape::default());
    survives(&marble_escape::MarbleEscape::classic());
}

#[test]
fn tiles() {
    survives(&sliding_tiles::Tiles::default());
}

#[test]
fn rush_hour() {
    survives(&sliding_blocks::rush_hour::RushHour::default());
}

#[test]
fn klotski() {
    survives(&sliding_blocks::klotski::Klotski);
}

#[test]
fn blocks() {
    survives(&sliding_blocks::blocks::Blocks::default());
}

#[test]
fn ice() {
    survives(&sliding_ice::Ice::default());
}
