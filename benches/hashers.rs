//! The same searches with each hasher. Marbles would use a bit set, so they are not among them.

mod short_runs;

use std::hash::{BuildHasher, RandomState};

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId};
use slide_benches::boards::{self, check, converted, manhattan, pieces};
use slide_benches::ours;
use state_search::{AStar, Bfs, DefaultHasher};

fn main() {
    let criterion = &mut short_runs::criterion().configure_from_args();
    let mut group = criterion.benchmark_group("hasher");
    with::<DefaultHasher>("fxhash", &mut group);
    with::<rustc_hash::FxBuildHasher>("rustc-hash", &mut group);
    with::<RandomState>("std", &mut group);
    group.finish();
    criterion.final_summary();
}

fn with<H: BuildHasher + Default>(hasher: &str, group: &mut BenchmarkGroup<WallTime>) {
    let tiles = converted(&boards::fifteen()[..1], manhattan);
    let klotski = converted(&boards::klotski(), pieces);
    group.bench_function(BenchmarkId::new(hasher, "tiles-astar"), |bencher| {
        bencher.iter(|| check(&tiles, ours(AStar::<_, H>::default())));
    });
    group.bench_function(BenchmarkId::new(hasher, "klotski-bfs"), |bencher| {
        bencher.iter(|| check(&klotski, ours(Bfs::<_, H>::default())));
    });
}
