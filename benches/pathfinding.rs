//! Our searches beside those of `pathfinding`, on the same problems, built beforehand.

use criterion::{BenchmarkId, Criterion, SamplingMode};
use marble_escape::TwoMarbles;
use slide_benches::boards::{self, Case, check, converted, two_marbles};
use slide_benches::{ours, peer};
use state_search::{Bfs, Bidirectional, Iddfs, Pruning};

fn main() {
    let criterion = &mut slide_benches::criterion().configure_from_args();
    let small = converted(&boards::small(|_| true), two_marbles);
    let large = converted(&boards::large()[..2], two_marbles);
    for (label, cases) in [("10x10", &small), ("200x200", &large)] {
        race(criterion, "bfs", label, cases, ours(Bfs::new()), peer::bfs::<4, _>);
        let (own, theirs) = (ours(Bidirectional::new()), peer::bidirectional::<4, _>);
        race(criterion, "bidirectional", label, cases, own, theirs);
    }

    // Their IDDFS has no table, so it is exponential. Neither side gets the lower bound.
    let short = converted(&boards::small(|length| matches!(length, Some(..=10))), two_marbles);
    let no_table = Iddfs::new().with_pruning(Pruning::ALL.with_table(None));
    race(criterion, "iddfs", "up-to-10", &short, ours(Iddfs::new()), peer::iddfs::<4, _>);
    race(criterion, "iddfs-no-table", "up-to-10", &short, ours(no_table), peer::iddfs::<4, _>);
    criterion.final_summary();
}

fn race(
    criterion: &mut Criterion,
    search: &str,
    label: &str,
    cases: &[Case<TwoMarbles>],
    mut own: impl FnMut(&TwoMarbles) -> Option<usize>,
    theirs: impl Fn(&TwoMarbles) -> Option<usize>,
) {
    let mut group = criterion.benchmark_group(format!("peer-{search}"));
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function(BenchmarkId::new("ours", label), |it| it.iter(|| check(cases, &mut own)));
    group.bench_function(BenchmarkId::new("pathfinding", label), |it| {
        it.iter(|| check(cases, &theirs));
    });
}
