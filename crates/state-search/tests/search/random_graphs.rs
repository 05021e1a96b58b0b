//! Seeded random directed graphs, against `pathfinding`.

use std::sync::LazyLock;

use proptest::prelude::{Just, ProptestConfig, Strategy as _, any, prop, proptest};
use proptest::test_runner::RngSeed;
use rayon::{ThreadPool, ThreadPoolBuilder};
use state_search::{Limits, Mm, Outcome, Strategy, Watched, WithBound, laws};

use crate::graph::Graph;
use crate::strategies;

/// Each node's bound is a random share of its distance: admissible, and seldom consistent.
pub(crate) fn graphs() -> impl proptest::strategy::Strategy<Value = Graph> {
    let parts = (2..24_usize).prop_flat_map(|nodes| {
        let edges = prop::collection::vec((0..nodes, 0..nodes), nodes..nodes * 5 / 2);
        let goals = prop::collection::vec(1..nodes, 0..3);
        (Just(nodes), edges, goals, prop::collection::vec(0..=4_u32, nodes), any::<bool>())
    });
    parts.prop_map(|(nodes, edges, goals, quarters, indexed)| {
        let graph = Graph::new(nodes, &edges, &goals);
        let bound = |(node, quarters)| match graph.distance(node) {
            Some(distance) => Some(distance * quarters / 4),
            None => (quarters < 3).then_some(quarters),
        };
        let bounds = quarters.into_iter().enumerate().map(bound).collect();
        // A node dominates those that are no nearer to a goal, if their second masks allow.
        let masks = |node| [u32::MAX >> graph.distance(node).unwrap_or(31), node as u32 % 4];
        let masks = (0..nodes).filter(|_| edges.len() % 2 == 0).map(masks).collect();
        Graph { bounds, indexed, masks, ..graph }
    })
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn lengths_agree_with_pathfinding_around_the_move_limit(graph in graphs()) {
        let Some(shortest) = graph.distance(0) else {
            for (name, mut strategy) in strategies::complete().into_iter().chain(strategies::cramped()) {
                let outcome = strategy.search(&graph, &Limits::new()).outcome;
                assert_eq!(outcome, Outcome::Unsolvable, "{name}");
            }
            for (name, mut strategy) in strategies::all() {
                let outcome = strategy.search(&graph, &Limits::new().with_max_moves(5)).outcome;
                assert!(matches!(outcome, Outcome::Unsolvable | Outcome::TooDeep), "{name}");
            }
            return Ok(());
        };
        for (name, mut strategy) in strategies::all() {
            for limit in [shortest - 1, shortest, shortest + 1, u32::MAX] {
                let outcome = strategy.search(&graph, &Limits::new().with_max_moves(limit)).outcome;
                if limit < shortest {
                    assert_eq!(outcome, Outcome::TooDeep, "{name}");
                } else {
                    assert_eq!(outcome.length(), Some(shortest as usize), "{name}");
                    assert!(graph.is_solved_by(outcome.moves().unwrap()), "{name}");
                }
            }
        }
    }

    #[test]
    fn a_state_that_is_both_queued_and_reached_is_stored_once(graph in graphs()) {
        let has_queue = |name: &str| name.starts_with("bfs") || name.starts_with("astar");
        for (name, mut strategy) in strategies::complete().into_iter().filter(|it| has_queue(it.0)) {
            let stats = strategy.search(&graph, &Limits::new()).stats;
            assert!(stats.stored <= stats.generated + 1, "{name}: {stats:?}");
        }
    }

    #[test]
    fn threads_agree_with_pathfinding(graph in graphs()) {
        static POOL: LazyLock<ThreadPool> =
            LazyLock::new(|| ThreadPoolBuilder::new().num_threads(3).build().unwrap());
        POOL.install(|| {
            for (name, mut strategy) in strategies::eager() {
                let outcome = strategy.search(&graph, &Limits::new()).outcome;
                assert_eq!(outcome.length(), graph.distance(0).map(|it| it as usize), "{name}");
                assert!(outcome.moves().is_none_or(|moves| graph.is_solved_by(moves)), "{name}");
            }
        });
    }

    #[test]
    fn a_stopped_search_proves_no_more_than_is_true(graph in graphs(), nodes in 0..6_u64) {
        for (name, mut strategy) in strategies::all() {
            let outcome = strategy.search(&graph, &Limits::new().with_max_nodes(nodes)).outcome;
            match (outcome, graph.distance(0)) {
                (Outcome::Stopped { lower_bound, .. }, Some(shortest)) => {
                    assert!(lower_bound <= shortest.into(), "{name}");
                }
                (Outcome::Stopped { .. } | Outcome::Unsolvable, None) => {}
                (outcome, shortest) => {
                    assert_eq!(outcome.length(), shortest.map(|it| it as usize), "{name}");
                }
            }
        }
    }

    #[test]
    fn mm_meets_in_the_middle_under_inconsistent_bounds_both_ways(graph in graphs(), seed in 0..99_usize) {
        let from_start = |graph: &Graph, &node: &usize| {
            let distance = Graph { goals: vec![node], ..graph.clone() }.distance(0)?;
            Some(distance * ((node * 7 + seed) % 5) as u32 / 4)
        };
        let bounded = WithBound::new(graph.clone(), |it, &node| it.bounds[node]).and_from_start(from_start);
        let shortest = graph.distance(0);
        let watched = Watched::new(bounded, |it| assert!(2 * it.depth < shortest.unwrap_or(u32::MAX)));
        let outcome = Mm.search(&watched, &Limits::new()).outcome;
        assert_eq!(outcome.length(), shortest.map(|it| it as usize));
        assert!(outcome.moves().is_none_or(|moves| graph.is_solved_by(moves)));
    }

    #[test]
    fn the_law_checker_accuses_no_lawful_graph(graph in graphs(), states in 1..30_usize) {
        laws::check_reversible(&graph, states).unwrap();
    }
}
