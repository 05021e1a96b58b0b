//! Counting states on several threads, where the problem numbers them.
//!
//! Each thread lists a batch of successors, then reads all their bits in one loop, whose waits for
//! memory overlap, and only then claims those that are new.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::with_helpers;
use crate::explore::{Block, Layer, explore_with, next_layer};
use crate::store::lock;
use crate::{CancelToken, Census, Limits, Meter, SearchProblem, Stats, StopReason};

const BATCH: usize = 128;

/// As [`explore`](crate::explore), with the threads of the current `rayon` pool once the layers are
/// wide and the visited set is a bit for each [index](SearchProblem::index).
pub fn explore<P>(problem: &P, limits: &Limits) -> Census
where
    P: SearchProblem<State: Send + Sync, Move: Send + Sync> + Sync,
{
    explore_with(problem, limits, |search, layer, visited| {
        // Only one thread counts what states own.
        if const { !std::mem::needs_drop::<P::State>() }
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
    let depth = layer.depth;
    let blocks = Mutex::new(Vec::from_iter(layer.into_blocks()));
    let results = Mutex::new((Layer::at(depth + 1), Stats::default(), Ok(())));
    let (granted, is_over) = (AtomicU64::new(meter.expanded), CancelToken::new());
    let take = || lock(&blocks).pop().filter(|_| !is_over.is_cancelled());
    let work = |call_for_help: &dyn Fn()| {
        let (mut meter, mut next) = (meter.fork(&granted, &is_over), Layer::at(depth + 1));
        let ended = std::iter::from_fn(take).try_for_each(|block| {
            call_for_help();
            expand(problem, block, bits, &mut next, &mut meter)
        });
        let (all, work, end) = &mut *lock(&results);
        all.full.extend(next.into_blocks());
        meter.leave(work, 1);
        *end = end.and(ended.inspect_err(|_| is_over.cancel()));
    };
    with_helpers(&work, &|| !lock(&blocks).is_empty() && !is_over.is_cancelled());
    let (next, work, end) = &mut *lock(&results);
    meter.absorb(work);
    end.map(|()| std::mem::replace(next, Layer::at(0)))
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
                successors.push((problem.index(&state), state));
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
