//! One iteration on several threads: whole levels until one is wide, whose nodes are shared out.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{BatchedIdaStar, Levels, search_below};
use crate::parallel::share_jobs;
use crate::parts::{Iterated, Iteration};
use crate::{Meter, SearchProblem};

/// A search stays on one thread until it has expanded this many states.
const ALONE_UNTIL: u64 = 1 << 15;
const ROOTS_PER_THREAD: usize = 2048;
const ROOTS_PER_SHARE: usize = 8;

impl<P: SearchProblem<State: Send + Sync, Move: Send + Sync> + Sync> BatchedIdaStar<P> {
    /// As [`Iddfs::parallel`](crate::Iddfs::parallel).
    #[must_use]
    pub fn parallel(self) -> Self {
        Self { iterate, ..self }
    }
}

fn iterate<P>(top: &mut Levels<P>, problem: &P, limit: u32, meter: &mut Meter) -> Iterated<P>
where
    P: SearchProblem<State: Send + Sync, Move: Send + Sync> + Sync,
{
    let threads = rayon::current_num_threads();
    if meter.expanded < ALONE_UNTIL || threads == 1 {
        return top.iterate(problem, limit, meter);
    }
    while (1..ROOTS_PER_THREAD * threads).contains(&top.levels[top.depth].nodes.len()) {
        if let Some(goal) = search_below(problem, top, (top.depth, top.depth + 1, limit), meter)? {
            return Ok(top.found(goal, Vec::new()));
        }
    }
    let (depth, roots) = (top.depth, &top.levels[top.depth].nodes);
    let next_limit = AtomicU32::new(top.next_limit);
    let shares = Vec::from_iter(roots.chunks(ROOTS_PER_SHARE).enumerate().rev());
    let found = share_jobs(meter, shares, &|| roots.len(), &|worker| {
        let (mut meter, mut own) = (worker.meter(), Levels::default());
        while let Some((nth, share)) = worker.take_job() {
            let searched = (own.restart(share, depth, &meter))
                .and_then(|()| search_below(problem, &mut own, (depth, 0, limit), &mut meter));
            if let Some(end) = searched.transpose() {
                let mut moves = Vec::new();
                let root = end.map(|goal| own.trace_back(goal, own.depth, depth, &mut moves));
                worker.end_with(root.map(|root| (nth * ROOTS_PER_SHARE + root, moves)));
            }
        }
        next_limit.fetch_min(own.next_limit, Relaxed);
        own.levels.drain(..).for_each(|level| level.nodes.free(&meter));
        own.children.free(&meter);
        meter.memory.free(own.levels);
        meter.memory.free(own.bounds);
        worker.hand_in(meter);
    })?;
    Ok(match found {
        Some((root, moves)) => top.found(root, moves),
        None => Iteration::without_goal(next_limit.into_inner()),
    })
}
