//! The same searches with each hasher. Marble BFS would use a bit set, so A* stands in for it.

use std::hash::{BuildHasher, RandomState};

use criterion::{BenchmarkId, Criterion};
use marble_escape::TwoMarbles;
use slide_benches::boards::{self, check, converted};
use slide_benches::ours;
use state_search::{AStar, Bfs, DefaultHasher, Limits};

fn main() {
    let criterion = &mut slide_benches::criterion().configure_from_args();
    with::<DefaultHasher>("fxhash", criterion);
    with::<rustc_hash::FxBuildHasher>("rustc-hash", criterion);
    with::<RandomState>("std", criterion);
    criterion.final_summary();
}

fn with<H: BuildHasher + Default>(hasher: &str, criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("hasher");
    let informed = |board: &_| TwoMarbles::informed(board, &Limits::new()).expect("two marbles");
    let (marbles, klotski) = (converted(&boards::large()[..4], informed), boards::klotski());
    group.bench_function(BenchmarkId::new(hasher, "marble-astar"), |bencher| {
        bencher.iter(|| check(&marbles, ours(AStar::<_, H>::default())));
    });
    group.bench_function(BenchmarkId::new(hasher, "klotski-bfs"), |bencher| {
        bencher.iter(|| check(&klotski, ours(Bfs::<_, H>::default())));
    });
}
