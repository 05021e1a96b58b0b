//! Depth-first search up to a cost limit, on a stack of its own.

use super::Pruning;
use crate::meter::Meter;
use crate::problem::any_successor;
use crate::store::{Sighting, Sightings};
use crate::{SearchProblem, StopReason};

impl<P: SearchProblem> Descent<P> {
    /// Searches below the pending nodes, for at most `expansions`.
    pub(crate) fn run(
        &mut self,
        Probe { problem, pruning, limit }: Probe<P>,
        mut table: impl Sightings<P::State>,
        expansions: u64,
        meter: &mut Meter,
    ) -> Result<Descended, StopReason> {
        let Self { pending, path, cheapest_cut } = self;
        for _ in 0..expansions {
            let Some(node) = pending.pop() else {
                return Ok(Descended::Finished);
            };
            meter.expand()?;
            let (depth, last) = (node.depth + 1, pruning.last_move(node.last));
            path.truncate(node.depth as usize);
            meter.memory.push(path, node.clone())?;

            let first_child = pending.len();
            let found = any_successor(problem, &node.state, last, |step, state| {
                meter.generated += 1;
                let Some(left) = pruning.moves_left(problem, &state) else {
                    return Ok(false);
                };
                // Repeats go first: only a new state over the limit calls for another iteration.
                let cost = depth + left;
                match table.sight(&state, depth, meter)? {
                    Sighting::Best => {}
                    Sighting::Repeat => return Ok(false),
                    Sighting::NoRoom if cost <= limit && is_on(path, &state) => return Ok(false),
                    Sighting::NoRoom => {}
                }
                let within = cost <= limit;
                *cheapest_cut = (*cheapest_cut).min(if within { NO_CUT } else { cost });
                let child = Node { state, last: Some(step), depth };
                meter.memory.push_if(within, pending, child)?;
                Ok(left == 0 && within)
            })?;
            meter.hold(path.len() + pending.len() + table.len());
            if found {
                return Ok(Descended::Found);
            }
            pending[first_child..].reverse();
        }
        Ok(Descended::Paused)
    }

    /// The moves to the goal that `run` has just found.
    pub(crate) fn solution(&self) -> Vec<P::Move> {
        let nodes = self.path.iter().chain(self.pending.last());
        nodes.filter_map(|node| node.last).collect()
    }

    /// The siblings that come after each node of the path. Children are sifted all at once, for
    /// speed, but a search that goes child by child would not have reached these.
    pub(crate) fn unreached_siblings(&self, Probe { problem, pruning, .. }: Probe<P>) -> u64 {
        let mut unreached = 0;
        for (parent, child) in self.path.iter().zip(self.path.iter().skip(1)) {
            let mut passed = false;
            problem.successors(&parent.state, pruning.last_move(parent.last), |_, state| {
                unreached += u64::from(passed);
                passed |= state == child.state;
            });
        }
        unreached
    }

    /// Forgets everything, and makes the start the only pending node.
    pub(crate) fn restart(&mut self, state: P::State, meter: &Meter) -> Result<(), StopReason> {
        self.pending.clear();
        self.path.clear();
        self.cheapest_cut = NO_CUT;
        let root = Node { state, last: None, depth: 0 };
        meter.memory.push(&mut self.pending, root)
    }
}

/// Stands in for a full table, so that a cycle cannot keep the search going for ever.
fn is_on<S: Eq, M>(path: &[Node<S, M>], state: &S) -> bool {
    path.iter().any(|node| node.state == *state)
}

/// Stands for "nothing was cut off". Lower bounds are capped well below it.
pub(crate) const NO_CUT: u32 = u32::MAX;

pub(crate) struct Descent<P: SearchProblem> {
    /// Nodes to expand, the next on top. Each is a child of a node on the path.
    pub(crate) pending: Vec<Node<P::State, P::Move>>,
    /// From the start to the node expanded last.
    pub(crate) path: Vec<Node<P::State, P::Move>>,
    /// The smallest cost that was over the limit.
    pub(crate) cheapest_cut: u32,
}

impl<P: SearchProblem> Default for Descent<P> {
    fn default() -> Self {
        Self { pending: Vec::new(), path: Vec::new(), cheapest_cut: NO_CUT }
    }
}

#[derive(Clone)]
pub(crate) struct Node<S, M> {
    state: S,
    last: Option<M>,
    pub(crate) depth: u32,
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
