//! What IDDFS and IDA* keep around the depth-first search of `iddfs.rs`: its settings, its buffers,
//! and the start of each iteration.

mod walk;

use std::hash::BuildHasher;

pub(crate) use walk::{NO_LIMIT, Walk};

use crate::meter::Ended;
use crate::store::{TranspositionTable, Transpositions};
use crate::strategy::{Buffers, Workspace};
use crate::{Limits, Meter, Outcome, Pruning, Report, SearchProblem, Side, StopReason};

/// How one iteration ended.
pub(crate) enum Iteration<M> {
    Found(Vec<M>),
    /// The limit cut nothing off, so there is no solution at any depth.
    Exhausted,
    /// No limit below `next_limit` lets the search go further.
    CutOff {
        next_limit: u32,
    },
}

impl<M> Iteration<M> {
    pub(crate) fn without_goal(next_limit: u32) -> Self {
        if next_limit == NO_LIMIT { Self::Exhausted } else { Self::CutOff { next_limit } }
    }
}

pub(crate) type Iterated<P> = Result<Iteration<<P as SearchProblem>::Move>, StopReason>;

/// Looks for a solution of at most so many moves.
pub(crate) type DepthLimited<'a, M> =
    dyn FnMut(u32, &mut Meter) -> Result<Iteration<M>, StopReason> + 'a;

/// Calls a [`DepthLimited`] search with rising limits, from the lower bound of the start on.
type Deepen<M> = fn(u32, &mut DepthLimited<M>, &mut Meter) -> Ended<M>;

/// Runs an iteration on several threads, given the grain.
type Iterate<P, H> = fn(&mut Stores<P, H>, &P, Pruning, u64, &mut Meter) -> Iterated<P>;

/// How to run an iteration on several threads.
pub(crate) struct Threads<P: SearchProblem, H> {
    /// A pointer, so that only a parallel search needs `Send` and `Sync` of its problem.
    pub(crate) iterate: Iterate<P, H>,
    pub(crate) grain: u64,
}

/// A depth-first strategy's settings and buffers.
pub(crate) struct DepthFirst<P: SearchProblem, H> {
    pub(crate) pruning: Pruning,
    pub(crate) threads: Option<Threads<P, H>>,
    workspace: Workspace<Stores<P, H>>,
}

impl<P: SearchProblem, H: BuildHasher + Default> DepthFirst<P, H> {
    #[inline(never)]
    pub(crate) fn run(
        &mut self,
        problem: &P,
        limits: &Limits,
        deepen: Deepen<P::Move>,
    ) -> Report<P::Move> {
        let Self { pruning, ref threads, .. } = *self;
        self.workspace.run(limits, |stores, meter| {
            stores.table.reset(pruning.table_bytes.unwrap_or(0), meter);
            let mut search_within = |limit, meter: &mut Meter| {
                meter.begin_layer(Side::Forward, limit)?;
                stores.walk.restart(problem.start(), limit, meter)?;
                match threads {
                    Some(Threads { iterate, grain }) => {
                        iterate(stores, problem, pruning, *grain, meter)
                    }
                    None => stores.iterate(problem, pruning, meter),
                }
            };
            match pruning.moves_left(problem, &problem.start()) {
                None => Ok(Outcome::Unsolvable),
                Some(0) => Ok(Outcome::Solved(Vec::new())),
                Some(h) => deepen(h, &mut search_within, meter),
            }
        })
    }
}

impl<P: SearchProblem, H: Default> Default for DepthFirst<P, H> {
    fn default() -> Self {
        Self { pruning: Pruning::ALL, threads: None, workspace: Workspace::default() }
    }
}

pub(crate) struct Stores<P: SearchProblem, H> {
    pub(crate) walk: Walk<P::State, P::Move>,
    pub(crate) table: TranspositionTable<P::State, H>,
}

impl<P: SearchProblem, H: BuildHasher + Default> Stores<P, H> {
    /// Runs an iteration on this thread, from the start, which is waiting.
    #[inline(never)]
    pub(crate) fn iterate(
        &mut self,
        problem: &P,
        pruning: Pruning,
        meter: &mut Meter,
    ) -> Iterated<P> {
        let Self { walk, table } = self;
        let mut table = match pruning.table_bytes {
            Some(_) => table.for_one_thread(),
            None => Transpositions::Off,
        };
        table.visit(problem, &problem.start(), 0, walk.limit, meter)?;
        if walk.search(problem, pruning, table, meter)? {
            meter.generated -= walk.unreached_siblings(problem, pruning);
            return Ok(Iteration::Found(walk.solution()));
        }
        Ok(Iteration::without_goal(walk.next_limit))
    }
}

impl<P: SearchProblem, H: Default> Default for Stores<P, H> {
    fn default() -> Self {
        Self { walk: Walk::default(), table: TranspositionTable::default() }
    }
}

impl<P: SearchProblem, H: Default> Buffers for Stores<P, H> {
    fn states(&self) -> usize {
        self.table.states()
    }
}
