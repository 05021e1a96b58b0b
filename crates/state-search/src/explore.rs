//! Counting the reachable states by depth.
//!
//! No path is needed, so nothing is kept but the visited set and the frontier. A layer is a list of
//! blocks, each freed once it is expanded, so about one layer is held and not two.
//!
//! Where states are hashed and moves can be undone, BFS does better: it forgets old layers, and
//! lets commuting moves sleep. So there the count is a BFS with no goal test and no parents.

use crate::bfs::bfs;
use crate::memory::Account;
use crate::moves::{Listed, Moves, SleepSets};
use crate::problem::any_successor;
use crate::store::{SearchTree, Stack, Visited};
use crate::{DefaultHasher, Halt, Limits, Meter, SearchProblem, Shortcuts, StopReason};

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

pub(crate) type Seen<P> = Visited<<P as SearchProblem>::State, DefaultHasher>;

type NextLayer<P> = fn(&P, Layer<P>, &mut Seen<P>, &mut Meter) -> Result<Layer<P>, StopReason>;

#[inline(never)]
pub(crate) fn explore_with<P: SearchProblem>(
    problem: &P,
    limits: &Limits,
    next_layer: NextLayer<P>,
) -> Census {
    let memory = Account::new(limits, 0);
    let (meter, mut layers) = (&mut Meter::new(limits, &memory), Vec::new());
    let shortcuts = Shortcuts { symmetry: false, ..Shortcuts::default() }.supported_by(problem);
    let ended = if !shortcuts.frontier_search || problem.index_bound().is_some() {
        count_in_blocks(problem, next_layer, &mut layers, meter)
    } else if shortcuts.commuting {
        count_by_bfs(problem, SleepSets, shortcuts, &mut layers, meter)
    } else {
        count_by_bfs(problem, Listed { skips: true }, shortcuts, &mut layers, meter)
    };
    let stopped = match ended {
        Err(Halt::Stopped(reason)) => Some(reason),
        Ok(()) | Err(Halt::TooDeep) => None,
    };
    Census { layers, complete: ended.is_ok(), stopped }
}

/// Sets `widths` to those of the layers that it finishes generating.
fn count_by_bfs<P: SearchProblem>(
    problem: &P,
    moves: impl Moves,
    shortcuts: Shortcuts,
    widths: &mut Vec<u64>,
    meter: &mut Meter,
) -> Result<(), Halt> {
    let mut tree = SearchTree::<_, _, DefaultHasher, _>::for_counting();
    tree.restart(problem, shortcuts, meter)?;
    let ended = bfs(problem, moves, &mut tree, meter).map(drop);
    *widths = meter.expanded_by_layer();
    if let Some(last) = widths.last_mut() {
        // A limit may have cut its expansion short.
        *last = tree.queue.last_width() as u64;
    }
    if ended == Err(Halt::TooDeep) {
        widths.push(tree.queue.width() as u64);
    }
    ended
}

fn count_in_blocks<P: SearchProblem>(
    problem: &P,
    next_layer: NextLayer<P>,
    widths: &mut Vec<u64>,
    meter: &mut Meter,
) -> Result<(), Halt> {
    let (mut visited, mut layer) = (Seen::<P>::default(), Layer::at(0));
    visited.reset(problem, Shortcuts::NONE, meter)?;
    visited.insert(problem, &problem.start(), meter)?;
    layer.push_if(true, problem.start(), meter)?;
    while layer.len() > 0 {
        meter.memory.push(widths, layer.len() as u64)?;
        meter.prove(layer.depth + 1)?;
        layer = next_layer(problem, layer, &mut visited, meter)?;
    }
    Ok(())
}

pub(crate) fn next_layer<P: SearchProblem>(
    problem: &P,
    layer: Layer<P>,
    visited: &mut Seen<P>,
    meter: &mut Meter,
) -> Result<Layer<P>, StopReason> {
    let (depth, width, mut next) = (layer.depth, layer.len(), Layer::at(layer.depth + 1));
    for block in layer.into_blocks() {
        for state in block.iter() {
            meter.expand(problem, state, depth)?;
            any_successor(
                problem,
                state,
                None,
                #[inline(always)]
                |_, state| {
                    meter.generate();
                    let is_new = visited.insert(problem, &state, meter)?;
                    next.push_if(is_new, state, meter).map(|()| false)
                },
            )?;
            meter.charge_heap(problem, state, || visited.copies() + width + next.len())?;
        }
        block.free(meter);
    }
    Ok(next)
}

pub(crate) struct Layer<P: SearchProblem> {
    pub(crate) depth: u32,
    pub(crate) full: Vec<Block<P>>,
    open: Block<P>,
}

pub(crate) type Block<P> = Stack<<P as SearchProblem>::State>;

impl<P: SearchProblem> Layer<P> {
    pub(crate) fn at(depth: u32) -> Self {
        Self { depth, full: Vec::new(), open: Stack::default() }
    }

    fn len(&self) -> usize {
        self.full.iter().chain([&self.open]).map(Stack::len).sum()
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
