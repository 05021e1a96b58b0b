//! Costs and quick answers, on seeded random directed graphs against `pathfinding`.

use pathfinding::prelude::{bfs, dijkstra};
use proptest::prelude::{Strategy as _, prop, proptest};
use state_search::costs::{BestFirst, UnitCost, Weight};
use state_search::laws::{self, Law};
use state_search::{
    AStar, Abstracted, BatchedIdaStar, Bfs, Bidirectional, IdaStar, Iddfs, Limits, Mm, Outcome,
    Pruning, Report, Reversible, SearchProblem, SeveralStarts, Strategy, WithBound, all_shortest,
    from_fn, peer,
};

use crate::naive_bfs;
use crate::random_graphs::seeded;

#[derive(Debug, Clone, Copy, PartialEq)]
struct Road {
    from: usize,
    to: usize,
    cost: u64,
}

/// It starts at town 0, and ends at the last.
#[derive(Debug, Clone)]
struct Map {
    roads: Vec<Road>,
    bounds: Vec<Option<u64>>,
}

impl Map {
    fn new(towns: usize, roads: &[(usize, usize, u64)]) -> Self {
        let roads = roads.iter().map(|&(from, to, cost)| Road { from, to, cost }).collect();
        Self { roads, bounds: vec![Some(0); towns] }
    }

    fn cheapest(&self, from: usize) -> Option<u64> {
        let roads = |&town: &usize| {
            self.roads.iter().filter(move |it| it.from == town).map(|it| (it.to, it.cost))
        };
        dijkstra(&from, roads, |town| self.is_goal(town)).map(|(_, cost)| cost)
    }

    /// The ways to go on from `path` to the goal for exactly `left`, with no town twice.
    fn paths(&self, path: &mut Vec<Road>, left: u64) -> Vec<Vec<Road>> {
        let town = path.last().map_or(0, |road| road.to);
        if self.is_goal(&town) {
            return Vec::from_iter((left == 0).then(|| path.clone()));
        }
        let mut found = Vec::new();
        for &road in self.roads.iter().filter(|road| road.from == town && road.cost <= left) {
            path.push(road);
            if path.iter().all(|earlier| earlier.from != road.to) {
                found.extend(self.paths(path, left - road.cost));
            }
            path.pop();
        }
        found
    }

    fn is_solved_by(&self, report: &Report<Road>) -> bool {
        let moves = report.outcome.moves().unwrap_or_default();
        let end = moves.iter().try_fold(0, |at, road| (road.from == at).then_some(road.to));
        end.is_some_and(|end| self.is_goal(&end))
            && moves.iter().map(|road| road.cost).sum::<u64>() == report.cost.unwrap()
    }
}

impl SearchProblem for Map {
    type State = usize;
    type Move = Road;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, &town: &usize) -> bool {
        town == self.bounds.len() - 1
    }

    /// Skips what the law for moves allows, which with costs would lose the cheapest way.
    fn successors(&self, &town: &usize, last: Option<Road>, mut visit: impl FnMut(Road, usize)) {
        let is_detour = |to| {
            self.roads.iter().any(|it| last.is_some_and(|last| (it.from, it.to) == (last.from, to)))
        };
        let roads = self.roads.iter().filter(|road| road.from == town && !is_detour(road.to));
        roads.for_each(|&road| visit(road, road.to));
    }

    /// A road of `u64::MAX` breaks the law.
    fn cost(&self, _: &usize, road: Road, _: &usize) -> Option<u64> {
        (road.cost < u64::MAX).then_some(road.cost)
    }

    fn cost_bound(&self, &town: &usize) -> Option<u64> {
        self.bounds[town]
    }
}

impl Reversible for Map {
    fn goals(&self, mut visit: impl FnMut(usize)) {
        visit(self.bounds.len() - 1);
    }

    fn predecessors(&self, &town: &usize, mut visit: impl FnMut(Road, usize)) {
        self.roads.iter().filter(|road| road.to == town).for_each(|&road| visit(road, road.from));
    }
}

/// With parallel roads, and cycles that cost nothing. Each bound is a random share of the truth:
/// admissible, and seldom consistent.
fn maps() -> impl proptest::strategy::Strategy<Value = Map> {
    let parts = (2..14_usize).prop_flat_map(|towns| {
        let cost = prop::sample::select(&[0, 0, 0, 1, 2, 3, 7, 20, 1 << 40][..]);
        let roads = prop::collection::vec((0..towns, 0..towns, cost), towns..towns * 4);
        (roads, prop::collection::vec(0..=4_u64, towns))
    });
    parts.prop_map(|(roads, quarters)| {
        let map = Map::new(quarters.len(), &roads);
        let bound = |(town, quarters)| match map.cheapest(town) {
            Some(cost) => Some(cost * quarters / 4),
            None => (quarters < 3).then_some(quarters),
        };
        Map { bounds: quarters.into_iter().enumerate().map(bound).collect(), ..map }
    })
}

fn exact<P: SearchProblem + 'static>() -> [(&'static str, Box<dyn Strategy<P>>); 5] {
    let idastar = |table| Box::new(IdaStar::new().with_pruning(Pruning::ALL.with_table(table)));
    [
        ("dijkstra", Box::new(BestFirst::dijkstra())),
        ("astar", Box::new(AStar::new())),
        ("idastar", idastar(Some(1 << 20))),
        ("idastar with a cramped table", idastar(Some(200))),
        ("idastar with no table", idastar(None)),
    ]
}

fn cost<M>(report: &Report<M>) -> Option<u64> {
    assert!(
        matches!(report.outcome, Outcome::Solved(_) | Outcome::Unsolvable),
        "it did not finish"
    );
    report.cost
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_cheapest_agrees_with_dijkstra(map in maps()) {
        for (name, mut strategy) in exact() {
            let report = strategy.search(&map, &Limits::new());
            assert_eq!(cost(&report), map.cheapest(0), "{name}");
            assert!(report.cost.is_none() || map.is_solved_by(&report), "{name}");
        }
    }

    #[test]
    fn the_searches_that_count_moves_find_the_fewest_and_give_no_cost(map in maps()) {
        let next = |&town: &usize| map.roads.iter().filter(move |it| it.from == town).map(|it| it.to);
        let fewest = bfs(&0, next, |town| map.is_goal(town)).map(|path| path.len() - 1);
        let counting: [Box<dyn Strategy<Map>>; _] = [
            Box::new(Bfs::new()),
            Box::new(Bidirectional::new()),
            Box::new(Iddfs::new()),
            Box::new(Iddfs::new().with_pruning(Pruning::ALL)),
            Box::new(from_fn(naive_bfs::bfs)),
            Box::new(peer::Bfs),
        ];
        for mut strategy in counting {
            let report = strategy.search(&map, &Limits::new());
            assert_eq!((report.outcome.length(), report.cost), (fewest, None));
        }
        let report = AStar::new().search(&UnitCost { problem: map }, &Limits::new());
        assert_eq!(report.cost, fewest.map(|it| it as u64));
    }

    #[test]
    fn all_best_solutions_are_the_cheapest_of_all_paths(map in maps()) {
        let (all, cheapest) = (all_shortest(&map, &Limits::new()).unwrap(), map.cheapest(0));
        let expected = cheapest.map_or_else(Vec::new, |cost| map.paths(&mut Vec::new(), cost));
        let found = Vec::from_iter(all.iter());
        assert_eq!((all.cost(), found.len()), (cheapest, expected.len()));
        assert!(expected.iter().all(|path| found.contains(path)));
        assert!(expected.iter().flatten().all(|road| all.states().contains(&road.to)));
        if let Some(count) = all.count() {
            assert_eq!(count, expected.len() as u64);
            assert!(all.states().iter().skip(1).all(|&town| found.iter().flatten().any(|it| it.to == town)));
        }
    }

    #[test]
    fn a_wrapper_bounds_the_cost(map in maps()) {
        let own = AStar::new().search(&map, &Limits::new());
        let small = |it: &Map, &town: &usize| it.bounds[town].map(|it| it.min(1000) as u32);
        let bounded = WithBound::new(map.clone(), small);
        assert_eq!(bounded.cost_bound(&0), small(&map, &0).map(u64::from));
        assert_eq!(AStar::new().search(&bounded, &Limits::new()).cost, own.cost);

        let exact = Abstracted::new(map.clone(), map.clone(), |&town| town, &Limits::new()).unwrap();
        assert_eq!(exact.cost_bound(&0).map(|it| it.min(1000)), own.cost.map(|it| it.min(1000)));
        assert_eq!(AStar::new().search(&exact, &Limits::new()).cost, own.cost);
    }

    #[test]
    fn a_stopped_search_proves_no_more_than_is_true(map in maps(), nodes in 0..6_u64) {
        let weighted = BestFirst::weighted_astar(Weight::new(3.0).unwrap());
        let quick: [(_, Box<dyn Strategy<Map>>); 2] =
            [("weighted", Box::new(weighted)), ("greedy", Box::new(BestFirst::greedy()))];
        for (name, mut strategy) in exact().into_iter().chain(quick) {
            let report = strategy.search(&map, &Limits::new().with_max_nodes(nodes));
            if let Outcome::Stopped { lower_bound, .. } = report.outcome {
                assert!(map.cheapest(0).is_none_or(|cost| lower_bound <= cost), "{name}");
            }
            assert!(report.stats.expanded <= nodes, "{name}");
        }
    }

    #[test]
    fn a_quick_answer_keeps_to_its_weight_and_its_bound(map in maps(), tenths in 10..40_u32) {
        let weighted = BestFirst::weighted_astar(Weight::new(f64::from(tenths) / 10.0).unwrap());
        for (mut strategy, tenths) in [(weighted, Some(tenths)), (BestFirst::greedy(), None)] {
            let report = strategy.search(&map, &Limits::new());
            match (report.outcome.clone(), map.cheapest(0)) {
                (Outcome::Found { lower_bound, .. }, Some(cheapest)) => {
                    assert!(map.is_solved_by(&report) && lower_bound <= cheapest);
                    assert!(tenths.is_none_or(|it| report.cost.unwrap() * 10 <= cheapest * u64::from(it)));
                }
                (answer, cheapest) => assert_eq!((answer, cheapest), (Outcome::Unsolvable, None)),
            }
        }
    }

    #[test]
    fn several_starts_cost_what_the_best_of_them_does(map in maps(), picks in prop::collection::vec(0..99_usize, 0..4)) {
        let starts = Vec::from_iter(picks.iter().map(|pick| pick % map.bounds.len()));
        let cheapest = starts.iter().filter_map(|&start| map.cheapest(start)).min();
        let problem = SeveralStarts::new(map.clone(), starts.clone());
        for (name, mut strategy) in exact() {
            let report = strategy.search(&problem, &Limits::new());
            assert_eq!(cost(&report), cheapest, "{name}");
            let start = report.outcome.moves().and_then(|moves| problem.start_of(moves));
            assert_eq!(start.and_then(|place| map.cheapest(starts[place])), cheapest, "{name}");
        }
    }

    #[test]
    fn the_law_checker_accuses_a_bound_only_if_it_is_too_high(mut map in maps()) {
        laws::examine(&map, 100).unwrap();
        if let Some(cheapest) = map.cheapest(0) {
            map.bounds[0] = Some(cheapest + 1);
            assert_eq!(laws::examine(&map, 100).unwrap_err().law, Law::CostBound);
        }
    }
}

#[test]
fn a_total_that_overflows_is_no_answer_and_hides_no_other() {
    const HALF: u64 = u64::MAX / 2 + 1;
    let roads = [(0, 1, HALF), (1, 2, HALF), (0, 2, HALF + 5)];
    for (name, mut strategy) in exact() {
        let mut answer = |roads| strategy.search(&Map::new(3, roads), &Limits::new());
        assert_eq!(answer(&roads[..2]).outcome, Outcome::Overflow, "{name}");
        assert_eq!(cost(&answer(&roads)), Some(HALF + 5), "{name}");
    }
}

#[test]
fn a_guided_search_that_cannot_honour_costs_says_so() {
    let guided: [Box<dyn Strategy<Map>>; _] = [
        Box::new(Mm),
        Box::new(BatchedIdaStar::new()),
        Box::new(peer::AStar),
        Box::new(peer::IdaStar),
    ];
    for mut strategy in guided {
        let report = strategy.search(&Map::new(2, &[(0, 1, 5)]), &Limits::new());
        assert_eq!((report.outcome, report.cost), (Outcome::CannotHonourCosts, None));
    }
}

#[test]
fn the_law_checker_finds_a_move_without_a_cost() {
    for roads in [[(0, 1, 5), (1, 2, u64::MAX)], [(0, 1, u64::MAX), (1, 2, 5)]] {
        assert_eq!(laws::check(&Map::new(3, &roads), 100).unwrap_err().law, Law::Costs);
    }
}

#[test]
fn a_cycle_that_costs_nothing_makes_the_best_solutions_endless() {
    let map = Map::new(4, &[(0, 1, 1), (1, 2, 0), (2, 1, 0), (1, 3, 2), (0, 3, 30)]);
    let all = all_shortest(&map, &Limits::new()).unwrap();
    assert_eq!((all.cost(), all.count(), all.iter().count()), (Some(3), None, 1));
    assert_eq!(all.states().len(), 4);
}

#[test]
fn the_fringe_example_refuses_costs() {
    let map = Map::new(3, &[(0, 1, 1), (1, 2, 2), (0, 2, 30)]);
    let report = crate::fringe::Fringe(Default::default()).search(&map, &Limits::new());
    assert_eq!(report.outcome, Outcome::CannotHonourCosts);
}
