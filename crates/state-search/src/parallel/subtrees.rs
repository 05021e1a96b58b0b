//! One depth-first iteration on several threads.
//!
//! Threads take subtrees from a shared stack. One that is not done after a slice of work puts its
//! waiting nodes back on top. So no split depth has to be guessed, and all threads stay near the
//! place where a single thread would be, which matters in the iteration that finds the goal.

use std::hash::BuildHasher;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex};

use super::{Crew, lock};
use crate::depth_first::{Bounded, Ended, Iterated, Iteration, NO_LIMIT, Stores, Threads, Walk};
use crate::store::{NoTable, Node, Transpositions};
use crate::{CancelToken, IdaStar, Iddfs, Meter, SearchProblem, Stats, StopReason};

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
    bounded: Bounded<P>,
    stores: &mut Stores<P, H>,
    grain: u64,
    meter: &mut Meter,
) -> Iterated<P>
where
    P: SearchProblem<State: Send + Sync, Move: Send + Sync> + Sync,
    H: BuildHasher + Default + Send,
{
    if meter.expanded < grain || rayon::current_num_threads() == 1 {
        return stores.iterate(bounded, meter);
    }
    let mut pool = Pool::new();
    pool.put_back(&stores.walk);
    let pool = match bounded.pruning.table_bytes {
        Some(_) => search(bounded, &stores.table.share(meter)?, pool, grain, meter),
        None => search(bounded, NoTable, pool, grain, meter),
    };
    meter.absorb(&pool.work);
    meter.hold(pool.work.stored as usize + stores.table.states());
    match pool.end {
        Some(end) => end.map(Iteration::Found),
        None => Ok(Iteration::without_goal(pool.next_limit)),
    }
}

fn search<P>(
    bounded: Bounded<P>,
    table: impl Transpositions<P::State> + Copy + Sync,
    pool: Pool<P>,
    grain: u64,
    meter: &Meter,
) -> Pool<P>
where
    P: SearchProblem<State: Send + Sync, Move: Send + Sync> + Sync,
{
    let (shared, granted) = (Mutex::new(pool), AtomicU64::new(meter.expanded));
    let is_over = CancelToken::new();
    // One thread's part. It leaves when the pool is empty, and is called again if that refills.
    let work = |call_for_help: &dyn Fn()| {
        let (mut meter, mut walk, mut loaded) =
            (meter.fork(&granted, &is_over), Walk::default(), None);
        let mut pool = lock(&shared);
        pool.workers += 1;
        while pool.end.is_none()
            && let Some(subtree) = pool.subtrees.pop()
        {
            if !pool.subtrees.is_empty() {
                call_for_help();
            }
            drop(pool);
            let ended = load(subtree, &mut walk, &mut loaded, &meter)
                .and_then(|()| walk.go_on(bounded, table, grain, &mut meter));
            pool = lock(&shared);
            match ended {
                Ok(Ended::Empty) => {}
                Ok(Ended::Paused) => pool.put_back(&walk),
                Ok(Ended::AtGoal) => pool.end = Some(Ok(walk.solution())),
                Err(reason) => _ = pool.end.get_or_insert(Err(reason)),
            }
        }
        pool.end.is_some().then(|| is_over.cancel());
        pool.next_limit = pool.next_limit.min(walk.next_limit);
        walk.stack.free(&meter);
        let workers = pool.workers;
        meter.leave(&mut pool.work, workers);
        pool.workers -= 1;
    };
    Crew::run(&work, &|| {
        let pool = lock(&shared);
        pool.end.is_none() && !pool.subtrees.is_empty()
    });
    std::mem::replace(&mut lock(&shared), Pool::new())
}

/// The nodes from the start to the parent of a subtree, and perhaps further.
type Path<P> = Arc<[Node<<P as SearchProblem>::State, <P as SearchProblem>::Move>]>;

struct Subtree<P: SearchProblem> {
    root: Node<P::State, P::Move>,
    path: Path<P>,
}

/// The work left, and the results so far.
struct Pool<P: SearchProblem> {
    subtrees: Vec<Subtree<P>>,
    workers: usize,
    next_limit: u32,
    work: Stats,
    end: Option<Result<Vec<P::Move>, StopReason>>,
}

impl<P: SearchProblem> Pool<P> {
    fn new() -> Self {
        let (subtrees, workers, work, end) = Default::default();
        Self { subtrees, workers, next_limit: NO_LIMIT, work, end }
    }

    fn put_back(&mut self, walk: &Walk<P>) {
        let path: Path<P> = walk.stack.path().cloned().collect();
        let subtree = |root| Subtree { root, path: path.clone() };
        self.subtrees.extend(walk.stack.waiting().cloned().map(subtree));
    }
}

/// Makes `subtree` the only work of `walk`. Subtrees that share a path are taken deepest first, so
/// the part of it that each needs is still in place from the one before.
fn load<P: SearchProblem>(
    Subtree { root, path }: Subtree<P>,
    Walk { stack, .. }: &mut Walk<P>,
    loaded: &mut Option<Path<P>>,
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
