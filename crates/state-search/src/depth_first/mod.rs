//! The depth-first core that IDDFS and IDA* share. They differ only in how the limit grows.

mod descent;
mod pruning;

use std::hash::BuildHasher;

pub(crate) use descent::{Descended, Descent, NO_CUT, Probe};
pub use pruning::Pruning;

use crate::meter::{Meter, Searched};
use crate::store::{NoTable, Sightings, TranspositionTable};
use crate::strategy::{Buffers, Workspace};
use crate::{Limits, Report, SearchProblem, Side, StopReason};

/// How one depth-first pass ended.
pub(crate) enum Iteration<M> {
    Found(Vec<M>),
    /// The limit cut nothing off, so there is no solution at any depth.
    Exhausted,
    CutOff {
        cheapest: u32,
    },
}

impl<M> Iteration<M> {
    pub(crate) fn without_goal(cheapest_cut: u32) -> Self {
        match cheapest_cut {
            NO_CUT => Self::Exhausted,
            cheapest => Self::CutOff { cheapest },
        }
    }
}

/// Runs an iteration from the start, which is waiting. A pointer, so that only the parallel one needs
/// `Send` and `Sync` of a problem.
pub(crate) type Iterate<P, H> = fn(
    Probe<P>,
    &mut Stores<P, H>,
    &mut Meter,
) -> Result<Iteration<<P as SearchProblem>::Move>, StopReason>;

pub(crate) fn iterate_alone<P: SearchProblem, H: BuildHasher + Default>(
    probe: Probe<P>,
    Stores { descent, table }: &mut Stores<P, H>,
    meter: &mut Meter,
) -> Result<Iteration<P::Move>, StopReason> {
    let descended = match probe.pruning.table_bytes {
        Some(_) => {
            (&mut *table).sight(&probe.problem.start(), 0, meter)?;
            descent.run(probe, &mut *table, u64::MAX, meter)?
        }
        None => descent.run(probe, NoTable, u64::MAX, meter)?,
    };
    if descended == Descended::Found {
        meter.generated -= descent.unreached_siblings(probe);
        return Ok(Iteration::Found(descent.solution()));
    }
    Ok(Iteration::without_goal(descent.cheapest_cut))
}

/// A depth-first strategy's settings and buffers.
pub(crate) struct Deepener<P: SearchProblem, H> {
    pub(crate) pruning: Pruning,
    pub(crate) iterate: Iterate<P, H>,
    workspace: Workspace<Stores<P, H>>,
}

impl<P: SearchProblem, H: BuildHasher + Default> Default for Deepener<P, H> {
    fn default() -> Self {
        Self { pruning: Pruning::ALL, iterate: iterate_alone, workspace: Workspace::default() }
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Deepener<P, H> {
    /// Calls `deepen`, unless the start is a goal or a dead end.
    pub(crate) fn run(
        &mut self,
        problem: &P,
        limits: &Limits,
        deepen: impl FnOnce(&mut Prober<P, H>, &mut Meter) -> Searched<P::Move>,
    ) -> Report<P::Move> {
        let Self { pruning, iterate, .. } = *self;
        self.workspace.run(limits, |stores, meter| {
            stores.table.reset(pruning.table_bytes.unwrap_or(0), meter);
            let start_cost = match pruning.moves_left(problem, &problem.start()) {
                None => return Ok(None),
                Some(0) => return Ok(Some(Vec::new())),
                Some(cost) => cost,
            };
            deepen(&mut Prober { problem, pruning, iterate, stores, start_cost }, meter)
        })
    }
}

/// Runs the iterations of one search.
pub(crate) struct Prober<'a, P: SearchProblem, H> {
    problem: &'a P,
    pruning: Pruning,
    iterate: Iterate<P, H>,
    stores: &'a mut Stores<P, H>,
    /// The lower bound of the start.
    pub(crate) start_cost: u32,
}

impl<P: SearchProblem, H> Prober<'_, P, H> {
    /// Looks for a solution of at most `limit` moves.
    pub(crate) fn search_within(
        &mut self,
        limit: u32,
        meter: &mut Meter,
    ) -> Result<Iteration<P::Move>, StopReason> {
        meter.begin_layer(Side::Forward, limit)?;
        if limit < self.start_cost {
            meter.check()?;
            let cheapest = self.start_cost;
            return Ok(Iteration::CutOff { cheapest });
        }
        let Self { problem, pruning, .. } = *self;
        self.stores.descent.restart(problem.start(), meter)?;
        self.stores.table.begin_iteration(limit);
        (self.iterate)(Probe { problem, pruning, limit }, self.stores, meter)
    }
}

pub(crate) struct Stores<P: SearchProblem, H> {
    pub(crate) descent: Descent<P>,
    pub(crate) table: TranspositionTable<P::State, H>,
}

impl<P: SearchProblem, H: Default> Default for Stores<P, H> {
    fn default() -> Self {
        let (descent, table) = Default::default();
        Self { descent, table }
    }
}

impl<P: SearchProblem, H: Default> Buffers for Stores<P, H> {
    fn states(&self) -> usize {
        self.table.states()
    }
}
