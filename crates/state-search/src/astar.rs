//! A*: always expand a state with the least f = g + h, where g is the moves made to reach it and h
//! the lower bound on the moves left.
//!
//! A state reached again by a shorter path is queued again, which keeps the search optimal when
//! the bound is inconsistent.

use std::hash::BuildHasher;

use crate::meter::Ended;
use crate::problem::any_successor;
use crate::store::{Dominators, Link, Open, OpenList, Parents};
use crate::strategy::{Buffers, Workspace};
use crate::{DefaultHasher, Limits, Meter, Outcome, Pruning, Report, SearchProblem, Strategy};

fn astar<P: SearchProblem, H: BuildHasher>(
    problem: &P,
    pruning: Pruning,
    Lists { open, parents, expanded }: &mut Lists<P::State, P::Move, H>,
    meter: &mut Meter,
) -> Ended<P::Move> {
    let start = Open { state: problem.start(), link: Link::ROOT, g: 0 };
    match pruning.moves_left(problem, &start.state) {
        None => return Ok(Outcome::Unsolvable),
        Some(0) => return Ok(Outcome::Solved(Vec::new())),
        Some(h) => open.push_for_later(h, start, meter)?,
    }
    while let Some(node) = open.pop(problem, meter)? {
        if !expanded.admit(problem, &node.state, node.g, meter)? {
            continue;
        }
        meter.expand(problem, &node.state, node.g)?;
        let parent = parents.add(node.link, meter)?;
        let (g, mut link) = (node.g + 1, node.link);
        let found = any_successor(
            problem,
            &node.state,
            pruning.last_move(node.link.step),
            #[inline(always)]
            |step, state| {
                meter.generate();
                let Some(h) = pruning.moves_left(problem, &state) else { return Ok(false) };
                link = Link::new(parent, step);
                open.push_if_shorter(problem, g + h, Open { state, link, g }, meter)?;
                // The parent had a move left within the least f, so a goal here is a nearest one.
                Ok(h == 0)
            },
        )?;
        if found {
            return Ok(Outcome::Solved(parents.moves_to(link)));
        }
        meter.charge_heap(problem, &node.state, || open.copies())?;
    }
    Ok(Outcome::Unsolvable)
}

struct Lists<S, M, H> {
    open: OpenList<S, M, H>,
    parents: Parents<M>,
    /// Of use where some states dominate others.
    expanded: Dominators,
}

impl<S, M, H: Default> Default for Lists<S, M, H> {
    fn default() -> Self {
        let (open, parents, expanded) = Default::default();
        Self { open, parents, expanded }
    }
}

impl<S, M, H: Default> Buffers for Lists<S, M, H> {
    fn states(&self) -> usize {
        self.open.states()
    }
}

/// Which of the states with the least f [`AStar`] expands first. It decides how much of the last
/// bucket is searched before a goal is met.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// One with the greatest g, which the bound takes to be nearest to a goal.
    #[default]
    Deepest,
    /// The one queued last. That is deep within a bucket, but those carried over from the bucket
    /// before are in no useful order.
    Newest,
}

/// A* search, guided by [`SearchProblem::lower_bound`]. `H` hashes states.
pub struct AStar<P: SearchProblem, H = DefaultHasher> {
    workspace: Workspace<Lists<P::State, P::Move, H>>,
    ties: Ties,
    pruning: Pruning,
}

impl<P: SearchProblem> AStar<P> {
    /// With the default hasher. For another, use `AStar::<_, H>::default()`.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: SearchProblem, H> AStar<P, H> {
    /// Chooses how ties are broken.
    #[must_use]
    pub fn with_ties(self, ties: Ties) -> Self {
        Self { ties, ..self }
    }

    /// Chooses whether it skips redundant moves and uses the bound. It keeps every state, so it
    /// has no use for a transposition table.
    #[must_use]
    pub fn with_pruning(self, pruning: Pruning) -> Self {
        Self { pruning, ..self }
    }
}

impl<P: SearchProblem, H: Default> Default for AStar<P, H> {
    fn default() -> Self {
        Self { workspace: Workspace::default(), ties: Ties::default(), pruning: Pruning::ALL }
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Strategy<P> for AStar<P, H> {
    #[inline(never)]
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        self.workspace.run(limits, |lists, meter| {
            lists.parents.clear();
            lists.expanded.clear();
            lists.open.reset(problem, self.ties, meter)?;
            astar(problem, self.pruning, lists, meter)
        })
    }
}
