//! The searches of the [`pathfinding`] crate as strategies, with our counters and limits.
//!
//! They get the problem's own states, skip the redundant moves that ours do, and have successors
//! that allocate nothing. Each of their nodes carries its last move, depth and bound. Their memory
//! cannot be seen from outside: `stored` is counted exactly, but `peak_bytes` is worked out from it
//! and from the layout of their tables.

mod adapter;
mod node;

use pathfinding::prelude as theirs;

use self::adapter::{Adapter, Order};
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
        Adapter::run(problem, limits, Order::Layers, &|ours, start| {
            theirs::bfs(&start, |it| ours.successors(it), |it| ours.ends_at(it))
        })
    }
}

impl<P: Reversible> Strategy<P> for Bidirectional {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        Adapter::run(problem, limits, Order::Layers, &|ours, start| {
            let mut goals = Vec::new();
            ours.problem.goals(|goal| goals.push(goal));
            theirs::bfs_bidirectional(
                &start,
                ours.goals(goals).iter().collect::<pathfinding::NodeRefs<_>>(),
                |it| ours.successors(it),
                |it| {
                    ours.neighbours(Side::Backward, it, |list, note| {
                        ours.problem
                            .predecessors(&it.state, |_, previous| list.push((previous, note)));
                    })
                },
            )
        })
    }
}

impl<P: SearchProblem> Strategy<P> for Iddfs {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        Adapter::run(problem, limits, Order::Depths, &|ours, start| {
            theirs::iddfs(start, |it| ours.successors(it), |it| ours.ends_at(it))
        })
    }
}

impl<P: SearchProblem> Strategy<P> for AStar {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        Adapter::run(problem, limits, Order::BestFirst, &|ours, start| {
            ours.bound(&start); // The peer does not ask for this one.
            let successors = |it: &_| ours.successors(it).map(|next| (next, 1));
            let found =
                theirs::astar(&start, successors, |it| ours.bound(it), |it| ours.ends_at(it));
            found.map(|(path, _cost)| path)
        })
    }
}

impl<P: SearchProblem> Strategy<P> for IdaStar {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        Adapter::run(problem, limits, Order::Bounds, &|ours, start| {
            let successors = |it: &_| ours.successors(it).map(|next| (next, 1));
            let found =
                theirs::idastar(&start, successors, |it| ours.bound(it), |it| ours.ends_at(it));
            found.map(|(path, _cost)| path)
        })
    }
}
