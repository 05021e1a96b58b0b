//! All shortest solutions, several starts and abstractions.

use pathfinding::prelude::astar_bag;
use proptest::prelude::{prop, proptest};
use state_search::laws::{self, Law};
use state_search::{
    AStar, Abstracted, Limits, MemoryBudget, Meter, SearchProblem, SeveralStarts, Side, StopReason,
    Strategy, all_shortest,
};

use crate::graph::{Graph, Space};
use crate::random_graphs::{graphs, seeded};
use crate::strategies;

/// The nodes of `graph` merged, so that `node` becomes `node % groups`.
fn merged(graph: &Graph, groups: usize) -> Graph {
    let targets = graph.targets.iter().enumerate();
    let edges =
        targets.flat_map(|(from, all)| all.iter().map(move |to| (from % groups, to % groups)));
    Graph::new(
        groups,
        &Vec::from_iter(edges),
        &Vec::from_iter(graph.goals.iter().map(|it| it % groups)),
    )
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn all_shortest_solutions_are_those_of_astar_bag(graph in graphs()) {
        // It knows a path by its nodes, so parallel edges each get a node of their own.
        let edges = |&(node, _): &(usize, usize)| {
            Vec::from_iter(graph.targets[node].iter().enumerate().map(|(nth, &to)| ((to, nth), 1)))
        };
        let bag = astar_bag(&(0, 0), edges, |_| 0, |(node, _)| graph.is_goal(node));
        let paths = bag.into_iter().flat_map(|(paths, _)| paths);
        let mut theirs = Vec::from_iter(paths.map(|path| Vec::from_iter(path[1..].iter().map(|it| it.0))));

        let all = all_shortest(&graph, &Limits::new()).unwrap();
        let mut ours = Vec::from_iter(all.iter().map(|moves| Vec::from_iter(moves.iter().map(|it| it.to))));
        ours.sort();
        theirs.sort();
        assert_eq!(all.count(), Some(theirs.len() as u64));
        assert_eq!(ours, theirs);
    }

    #[test]
    fn several_starts_take_as_long_as_the_nearest(graph in graphs(), picks in prop::collection::vec(0..99_usize, 0..4)) {
        let starts = Vec::from_iter(picks.iter().map(|pick| pick % graph.targets.len()));
        let nearest = starts.iter().filter_map(|&start| graph.distance(start)).min();
        let problem = SeveralStarts::new(graph.clone(), starts.clone());
        laws::check_reversible(&problem, 100).unwrap();
        for (name, mut strategy) in strategies::complete() {
            let outcome = strategy.search(&problem, &Limits::new()).outcome;
            assert_eq!(outcome.length(), nearest.map(|it| it as usize), "{name}");
            let start = outcome.moves().and_then(|moves| problem.start_of(moves));
            assert_eq!(start.and_then(|place| graph.distance(starts[place])), nearest, "{name}");
        }
    }

    #[test]
    fn an_abstraction_gives_its_distances_as_a_lawful_bound(graph in graphs(), groups in 1..12_usize) {
        let smaller = merged(&graph, groups);
        let plain = Graph { bounds: vec![Some(0); graph.targets.len()], ..graph.clone() };
        let problem = Abstracted::new(plain, smaller.clone(), |node| node % groups, &Limits::new()).unwrap();
        assert_eq!((problem.fault(), problem.lower_bound(&0)), (None, smaller.distance(0)));
        laws::check_reversible(&problem, 100).unwrap();
        let length = AStar::new().search(&problem, &Limits::new()).outcome.length();
        assert_eq!(length, graph.distance(0).map(|it| it as usize));
    }
}

#[test]
fn solutions_too_many_to_count_can_still_be_listed() {
    for (steps, count) in [(63, Some(1 << 63)), (64, None)] {
        let edges = Vec::from_iter((0..steps).flat_map(|at| [(at, at + 1); 2]));
        let all = all_shortest(&Graph::new(steps + 1, &edges, &[steps]), &Limits::new()).unwrap();
        assert_eq!(all.count(), count);
        assert_eq!(all.iter().take(1000).filter(|moves| moves.len() == steps).count(), 1000);
    }
}

#[test]
fn a_false_abstraction_breaks_a_law_and_misleads_no_search() {
    let with_shortcut = Graph::new(4, &[(0, 1), (1, 2), (2, 3), (0, 2)], &[3]);
    let with_other_goal = Graph { goals: vec![2], ..Graph::chain(3) };
    for (graph, cause) in [(with_shortcut, "a move projects"), (with_other_goal, "a goal projects")]
    {
        let problem =
            Abstracted::new(graph, Graph::chain(3), |&node| node, &Limits::new()).unwrap();
        assert!(problem.fault().unwrap().contains(cause));
        assert_eq!(laws::check(&problem, 10).unwrap_err().law, Law::OwnChecks);
        assert_eq!(problem.lower_bound(&0), Some(0));
    }
}

#[test]
fn an_abstraction_and_a_count_keep_to_the_memory_limit() {
    let limits = Limits::new().with_memory(MemoryBudget::new(1 << 20));
    let endless = Abstracted::new(Space::HOPELESS, Space::HOPELESS, |&point| point, &limits);
    assert_eq!(endless.err(), Some(StopReason::Memory));
    assert_eq!(all_shortest(&Space::HOPELESS, &limits).err(), Some(StopReason::Memory));
}

#[test]
fn a_backward_expansion_is_counted_without_a_layer() {
    let graph = Graph::chain(1);
    let report = Meter::run::<()>(&Limits::new(), |meter| {
        meter.expand_on(Side::Backward, &graph, &1, 0)?;
        meter.expand(&graph, &0, 0)?;
        Ok(None)
    });
    assert_eq!((report.stats.expanded, report.stats.expanded_backward), (2, 1));
}
