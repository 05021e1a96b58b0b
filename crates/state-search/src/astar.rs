//! A*: always expand a state with the least f = g + h, where g is the moves made to reach it and h
//! the lower bound on the moves left.
//!
//! A state reached again by a shorter path is queued again, which keeps the search optimal when
//! the bound is inconsistent. One with a greater f is not looked up until its turn comes: many never
//! get one, and the others are looked up together, so that their waits for memory overlap.

use std::hash::BuildHasher;

use crate::problem::any_successor;
use crate::store::{BucketQueue, Link, Parents, Reached};
use crate::strategy::{Buffers, Workspace};
use crate::{
    DefaultHasher, Limits, Meter, Pruning, Report, SearchProblem, Searched, Side, Strategy,
};

fn search<P: SearchProblem, H: BuildHasher + Default>(
    problem: &P,
    Lists { open, reached, parents }: &mut Lists<P, H>,
    (ties, pruning): (Ties, Pruning),
    meter: &mut Meter,
) -> Searched<P::Move> {
    let state = problem.start();
    let h = match pruning.moves_left(problem, &state) {
        None => return Ok(None),
        Some(0) => return Ok(Some(Vec::new())),
        Some(h) => h,
    };
    open.reset(h);
    open.push(h, Open { state, link: Link::ROOT, g: 0 }, meter)?;

    while let Some(f) = open.advance(meter) {
        let bucket = open.current();
        reached.retain_improving(problem, bucket, |node| (&node.state, node.g), meter)?;
        if bucket.is_empty() {
            continue;
        } else if ties == Ties::Deepest {
            // Children are deeper than their parent, so a bucket stays sorted as they join it.
            meter.memory.sort_by_key(bucket, |node| node.g)?;
        }
        meter.prove(f)?;
        meter.begin_layer(Side::Forward, f)?;
        while let Some(Open { state, link, g }) = open.pop() {
            meter.expand(problem, &state, g)?;
            let (parent, g) = (parents.add(link, meter)?, g + 1);
            let mut newest = link;
            let found = any_successor(
                problem,
                &state,
                pruning.last_move(link.step),
                #[inline(always)]
                |step, state| {
                    meter.generate();
                    let Some(h) = pruning.moves_left(problem, &state) else { return Ok(false) };
                    newest = Link::new(parent, step);
                    if !open.is_exact_for(g + h) {
                        reached.expect_shorter_ways();
                    }
                    if g + h > f || reached.improve(problem, &state, g, meter)? {
                        open.push(g + h, Open { state, link: newest, g }, meter)?;
                    }
                    // The parent had a move left within f, so a goal here is a nearest one.
                    Ok(h == 0)
                },
            )?;
            if found {
                return Ok(Some(parents.moves_to(newest)));
            }
            meter.charge_heap(problem, &state, || reached.len() + open.len())?;
        }
        meter.hold(reached.len() + open.len());
    }
    Ok(None)
}

/// A state waiting to be expanded.
struct Open<S, M> {
    state: S,
    link: Link<M>,
    g: u32,
}

struct Lists<P: SearchProblem, H> {
    open: BucketQueue<Open<P::State, P::Move>>,
    reached: Reached<P, H>,
    parents: Parents<P::Move>,
}

impl<P: SearchProblem, H: Default> Default for Lists<P, H> {
    fn default() -> Self {
        let (open, reached, parents) = Default::default();
        Self { open, reached, parents }
    }
}

impl<P: SearchProblem, H: Default> Buffers for Lists<P, H> {
    fn states(&self) -> usize {
        // Those of the current bucket are among the reached.
        self.reached.len() + self.open.len_after_current()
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
    workspace: Workspace<Lists<P, H>>,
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
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        self.workspace.run(limits, |lists, meter| {
            lists.open.reset(0);
            lists.parents.clear();
            lists.reached.reset(problem, meter)?;
            search(problem, lists, (self.ties, self.pruning), meter)
        })
    }
}
