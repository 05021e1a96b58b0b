//! The same closures for both crates. Each of our searches begins with no buffers, as theirs must.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::hash::Hash;

use pathfinding::prelude as peer;
use slide_benches::closures::*;
use state_search::{
    AStar, Bfs, Bidirectional, DefaultHasher, IdaStar, Iddfs, Limits, SearchProblem, Strategy,
    distances, problem, problem_with_costs,
};

use crate::race::{Table, two_digits};

/// Gives the cost of a solution whose states it has listed, or a sum of distances.
type Solver<'a> = &'a dyn Fn() -> Option<u64>;

struct Rows<'a> {
    table: &'a Table,
    /// Of the rows in which we have only what `pathfinding` has.
    ratios: Vec<f64>,
}

pub(crate) fn rows(table: &Table) {
    let rows = &mut Rows { table, ratios: Vec::new() };
    let (small, large) = (Field::new(40), Field::new(if table.is_test { 50 } else { 700 }));
    rows.weighted_grid("small grid", &small, false);
    rows.weighted_grid("large grid", &large, true);
    rows.carts(&Field::new(if table.is_test { 20 } else { 141 }));
    rows.roads(&Roads::new(if table.is_test { 20 } else { 400 }));
    rows.maze("small maze", &small, false);
    rows.maze("large maze", &large, true);
    rows.knight();
    rows.eight_puzzle();
    rows.pancakes();
    rows.words();
    if !rows.ratios.is_empty() {
        let mean = rows.ratios.iter().map(|it| it.ln()).sum::<f64>() / rows.ratios.len() as f64;
        let (count, mean) = (rows.ratios.len(), two_digits(mean.exp()));
        println!("| Closures, the geometric mean of the {count} with no index | | | {mean}× | | |");
    }
}

fn ours<P: SearchProblem<Move: PartialEq>>(
    mut strategy: impl Strategy<P>,
    problem: &P,
) -> Option<u64> {
    let report = strategy.search(problem, &Limits::new());
    report.states(problem).and(report.cost)
}

fn all_distances(problem: &impl SearchProblem) -> Option<u64> {
    Some(distances(problem, &Limits::new()).ok()?.values().sum())
}

fn moves<S>(path: Option<Vec<S>>) -> Option<u64> {
    Some(path?.len() as u64 - 1)
}

fn cost<S>(path: Option<(Vec<S>, u64)>) -> Option<u64> {
    Some(path?.1)
}

impl Rows<'_> {
    /// All must give one answer. The fastest of `theirs` counts.
    fn race(&self, work: &str, ours: Solver, theirs: &[Solver]) -> Option<f64> {
        let answer = &OnceCell::new();
        let check = |solve: Solver| {
            let found = solve().expect("there is a solution");
            assert_eq!(found, *answer.get_or_init(|| found), "{work}");
        };
        let mut ways = Vec::from_iter(theirs.iter().map(|&solve| move || check(solve)));
        let mut ways = Vec::from_iter(ways.iter_mut().map(|way| way as &mut dyn FnMut()));
        self.table.race_the_best_of(&format!("Closures, {work}"), || check(ours), &mut ways)
    }

    /// A race that counts towards the mean.
    fn add(&mut self, work: &str, ours: Solver, theirs: &[Solver]) {
        let ratio = self.race(work, ours, theirs);
        self.ratios.extend(ratio);
    }

    /// Dijkstra and A*, and the same with an `index` if that has a `count`.
    fn best_first<S: Clone + Eq + Hash, I: IntoIterator<Item = (S, u64)>>(
        &mut self,
        name: &str,
        start: S,
        next: impl Fn(&S) -> I + Copy,
        bound: impl Fn(&S) -> u64 + Copy,
        is_goal: impl Fn(&S) -> bool + Copy,
        (count, index): (Option<usize>, impl Fn(&S) -> usize + Copy),
    ) {
        let plain = problem_with_costs(start.clone(), next, is_goal);
        let guided = plain.clone().with_bound(bound);
        let dijkstra: [Solver; _] = [&|| cost(peer::dijkstra(&start, next, is_goal)), &|| {
            cost(peer::astar(&start, next, |_| 0, is_goal))
        }];
        let astar: [Solver; _] = [&|| cost(peer::astar(&start, next, bound, is_goal))];
        self.add(&format!("{name}, Dijkstra"), &|| ours(AStar::new(), &plain), &dijkstra);
        self.add(&format!("{name}, A*"), &|| ours(AStar::new(), &guided), &astar);
        if let Some(count) = count {
            let (plain, guided) = (plain.with_index(count, index), guided.with_index(count, index));
            self.race(
                &format!("{name}, Dijkstra, with an index"),
                &|| ours(AStar::new(), &plain),
                &dijkstra,
            );
            self.race(
                &format!("{name}, A*, with an index"),
                &|| ours(AStar::new(), &guided),
                &astar,
            );
        }
    }

    fn weighted_grid(&mut self, name: &str, field: &Field, has_index: bool) {
        let (next, bound) = (|it: &Square| field.steps(it), |it: &Square| field.steps_left(it));
        let count = has_index.then_some(field.side.pow(2) as usize);
        let index = |it: &Square| field.index(it);
        self.best_first(name, (0, 0), next, bound, |it| bound(it) == 0, (count, index));

        let by_reach = || {
            let reached = peer::dijkstra_reach(&(0, 0), next).map(|it| (it.node, it.total_cost));
            Some(HashMap::<_, _, DefaultHasher>::from_iter(reached).values().sum())
        };
        let all: [Solver; _] =
            [&|| Some(peer::dijkstra_all(&(0, 0), next).values().map(|it| it.1).sum()), &by_reach];
        let own = problem_with_costs((0, 0), next, |_| false);
        self.add(&format!("{name}, all distances"), &|| all_distances(&own), &all);
        if let Some(count) = count {
            let own = own.with_index(count, index);
            self.race(
                &format!("{name}, all distances, with an index"),
                &|| all_distances(&own),
                &all,
            );
        }
    }

    fn carts(&mut self, field: &Field) {
        let (next, bound) = (|it: &Cart| field.drives(it), |it: &Cart| field.steps_left(&it.0));
        self.best_first(
            "grid with a heading",
            ((0, 0), 0, 0),
            next,
            bound,
            |it| bound(it) == 0,
            (None, |_: &Cart| 0),
        );
    }

    fn roads(&mut self, roads: &Roads) {
        let (towns, end) = (roads.from.len(), roads.from.len() - 1);
        let next = |&town: &usize| roads.from[town].iter().copied();
        let bound = |&town: &usize| roads.straight_line(town, end);
        self.best_first(
            "roads",
            0,
            next,
            bound,
            |&town| town == end,
            (Some(towns), |&town: &usize| town),
        );
    }

    fn maze(&mut self, name: &str, field: &Field, has_index: bool) {
        let (start, next) = ((field.side / 2, field.side / 2), |it: &Square| field.walks(it));
        let furthest = peer::bfs_reach(start, next).last();
        let is_goal = |it: &Square| Some(*it) == furthest;
        let (own, bfs) =
            (problem(start, next, is_goal), || moves(peer::bfs(&start, next, is_goal)));
        self.add(&format!("{name}, BFS"), &|| ours(Bfs::new(), &own), &[&bfs]);
        if has_index {
            let own = own.with_index(field.side.pow(2) as usize, |it| field.index(it));
            self.race(&format!("{name}, BFS, with an index"), &|| ours(Bfs::new(), &own), &[&bfs]);
        }
    }

    /// A* where every move costs 1, against their A* and their fringe search.
    fn astar<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
        &mut self,
        name: &str,
        (start, goal): (S, S),
        next: impl Fn(&S) -> I + Copy,
        bound: impl Fn(&S) -> u64 + Copy,
    ) {
        let (is_goal, priced) =
            (|it: &S| *it == goal, |it: &S| next(it).into_iter().map(|it| (it, 1)));
        let own = problem(start.clone(), next, is_goal).with_bound(bound);
        let theirs: [Solver; _] = [&|| cost(peer::astar(&start, priced, bound, is_goal)), &|| {
            cost(peer::fringe(&start, priced, bound, is_goal))
        }];
        self.add(&format!("{name}, A*"), &|| ours(AStar::new(), &own), &theirs);
    }

    fn bfs<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
        &mut self,
        name: &str,
        (start, goal): (S, S),
        next: impl Fn(&S) -> I + Copy,
    ) {
        let is_goal = |it: &S| *it == goal;
        let (own, bfs) =
            (problem(start.clone(), next, is_goal), || moves(peer::bfs(&start, next, is_goal)));
        self.add(&format!("{name}, BFS"), &|| ours(Bfs::new(), &own), &[&bfs]);
    }

    fn bidirectional<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
        &mut self,
        name: &str,
        (start, goal): (S, S),
        next: impl Fn(&S) -> I + Copy,
    ) {
        let own = problem(start.clone(), next, |it| *it == goal).undirected([goal.clone()]);
        let theirs = || moves(peer::bfs_bidirectional(&start, &goal, next, next));
        self.add(
            &format!("{name}, bidirectional"),
            &|| ours(Bidirectional::new(), &own),
            &[&theirs],
        );
    }

    fn knight(&mut self) {
        self.bfs("knight", ((0, 0), KNIGHT_GOAL), leaps);
        self.astar("knight", ((0, 0), KNIGHT_GOAL), leaps, leaps_left);
    }

    fn eight_puzzle(&mut self) {
        self.bfs("8-puzzle", (SHUFFLED, SORTED), slides);
        self.bidirectional("8-puzzle", (SHUFFLED, SORTED), slides);
        self.astar("8-puzzle", (SHUFFLED, SORTED), slides, slides_left);

        let is_goal = |it: &Tiles| *it == SORTED;
        let (own, iddfs) =
            (problem(STIRRED, slides, is_goal), || moves(peer::iddfs(STIRRED, slides, is_goal)));
        self.add("8-puzzle, IDDFS", &|| ours(Iddfs::new(), &own), &[&iddfs]);
        let own = problem(SHUFFLED, slides, is_goal).with_bound(slides_left);
        let priced = |it: &Tiles| slides(it).map(|next| (next, 1));
        let idastar = || cost(peer::idastar(&SHUFFLED, priced, slides_left, is_goal));
        self.add("8-puzzle, IDA*", &|| ours(IdaStar::new(), &own), &[&idastar]);
    }

    fn pancakes(&mut self) {
        let sorted = |count: u8| Vec::from_iter(1..=count);
        self.bidirectional("pancakes", (vec![3, 9, 1, 7, 5, 2, 8, 4, 6], sorted(9)), flips);
        self.astar(
            "pancakes",
            (vec![7, 12, 3, 10, 1, 14, 5, 9, 2, 13, 6, 11, 4, 8], sorted(14)),
            flips,
            gaps,
        );
    }

    fn words(&mut self) {
        let dictionary = dictionary();
        self.bfs("word ladder", ("aaaaa".to_owned(), "hhhhh".into()), |word| {
            rungs(&dictionary, word)
        });
    }
}
