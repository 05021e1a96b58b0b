//! An edit to a copy of an algorithm does what the book says, on puzzles with every kind of tuning.

use slide_benches::boards::{self, Case, converted};
use state_search::parts::{Buffer, Part, Queue, Stack, Visited, Workspace};
use state_search::{
    Bfs, Iddfs, Limits, Outcome, Pruning, Report, Reversible, SearchProblem, Side, Strategy,
};

#[allow(unused, unreachable_pub, clippy::all, reason = "they are quick edits")]
#[allow(clippy::semicolon_if_nothing_returned, reason = "as above")]
mod copies {
    include!(concat!(env!("OUT_DIR"), "/copies.rs"));
}

trait Problem: Reversible<Move: PartialEq + std::fmt::Debug> {}

impl<P: Reversible<Move: PartialEq + std::fmt::Debug>> Problem for P {}

/// Calls `$test` with each problem and the length of its shortest solution.
macro_rules! on_every_puzzle {
    ($test:ident) => {
        fn each<P>(cases: &[Case<P>], test: fn(&P, usize)) {
            cases.iter().for_each(|case| test(&case.input, case.shortest.unwrap()));
        }
        let marbles = boards::small(|length| length == Some(9));
        let with_bound = |it| marble_escape::TwoMarbles::new(it, &Limits::new()).unwrap();
        each(&converted(&marbles, with_bound), $test);
        each(&converted(&boards::rush_hour()[..4], boards::traffic), $test);
        each(&converted(&boards::klotski()[..3], boards::pieces), $test);
    };
}

/// The report, once its moves have been seen to win.
fn solve<P: Problem>(mut strategy: impl Strategy<P>, problem: &P) -> Report<P::Move> {
    let report = strategy.search(problem, &Limits::new());
    assert!(problem.is_goal(report.states(problem).unwrap().last().unwrap()));
    report
}

#[test]
fn edits_to_bfs_keep_its_answers() {
    fn test<P: Problem>(problem: &P, length: usize) {
        let original = solve(Bfs::new(), problem);
        let marking_late = solve(copies::marks_on_expansion::Bfs::new(), problem);
        let testing_late = solve(copies::tests_on_expansion::Bfs::new(), problem);
        let in_two_steps = solve(copies::inserts_and_pushes::Bfs::new(), problem);
        let reversed = solve(copies::reverses_the_first_64::Bfs::new(), problem);
        for report in [&marking_late, &testing_late, &in_two_steps, &reversed] {
            assert_eq!(report.outcome.length(), Some(length));
        }
        assert_eq!(in_two_steps.stats.layers, original.stats.layers);
        assert_eq!(marking_late.stats.expanded, original.stats.expanded);
        assert_eq!(testing_late.stats.layers[..length - 1], original.stats.layers[..length - 1]);
        assert_eq!(reversed, solve(copies::reverses_the_first_64::Bfs::new(), problem));
    }
    on_every_puzzle!(test);
}

#[test]
fn astar_is_edited_into_dijkstras_and_into_partial_expansion() {
    fn test<P: Problem>(problem: &P, length: usize) {
        let original = solve(state_search::AStar::new(), problem);
        let dijkstra = solve(copies::dijkstra::AStar::new(), problem);
        let partial = solve(copies::expands_partially::AStar::new(), problem);
        assert_eq!([dijkstra.outcome.length(), partial.outcome.length()], [Some(length); 2]);
        assert!(dijkstra.stats.expanded >= original.stats.expanded);
    }
    on_every_puzzle!(test);
}

#[test]
fn a_weighted_copy_of_astar_proves_no_more_than_is_true() {
    fn test<P: Problem>(problem: &P, length: usize) {
        let limits = Limits::new().with_max_moves(length as u32);
        let outcome = copies::weighted::AStar::new().search(problem, &limits).outcome;
        match outcome {
            Outcome::Solved(moves) => assert_eq!(moves.len(), length),
            Outcome::Found { lower_bound, .. } | Outcome::GaveUp { lower_bound } => {
                assert!(lower_bound <= length as u64);
            }
            other => panic!("{other:?}"),
        }
    }
    on_every_puzzle!(test);
}

#[test]
fn iddfs_with_a_test_of_the_bound_prunes_and_still_deepens_by_one() {
    fn test<P: Problem>(problem: &P, length: usize) {
        let edited = solve(copies::tests_the_bound::Iddfs::new(), problem);
        assert_eq!(edited, solve(Iddfs::new().with_pruning(Pruning::ALL), problem));
        assert!(edited.stats.expanded < solve(Iddfs::new(), problem).stats.expanded);
        assert!(edited.stats.layers.iter().map(|layer| layer.depth as usize).eq(1..=length));
    }
    on_every_puzzle!(test);
}

#[test]
fn taking_turns_by_node_gives_a_solution_that_may_be_too_long() {
    fn test<P: Problem>(problem: &P, length: usize) {
        let found = solve(copies::takes_turns_by_node::Bidirectional::new(), problem);
        assert!((length..=length + 1).contains(&found.outcome.length().unwrap()));
    }
    on_every_puzzle!(test);

    let (long, short) = ([0, 1, 2, 3, 9], [0, 4, 5, 9]);
    let edges = Vec::from_iter(long.windows(2).chain(short.windows(2)));
    let neighbours = |from: usize, node| {
        edges.iter().filter(move |it| it[from] == node).map(move |it| it[1 - from])
    };
    let graph = state_search::problem(0, |&node| neighbours(0, node), |&node| node == 9)
        .with_predecessors([9], |&node| neighbours(1, node));
    assert_eq!(solve(copies::takes_turns_by_node::Bidirectional::new(), &graph).cost, Some(4));
}

#[test]
fn a_stack_reaches_the_perimeter_that_a_queue_has_made() {
    fn test<P: Problem>(problem: &P, _: usize) {
        type Parts<P> = ((Queue<P>, Visited<P>), (Stack<P>, Visited<P>), Buffer<P>);
        let report =
            Workspace::<P, Parts<P>>::default().run(problem, &Limits::new(), |search, parts| {
                let ((perimeter, inside), (stack, seen), buffer) = parts;
                for goal in search.goals(buffer)? {
                    perimeter.push_if_new(search, inside, goal)?;
                }
                while let Some(child) = perimeter.next_child_on(Side::Backward, search, 0)? {
                    perimeter.push_if_new(search, inside, child)?;
                }
                stack.push(search, search.start())?;
                while let Some(node) = stack.pop(search)? {
                    if inside.contains(search, &node.state)
                        && let Some(rest) = perimeter.find(&node.state)
                    {
                        let moves = search.moves_through(Side::Forward, &node, rest);
                        return Ok(Outcome::Found { moves, lower_bound: 0 });
                    }
                    for child in search.expand(&node, buffer)? {
                        stack.push_if(seen.insert(search, &child.state)?, search, child)?;
                    }
                }
                Ok(Outcome::Unsolvable)
            });
        assert!(problem.is_goal(report.states(problem).unwrap().last().unwrap()));
    }
    on_every_puzzle!(test);
}

#[test]
fn a_visited_set_that_is_reset_no_longer_counts_as_stored() {
    fn test<P: SearchProblem>(problem: &P, _: usize) {
        let stored = |rounds| {
            let mut workspace = Workspace::<P, (Visited<P>, Buffer<P>)>::default();
            let report = workspace.run(problem, &Limits::new(), |search, (visited, buffer)| {
                for _ in 0..rounds {
                    visited.reset(search)?;
                    for child in search.expand(&search.start(), buffer)? {
                        visited.insert(search, &child.state)?;
                    }
                }
                Ok(Outcome::GaveUp { lower_bound: 0 })
            });
            report.stats.stored
        };
        assert!(stored(1) > 0 && stored(5) == stored(1));
    }
    on_every_puzzle!(test);
}
