//! Threads change neither lengths nor the order of results.

use std::ops::ControlFlow;
use std::time::Duration;

use state_search::parallel::in_order;
use state_search::{BatchedIdaStar, IdaStar, Iddfs, Limits, Outcome, Pruning, Strategy};

use crate::graph::{Graph, Space, Step};

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn end_of(moves: &[Step]) -> [i32; 3] {
    let mut point = [0; 3];
    moves.iter().for_each(|step| point[step.axis] += step.by);
    point
}

#[test]
fn the_length_does_not_depend_on_the_thread_count() {
    for threads in [1, 2, 5] {
        for (pruning, goal, length) in [(Pruning::NONE, [-3; 3], 9), (Pruning::ALL, [-12; 3], 36)] {
            let outcome = on_threads(threads, || {
                let mut iddfs = Iddfs::new().with_pruning(pruning).parallel();
                iddfs.search(&Space { goal }, &Limits::new()).outcome
            });
            assert_eq!(outcome.length(), Some(length));
            assert_eq!(end_of(outcome.moves().unwrap()), goal);
        }
    }
}

#[test]
fn threads_together_search_each_path_once() {
    let search = |threads| {
        on_threads(threads, || {
            let mut idastar = IdaStar::new().with_pruning(Pruning::NONE).parallel();
            idastar.search(&Space::HOPELESS, &Limits::new().with_max_moves(8))
        })
    };
    let (alone, together) = (search(1), search(4));
    assert_eq!(together.outcome, Outcome::TooDeep);
    assert_eq!(together.stats.generated, alone.stats.generated);
}

#[test]
fn results_come_in_input_order_though_some_jobs_are_slow() {
    let jobs: Vec<u32> = (0..50_000).collect();
    let work = |job: u32| {
        if job % 5000 == 7 {
            std::thread::sleep(Duration::from_millis(5));
        }
        job
    };
    let mut delivered = Vec::new();
    let deliver = |results| {
        delivered.extend(results);
        ControlFlow::Continue(())
    };
    on_threads(3, || in_order(jobs.clone().into_iter(), || work, deliver));
    assert_eq!(jobs, delivered);
}

#[test]
fn nothing_is_delivered_after_a_break() {
    let mut deliveries = 0;
    let deliver = |_| {
        deliveries += 1;
        ControlFlow::Break(())
    };
    on_threads(3, || in_order(vec![0; 9999].into_iter(), || |job: u8| job, deliver));
    assert_eq!(deliveries, 1);
}

#[test]
fn batches_find_the_same_length_and_search_each_path_once_on_any_threads() {
    let search = |threads, goal, limits: Limits| {
        on_threads(threads, || BatchedIdaStar::new().parallel().search(&Space { goal }, &limits))
    };
    let plain = IdaStar::new()
        .with_pruning(Pruning::NONE)
        .search(&Space::HOPELESS, &Limits::new().with_max_moves(9));
    for threads in [1, 2, 5] {
        let outcome = search(threads, [-3; 3], Limits::new()).outcome;
        assert_eq!((outcome.length(), end_of(outcome.moves().unwrap())), (Some(9), [-3; 3]));
        let stats = search(threads, [99; 3], Limits::new().with_max_moves(9)).stats;
        assert_eq!(stats.generated, plain.stats.generated);
    }
}

#[test]
fn threads_count_the_same_layers() {
    const NODES: usize = 600_000;
    let edges = (0..NODES).flat_map(|at| [2, 3, 7].map(|factor| (at, (at * factor + 1) % NODES)));
    let graph = Graph { indexed: true, ..Graph::new(NODES, &Vec::from_iter(edges), &[]) };
    let alone = state_search::explore(&graph, &Limits::new());
    assert!(alone.layers.iter().any(|&width| width > 1 << 16), "{alone:?}");
    for threads in [1, 3] {
        assert_eq!(
            on_threads(threads, || state_search::parallel::explore(&graph, &Limits::new())),
            alone
        );
    }
}
