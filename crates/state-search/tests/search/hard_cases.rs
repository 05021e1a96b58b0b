//! Limits and threads on problems that are slow, wide or badly bounded.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use state_search::{
    CancelToken, IdaStar, Limits, Outcome, Pruning, Side, StopReason, Strategy, Watched, WithBound,
};

use crate::graph::{Graph, Space};
use crate::strategies;

/// A sleep is never short, so at most five expansions fit, however slow the machine.
#[test]
fn slow_expansions_do_not_overrun_a_timeout() {
    for (name, mut strategy) in strategies::all() {
        let slow = Watched::new(Space::HOPELESS, |_| std::thread::sleep(Duration::from_millis(5)));
        let report = strategy.search(&slow, &Limits::new().with_timeout(Duration::from_millis(20)));
        assert_eq!(report.outcome.stop_reason(), Some(StopReason::Time), "{name}");
        assert!(report.stats.expanded <= 6, "{name}: {}", report.stats.expanded);
    }
}

#[test]
fn the_limits_are_looked_at_after_a_state_with_many_successors() {
    let edges: Vec<_> = (1..5000).flat_map(|node| [(0, node), (node + 5000, 10_000)]).collect();
    for (name, mut strategy) in strategies::all() {
        let token = CancelToken::new();
        let limits = Limits::new().with_cancel(token.clone());
        let wide = Watched::new(Graph::new(10_001, &edges, &[10_000]), move |_| token.cancel());
        assert_eq!(strategy.search(&wide, &limits).stats.expanded, 1, "{name}");
    }
}

#[test]
fn a_huge_bound_is_not_counted_up_to() {
    for is_huge_at_the_start in [true, false] {
        let mut graph = Graph { goals: Vec::new(), ..Graph::chain(21) };
        graph.bounds[usize::from(!is_huge_at_the_start) * 5..].fill(Some(1_000_000_000));
        // IDDFS deepens by one, whatever the bound says.
        let others = strategies::complete().into_iter().filter(|it| it.0 != "iddfs with the bound");
        for (name, mut strategy) in others {
            let report = strategy.search(&graph, &Limits::new().with_max_nodes(10_000));
            assert_eq!(report.outcome, Outcome::Unsolvable, "{name}");
            assert!(report.stats.layers.len() < 50, "{name}");
        }
    }
}

#[test]
fn every_expansion_is_watched_at_its_depth() {
    thread_local! {
        static SEEN: RefCell<Vec<(usize, Side, u32)>> = RefCell::default();
    }
    for (name, mut strategy) in
        strategies::all().into_iter().filter(|it| !it.0.contains("parallel"))
    {
        let watched = Watched::new(Graph::chain(6), |it| {
            SEEN.with_borrow_mut(|seen| seen.push((*it.state, it.side, it.depth)));
        });
        let stats = strategy.search(&watched, &Limits::new()).stats;
        assert_eq!(SEEN.with_borrow(Vec::len) as u64, stats.expanded, "{name}");
        for (node, side, depth) in SEEN.take() {
            let distance = if side == Side::Forward { node } else { 6 - node } as u32;
            assert!(
                depth == distance
                    || depth > distance && (name.contains("iddfs") || name.contains("idastar")),
                "{name}"
            );
        }
    }
}

#[test]
fn another_bound_changes_the_work_and_not_the_length() {
    let exact = |space: &Space, at: &[i32; 3]| {
        Some((0..3).map(|axis| at[axis].abs_diff(space.goal[axis])).sum())
    };
    let guided = WithBound::new(Space { goal: [3; 3] }, exact);
    let report = state_search::AStar::new().search(&guided, &Limits::new());
    assert_eq!((report.outcome.length(), report.stats.expanded), (Some(9), 9));
}

/// The hard search ends only when the easy ones have, or at a node limit that it takes long to
/// reach. An easy one that waited for it would let it get there.
#[test]
fn an_easy_search_does_not_wait_for_a_hard_one_in_the_same_pool() {
    let (token, easy_ones_left) = (CancelToken::new(), AtomicU64::new(2));
    let idastar = || IdaStar::new().with_pruning(Pruning::NONE).parallel_with_grain(16);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    let outcomes = pool.broadcast(|thread| match thread.index() {
        0 => {
            let limits = Limits::new().with_cancel(token.clone()).with_max_nodes(500_000_000);
            idastar().search(&Space::HOPELESS, &limits).outcome.stop_reason()
        }
        1 | 2 => {
            for _ in 0..40 {
                let outcome = idastar().search(&Space { goal: [-2; 3] }, &Limits::new()).outcome;
                assert_eq!(outcome.length(), Some(6));
            }
            (easy_ones_left.fetch_sub(1, SeqCst) == 1).then(|| token.cancel());
            None
        }
        _ => None,
    });
    assert_eq!(outcomes[0], Some(StopReason::Cancelled));
}
