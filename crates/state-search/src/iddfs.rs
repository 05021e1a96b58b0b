//! Iterative deepening: depth-first search to depth 1, then again to depth 2, and so on.

use std::hash::BuildHasher;

use crate::depth_first::{DepthFirst, DepthLimited, Iteration, Walk};
use crate::meter::Ended;
use crate::problem::any_successor;
use crate::store::{Node, Transpositions};
use crate::{
    DefaultHasher, Limits, Meter, Outcome, Pruning, Report, SearchProblem, StopReason, Strategy,
};

/// `h` is the lower bound of the start: 1, for a problem that has none.
fn iddfs<M>(h: u32, search_within: &mut DepthLimited<M>, meter: &mut Meter) -> Ended<M> {
    let mut limit = h;
    loop {
        meter.prove(limit)?;
        match search_within(limit, meter)? {
            Iteration::Found(moves) => return Ok(Outcome::Solved(moves)),
            Iteration::Exhausted => return Ok(Outcome::Unsolvable),
            Iteration::CutOff { next_limit } => limit = deeper(limit, next_limit),
        }
    }
}

/// Depth-first search, which goes no further where f = depth + h is over the limit of `walk`.
/// Returns whether it met a goal. `walk` is its stack, so depth is no danger to the thread's.
#[inline(always)]
pub(crate) fn depth_first<P: SearchProblem, H: BuildHasher>(
    problem: &P,
    pruning: Pruning,
    walk: &mut Walk<P::State, P::Move>,
    mut table: Transpositions<P::State, H>,
    meter: &mut Meter,
) -> Result<bool, StopReason> {
    let limit = walk.limit;
    while let Some(node) = walk.pop(meter)? {
        meter.expand(problem, &node.state, node.depth)?;
        let found = any_successor(
            problem,
            &node.state,
            pruning.last_move(node.last),
            #[inline(always)]
            |step, state| {
                meter.generate();
                let Some(h) = pruning.moves_left(problem, &state) else { return Ok(false) };
                let child = Node { state, last: Some(step), depth: node.depth + 1 };
                let f = child.depth + h;
                if walk.is_repeat(problem, &child, f, &mut table, meter)? {
                    return Ok(false);
                }
                walk.note_if_over(f, limit);
                walk.stack.add_if(f <= limit, child, meter)?;
                Ok(h == 0 && f <= limit)
            },
        )?;
        meter.hold(walk.stack.len() + table.len());
        if found {
            return Ok(true);
        }
        meter.charge_heap(problem, &node.state, || walk.stack.copies())?;
    }
    Ok(false)
}

/// One more than `limit`, as a rule. But a lower bound can make every limit below `next_limit` cut
/// off the very same paths, and a long run of such iterations is left out.
fn deeper(limit: u32, next_limit: u32) -> u32 {
    const MAX_REPEATS: u32 = 8;
    if next_limit - limit > MAX_REPEATS { next_limit } else { limit + 1 }
}

/// Iterative-deepening depth-first search, with switchable [`Pruning`]. It uses no recursion, so
/// depth is no danger to the stack. `H` hashes states.
///
/// The [crate's first example](crate) uses it.
pub struct Iddfs<P: SearchProblem, H = DefaultHasher>(pub(crate) DepthFirst<P, H>);

impl<P: SearchProblem> Iddfs<P> {
    /// With every pruning and the default hasher. For another, use `Iddfs::<_, H>::default()`.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: SearchProblem, H> Iddfs<P, H> {
    /// Chooses the prunings.
    #[must_use]
    pub fn with_pruning(mut self, pruning: Pruning) -> Self {
        self.0.pruning = pruning;
        self
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Default for Iddfs<P, H> {
    fn default() -> Self {
        Self(DepthFirst::default())
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Strategy<P> for Iddfs<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        self.0.run(problem, limits, iddfs)
    }
}
