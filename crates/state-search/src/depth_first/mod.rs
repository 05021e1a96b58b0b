//! What IDDFS and IDA* share. The search itself is the first function of `search.rs`.

mod search;

use std::hash::BuildHasher;

pub(crate) use search::{Bounded, Ended, NO_LIMIT, Walk};

use crate::store::{NoTable, TranspositionTable, Transpositions};
use crate::strategy::{Buffers, Workspace};
use crate::{Limits, Meter, Pruning, Report, SearchProblem, Searched, Side, StopReason};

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

type Iterate<P, H> = fn(Bounded<P>, &mut Stores<P, H>, u64, &mut Meter) -> Iterated<P>;

/// Runs an iteration on several threads.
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
    /// Unless the start is a goal or a dead end, calls `deepen` with its lower bound, and with a
    /// depth-first search that takes a limit.
    pub(crate) fn run(
        &mut self,
        problem: &P,
        limits: &Limits,
        deepen: impl FnOnce(u32, &mut DepthLimited<P::Move>, &mut Meter) -> Searched<P::Move>,
    ) -> Report<P::Move> {
        let Self { pruning, ref threads, .. } = *self;
        self.workspace.run(limits, |stores, meter| {
            let start = problem.start();
            stores.table.reset(pruning.table_bytes.unwrap_or(0), problem.heap_bytes(&start), meter);
            let h = match pruning.moves_left(problem, &start) {
                None => return Ok(None),
                Some(0) => return Ok(Some(Vec::new())),
                Some(h) => h,
            };
            let mut search_within = |limit, meter: &mut Meter| {
                meter.begin_layer(Side::Forward, limit)?;
                stores.walk.restart(start.clone(), meter)?;
                stores.table.begin_iteration(limit);
                let bounded = Bounded { problem, pruning, limit };
                match threads {
                    Some(Threads { iterate, grain }) => iterate(bounded, stores, *grain, meter),
                    None => stores.iterate(bounded, meter),
                }
            };
            deepen(h, &mut search_within, meter)
        })
    }
}

/// Looks for a solution of at most so many moves.
pub(crate) type DepthLimited<'a, M> =
    dyn FnMut(u32, &mut Meter) -> Result<Iteration<M>, StopReason> + 'a;

impl<P: SearchProblem, H: Default> Default for DepthFirst<P, H> {
    fn default() -> Self {
        Self { pruning: Pruning::ALL, threads: None, workspace: Workspace::default() }
    }
}

pub(crate) struct Stores<P: SearchProblem, H> {
    pub(crate) walk: Walk<P>,
    pub(crate) table: TranspositionTable<P::State, H>,
}

impl<P: SearchProblem, H: BuildHasher + Default> Stores<P, H> {
    /// Runs an iteration on this thread, from the start, which is waiting.
    pub(crate) fn iterate(&mut self, bounded: Bounded<P>, meter: &mut Meter) -> Iterated<P> {
        let Self { walk, table } = self;
        let ended = match bounded.pruning.table_bytes {
            Some(_) => {
                (&mut *table).visit(&bounded.problem.start(), 0, meter)?;
                walk.go_on(bounded, table, u64::MAX, meter)?
            }
            None => walk.go_on(bounded, NoTable, u64::MAX, meter)?,
        };
        if ended == Ended::AtGoal {
            meter.generated -= walk.unreached_siblings(bounded);
            return Ok(Iteration::Found(walk.solution()));
        }
        Ok(Iteration::without_goal(walk.next_limit))
    }
}

impl<P: SearchProblem, H: Default> Default for Stores<P, H> {
    fn default() -> Self {
        let (walk, table) = Default::default();
        Self { walk, table }
    }
}

impl<P: SearchProblem, H: Default> Buffers for Stores<P, H> {
    fn states(&self) -> usize {
        self.table.states()
    }
}
