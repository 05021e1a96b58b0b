//! Our searches beside those of `pathfinding`, on the same problems, built beforehand. It is told
//! the last move wherever it can use that.

mod short_runs;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, SamplingMode};
use slide_benches::boards::{self, Case, check, converted, manhattan, two_marbles};
use slide_benches::ours;
use slide_benches::peer::{self, Skipping};
use state_search::costs::BestFirst;
use state_search::{AStar, Bfs, Bidirectional, IdaStar, Iddfs, Pruning};

fn main() {
    let criterion = &mut short_runs::criterion().configure_from_args();
    let small = converted(&boards::small(|_| true), two_marbles);
    let large = converted(&boards::large()[..2], two_marbles);
    let sizes = [("10x10", &small), ("200x200", &large)];
    let no_table = Pruning::ALL.with_table(None);

    let mut group = criterion.benchmark_group("peer-bfs");
    for (label, cases) in sizes {
        race(&mut group, label, cases, ours(Bfs::new()), peer::bfs::<4, _, Skipping<_, _>>);
    }
    group.finish();

    // Both sides expand the smaller frontier.
    let mut group = criterion.benchmark_group("peer-bidirectional");
    for (label, cases) in sizes {
        let own = ours(Bidirectional::new());
        race(&mut group, label, cases, own, peer::bidirectional::<4, _, Skipping<_, _>>);
    }
    group.finish();

    // Their IDDFS has no table, so it is exponential. Neither side gets the lower bound.
    let short = converted(&boards::small(|length| matches!(length, Some(..=10))), two_marbles);
    let mut group = criterion.benchmark_group("peer-iddfs");
    for (label, pruning) in [("ours-with-table", Pruning::ALL), ("no-table", no_table)] {
        let own = ours(Iddfs::new().with_pruning(pruning));
        race(&mut group, label, &short, own, peer::iddfs::<4, _, Skipping<_, _>>);
    }
    group.finish();

    let tiles = converted(&boards::fifteen()[..1], manhattan);
    let mut group = criterion.benchmark_group("peer-astar");
    race(&mut group, "15-puzzle", &tiles, ours(AStar::new()), peer::astar::<4, _>);
    group.finish();

    let mut group = criterion.benchmark_group("peer-idastar");
    let own = ours(IdaStar::new().with_pruning(no_table));
    race(&mut group, "15-puzzle", &tiles, own, peer::idastar::<4, _, Skipping<_, _>>);
    group.finish();

    let heavy = boards::heavy_tiles();
    let mut group = criterion.benchmark_group("peer-heavy-tiles");
    race(&mut group, "dijkstra", &heavy, ours(BestFirst::dijkstra()), peer::dijkstra::<4, _>);
    race(&mut group, "astar", &heavy, ours(AStar::new()), peer::astar_by_cost::<4, _>);
    group.finish();
    criterion.final_summary();
}

fn race<P>(
    group: &mut BenchmarkGroup<WallTime>,
    label: &str,
    cases: &[Case<P>],
    mut own: impl FnMut(&P) -> Option<usize>,
    theirs: impl Fn(&P) -> Option<usize>,
) {
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function(BenchmarkId::new("ours", label), |it| it.iter(|| check(cases, &mut own)));
    group.bench_function(BenchmarkId::new("pathfinding", label), |it| {
        it.iter(|| check(cases, &theirs));
    });
}
