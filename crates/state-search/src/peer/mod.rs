//! The searches of the [`pathfinding`] crate as strategies, with our counters and limits.
//!
//! They get the problem's own states, and successors that allocate nothing. They cannot be told
//! the last move, and their memory cannot be seen from outside: `stored` is counted exactly, but
//! `peak_bytes` is worked out from it and from the layout of their tables.
//!
//! [`AStar`] reveals no depth as it runs, so it applies the move limit to its answer only.

mod held;
mod watch;

use pathfinding::prelude as theirs;

use self::held::Held;
use self::watch::{Order, Watch};
use crate::{Limits, Report, Reversible, SearchProblem, Side, Strategy};

/// `pathfinding`'s `bfs`.
#[derive(Debug, Clone, Copy)]
pub struct Bfs;

/// `pathfinding`'s `bfs_bidirectional`.
#[derive(Debug, Clone, Copy)]
pub struct Bidirectional;

/// `pathfinding`'s `iddfs`.
#[derive(Debug, Clone, Copy)]
pub struct Iddfs;

/// `pathfinding`'s `astar`.
#[derive(Debug, Clone, Copy)]
pub struct AStar;

/// `pathfinding`'s `idastar`.
#[derive(Debug, Clone, Copy)]
pub struct IdaStar;

impl<P: SearchProblem> Strategy<P> for Bfs {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        Watch::run(problem, limits, Order::Layers, |watch, start| {
            theirs::bfs(&start, |it| watch.successors(it), |it| watch.ends_at(it))
        })
    }
}

impl<P: Reversible> Strategy<P> for Bidirectional {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        Watch::run(problem, limits, Order::Layers, |watch, start| {
            let mut goals = Vec::new();
            problem.goals(|goal| goals.push(Held::new(goal)));
            watch.note_goals(goals.len());
            theirs::bfs_bidirectional(
                &start,
                goals.iter().collect::<pathfinding::NodeRefs<_>>(),
                |it| watch.successors(it),
                |it| {
                    watch.neighbours(Side::Backward, it, |visit| {
                        problem.predecessors(it, |_, previous| visit.push(previous));
                    })
                },
            )
        })
    }
}

impl<P: SearchProblem> Strategy<P> for Iddfs {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        let order = Order::Iterations { first_limit: 0 };
        Watch::run(problem, limits, order, |watch, start| {
            theirs::iddfs(start, |it| watch.successors(it), |it| watch.ends_at(it))
        })
    }
}

impl<P: SearchProblem> Strategy<P> for AStar {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        Watch::run(problem, limits, Order::BestFirst, |watch, start| {
            problem.lower_bound(&start)?;
            let found = theirs::astar(
                &start,
                |it| priced(problem, watch.successors(it)),
                |it| problem.lower_bound(it).unwrap_or(0),
                |it| watch.ends_at(it),
            );
            found.map(|(path, _cost)| path)
        })
    }
}

impl<P: SearchProblem> Strategy<P> for IdaStar {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        let Some(first_limit) = problem.lower_bound(&problem.start()) else {
            return crate::Outcome::Unsolvable.into();
        };
        Watch::run(problem, limits, Order::Iterations { first_limit }, |watch, start| {
            let found = theirs::idastar(
                &start,
                |it| priced(problem, watch.successors(it)),
                |it| problem.lower_bound(it).unwrap_or(0),
                |it| watch.ends_at(it),
            );
            found.map(|(path, _cost)| path)
        })
    }
}

/// Drops the dead ends, and gives the other states a cost of 1.
fn priced<P: SearchProblem>(
    problem: &P,
    states: impl Iterator<Item = Held<P::State>>,
) -> impl Iterator<Item = (Held<P::State>, u32)> {
    let alive = states.filter(|state| problem.lower_bound(state).is_some());
    alive.map(|state| (state, 1))
}
