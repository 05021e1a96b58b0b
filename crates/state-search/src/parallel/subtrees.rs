//! One depth-first iteration on several threads.
//!
//! Threads take subtrees from a shared stack. One that is not done after a slice of work puts its
//! waiting nodes back on top. So no split depth has to be guessed, and all threads stay near the
//! place where a single thread would be, which matters in the iteration that finds the goal.

use std::hash::BuildHasher;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex};

use super::lock;
use crate::depth_first::{Descended, Descent, Iteration, NO_CUT, Probe, Stores, iterate_alone};
use crate::meter::Meter;
use crate::store::{NoTable, Node, Sightings};
use crate::{IdaStar, Iddfs, SearchProblem, Stats, StopReason};

/// A search stays on one thread until it has expanded this many states.
const ALONE_UNTIL: u64 = 20_000;
/// Expansions in a slice: enough to outweigh sharing, few enough to notice a goal soon.
const SLICE: u64 = 1 << 15;

impl<P, H> Iddfs<P, H>
where
    P: SearchProblem<State: Send + Sync, Move: Send + Sync> + Sync,
    H: BuildHasher + Default + Send,
{
    /// Shares large iterations between the threads of the current `rayon` pool. The length of the
    /// solution stays the same; which solution is found, and the counts, may vary.
    #[must_use]
    pub fn parallel(mut self) -> Self {
        self.0.iterate = iterate;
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
    pub fn parallel(mut self) -> Self {
        self.0.iterate = iterate;
        self
    }
}

fn iterate<P, H>(
    probe: Probe<P>,
    stores: &mut Stores<P, H>,
    meter: &mut Meter,
) -> Result<Iteration<P::Move>, StopReason>
where
    P: SearchProblem<State: Send + Sync, Move: Send + Sync> + Sync,
    H: BuildHasher + Default + Send,
{
    if meter.expanded < ALONE_UNTIL || rayon::current_num_threads() == 1 {
        return iterate_alone(probe, stores, meter);
    }
    let mut pool = Pool::new();
    pool.put_back(&stores.descent);
    let pool = match probe.pruning.table_bytes {
        Some(_) => Team::search(probe, &stores.table.share(meter)?, pool, meter),
        None => Team::search(probe, NoTable, pool, meter),
    };
    meter.absorb(&pool.work);
    meter.hold(pool.work.stored as usize + stores.table.states());
    match pool.end {
        Some(end) => end.map(Iteration::Found),
        None => Ok(Iteration::without_goal(pool.cheapest_cut)),
    }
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
    cheapest_cut: u32,
    work: Stats,
    end: Option<Result<Vec<P::Move>, StopReason>>,
}

impl<P: SearchProblem> Pool<P> {
    fn new() -> Self {
        Self {
            subtrees: Vec::new(),
            workers: 1,
            cheapest_cut: NO_CUT,
            work: Stats::default(),
            end: None,
        }
    }

    fn put_back(&mut self, descent: &Descent<P>) {
        let path: Path<P> = descent.branch.path().cloned().collect();
        self.subtrees.extend(descent.branch.waiting().cloned().map(|root| {
            let path = path.clone();
            Subtree { root, path }
        }));
    }
}

struct Team<'a, P: SearchProblem, T> {
    probe: Probe<'a, P>,
    table: T,
    pool: Mutex<Pool<P>>,
    meter: &'a Meter<'a>,
    granted: AtomicU64,
}

impl<'a, P, T> Team<'a, P, T>
where
    P: SearchProblem<State: Send + Sync, Move: Send + Sync> + Sync,
    T: Sightings<P::State> + Copy + Sync,
{
    fn search(probe: Probe<'a, P>, table: T, pool: Pool<P>, meter: &'a Meter) -> Pool<P> {
        let (pool, granted) = (Mutex::new(pool), AtomicU64::new(meter.expanded));
        let team = Self { probe, table, pool, meter, granted };
        rayon::in_place_scope(|scope| team.work(scope));
        std::mem::replace(&mut lock(&team.pool), Pool::new())
    }

    /// One thread's part. It leaves when the pool is empty; whoever refills it calls for help.
    fn work<'s>(&'s self, scope: &rayon::Scope<'s>) {
        let mut meter = self.meter.fork(&self.granted);
        let mut descent = Descent::default();
        let mut loaded = None;
        let mut pool = lock(&self.pool);
        while pool.end.is_none()
            && let Some(subtree) = pool.subtrees.pop()
        {
            if !pool.subtrees.is_empty() && pool.workers < rayon::current_num_threads() {
                pool.workers += 1;
                scope.spawn(|scope| self.work(scope));
            }
            drop(pool);
            let descended = load(subtree, &mut descent, &mut loaded, &meter)
                .and_then(|()| descent.run(self.probe, self.table, SLICE, &mut meter));
            pool = lock(&self.pool);
            match descended {
                Ok(Descended::Finished) => {}
                Ok(Descended::Paused) => pool.put_back(&descent),
                Ok(Descended::Found) => pool.end = Some(Ok(descent.solution())),
                Err(reason) => _ = pool.end.get_or_insert(Err(reason)),
            }
        }
        pool.workers -= 1;
        pool.cheapest_cut = pool.cheapest_cut.min(descent.cheapest_cut);
        descent.branch.free(&meter);
        let work = meter.leave();
        pool.work.expanded += work.expanded;
        pool.work.generated += work.generated;
        let together = work.stored * (pool.workers as u64 + 1);
        pool.work.stored = pool.work.stored.max(together);
    }
}

/// Makes `subtree` the only work of `descent`. Subtrees that share a path are taken deepest
/// first, so the part of it that each needs is still in place from the one before.
fn load<P: SearchProblem>(
    Subtree { root, path }: Subtree<P>,
    descent: &mut Descent<P>,
    loaded: &mut Option<Path<P>>,
    meter: &Meter,
) -> Result<(), StopReason> {
    if !loaded.as_ref().is_some_and(|it| Arc::ptr_eq(it, &path)) {
        descent.branch.rewind(0);
        for node in &path[..root.depth as usize] {
            descent.branch.add_if(true, node.clone(), meter)?;
            descent.branch.advance(meter)?;
        }
        *loaded = Some(path);
    }
    descent.branch.rewind(root.depth as usize);
    descent.branch.add_if(true, root, meter)
}
