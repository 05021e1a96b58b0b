//! A Criterion comparison of the strategies, on any puzzle.

use std::fmt::Display;
use std::hint::black_box;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId};
use state_search::{Limits, Outcome, Report};

use crate::{Entry, Puzzle, Replay, Roster, Runner};

/// Times each of `entries` on each set of boards, set-up included, as `group/entry/label`. Where
/// the labels are numbers, such as lengths or sizes, Criterion draws a line for each entry.
/// An entry that cannot search a set is left out of it.
///
/// # Panics
///
/// If `roster` does not know an entry, or an answer does not replay or differs from that of the
/// puzzle's fastest strategy. A quick algorithm's may be longer.
pub fn series<P: Puzzle>(
    group: &mut BenchmarkGroup<WallTime>,
    roster: &Roster<P>,
    entries: &[&str],
    sets: &[(impl Display, Vec<P::Board>)],
) {
    let entry_of = |text| roster.entry(text).unwrap_or_else(|error| panic!("{error}"));
    let (puzzle, limits, no_work) =
        (roster.puzzle(), Limits::new(), Limits::new().with_max_nodes(0));
    let check = |board: &P::Board, entry: &Entry<P>| {
        let shortest = puzzle.rival(board).unwrap_or(puzzle.fastest(board));
        let reference = entry_of(roster.cost().map_or(shortest, |_| "astar"));
        let report = |entry| Some(Runner::new(puzzle).run(board, entry, &limits).ok()?.report);
        let reports = report(entry).zip(report(&reference));
        let is_sound = reports.is_some_and(|(own, best)| is_sound(puzzle, board, &own, &best));
        assert!(is_sound, "a wrong answer on\n{board}");
    };
    for text in entries {
        let entry = entry_of(text);
        for (label, boards) in sets {
            let mut runner = Runner::new(puzzle);
            if boards.iter().any(|board| runner.run(board, &entry, &no_work).is_err()) {
                continue;
            }
            // Checked inside the benchmark, so that one which is filtered out costs nothing.
            let mut is_checked = false;
            group.bench_function(BenchmarkId::new(*text, label), |bencher| {
                if !is_checked {
                    boards.iter().for_each(|board| check(board, &entry));
                    is_checked = true;
                }
                bencher.iter(|| {
                    for board in boards {
                        _ = black_box(runner.run(board, &entry, &limits));
                    }
                });
            });
        }
    }
}

fn is_sound<P: Puzzle>(
    puzzle: &P,
    board: &P::Board,
    own: &Report<P::Move>,
    best: &Report<P::Move>,
) -> bool {
    let wins =
        own.outcome.moves().is_none_or(|it| Replay::of_solution(puzzle, board, it).is_some());
    wins && match (&own.outcome, &best.outcome) {
        (Outcome::Solved(_), Outcome::Solved(_)) => own.cost == best.cost,
        (Outcome::Found { lower_bound, .. }, Outcome::Solved(_)) => {
            (Some(*lower_bound)..=own.cost).contains(&best.cost)
        }
        (Outcome::Unsolvable, Outcome::Unsolvable) | (Outcome::GaveUp { .. }, _) => true,
        _ => false,
    }
}
