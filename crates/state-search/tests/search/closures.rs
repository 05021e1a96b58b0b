//! Problems made of closures, against `pathfinding` on the same closures.

use std::collections::HashMap;

use pathfinding::prelude::{bfs, dijkstra_all};
use proptest::prelude::{prop, proptest};
use state_search::{AStar, IdaStar, Limits, StopReason, Strategy, distances, laws, problem};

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
        let counting = problem(start, after, move |&it| it == goal)
            .with_bound(move |&it| u64::from(it != goal))
            .with_predecessors([goal], before);
        laws::check_reversible(&counting, 100).unwrap();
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
