//! IDA* with costs: depth-first search up to a limit on f = g + h, which then rises to the least f
//! that was cut off.
//!
//! It has a loop of its own, since that of `../idastar.rs` counts on each move adding 1 to g: it takes g
//! from a node's depth, and a goal from h = 0.

use std::num::NonZeroU64;

use crate::parts::{Part, Search};
use crate::store::{BoundedMap, Frame, Lookup, NodeStack};
use crate::walk::try_successors;
use crate::{DefaultHasher, Ended, Meter, Outcome, SearchProblem, StopReason};

/// The loop that [`IdaStar`](crate::IdaStar) takes where moves have costs, with its stack and table.
pub struct ByCost<P: SearchProblem> {
    /// Each state with its g.
    stack: NodeStack<(P::State, u64), P::Move>,
    /// For each state of this iteration, one more than its least g.
    table: BoundedMap<P::State, NonZeroU64, DefaultHasher>,
}

impl<P: SearchProblem> Part<P> for ByCost<P> {
    /// There is nothing to do, since each iteration empties both.
    fn reset(&mut self, _: &mut Search<P>) -> Result<(), StopReason> {
        Ok(())
    }
}

impl<P: SearchProblem> Default for ByCost<P> {
    fn default() -> Self {
        Self { stack: NodeStack::default(), table: BoundedMap::default() }
    }
}

/// g + `cost`, if a table can still hold one more than that.
#[inline(always)]
fn total(g: u64, cost: u64) -> Option<u64> {
    g.checked_add(cost).filter(|&total| total < u64::MAX)
}

impl<P: SearchProblem> ByCost<P> {
    /// IDA* for a cheapest solution.
    pub fn idastar(&mut self, search: &mut Search<P>) -> Ended<P::Move> {
        let Search { problem, pruning, ref mut meter, .. } = *search;
        let bound = |state: &P::State| {
            if pruning.uses_lower_bound() { problem.cost_bound(state) } else { Some(0) }
        };
        let start = problem.start();
        let (mut next_limit, mut has_overflowed) = (bound(&start), false);
        while let Some(limit) = next_limit.take() {
            meter.raise_bound(limit)?;
            self.table.reset(pruning.table_bytes.unwrap_or(0), meter);
            self.stack.rewind(0);
            self.is_worth_trying(problem, &start, 0, meter)?;
            let root = Frame { state: (start.clone(), 0), last: None, depth: 0 };
            self.stack.add_if(true, root, meter)?;

            while let Some(Frame { state: (state, g), depth, .. }) = self.stack.advance(meter)? {
                if problem.is_goal(&state) {
                    meter.solution_cost = Some(g);
                    return Ok(Outcome::Solved(self.stack.moves()));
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
                    if self.is_worth_trying(problem, &next, g, meter)? {
                        if f > limit {
                            next_limit = Some(next_limit.map_or(f, |least| least.min(f)));
                        }
                        let node = Frame { state: (next, g), last: Some(step), depth: depth + 1 };
                        self.stack.add_if(f <= limit, node, meter)?;
                    }
                    Ok(())
                })?;
                meter.hold(self.stack.len() + self.table.len());
                meter.charge_heap(problem, &state, || self.stack.copies())?;
            }
        }
        Ok(if has_overflowed { Outcome::Overflow } else { Outcome::Unsolvable })
    }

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
        Ok(match self.table.improve(state, problem.heap_bytes(state), record, meter)? {
            Lookup::Improved => true,
            Lookup::Duplicate => false,
            Lookup::Full => self.stack.path().all(|node| node.state.0 != *state),
        })
    }
}
