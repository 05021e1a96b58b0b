//! Sleep sets: of the orders in which commuting moves can be made, only one is tried.
//!
//! A first-in, first-out search reaches each state by the shortest path whose move numbers come
//! first in dictionary order. That path never has a move just after a higher one with which it
//! commutes, since swapping the two would give an earlier path. So such moves can sleep.

use std::hash::BuildHasher;

use crate::store::{Link, Queued, SearchTree};
use crate::{Meter, NumberedMove, SearchProblem, StopReason};

/// A layer of breadth-first search, for a problem that numbers its moves. Returns the way to a goal,
/// if it meets one.
#[inline(never)]
pub(crate) fn expand_layer<P: SearchProblem, H: BuildHasher>(
    problem: &P,
    SearchTree { queue, visited, parents, sleep_sets }: &mut SearchTree<P, H>,
    depth: u32,
    meter: &mut Meter,
) -> Result<Option<Link<P::Move>>, StopReason> {
    let ((layer, next_layer), (asleep, next_asleep)) = (queue.advance(), sleep_sets.advance());
    for (Queued { state, link }, asleep) in layer.iter().zip(asleep.iter()) {
        meter.expand(problem, state, depth)?;
        // Asked for together, so that the work which they share is done once.
        let both =
            problem.numbered_moves(state, None).zip(problem.numbered_moves(state, link.step));
        let (legal, unskipped) = both.unwrap_or_default();
        let mut awake = unskipped & !asleep;
        if awake == 0 {
            continue;
        }
        let parent = parents.add(*link, meter)?;
        while awake != 0
            && let Some(NumberedMove { step, state, commuting }) =
                problem.numbered_move(state, awake.trailing_zeros())
        {
            meter.generate();
            if visited.insert(problem, &state, meter)? {
                let (link, is_goal) = (Link::new(parent, step), problem.is_goal(&state));
                next_layer.push(Queued { state, link }, meter)?;
                // Those that were skipped or asleep, and those that have had their turn.
                next_asleep.push(legal & !awake & commuting, meter)?;
                if is_goal {
                    return Ok(Some(link));
                }
            }
            awake &= awake - 1;
        }
        meter.charge_heap(problem, state, || {
            visited.copies() + layer.copies() + next_layer.copies()
        })?;
    }
    Ok(None)
}
