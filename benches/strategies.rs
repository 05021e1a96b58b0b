//! The strategies against each other, each board's set-up included.

use criterion::Criterion;
use marble_escape::{Board, MarbleEscape};
use puzzle_kit::bench::compare;
use puzzle_kit::{Generator, Method, Puzzle, Rng, Settings, Size, Wish};
use slide_benches::boards::{self, parse, text};
use sliding_blocks::klotski::Klotski;
use sliding_blocks::rush_hour::RushHour;
use sliding_tiles::Tiles;
use state_search::Limits;

fn main() {
    let criterion = &mut slide_benches::criterion().configure_from_args();
    by_length(criterion);
    by_size(criterion);
    prunings(criterion);
    other_puzzles(criterion);
    criterion.final_summary();
}

fn marbles(wanted: impl Fn(Option<usize>) -> bool) -> Vec<Board> {
    boards::small(wanted).into_iter().map(|case| case.input).collect()
}

fn generated<P: Puzzle>(size: Size, wish: Wish, count: usize) -> (P, Vec<P::Board>) {
    let puzzle = P::new(&Settings::new().with_size(size)).expect("the size is allowed");
    let (limits, mut rng) = (Limits::new(), Rng::new(1));
    let find = |_| Generator::new(&puzzle, &limits).find(wish, &mut rng, |_| true).ok();
    let boards = (0..count).map(find).collect::<Option<_>>().expect("such boards are common");
    (puzzle, boards)
}

fn by_length(criterion: &mut Criterion) {
    for (label, boards) in [
        ("short", marbles(|length| matches!(length, Some(..=5)))),
        ("10", marbles(|length| length == Some(10))),
        ("deep", marbles(|length| length >= Some(20))),
        ("unsolvable", marbles(|length| length.is_none())),
    ] {
        compare(criterion, "length", label, &MarbleEscape::classic(), &boards, Method::STRATEGIES);
    }
}

fn by_size(criterion: &mut Criterion) {
    for side in [6, 10, 20, 40, 80] {
        let size = Size::new(side, side);
        let (puzzle, boards) = generated::<MarbleEscape>(size, Wish::Solvable, 20);
        compare(criterion, "size", &size.to_string(), &puzzle, &boards, Method::STRATEGIES);
    }
}

/// Without a table a search is exponential, so the boards are solvable in ten tilts or fewer.
fn prunings(criterion: &mut Criterion) {
    let boards = marbles(|length| matches!(length, Some(..=10)));
    let methods = [&[Method::Iddfs], Method::VARIANTS].concat();
    compare(criterion, "pruning", "up-to-10", &MarbleEscape::classic(), &boards, &methods);
}

fn other_puzzles(criterion: &mut Criterion) {
    let all = Method::STRATEGIES;
    let (tiles, boards) = generated::<Tiles>(Size::new(3, 3), Wish::Length(22), 10);
    compare(criterion, "tiles", "3x3", &tiles, &boards, all);
    let boards = parse(&RushHour, &text("rush-hour.txt"));
    compare(criterion, "rush-hour", "10-to-29", &RushHour, &boards, all);
    let boards = parse(&Klotski, &text("klotski.txt"));
    compare(criterion, "klotski", "20-to-50", &Klotski, &boards[..4], all);
}
