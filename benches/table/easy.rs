//! The short ways to write a problem, against the tuned ways.

use puzzle_kit::{OnGrid, Puzzle, Settings, read_one};
use slide_benches::boards::{self, check, converted, two_marbles};
use slide_benches::ours;
use slide_benches::sokoban::{ByHand, LEVEL, Sokoban};
use state_search::Bfs;

use crate::race::Table;

pub(crate) fn tuning(table: &Table) {
    let plain = boards::small(|_| true);
    let (mut tuned_bfs, mut plain_bfs) = (ours(Bfs::new()), ours(Bfs::new()));
    table.race(
        "10×10, BFS, building `TwoMarbles` against the plain problem",
        || check(&converted(&plain, two_marbles), &mut tuned_bfs),
        || check(&plain, &mut plain_bfs),
    );

    let puzzle = OnGrid::<Sokoban>::new(&Settings::new()).expect("its example is sound");
    let level = read_one(&puzzle, LEVEL).expect("it is sound");
    let length = ours(Bfs::new())(&ByHand::default()).expect("it can be solved");
    table.race(
        "Sokoban, BFS, packed by hand against `GridRules`",
        || assert_eq!(ours(Bfs::new())(&ByHand::default()), Some(length)),
        || assert_eq!(ours(Bfs::new())(&level), Some(length)),
    );
}
