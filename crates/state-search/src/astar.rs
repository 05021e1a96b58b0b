//! A*: always expand a state whose depth plus lower bound is smallest.
//!
//! A state reached again by a shorter path is queued again, which keeps the search optimal when
//! the bound is inconsistent.

use std::hash::BuildHasher;

use crate::meter::{Meter, Searched};
use crate::problem::{any_successor, moves_left};
use crate::store::{BucketQueue, Link, StateMap, Trail};
use crate::strategy::{Buffers, Workspace};
use crate::{DefaultHasher, Limits, Report, SearchProblem, Side, Strategy};

fn search<P: SearchProblem, H: BuildHasher + Default>(
    problem: &P,
    Lists { open, depths, trail }: &mut Lists<P, H>,
    meter: &mut Meter,
) -> Searched<P::Move> {
    let state = problem.start();
    let first_cost = match moves_left(problem, &state) {
        None => return Ok(None),
        Some(0) => return Ok(Some(Vec::new())),
        Some(cost) => cost,
    };
    open.reset(first_cost);
    depths.get_or_insert(&state, 0, meter)?;
    open.push(first_cost, Open { state, link: Link::ROOT, depth: 0 }, meter)?;

    while let Some(cost) = open.advance(meter) {
        meter.prove(cost)?;
        meter.begin_layer(Side::Forward, cost)?;
        while let Some(Open { state, link, depth }) = open.pop() {
            if depths.get(&state) != Some(&depth) {
                continue; // Reached since by a shorter path.
            }
            meter.expand()?;
            let (parent, depth) = (trail.add(link, meter)?, depth + 1);
            let mut newest = link;
            let found = any_successor(
                problem,
                &state,
                link.step,
                #[inline(always)]
                |step, state| {
                    meter.generated += 1;
                    let Some(left) = moves_left(problem, &state) else {
                        return Ok(false);
                    };
                    let best = depths.get_or_insert(&state, u32::MAX, meter)?;
                    if depth < *best {
                        *best = depth;
                        newest = Link::new(parent, step);
                        open.push(depth + left, Open { state, link: newest, depth }, meter)?;
                    }
                    // The parent had a move left within `cost`, so a goal here is a nearest one.
                    Ok(left == 0)
                },
            )?;
            if found {
                return Ok(Some(trail.moves_to(newest)));
            }
        }
        meter.hold(depths.len());
    }
    Ok(None)
}

/// A state waiting to be expanded.
struct Open<S, M> {
    state: S,
    link: Link<M>,
    depth: u32,
}

struct Lists<P: SearchProblem, H> {
    open: BucketQueue<Open<P::State, P::Move>>,
    /// The shortest known path to each state seen.
    depths: StateMap<P::State, u32, H>,
    trail: Trail<P::Move>,
}

impl<P: SearchProblem, H: Default> Default for Lists<P, H> {
    fn default() -> Self {
        let (open, depths, trail) = Default::default();
        Self { open, depths, trail }
    }
}

impl<P: SearchProblem, H: Default> Buffers for Lists<P, H> {
    fn states(&self) -> usize {
        self.depths.len()
    }
}

/// A* search, guided by [`SearchProblem::lower_bound`]. `H` hashes states.
///
/// **Ties** go to the state queued last. That is usually the deepest, so the final bucket is left
/// early; among siblings it is the last successor.
pub struct AStar<P: SearchProblem, H = DefaultHasher> {
    workspace: Workspace<Lists<P, H>>,
}

impl<P: SearchProblem> AStar<P> {
    /// With the default hasher. For another, use `AStar::<_, H>::default()`.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: SearchProblem, H: Default> Default for AStar<P, H> {
    fn default() -> Self {
        let workspace = Workspace::default();
        Self { workspace }
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Strategy<P> for AStar<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        self.workspace.run(limits, |lists, meter| {
            lists.depths.clear();
            lists.trail.clear();
            search(problem, lists, meter)
        })
    }
}
