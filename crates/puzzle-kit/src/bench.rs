//! A Criterion comparison of the strategies, on any puzzle.

use std::fmt::Display;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion, Throughput};
use state_search::{Limits, Outcome};

use crate::{Method, Plan, Puzzle, Replay, Roster, Run, Runner, Unsupported};

/// Times each of `methods` on all of `boards`, set-up included, as `group/method/label`.
/// A method that the puzzle does not offer is left out.
///
/// Criterion's summary of a group keeps only its last label. For several, and for algorithms and
/// options of your own, use [`series`].
///
/// # Panics
///
/// If a method's answer does not replay, or differs from that of the puzzle's fastest.
pub fn compare<P: Puzzle>(
    criterion: &mut Criterion,
    group: &str,
    label: &str,
    puzzle: &P,
    boards: &[P::Board],
    methods: &[Method],
) {
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(boards.len() as u64));
    for &method in methods {
        let (id, mut runner) = (BenchmarkId::new(method.name(), label), Runner::new(puzzle));
        let solve = |board: &_, limits: &_| runner.solve(board, method.into(), limits);
        time(&mut group, id, puzzle, boards, solve);
    }
}

/// Times each of `entries` on each set of boards, set-up included, as `group/entry/label`. Where
/// the labels are numbers, such as lengths or sizes, Criterion draws a line for each entry.
/// An entry that cannot search a set is left out of it.
///
/// # Panics
///
/// If `roster` does not know an entry, or an answer does not replay or differs from that of the
/// puzzle's fastest method.
pub fn series<P: Puzzle>(
    group: &mut BenchmarkGroup<WallTime>,
    roster: &Roster<P>,
    entries: &[&str],
    sets: &[(impl Display, Vec<P::Board>)],
) {
    for text in entries {
        let entry = roster.entry(text).unwrap_or_else(|error| panic!("{error}"));
        let puzzle = roster.puzzle();
        for (label, boards) in sets {
            let mut runner = Runner::new(puzzle);
            let solve = |board: &_, limits: &_| runner.run(board, &entry, limits);
            time(group, BenchmarkId::new(*text, label), puzzle, boards, solve);
        }
    }
}

fn time<P: Puzzle>(
    group: &mut BenchmarkGroup<WallTime>,
    id: BenchmarkId,
    puzzle: &P,
    boards: &[P::Board],
    mut solve: impl FnMut(&P::Board, &Limits) -> Result<Run<P::Move>, Unsupported>,
) {
    let (limits, no_work) = (Limits::new(), Limits::new().with_max_nodes(0));
    if boards.iter().any(|board| solve(board, &no_work).is_err()) {
        return;
    }
    // Checked inside the benchmark, so that one which is filtered out costs nothing.
    let mut is_checked = false;
    group.bench_function(id, |bencher| {
        for board in boards.iter().filter(|_| !is_checked) {
            let fastest = Runner::new(puzzle).solve(board, Plan::default(), &limits);
            let [own, fastest] =
                [solve(board, &limits), fastest].map(|it| length(puzzle, board, it));
            assert_eq!(own, fastest, "the lengths differ on\n{board}");
        }
        is_checked = true;
        bencher
            .iter(|| boards.iter().for_each(|it| drop(std::hint::black_box(solve(it, &limits)))));
    });
}

fn length<P: Puzzle>(
    puzzle: &P,
    board: &P::Board,
    run: Result<Run<P::Move>, Unsupported>,
) -> Option<usize> {
    match run.map(|run| run.report.outcome) {
        Ok(Outcome::Unsolvable) => None,
        Ok(Outcome::Solved(moves)) if Replay::of_solution(puzzle, board, &moves).is_some() => {
            Some(moves.len())
        }
        _ => panic!("there is no sound answer on\n{board}"),
    }
}
