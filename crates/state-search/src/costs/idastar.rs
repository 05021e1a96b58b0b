//! IDA* with costs: depth-first search up to a limit on f = g + h, which then rises to the least f
//! that was cut off.

use std::num::NonZeroU64;

use super::{Answer, CostReport, CostStrategy, Costed, Solution, total};
use crate::problem::any_successor;
use crate::store::{FlatMap, Node, NodeStack, Slot};
use crate::strategy::{Buffers, Workspace};
use crate::{DefaultHasher, Halt, Limits, Meter, Pruning, StopReason};

fn search<P: Costed>(
    problem: &P,
    stores: &mut Stores<P>,
    pruning: Pruning,
    meter: &mut Meter,
) -> Result<Answer<P::Move>, Halt> {
    let bound =
        |state: &P::State| if pruning.lower_bound { problem.cost_bound(state) } else { Some(0) };
    let (start, table_bytes) = (problem.start(), pruning.table_bytes);
    let (mut next_limit, mut has_overflowed) = (bound(&start), false);
    while let Some(limit) = next_limit.take() {
        meter.prove_cost(limit)?;
        meter.begin_cost_layer()?;
        stores.best_g.reset(problem.heap_bytes(&start), table_bytes.unwrap_or(0), meter);
        stores.stack.rewind(0);
        stores.is_worth_trying(&start, 0, table_bytes, meter)?;
        stores.stack.add_if(
            true,
            Node { state: (start.clone(), 0), last: None, depth: 0 },
            meter,
        )?;

        while let Some(Node { state: (state, g), depth, .. }) = stores.stack.advance(meter)? {
            if problem.is_goal(&state) {
                let moves = stores.stack.path().filter_map(|node| node.last).collect();
                return Ok(Answer::Cheapest(Solution { moves, cost: g }));
            }
            meter.expand(problem, &state, depth)?;
            any_successor(problem, &state, None, |step, next| {
                meter.generate();
                let Some(h) = bound(&next) else { return Ok(false) };
                let g = total(g, problem.cost(&state, step, &next));
                let Some((g, f)) = g.and_then(|g| Some((g, total(g, h)?))) else {
                    has_overflowed = true;
                    return Ok(false);
                };
                if stores.is_worth_trying(&next, g, table_bytes, meter)? {
                    if f > limit {
                        next_limit = Some(next_limit.map_or(f, |least| least.min(f)));
                    }
                    let node = Node { state: (next, g), last: Some(step), depth: depth + 1 };
                    stores.stack.add_if(f <= limit, node, meter)?;
                }
                Ok(false)
            })?;
            meter.hold(stores.stack.len() + stores.best_g.len());
            meter.charge_heap(problem, &state, || stores.stack.copies())?;
        }
    }
    Ok(if has_overflowed { Answer::Overflow } else { Answer::Unsolvable })
}

struct Stores<P: Costed> {
    /// Each state with its g.
    stack: NodeStack<(P::State, u64), P::Move>,
    /// One more than the least g of each state in this iteration.
    best_g: FlatMap<P::State, NonZeroU64, DefaultHasher>,
}

impl<P: Costed> Stores<P> {
    /// Not if it has been reached as cheaply. Beyond the table, only the path can tell, and that
    /// keeps the search from going round a cycle that costs nothing.
    fn is_worth_trying(
        &mut self,
        state: &P::State,
        g: u64,
        table_bytes: Option<usize>,
        meter: &Meter,
    ) -> Result<bool, StopReason> {
        let (record, may_grow) =
            (NonZeroU64::MIN.saturating_add(g), Some(self.best_g.next_bytes()) <= table_bytes);
        if may_grow || !matches!(self.best_g.slot(state), Slot::Full) {
            match self.best_g.improve(state, record, meter) {
                Err(StopReason::Memory) => {}
                improved => return improved,
            }
        }
        Ok(self.stack.path().all(|node| node.state.0 != *state))
    }
}

impl<P: Costed> Default for Stores<P> {
    fn default() -> Self {
        let (stack, best_g) = Default::default();
        Self { stack, best_g }
    }
}

impl<P: Costed> Buffers for Stores<P> {
    fn states(&self) -> usize {
        self.best_g.len()
    }
}

/// Iterative-deepening A* for a cheapest solution. Each total that it meets may take an iteration of
/// its own, so it suits costs that are small and much alike.
pub struct CostIdaStar<P: Costed> {
    workspace: Workspace<Stores<P>>,
    pruning: Pruning,
}

impl<P: Costed> CostIdaStar<P> {
    /// With the bound and the table of `pruning`. No move is skipped.
    pub fn new(pruning: Pruning) -> Self {
        Self { workspace: Workspace::default(), pruning }
    }
}

impl<P: Costed> CostStrategy<P> for CostIdaStar<P> {
    fn search(&mut self, problem: &P, limits: &Limits) -> CostReport<P::Move> {
        self.workspace
            .run_by_cost(limits, |stores, meter| search(problem, stores, self.pruning, meter))
    }
}
