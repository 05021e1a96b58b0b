//! A Criterion comparison of the strategies, on any puzzle.

use criterion::{BenchmarkId, Criterion, Throughput};
use state_search::{Limits, Outcome};

use crate::{Method, Plan, Puzzle, Replay, Runner};

/// Times each of `methods` on all of `boards`, set-up included, as `group/method/label`.
/// A method that the puzzle does not offer is left out.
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
    let limits = Limits::new();
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(boards.len() as u64));
    for &method in methods {
        let mut runner = Runner::new(puzzle);
        let no_work = Limits::new().with_max_nodes(0);
        if boards.iter().any(|board| runner.solve(board, method.into(), &no_work).is_err()) {
            continue;
        }
        // Checked inside the benchmark, so that one which is filtered out costs nothing.
        let mut is_checked = false;
        group.bench_function(BenchmarkId::new(method.name(), label), |bencher| {
            if !std::mem::replace(&mut is_checked, true) {
                boards.iter().for_each(|board| check(puzzle, board, method));
            }
            bencher.iter(|| {
                for board in boards {
                    std::hint::black_box(runner.solve(board, method.into(), &limits).ok());
                }
            });
        });
    }
}

fn check<P: Puzzle>(puzzle: &P, board: &P::Board, method: Method) {
    let length = |plan| {
        let run = Runner::new(puzzle).solve(board, plan, &Limits::new());
        match run.map(|run| run.report.outcome) {
            Ok(Outcome::Unsolvable) => None,
            Ok(Outcome::Solved(moves)) if Replay::of_solution(puzzle, board, &moves).is_some() => {
                Some(moves.len())
            }
            _ => panic!("{method} or the default gave no sound answer on\n{board}"),
        }
    };
    assert_eq!(length(method.into()), length(Plan::default()), "{method} on\n{board}");
}
