//! Every limit stops every strategy, and says so.

use std::time::Duration;

use state_search::{
    CancelToken, Limits, LookupTable, MemoryBudget, Outcome, Progress, StopReason, explore,
};

use crate::graph::Space;
use crate::strategies;

fn assert_all_stop(limits: impl Fn() -> Limits, reason: StopReason) {
    for (name, mut strategy) in strategies::all() {
        let outcome = strategy.search(&Space::HOPELESS, &limits()).outcome;
        assert_eq!(outcome.stop_reason(), Some(reason), "{name}");
    }
    assert_eq!(explore(&Space::HOPELESS, &limits()).stopped, Some(reason));
}

#[test]
fn a_timeout_stops_the_search() {
    assert_all_stop(|| Limits::new().with_timeout(Duration::from_millis(5)), StopReason::Time);
}

#[test]
fn the_node_limit_is_exact() {
    for (name, mut strategy) in strategies::all() {
        let report = strategy.search(&Space::HOPELESS, &Limits::new().with_max_nodes(1234));
        assert_eq!(report.outcome.stop_reason(), Some(StopReason::Nodes), "{name}");
        assert_eq!(report.stats.expanded, 1234, "{name}");
    }
}

#[test]
fn progress_is_reported_and_can_cancel() {
    let limits = || {
        let token = CancelToken::new();
        Limits::new().with_cancel(token.clone()).with_progress(move |progress| {
            assert!(matches!(progress, Progress::Search { expanded: 1.., .. }));
            token.cancel();
        })
    };
    assert_all_stop(limits, StopReason::Cancelled);
}

#[test]
fn the_memory_budget_is_kept_and_repaid() {
    const BYTES: usize = 200_000;
    let budget = MemoryBudget::new(BYTES);
    let limits = Limits::new().with_memory(budget.clone()).with_max_nodes(100_000);
    for (name, mut strategy) in strategies::all() {
        let report = strategy.search(&Space::HOPELESS, &limits);
        let is_depth_first =
            (name.contains("iddfs") || name.contains("idastar")) && !name.contains("batched");
        let reason = if is_depth_first { StopReason::Nodes } else { StopReason::Memory };
        assert_eq!(report.outcome.stop_reason(), Some(reason), "{name}");
        assert!(report.stats.peak_bytes <= BYTES as u64, "{name}");
        assert_eq!(budget.free(), BYTES, "{name}");
    }
}

#[test]
fn a_stop_keeps_the_bound_proved_so_far() {
    for (name, mut strategy) in strategies::ours() {
        let outcome = strategy.search(&Space::HOPELESS, &Limits::new().with_max_nodes(999)).outcome;
        assert!(matches!(outcome, Outcome::Stopped { lower_bound: 4.., .. }), "{name}");
    }
}

#[test]
fn a_table_counts_against_the_budget_until_it_is_dropped() {
    let budget = MemoryBudget::new(150_000);
    let limits = Limits::new().with_memory(budget.clone());
    let table = LookupTable::filled(100_000, 0_u8, &limits).unwrap();
    assert_eq!(LookupTable::filled(100_000, 0_u8, &limits).unwrap_err(), StopReason::Memory);
    drop(table);
    assert_eq!(budget.free(), 150_000);
}

#[test]
fn an_allocation_that_the_system_refuses_is_an_error() {
    let refused = LookupTable::filled(usize::MAX / 4, 0_u8, &Limits::new());
    assert_eq!(refused.unwrap_err(), StopReason::Memory);
}
