//! Small graphs with known answers and counts.

use state_search::{
    Bfs, Bidirectional, Iddfs, Limits, Outcome, Pruning, Side, Strategy, explore, peer,
};

use crate::graph::Graph;
use crate::strategies;

/// Taking turns state by state, a bidirectional search finds the path of 4 first.
fn bidirectional_trap() -> Graph {
    Graph::new(7, &[(0, 1), (0, 2), (1, 3), (3, 4), (2, 5), (4, 6), (5, 6)], &[6])
}

/// Node 1's high bound hides the short way to node 4 until that has been expanded.
fn inconsistent_bound() -> Graph {
    let edges = [(0, 1), (0, 2), (2, 3), (3, 4), (1, 4), (4, 5), (5, 6), (6, 7)];
    let mut graph = Graph::new(8, &edges, &[7]);
    graph.bounds[1] = Some(4);
    graph
}

fn binary_tree() -> Graph {
    Graph::new(7, &[(0, 1), (0, 2), (1, 3), (1, 4), (2, 5), (2, 6)], &[5])
}

#[test]
fn every_strategy_finds_the_shortest_solution() {
    let cases = [
        (Graph::new(1, &[], &[0]), 0),
        (Graph::new(2, &[(0, 0), (0, 1)], &[1]), 1),
        (Graph::new(4, &[(0, 1), (1, 2), (0, 3)], &[2, 3]), 1),
        (bidirectional_trap(), 3),
        (inconsistent_bound(), 5),
        (Graph::chain(12), 12),
    ];
    for (name, mut strategy) in strategies::all() {
        for (graph, length) in &cases {
            let outcome = strategy.search(graph, &Limits::new()).outcome;
            assert_eq!(outcome.length(), Some(*length), "{name} on {graph:?}");
            assert!(graph.is_solved_by(outcome.moves().unwrap()), "{name} on {graph:?}");
        }
    }
}

#[test]
fn a_cycle_without_a_way_out_is_unsolvable() {
    let graph = Graph::new(5, &[(0, 1), (1, 2), (2, 3), (3, 0), (4, 0)], &[4]);
    let able = [strategies::complete(), strategies::cramped(), strategies::peers()];
    for (name, mut strategy) in able.into_iter().flatten() {
        assert_eq!(strategy.search(&graph, &Limits::new()).outcome, Outcome::Unsolvable, "{name}");
    }
}

#[test]
fn five_thousand_moves_fit_on_a_small_stack() {
    let search = || {
        let graph = Graph::chain(5000);
        let able = [strategies::complete(), vec![strategies::forgetful().remove(0)]];
        for (name, mut strategy) in able.into_iter().flatten() {
            let length = strategy.search(&graph, &Limits::new()).outcome.length();
            assert_eq!(length, Some(5000), "{name}");
        }
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).stack_size(256 << 10).build();
    pool.unwrap().install(search);
}

#[test]
fn counters_leave_out_siblings_that_were_never_reached() {
    let stats = Bfs::new().search(&binary_tree(), &Limits::new()).stats;
    assert_eq!((stats.expanded, stats.generated, stats.stored), (3, 5, 6));
    let by_layer: Vec<_> = stats.layers.iter().map(|it| (it.expanded, it.generated)).collect();
    assert_eq!(by_layer, [(1, 2), (2, 3)]);

    let mut graph = binary_tree();
    graph.goals = vec![3];
    let stats = Iddfs::new().with_pruning(Pruning::NONE).search(&graph, &Limits::new()).stats;
    let by_iteration: Vec<_> = stats.layers.iter().map(|it| (it.expanded, it.generated)).collect();
    assert_eq!(by_iteration, [(1, 2), (2, 2)]);
}

#[test]
fn bidirectional_search_grows_the_smaller_side() {
    let stats = Bidirectional::new().search(&binary_tree(), &Limits::new()).stats;
    let sides: Vec<_> = stats.layers.iter().map(|layer| layer.side).collect();
    assert_eq!(sides, [Side::Forward, Side::Backward]);
}

#[test]
fn a_reused_strategy_repeats_its_moves_and_counts() {
    for (name, mut strategy) in strategies::all() {
        let first = strategy.search(&inconsistent_bound(), &Limits::new());
        strategy.search(&Graph::chain(9), &Limits::new());
        let again = strategy.search(&inconsistent_bound(), &Limits::new());
        assert_eq!(first.outcome, again.outcome, "{name}");
        assert_eq!(first.stats.layers, again.stats.layers, "{name}");
    }
}

#[test]
fn exploring_goes_on_past_goals() {
    let mut graph = binary_tree();
    graph.goals = vec![1];
    let census = explore(&graph, &Limits::new());
    assert_eq!((census.layers, census.complete), (vec![1, 2, 4], true));
    let census = explore(&graph, &Limits::new().with_max_moves(1));
    assert_eq!((census.layers, census.complete), (vec![1, 2], false));
}

#[test]
fn the_peers_iterations_and_buckets_are_labelled_with_their_bounds() {
    let mut graph = Graph::chain(9);
    graph.bounds[..3].copy_from_slice(&[Some(2), Some(4), Some(7)]);
    let peers: [Box<dyn Strategy<Graph>>; 2] = [Box::new(peer::IdaStar), Box::new(peer::AStar)];
    for mut strategy in peers {
        let layers = strategy.search(&graph, &Limits::new()).stats.layers;
        assert_eq!(Vec::from_iter(layers.iter().map(|layer| layer.depth)), [2, 5, 9]);
        let report = strategy.search(&graph, &Limits::new().with_max_moves(4));
        assert_eq!((report.outcome, report.stats.expanded), (Outcome::TooDeep, 1));
    }
}
