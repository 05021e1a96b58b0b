//! IDA* with costs: depth-first search up to a limit on f = g + h, which then rises to the least f
//! that was cut off.
//!
//! It has a loop of its own, since that of `../idastar.rs` counts on each move adding 1 to g: it takes g
//! from a node's depth, and a goal from h = 0.

use std::num::NonZeroU64;

use super::total;
use crate::problem::try_successors;
use crate::store::{BoundedMap, Frame, Lookup, NodeStack};
use crate::{DefaultHasher, Ended, Meter, Outcome, Pruning, SearchProblem, StopReason};

#[inline(never)]
pub(super) fn idastar<P: SearchProblem>(
    problem: &P,
    stores: &mut Stores<P>,
    pruning: Pruning,
    meter: &mut Meter,
) -> Ended<P::Move> {
    let bound = |state: &P::State| {
        if pruning.uses_lower_bound() { problem.cost_bound(state) } else { Some(0) }
    };
    let start = problem.start();
    let (mut next_limit, mut has_overflowed) = (bound(&start), false);
    while let Some(limit) = next_limit.take() {
        meter.prove_cost(limit)?;
        meter.begin_cost_layer()?;
        stores.best_g.reset(pruning.table_bytes.unwrap_or(0), meter);
        stores.stack.rewind(0);
        stores.is_worth_trying(problem, &start, 0, meter)?;
        stores.stack.add_if(
            true,
            Frame { state: (start.clone(), 0), last: None, depth: 0 },
            meter,
        )?;

        while let Some(Frame { state: (state, g), depth, .. }) = stores.stack.advance(meter)? {
            if problem.is_goal(&state) {
                meter.solution_cost = Some(g);
                return Ok(Outcome::Solved(stores.stack.moves()));
            }
            meter.expand(problem, &state, depth)?;
            try_successors(problem, &state, None, |step, next| {
                meter.generate();
                let Some(h) = bound(&next) else { return Ok(()) };
                let g = total(g, problem.cost(&state, step, &next).unwrap_or(1));
                let Some((g, f)) = g.and_then(|g| Some((g, total(g, h)?))) else {
                    has_overflowed = true;
                    return Ok(());
                };
                if stores.is_worth_trying(problem, &next, g, meter)? {
                    if f > limit {
                        next_limit = Some(next_limit.map_or(f, |least| least.min(f)));
                    }
                    let node = Frame { state: (next, g), last: Some(step), depth: depth + 1 };
                    stores.stack.add_if(f <= limit, node, meter)?;
                }
                Ok(())
            })?;
            meter.hold(stores.stack.len() + stores.best_g.len());
            meter.charge_heap(problem, &state, || stores.stack.copies())?;
        }
    }
    Ok(if has_overflowed { Outcome::Overflow } else { Outcome::Unsolvable })
}

pub(super) struct Stores<P: SearchProblem> {
    /// Each state with its g.
    stack: NodeStack<(P::State, u64), P::Move>,
    /// One more than the least g of each state in this iteration.
    best_g: BoundedMap<P::State, NonZeroU64, DefaultHasher>,
}

impl<P: SearchProblem> Stores<P> {
    /// A state is not searched again if it has been reached as cheaply. If the table has no room
    /// for it, the path is checked instead, which stops the search from going round a cycle that
    /// costs nothing.
    fn is_worth_trying(
        &mut self,
        problem: &P,
        state: &P::State,
        g: u64,
        meter: &Meter,
    ) -> Result<bool, StopReason> {
        let record = NonZeroU64::MIN.saturating_add(g);
        Ok(match self.best_g.improve(state, problem.heap_bytes(state), record, meter)? {
            Lookup::Improved => true,
            Lookup::Duplicate => false,
            Lookup::Full => self.stack.path().all(|node| node.state.0 != *state),
        })
    }
}

impl<P: SearchProblem> Default for Stores<P> {
    fn default() -> Self {
        Self { stack: NodeStack::default(), best_g: BoundedMap::default() }
    }
}
