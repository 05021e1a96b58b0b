//! The short ways to write a problem, against `pathfinding` and against the tuned ways.

use std::hash::Hash;

use pathfinding::prelude::{astar, bfs};
use puzzle_kit::{OnGrid, Puzzle, Settings, read_one};
use slide_benches::boards::{self, check, converted, two_marbles};
use slide_benches::closures::*;
use slide_benches::ours;
use slide_benches::sokoban::{ByHand, LEVEL, Sokoban};
use state_search::{AStar, Bfs, Limits, Strategy, problem};

use crate::race::Table;

pub(crate) fn closures(table: &Table) {
    both(table, "a knight", ((0, 0), KNIGHT_GOAL, KNIGHT_MOVES), leaps, leaps_left);
    both(table, "the 8-puzzle", (SHUFFLED, SORTED, TILE_MOVES), slides, slides_left);
}

/// Each search begins with no buffers, as theirs must.
fn both<S: Copy + Eq + Hash, I: IntoIterator<Item = S>>(
    table: &Table,
    name: &str,
    (start, goal, moves): (S, S, usize),
    next: impl Fn(&S) -> I + Copy,
    bound: impl Fn(&S) -> u64 + Copy,
) {
    let is_goal = |state: &S| *state == goal;
    let (own, limits) = (problem(start, next, is_goal).with_bound(bound), Limits::new());
    let verify = |path: Option<Vec<S>>| assert_eq!(path.map(|it| it.len()), Some(moves + 1));
    table.race(
        &format!("The same closures for {name}, BFS"),
        || verify(Bfs::new().search(&own, &limits).states(&own)),
        || verify(bfs(&start, next, is_goal)),
    );
    let priced = |state: &S| next(state).into_iter().map(|it| (it, 1));
    table.race(
        &format!("The same closures for {name}, A*"),
        || verify(AStar::new().search(&own, &limits).states(&own)),
        || verify(astar(&start, priced, bound, is_goal).map(|(path, _)| path)),
    );
}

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
