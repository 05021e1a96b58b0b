//! Depth-first search up to a cost limit, on a stack of its own.

use super::Pruning;
use crate::meter::Meter;
use crate::problem::any_successor;
use crate::store::{Branch, Node, Sighting, Sightings};
use crate::{SearchProblem, StopReason};

impl<P: SearchProblem> Descent<P> {
    /// Searches below the nodes that are waiting, for at most `expansions`.
    pub(crate) fn run(
        &mut self,
        probe: Probe<P>,
        table: impl Sightings<P::State>,
        expansions: u64,
        meter: &mut Meter,
    ) -> Result<Descended, StopReason> {
        // The usual case is compiled apart, with no switches left to test.
        if probe.pruning.with_table(None) == Pruning::ALL.with_table(None) {
            self.descend(Probe { pruning: Pruning::ALL, ..probe }, table, expansions, meter)
        } else {
            self.descend(probe, table, expansions, meter)
        }
    }

    #[inline(always)]
    fn descend(
        &mut self,
        Probe { problem, pruning, limit }: Probe<P>,
        mut table: impl Sightings<P::State>,
        expansions: u64,
        meter: &mut Meter,
    ) -> Result<Descended, StopReason> {
        let Self { branch, cheapest_cut } = self;
        for _ in 0..expansions {
            let Some(node) = branch.advance(meter)? else {
                return Ok(Descended::Finished);
            };
            meter.expand()?;
            let (depth, last) = (node.depth + 1, pruning.last_move(node.last));
            let found = any_successor(
                problem,
                &node.state,
                last,
                #[inline(always)]
                |step, state| {
                    meter.generated += 1;
                    let Some(left) = pruning.moves_left(problem, &state) else {
                        return Ok(false);
                    };
                    // Repeats go first: only a new state over the limit needs another iteration.
                    let cost = depth + left;
                    let within = cost <= limit;
                    match table.sight(&state, depth, meter)? {
                        Sighting::Repeat => return Ok(false),
                        // Beyond a full table, a cycle could keep the search going for ever.
                        Sighting::NoRoom if within && branch.path().any(|it| it.state == state) => {
                            return Ok(false);
                        }
                        Sighting::Best | Sighting::NoRoom => {}
                    }
                    note_if_cut(cost, limit, cheapest_cut);
                    branch.add_if(within, Node { state, last: Some(step), depth }, meter)?;
                    Ok(left == 0 && within)
                },
            )?;
            meter.hold(branch.len() + table.len());
            if found {
                return Ok(Descended::Found);
            }
        }
        Ok(Descended::Paused)
    }

    /// The moves to the goal that `run` has just found.
    pub(crate) fn solution(&self) -> Vec<P::Move> {
        let nodes = self.branch.path().chain(self.branch.newest());
        nodes.filter_map(|node| node.last).collect()
    }

    /// The siblings that come after each node of the path. Children are sifted all at once, for
    /// speed, but a search that goes child by child would not have reached these.
    pub(crate) fn unreached_siblings(&self, Probe { problem, pruning, .. }: Probe<P>) -> u64 {
        let mut unreached = 0;
        for (parent, child) in self.branch.path().zip(self.branch.path().skip(1)) {
            let mut passed = false;
            problem.successors(&parent.state, pruning.last_move(parent.last), |_, state| {
                unreached += u64::from(passed);
                passed |= state == child.state;
            });
        }
        unreached
    }

    /// Forgets everything, and makes the start the only node waiting.
    pub(crate) fn restart(&mut self, state: P::State, meter: &Meter) -> Result<(), StopReason> {
        self.cheapest_cut = NO_CUT;
        self.branch.rewind(0);
        self.branch.add_if(true, Node { state, last: None, depth: 0 }, meter)
    }
}

/// A cost within the limit wraps round to a huge excess, so one test, rarely true, is enough.
#[inline(always)]
fn note_if_cut(cost: u32, limit: u32, cheapest_cut: &mut u32) {
    let excess = |cost: u32| cost.wrapping_sub(limit + 1);
    if excess(cost) < excess(*cheapest_cut) {
        std::hint::cold_path();
        *cheapest_cut = cost;
    }
}

/// Stands for "nothing was cut off". Lower bounds are capped well below it.
pub(crate) const NO_CUT: u32 = u32::MAX;

pub(crate) struct Descent<P: SearchProblem> {
    pub(crate) branch: Branch<P::State, P::Move>,
    /// The smallest cost that was over the limit.
    pub(crate) cheapest_cut: u32,
}

impl<P: SearchProblem> Default for Descent<P> {
    fn default() -> Self {
        Self { branch: Branch::default(), cheapest_cut: NO_CUT }
    }
}

/// What one iteration looks for.
pub(crate) struct Probe<'a, P> {
    pub(crate) problem: &'a P,
    pub(crate) pruning: Pruning,
    /// The most that depth and lower bound may add up to.
    pub(crate) limit: u32,
}

impl<P> Clone for Probe<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Probe<'_, P> {}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Descended {
    Found,
    Finished,
    Paused,
}
