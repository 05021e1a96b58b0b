//! The same searches with each hasher. Marbles would use a bit set, so they are not among them.

use std::hash::{BuildHasher, RandomState};

use criterion::{BenchmarkId, Criterion};
use slide_benches::boards::{self, check, converted, manhattan};
use slide_benches::ours;
use sliding_blocks::klotski::Pieces;
use state_search::{AStar, Bfs, DefaultHasher};

fn main() {
    let criterion = &mut slide_benches::criterion().configure_from_args();
    with::<DefaultHasher>("fxhash", criterion);
    with::<rustc_hash::FxBuildHasher>("rustc-hash", criterion);
    with::<RandomState>("std", criterion);
    criterion.final_summary();
}

fn with<H: BuildHasher + Default>(hasher: &str, criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("hasher");
    let tiles = converted(&boards::fifteen()[..1], manhattan);
    let klotski = converted(&boards::klotski(), Pieces::new);
    group.bench_function(BenchmarkId::new(hasher, "tiles-astar"), |bencher| {
        bencher.iter(|| check(&tiles, ours(AStar::<_, H>::default())));
    });
    group.bench_function(BenchmarkId::new(hasher, "klotski-bfs"), |bencher| {
        bencher.iter(|| check(&klotski, ours(Bfs::<_, H>::default())));
    });
}
