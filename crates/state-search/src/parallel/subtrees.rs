//! One depth-first iteration on several threads.
//!
//! Threads take subtrees from a shared stack. One that is not done after a slice of work puts its
//! waiting nodes back on top. So no split depth has to be guessed, and all threads stay near the
//! place where a single thread would be, which matters in the iteration that finds the goal.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, PoisonError};

use super::with_helpers;
use crate::depth_first::{Iterated, Iteration, NO_LIMIT, Stores, Threads, Walk};
use crate::store::{Node, Transpositions, lock};
use crate::{CancelToken, IdaStar, Iddfs, Meter, Pruning, SearchProblem, Stats, StopReason};

/// Expansions in a slice: enough to outweigh sharing, few enough to notice a goal soon.
const GRAIN: u64 = 1 << 15;

impl<P, H> Iddfs<P, H>
where
    P: SearchProblem<State: Send + Sync, Move: Send + Sync> + Sync,
    H: BuildHasher + Default + Send,
{
    /// Shares large iterations between the threads of the current `rayon` pool. The length of the
    /// solution stays the same; which solution is found, and the counts, may vary.
    #[must_use]
    pub fn parallel(self) -> Self {
        self.parallel_with_grain(GRAIN)
    }

    /// As [`parallel`](Self::parallel), which stays on one thread for the first 32,768 expansions
    /// and shares work out in slices of as many. Where an expansion is slow, choose fewer.
    #[must_use]
    pub fn parallel_with_grain(mut self, expansions: u64) -> Self {
        self.0.threads = Some(Threads { iterate, grain: expansions.max(1) });
        self
    }
}

impl<P, H> IdaStar<P, H>
where
    P: SearchProblem<State: Send + Sync, Move: Send + Sync> + Sync,
    H: BuildHasher + Default + Send,
{
    /// As [`Iddfs::parallel`].
    #[must_use]
    pub fn parallel(self) -> Self {
        self.parallel_with_grain(GRAIN)
    }

    /// As [`Iddfs::parallel_with_grain`].
    #[must_use]
    pub fn parallel_with_grain(mut self, expansions: u64) -> Self {
        self.0.threads = Some(Threads { iterate, grain: expansions.max(1) });
        self
    }
}

fn iterate<P, H>(
    stores: &mut Stores<P, H>,
    problem: &P,
    pruning: Pruning,
    grain: u64,
    meter: &mut Meter,
) -> Iterated<P>
where
    P: SearchProblem<State: Send + Sync, Move: Send + Sync> + Sync,
    H: BuildHasher + Default + Send,
{
    if meter.expanded < grain || rayon::current_num_threads() == 1 {
        return stores.iterate(problem, pruning, meter);
    }
    let shards = match pruning.table_bytes {
        Some(bytes) => Some(stores.table.for_threads(problem, bytes, meter)?),
        None => None,
    };
    let search = |walk: &mut Walk<_, _>, meter: &mut Meter| {
        let table = shards.map_or(Transpositions::Off, Transpositions::Shared);
        walk.search(problem, pruning, table, meter)
    };
    let pool = share_out(&stores.walk, &search, grain, meter);
    meter.absorb(&pool.work);
    meter.hold(pool.work.stored as usize + stores.table.states());
    match pool.end {
        Some(end) => end.map(Iteration::Found),
        None => Ok(Iteration::without_goal(pool.next_limit)),
    }
}

/// Goes on with a walk until it pauses or ends, and tells whether it met a goal.
type Search<'a, S, M> = dyn Fn(&mut Walk<S, M>, &mut Meter) -> Result<bool, StopReason> + Sync + 'a;

/// Searches below the nodes that are waiting in `top`, in slices of `grain` expansions.
fn share_out<S: Clone + Eq + Hash + Send + Sync, M: Copy + Send + Sync>(
    top: &Walk<S, M>,
    search: &Search<S, M>,
    grain: u64,
    meter: &Meter,
) -> Pool<S, M> {
    let (subtrees, work) = (Vec::new(), Stats::default());
    let mut pool = Pool { subtrees, workers: 0, next_limit: NO_LIMIT, work, end: None };
    pool.put_back(top);
    let (shared, granted) = (Mutex::new(pool), AtomicU64::new(meter.expanded));
    let is_over = CancelToken::new();
    // One thread's part. It leaves when the pool is empty, and is called again if that refills.
    let work = |call_for_help: &dyn Fn()| {
        let mut meter = meter.fork(&granted, &is_over);
        let (mut walk, mut loaded) = (Walk { limit: top.limit, ..Walk::default() }, None);
        let mut pool = lock(&shared);
        pool.workers += 1;
        while pool.end.is_none()
            && let Some(subtree) = pool.subtrees.pop()
        {
            if !pool.subtrees.is_empty() {
                call_for_help();
            }
            drop(pool);
            walk.pause_at = meter.expanded.saturating_add(grain);
            let found = load(subtree, &mut walk, &mut loaded, &meter)
                .and_then(|()| search(&mut walk, &mut meter));
            pool = lock(&shared);
            match found {
                Ok(true) => pool.end = Some(Ok(walk.solution())),
                Ok(false) if walk.is_paused(&meter) => pool.put_back(&walk),
                Ok(false) => {}
                Err(reason) => _ = pool.end.get_or_insert(Err(reason)),
            }
        }
        if pool.end.is_some() {
            is_over.cancel();
        }
        pool.next_limit = pool.next_limit.min(walk.next_limit);
        walk.stack.free(&meter);
        let workers = pool.workers;
        meter.leave(&mut pool.work, workers);
        pool.workers -= 1;
    };
    with_helpers(&work, &|| {
        let pool = lock(&shared);
        pool.end.is_none() && !pool.subtrees.is_empty()
    });
    shared.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// The nodes from the start to the parent of a subtree, and perhaps further.
type Path<S, M> = Arc<Vec<Node<S, M>>>;

struct Subtree<S, M> {
    root: Node<S, M>,
    path: Path<S, M>,
}

/// The work left, and the results so far.
struct Pool<S, M> {
    subtrees: Vec<Subtree<S, M>>,
    workers: usize,
    next_limit: u32,
    work: Stats,
    end: Option<Result<Vec<M>, StopReason>>,
}

impl<S: Clone, M: Copy> Pool<S, M> {
    #[inline(never)]
    fn put_back(&mut self, walk: &Walk<S, M>) {
        let path = Arc::new(Vec::from_iter(walk.stack.path().cloned()));
        for root in walk.stack.waiting() {
            self.subtrees.push(Subtree { root: root.clone(), path: Arc::clone(&path) });
        }
    }
}

/// Makes `subtree` the only work of `walk`. Subtrees that share a path are taken deepest first, so
/// the part of it that each needs is still in place from the one before.
fn load<S: Clone, M: Copy>(
    Subtree { root, path }: Subtree<S, M>,
    Walk { stack, .. }: &mut Walk<S, M>,
    loaded: &mut Option<Path<S, M>>,
    meter: &Meter,
) -> Result<(), StopReason> {
    if !loaded.as_ref().is_some_and(|it| Arc::ptr_eq(it, &path)) {
        stack.rewind(0);
        for node in &path[..root.depth as usize] {
            stack.add_if(true, node.clone(), meter)?;
            stack.advance(meter)?;
        }
        *loaded = Some(path);
    }
    stack.rewind(root.depth as usize);
    stack.add_if(true, root, meter)
}
