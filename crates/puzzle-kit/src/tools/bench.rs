//! A Criterion comparison of the strategies, on any puzzle.

use std::fmt::Display;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion, Throughput};
use state_search::Limits;
use state_search::costs::{Answer, CostReport};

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
        let solve = |board: &_, limits: &_| runner.solve(board, method.into(), limits).map(answer);
        time(&mut group, id, puzzle, boards, solve, |board| fastest(puzzle, board));
    }
}

/// Times each of `entries` on each set of boards, set-up included, as `group/entry/label`. Where
/// the labels are numbers, such as lengths or sizes, Criterion draws a line for each entry.
/// An entry that cannot search a set is left out of it.
///
/// # Panics
///
/// If `roster` does not know an entry, or an answer does not replay or differs from that of the
/// puzzle's fastest method. A quick algorithm's may be longer.
pub fn series<P: Puzzle>(
    group: &mut BenchmarkGroup<WallTime>,
    roster: &Roster<P>,
    entries: &[&str],
    sets: &[(impl Display, Vec<P::Board>)],
) {
    let astar = roster.entry("astar").expect("it is built in");
    for text in entries {
        let entry = roster.entry(text).unwrap_or_else(|error| panic!("{error}"));
        let puzzle = roster.puzzle();
        for (label, boards) in sets {
            let mut runner = Runner::new(puzzle);
            let solve =
                |board: &_, limits: &_| runner.run(board, &entry, limits).map(|it| it.answer);
            let best = |board: &_| match roster.cost() {
                Some(_) => {
                    Runner::new(puzzle).run(board, &astar, &Limits::new()).ok().map(|it| it.answer)
                }
                None => fastest(puzzle, board),
            };
            time(group, BenchmarkId::new(*text, label), puzzle, boards, solve, best);
        }
    }
}

fn answer<M>(run: Run<M>) -> Answer<M> {
    CostReport::from(run.report).answer
}

fn fastest<P: Puzzle>(puzzle: &P, board: &P::Board) -> Option<Answer<P::Move>> {
    Runner::new(puzzle).solve(board, Plan::default(), &Limits::new()).ok().map(answer)
}

fn time<P: Puzzle>(
    group: &mut BenchmarkGroup<WallTime>,
    id: BenchmarkId,
    puzzle: &P,
    boards: &[P::Board],
    mut solve: impl FnMut(&P::Board, &Limits) -> Result<Answer<P::Move>, Unsupported>,
    best: impl Fn(&P::Board) -> Option<Answer<P::Move>>,
) {
    let (limits, no_work) = (Limits::new(), Limits::new().with_max_nodes(0));
    if boards.iter().any(|board| solve(board, &no_work).is_err()) {
        return;
    }
    // Checked inside the benchmark, so that one which is filtered out costs nothing.
    let mut is_checked = false;
    group.bench_function(id, |bencher| {
        for board in boards.iter().filter(|_| !is_checked) {
            let answers = solve(board, &limits).ok().zip(best(board));
            assert!(
                answers.is_some_and(|(own, best)| is_sound(puzzle, board, &own, &best)),
                "a wrong answer on\n{board}"
            );
        }
        is_checked = true;
        bencher
            .iter(|| boards.iter().for_each(|it| drop(std::hint::black_box(solve(it, &limits)))));
    });
}

fn is_sound<P: Puzzle>(
    puzzle: &P,
    board: &P::Board,
    own: &Answer<P::Move>,
    best: &Answer<P::Move>,
) -> bool {
    let wins =
        own.solution().is_none_or(|it| Replay::of_solution(puzzle, board, &it.moves).is_some());
    wins && match (own, best) {
        (Answer::Cheapest(own), Answer::Cheapest(best)) => own.cost == best.cost,
        (Answer::Found { solution, lower_bound }, Answer::Cheapest(best)) => {
            (*lower_bound..=solution.cost).contains(&best.cost)
        }
        (Answer::Unsolvable, Answer::Unsolvable) | (Answer::GaveUp { .. }, _) => true,
        _ => false,
    }
}
