//! Counting the reachable states by depth.
//!
//! No path is needed, so nothing is kept but the set of states seen and the frontier. A layer is
//! a list of blocks, each freed once it is expanded, so about one layer is held and not two.

use crate::memory::Account;
use crate::problem::any_successor;
use crate::store::{Stack, Visited};
use crate::{DefaultHasher, Halt, Limits, Meter, SearchProblem, StopReason};

const STATES_PER_BLOCK: usize = 1 << 16;

/// What [`explore`] counted.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The states first reached at depth 0, 1, ... Only whole layers are listed.
    pub layers: Vec<u64>,
    /// Whether it ran out of states, and so counted them all.
    pub complete: bool,
    /// What ended the count early, unless that was the move limit.
    pub stopped: Option<StopReason>,
}

impl Census {
    /// The states in all layers.
    pub fn states(&self) -> u64 {
        self.layers.iter().sum()
    }
}

/// Counts the states reachable from the start, going on past goals.
pub fn explore<P: SearchProblem>(problem: &P, limits: &Limits) -> Census {
    let memory = Account::new(limits, 0);
    let mut census = Census::default();
    match count(problem, &mut census.layers, &mut Meter::new(limits, &memory)) {
        Ok(()) => census.complete = true,
        Err(Halt::TooDeep) => {}
        Err(Halt::Stopped(reason)) => census.stopped = Some(reason),
    }
    census
}

fn count<P: SearchProblem>(
    problem: &P,
    sizes: &mut Vec<u64>,
    meter: &mut Meter,
) -> Result<(), Halt> {
    let mut visited = Visited::<P, DefaultHasher>::default();
    let mut frontier = Blocks::default();
    visited.reset(problem, meter)?;
    visited.insert(problem, &problem.start(), meter)?;
    frontier.push_if(true, problem.start(), meter)?;

    while frontier.len() > 0 {
        meter.memory.push(sizes, frontier.len() as u64)?;
        meter.prove(sizes.len() as u32)?;
        let width = frontier.len();
        let Blocks { full, open } = std::mem::take(&mut frontier);
        for block in full.into_iter().chain([open]) {
            for state in block.iter() {
                meter.expand(problem, state, sizes.len() as u32 - 1)?;
                any_successor(problem, state, None, |_, next| {
                    meter.generate();
                    frontier.push_if(visited.insert(problem, &next, meter)?, next, meter)?;
                    Ok(false)
                })?;
                meter.charge_heap(problem, state, || visited.copies() + width + frontier.len())?;
            }
            block.free(meter);
        }
    }
    Ok(())
}

struct Blocks<S> {
    full: Vec<Stack<S>>,
    open: Stack<S>,
}

impl<S> Default for Blocks<S> {
    fn default() -> Self {
        let (full, open) = Default::default();
        Self { full, open }
    }
}

impl<S: Clone> Blocks<S> {
    fn len(&self) -> usize {
        self.full.len() * STATES_PER_BLOCK + self.open.len()
    }

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, state: S, meter: &Meter) -> Result<(), StopReason> {
        if self.open.len() == STATES_PER_BLOCK {
            self.full.push(std::mem::take(&mut self.open));
        }
        self.open.push_if(wanted, state, meter)
    }
}
