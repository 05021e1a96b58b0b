//! The project's boards, each with the length of its shortest solution.

use std::fs::read_to_string;
use std::path::Path;

use marble_escape::{Board, MarbleEscape, TwoMarbles};
use puzzle_kit::{Puzzle, read_all};
use serde::Deserialize;
use sliding_blocks::klotski::{self, Klotski, Pieces};
use sliding_blocks::rush_hour::{self, RushHour, Traffic};
use sliding_tiles::{Heavy, Manhattan, Tiles};
use state_search::Limits;

/// Something to solve, and the right answer.
#[derive(Debug, Clone, Deserialize)]
pub struct Case<T> {
    /// A board, its text, or its problem.
    #[serde(rename = "board", alias = "file")]
    pub input: T,
    /// In moves, or with costs the total. `None` if it is unsolvable.
    #[serde(alias = "cost")]
    pub shortest: Option<usize>,
}

/// The same cases in another form.
pub fn converted<'a, T, U>(cases: &'a [Case<T>], convert: impl Fn(&'a T) -> U) -> Vec<Case<U>> {
    cases.iter().map(|it| Case { input: convert(&it.input), shortest: it.shortest }).collect()
}

/// Solves every case.
///
/// # Panics
///
/// If an answer is wrong.
pub fn check<T>(cases: &[Case<T>], mut solve: impl FnMut(&T) -> Option<usize>) {
    for Case { input, shortest } in cases {
        assert_eq!(solve(std::hint::black_box(input)), *shortest);
    }
}

/// The text of a file in this folder.
pub fn text(file: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("boards").join(file);
    read_to_string(path).expect("the boards are in the repository")
}

fn listed(file: &str) -> Vec<Case<String>> {
    text(file).lines().map(|line| serde_json::from_str(line).expect("it is JSON")).collect()
}

/// The boards in `text`.
pub fn parse<P: Puzzle>(puzzle: &P, text: &str) -> Vec<P::Board> {
    read_all(puzzle, text).expect("the boards are sound")
}

/// The texts of 255 marble boards of 10×10.
pub fn small_texts() -> Vec<Case<String>> {
    listed("by-length.jsonl")
}

/// Those of the 10×10 boards whose answer is `wanted`.
pub fn small(wanted: impl Fn(Option<usize>) -> bool) -> Vec<Case<Board>> {
    let cases: Vec<_> = small_texts().into_iter().filter(|case| wanted(case.shortest)).collect();
    converted(&cases, |text| parse(&MarbleEscape::classic(), text).remove(0))
}

/// Six marble boards of 200×200. The last is unsolvable.
pub fn large() -> Vec<Case<Board>> {
    let read = |file: &String| text(&format!("large/{file}"));
    converted(&listed("large/answers.jsonl"), |it| {
        parse(&MarbleEscape::classic(), &read(it)).remove(0)
    })
}

/// The problem of a marble board, as breadth-first searches want it.
pub fn two_marbles(board: &Board) -> TwoMarbles {
    TwoMarbles::without_bound(board, &Limits::new()).expect("it has two marbles")
}

/// The problem of a tile board of up to 16 cells.
pub fn manhattan(board: &sliding_tiles::Board) -> Manhattan<u64> {
    Manhattan::new(board).expect("it has at most 16 cells")
}

/// The problem of a Rush Hour board of 6×6.
pub fn traffic(board: &rush_hour::Board) -> Traffic {
    Traffic::new(board).expect("it is small")
}

/// The problem of a Klotski board with the classic goal.
pub fn pieces(board: &klotski::Board) -> Pieces {
    Pieces::new(board).expect("its goal names one piece")
}

/// Rush Hour boards of 10 to 29 moves.
pub fn rush_hour() -> Vec<Case<rush_hour::Board>> {
    with_lengths(&RushHour::default(), "rush-hour.txt", 10..30)
}

/// Rush Hour boards of 9×9, on which most vehicles are free to move.
pub fn open_jams() -> Vec<Case<rush_hour::Board>> {
    converted(&listed("open-jams.jsonl"), |text| parse(&RushHour::default(), text).remove(0))
}

/// Klotski boards of 20 to 90 moves.
pub fn klotski() -> Vec<Case<klotski::Board>> {
    with_lengths(&Klotski, "klotski.txt", (20..).step_by(10))
}

/// 15-puzzles of 46 to 52 moves.
pub fn fifteen() -> Vec<Case<sliding_tiles::Board>> {
    with_lengths(&Tiles::default(), "fifteen.txt", (46..).step_by(2))
}

/// 15-puzzles shuffled at random.
pub fn shuffled_fifteen() -> Vec<Case<sliding_tiles::Board>> {
    converted(&listed("shuffled.jsonl"), |text| parse(&Tiles::default(), text).remove(0))
}

/// Boards of 3×3 and 2×4 on which a tile costs its number, each with its least cost.
pub fn heavy_tiles() -> Vec<Case<Heavy<u64>>> {
    let problem = |text: &String| Heavy::new(&parse(&Tiles::default(), text)[0]).expect("it fits");
    converted(&listed("heavy.jsonl"), problem)
}

fn with_lengths<P: Puzzle>(
    puzzle: &P,
    file: &str,
    lengths: impl Iterator<Item = usize>,
) -> Vec<Case<P::Board>> {
    let boards = parse(puzzle, &text(file)).into_iter();
    boards.zip(lengths).map(|(input, length)| Case { input, shortest: Some(length) }).collect()
}
