//! Counting states on several threads, where the problem numbers them.
//!
//! Each thread lists a batch of successors, then reads all their bits in one loop, whose waits for
//! memory overlap, and only then claims those that are new.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::share_jobs;
use crate::explore::{Block, Layer, explore_with, next_layer};
use crate::store::lock;
use crate::{Census, Limits, Meter, SearchProblem, StopReason, Tuning};

const BATCH: usize = 128;

/// As [`explore`](crate::explore), with the threads of the current `rayon` pool once the layers are
/// wide and the visited set is a bit for each [index](crate::Tuning::index).
pub fn explore<P>(problem: &P, limits: &Limits) -> Census
where
    P: SearchProblem<State: Send + Sync, Move: Send + Sync> + Sync,
{
    explore_with(problem, limits, |search, layer, visited| {
        // Only one thread counts what states own.
        if const { !std::mem::needs_drop::<P::State>() }
            && search.problem.tuning().index_bound().is_some()
            && !layer.full.is_empty()
            && let Some(bits) = visited.bits()
        {
            return together(search.problem, layer, bits, &mut search.meter);
        }
        next_layer(search, layer, visited)
    })
}

fn together<P>(
    problem: &P,
    layer: Layer<P>,
    bits: &[AtomicU64],
    meter: &mut Meter,
) -> Result<Layer<P>, StopReason>
where
    P: SearchProblem<State: Send + Sync, Move: Send + Sync> + Sync,
{
    let (depth, blocks) = (layer.depth + 1, Mutex::new(Vec::new()));
    share_jobs::<_, ()>(meter, layer.into_blocks().collect(), &|| 0, &|worker| {
        let (mut meter, mut next) = (worker.meter(), Layer::at(depth));
        while let Some(block) = worker.take_job() {
            if let Err(reason) = expand(problem, block, bits, &mut next, &mut meter) {
                worker.end_with(Err(reason));
            }
        }
        lock(&blocks).extend(next.into_blocks());
        worker.hand_in(meter);
    })?;
    let mut next = Layer::at(depth);
    next.full.append(&mut lock(&blocks));
    Ok(next)
}

fn expand<P: SearchProblem>(
    problem: &P,
    block: Block<P>,
    bits: &[AtomicU64],
    next: &mut Layer<P>,
    meter: &mut Meter,
) -> Result<(), StopReason> {
    let (mut successors, mut words) = (Vec::new(), Vec::new());
    for batch in block.chunks(BATCH) {
        for state in batch {
            meter.expand(problem, state, next.depth - 1)?;
            problem.successors(state, None, |_, state| {
                meter.generate();
                successors.push((problem.tuning().index(&state), state));
            });
        }
        words.extend(successors.iter().map(|(index, _)| bits[index / 64].load(Relaxed)));
        for ((index, state), word) in successors.drain(..).zip(words.drain(..)) {
            let bit = 1 << (index % 64);
            if word & bit == 0 {
                next.push_if(bits[index / 64].fetch_or(bit, Relaxed) & bit == 0, state, meter)?;
            }
        }
    }
    block.free(meter);
    Ok(())
}
