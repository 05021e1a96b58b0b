//! Depth-first search up to a limit on f = g + h, where g is the moves made and h the lower bound
//! on the moves left. It has a stack of its own, so depth is no danger to the thread's.

use crate::problem::any_successor;
use crate::store::{Lookup, Node, NodeStack, Transpositions};
use crate::{Meter, Pruning, SearchProblem, StopReason};

/// Searches below the nodes on `stack`, for at most `expansions`. `next_limit` becomes the least f
/// that was over the limit.
#[inline(always)]
fn depth_first<P: SearchProblem, T: Transpositions<P::State>>(
    Bounded { problem, pruning, limit }: Bounded<P>,
    Walk { stack, next_limit }: &mut Walk<P>,
    mut table: T,
    expansions: u64,
    meter: &mut Meter,
) -> Result<Ended, StopReason> {
    for _ in 0..expansions {
        let Some(node) = stack.advance(meter)? else { return Ok(Ended::Empty) };
        meter.expand(problem, &node.state, node.depth)?;
        let g = node.depth + 1;
        let found = any_successor(
            problem,
            &node.state,
            pruning.last_move(node.last),
            #[inline(always)]
            |step, state| {
                meter.generate();
                let Some(h) = pruning.moves_left(problem, &state) else { return Ok(false) };
                let f = g + h;
                if T::IS_REAL && f >= *next_limit {
                    return Ok(false); // Whatever the table says of it, it changes nothing.
                }
                // Duplicates go first: only a new state over the limit needs another iteration.
                match table.visit(&state, g, meter)? {
                    Lookup::Duplicate => return Ok(false),
                    // Beyond a full table, a cycle could keep the search going for ever.
                    Lookup::Full if f <= limit && stack.path().any(|it| it.state == state) => {
                        return Ok(false);
                    }
                    Lookup::New | Lookup::Full => {}
                }
                note_if_over(f, limit, next_limit);
                stack.add_if(f <= limit, Node { state, last: Some(step), depth: g }, meter)?;
                Ok(h == 0 && f <= limit)
            },
        )?;
        meter.hold(stack.len() + table.len());
        if found {
            return Ok(Ended::AtGoal);
        }
        meter.charge_heap(problem, &node.state, || stack.copies())?;
    }
    Ok(Ended::Paused)
}

/// An f within the limit wraps round to a huge excess, so one test, rarely true, is enough.
#[inline(always)]
fn note_if_over(f: u32, limit: u32, next_limit: &mut u32) {
    let excess = |f: u32| f.wrapping_sub(limit + 1);
    if excess(f) < excess(*next_limit) {
        std::hint::cold_path();
        *next_limit = f;
    }
}

/// Stands for "nothing was over the limit". Lower bounds are capped well below it.
pub(crate) const NO_LIMIT: u32 = u32::MAX;

/// A problem, cut off at a limit on f.
pub(crate) struct Bounded<'a, P> {
    pub(crate) problem: &'a P,
    pub(crate) pruning: Pruning,
    pub(crate) limit: u32,
}

impl<P> Clone for Bounded<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Bounded<'_, P> {}

/// How far one thread has come.
pub(crate) struct Walk<P: SearchProblem> {
    pub(crate) stack: NodeStack<P::State, P::Move>,
    pub(crate) next_limit: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ended {
    AtGoal,
    /// The stack is empty.
    Empty,
    Paused,
}

impl<P: SearchProblem> Walk<P> {
    /// Forgets everything, and makes the start the only node waiting.
    pub(crate) fn restart(&mut self, state: P::State, meter: &Meter) -> Result<(), StopReason> {
        self.next_limit = NO_LIMIT;
        self.stack.rewind(0);
        self.stack.add_if(true, Node { state, last: None, depth: 0 }, meter)
    }

    /// Calls [`depth_first`]. The usual case is compiled apart, with no switches left to test.
    pub(crate) fn go_on(
        &mut self,
        bounded: Bounded<P>,
        table: impl Transpositions<P::State>,
        expansions: u64,
        meter: &mut Meter,
    ) -> Result<Ended, StopReason> {
        if bounded.pruning.with_table(None) == Pruning::ALL.with_table(None) {
            let bounded = Bounded { pruning: Pruning::ALL, ..bounded };
            depth_first(bounded, self, table, expansions, meter)
        } else {
            depth_first(bounded, self, table, expansions, meter)
        }
    }

    /// The moves to the goal that has just been found.
    pub(crate) fn solution(&self) -> Vec<P::Move> {
        self.stack.path().chain(self.stack.newest()).filter_map(|node| node.last).collect()
    }

    /// The siblings that come after each node of the path. Children are sifted all at once, for
    /// speed, but a search that goes child by child would not have reached these.
    pub(crate) fn unreached_siblings(&self, Bounded { problem, pruning, .. }: Bounded<P>) -> u64 {
        let mut unreached = 0;
        for (parent, child) in self.stack.path().zip(self.stack.path().skip(1)) {
            let mut passed = false;
            problem.successors(&parent.state, pruning.last_move(parent.last), |_, state| {
                unreached += u64::from(passed);
                passed |= state == child.state;
            });
        }
        unreached
    }
}

impl<P: SearchProblem> Default for Walk<P> {
    fn default() -> Self {
        Self { stack: NodeStack::default(), next_limit: NO_LIMIT }
    }
}
