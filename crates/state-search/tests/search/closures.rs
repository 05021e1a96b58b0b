//! Problems made of closures, against `pathfinding` on the same closures.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use pathfinding::prelude::{bfs, dijkstra_all};
use proptest::prelude::{prop, proptest};
use state_search::{
    AStar, Bfs, Bidirectional, IdaStar, Limits, MemoryBudget, Outcome, StopReason, Strategy,
    distances, laws, problem, problem_with_costs,
};

use crate::random_graphs::seeded;
use crate::strategies;

fn after(&number: &u32) -> [u32; 2] {
    [(number + 7) % 60, number * 3 % 60]
}

fn price(from: &u32, to: &u32) -> u64 {
    u64::from(from ^ to) % 5
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_strategy_gives_a_shortest_list_of_states(start in 0..60_u32, goal in 0..60_u32) {
        let before = |&state: &u32| (0..60).filter(move |it| after(it).contains(&state));
        let in_any_order = |state: &u32| HashSet::from(after(state));
        let counting = problem(start, in_any_order, move |&it| it == goal)
            .with_bound(move |&it| u64::from(it != goal))
            .with_predecessors([goal], before);
        let steady = problem(start, after, move |&it| it == goal).with_predecessors([goal], before);
        laws::check_reversible(&steady, 100).unwrap();
        let shortest = bfs(&start, after, |&it| it == goal).unwrap();
        for (name, mut strategy) in strategies::all() {
            let states = strategy.search(&counting, &Limits::new()).states(&counting).unwrap();
            assert_eq!((states.len(), states[0], states.last()), (shortest.len(), start, Some(&goal)), "{name}");
            assert!(states.windows(2).all(|it| after(&it[0]).contains(&it[1])), "{name}");
        }
    }

    #[test]
    fn distances_and_costs_are_dijkstras(start in 0..60_u32, goal in 0..60_u32, most in prop::option::of(0..9_u32)) {
        let priced = problem(start, after, |&it| it == goal).with_cost(price);
        let theirs = dijkstra_all(&start, |from| after(from).map(|to| (to, price(from, &to))));
        let mut expected: HashMap<_, _> = theirs.into_iter().map(|(state, (_, cost))| (state, cost)).collect();
        expected.insert(start, 0);
        let mut limits = Limits::new();
        assert_eq!(AStar::new().search(&priced, &limits).cost, Some(expected[&goal]));
        assert_eq!(IdaStar::new().search(&priced, &limits).cost, Some(expected[&goal]));

        let pairs = |from: &u32| HashSet::from(after(from).map(|to| (to, price(from, &to))));
        let indexed = problem_with_costs(start, pairs, |&it| it == goal).with_index(60, |&it| it as usize);
        let states = AStar::new().search(&indexed, &limits).states(&indexed).unwrap();
        assert_eq!(states.windows(2).map(|it| price(&it[0], &it[1])).sum::<u64>(), expected[&goal]);
        assert_eq!(distances(&indexed, &limits), distances(&priced, &limits));

        limits.max_moves = most;
        expected.retain(|_, &mut cost| most.is_none_or(|most| cost <= most.into()));
        assert_eq!(HashMap::from_iter(distances(&priced, &limits).unwrap()), expected);
    }
}

#[test]
fn distances_without_end_are_stopped_by_a_limit() {
    let endless = problem(0_u64, |&number| [number + 1], |_| false);
    assert_eq!(distances(&endless, &Limits::new().with_max_nodes(99)), Err(StopReason::Nodes));
}

#[test]
fn a_backward_search_of_an_undirected_problem_calls_the_closure_once_for_each_expansion() {
    let calls = Cell::new(0);
    let around = |&number: &i32| {
        calls.set(calls.get() + 1);
        [number - 7, number - 1, number + 1, number + 7]
    };
    let line = problem(0, around, |&it| it == 700).undirected([700]);
    let report = Bidirectional::new().search(&line, &Limits::new());
    assert!(report.stats.expanded_backward > 0 && calls.get() < report.stats.expanded + 64);
    assert_eq!(report.states(&line).unwrap().len(), 101);
}

#[test]
fn the_memory_limit_sees_what_a_state_owns() {
    let heavy =
        problem((0, vec![0_u8; 9999]), |(n, load)| [(n + 1, load.clone())], |it| it.0 == 999);
    let limits = Limits::new().with_memory(MemoryBudget::new(1 << 20));
    let outcome = Bfs::new().search(&heavy.with_heap_bytes(|it| it.1.len()), &limits).outcome;
    assert!(matches!(outcome, Outcome::Stopped { reason: StopReason::Memory, .. }));
}
