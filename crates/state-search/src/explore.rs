//! Counting the reachable states by depth.
//!
//! No path is needed, so nothing is kept but the visited set and the frontier. A layer is a list of
//! blocks, each freed once it is expanded, so about one layer is held and not two.
//!
//! Where states are hashed and moves can be undone, the loop of [`PrunedBfs`](crate::PrunedBfs) does
//! better: it forgets old layers, and lets commuting moves sleep.

use crate::memory::Account;
use crate::parts::{Part, Search, Visited};
use crate::pruned_bfs::{Parts, pruned_bfs};
use crate::store::Slots;
use crate::walk::try_successors;
use crate::{
    DefaultHasher, Halt, Limits, Meter, Pruning, SearchProblem, Shortcuts, StopReason, Tuning,
};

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

/// Counts the states reachable from the start, going on past goals. Symmetric states count apart.
pub fn explore<P: SearchProblem>(problem: &P, limits: &Limits) -> Census {
    explore_with(problem, limits, next_layer)
}

type NextLayer<P> = fn(&mut Search<P>, Layer<P>, &mut Visited<P>) -> Result<Layer<P>, StopReason>;

#[inline(never)]
pub(crate) fn explore_with<P: SearchProblem>(
    problem: &P,
    limits: &Limits,
    next_layer: NextLayer<P>,
) -> Census {
    let (memory, mut layers) = (Account::new(limits, 0), Vec::new());
    let search = &mut Search::new(problem, Meter::new(limits, &memory), Pruning::ALL);
    let ended = if problem.tuning().is_undirected() && problem.tuning().index_bound().is_none() {
        count_by_bfs(search, &mut layers)
    } else {
        count_in_blocks(search, next_layer, &mut layers)
    };
    let stopped = match ended {
        Err(Halt::Stopped(reason)) => Some(reason),
        _ => None,
    };
    Census { layers, complete: ended.is_ok(), stopped }
}

fn count_by_bfs<P: SearchProblem>(
    search: &mut Search<P>,
    widths: &mut Vec<u64>,
) -> Result<(), Halt> {
    let shortcuts = Shortcuts { symmetry: false, ..Shortcuts::default() };
    let mut parts = Parts::<P, DefaultHasher>::default();
    parts.reset(search)?;
    pruned_bfs(search, &mut parts, shortcuts, Some(widths)).map(drop)
}

fn count_in_blocks<P: SearchProblem>(
    search: &mut Search<P>,
    next_layer: NextLayer<P>,
    widths: &mut Vec<u64>,
) -> Result<(), Halt> {
    let (mut visited, mut layer) = (Visited::default(), Layer::at(0));
    visited.reset(search)?;
    visited.insert(search, &search.problem.start())?;
    layer.push_if(true, search.problem.start(), &search.meter)?;
    while layer.len() > 0 {
        search.meter.memory.push(widths, layer.len() as u64)?;
        search.meter.prove(layer.depth + 1)?;
        layer = next_layer(search, layer, &mut visited)?;
    }
    Ok(())
}

pub(crate) fn next_layer<P: SearchProblem>(
    search: &mut Search<P>,
    layer: Layer<P>,
    visited: &mut Visited<P>,
) -> Result<Layer<P>, StopReason> {
    let (depth, width, mut next) = (layer.depth, layer.len(), Layer::at(layer.depth + 1));
    let mut copies = layer.copies;
    for block in layer.into_blocks() {
        for state in block.iter() {
            search.meter.expand(search.problem, state, depth)?;
            try_successors(
                search.problem,
                state,
                None,
                #[inline(always)]
                |_, state| {
                    search.meter.generate();
                    let is_new = visited.insert(search, &state)?;
                    next.push_if(is_new, state, &search.meter)
                },
            )?;
            search.recount(state, &mut copies, width + next.len())?;
        }
        block.free(&search.meter);
    }
    Ok(Layer { copies, ..next })
}

pub(crate) struct Layer<P: SearchProblem> {
    pub(crate) depth: u32,
    pub(crate) full: Vec<Block<P>>,
    open: Block<P>,
    /// The states that are paid for, in it and the layer before.
    copies: usize,
}

pub(crate) type Block<P> = Slots<<P as SearchProblem>::State>;

impl<P: SearchProblem> Layer<P> {
    pub(crate) fn at(depth: u32) -> Self {
        Self { depth, full: Vec::new(), open: Slots::default(), copies: 0 }
    }

    fn len(&self) -> usize {
        self.full.iter().chain([&self.open]).map(Slots::len).sum()
    }

    pub(crate) fn into_blocks(self) -> impl Iterator<Item = Block<P>> {
        self.full.into_iter().chain([self.open])
    }

    #[inline(always)]
    pub(crate) fn push_if(
        &mut self,
        wanted: bool,
        state: P::State,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        if self.open.len() == STATES_PER_BLOCK {
            self.full.push(std::mem::take(&mut self.open));
        }
        self.open.push_if(wanted, state, meter)
    }
}
