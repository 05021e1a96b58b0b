//! One iteration on several threads: whole levels until one is wide, whose nodes are shared out.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use super::{BatchedIdaStar, Levels, search_below};
use crate::parallel::with_helpers;
use crate::parts::{Iterated, Iteration};
use crate::store::lock;
use crate::{CancelToken, Meter, SearchProblem, Stats, StopReason};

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

/// The work left, and the results so far.
struct Pool<M> {
    next_root: usize,
    next_limit: u32,
    work: Stats,
    /// A root that leads to a goal, and the moves from there, last first.
    end: Option<Result<(usize, Vec<M>), StopReason>>,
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
    let pool = Mutex::new(Pool {
        next_root: 0,
        next_limit: top.next_limit,
        work: Stats::default(),
        end: None,
    });
    let (granted, is_over) = (AtomicU64::new(meter.expanded), CancelToken::new());
    let has_work = || {
        let pool = lock(&pool);
        pool.end.is_none() && pool.next_root < roots.len()
    };
    let work = |call_for_help: &dyn Fn()| {
        let (mut meter, mut own) = (meter.fork(&granted, &is_over), Levels::default());
        while has_work() {
            call_for_help();
            let share = {
                let mut pool = lock(&pool);
                let first = pool.next_root;
                pool.next_root = roots.len().min(first + ROOTS_PER_SHARE);
                first..pool.next_root
            };
            let searched = (own.restart(&roots[share.clone()], depth, &meter))
                .and_then(|()| search_below(problem, &mut own, (depth, 0, limit), &mut meter));
            if let Some(end) = searched.transpose() {
                let mut moves = Vec::new();
                let root = end
                    .map(|goal| share.start + own.trace_back(goal, own.depth, depth, &mut moves));
                lock(&pool).end.get_or_insert(root.map(|root| (root, moves)));
                is_over.cancel();
            }
        }
        let mut pool = lock(&pool);
        pool.next_limit = pool.next_limit.min(own.next_limit);
        own.levels.drain(..).for_each(|level| level.nodes.free(&meter));
        own.children.free(&meter);
        meter.memory.free(own.levels);
        meter.memory.free(own.bounds);
        meter.leave(&mut pool.work, threads);
    };
    with_helpers(&work, &has_work);

    let mut pool = lock(&pool);
    meter.absorb(&pool.work);
    meter.hold(pool.work.stored as usize + roots.len());
    Ok(match pool.end.take().transpose()? {
        Some((root, moves)) => top.found(root, moves),
        None => Iteration::without_goal(pool.next_limit),
    })
}
