//! One depth-first iteration on several threads.
//!
//! Threads take subtrees from a shared stack. One that is not done after a slice of work puts its
//! waiting nodes back on top. So no split depth has to be guessed, and all threads stay near the
//! place where a single thread would be, which matters in the iteration that finds the goal.

use std::hash::BuildHasher;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::share_jobs;
use crate::parts::{
    Buffer, DepthFirst, DepthLimited, Iterated, Iteration, NO_LINKS, Search, Stack, Threads,
};
use crate::store::{Frame, NodeStack};
use crate::{IdaStar, Iddfs, SearchProblem, StopReason};

/// Expansions in a slice: enough to outweigh sharing, few enough to notice a goal soon.
const GRAIN: u64 = 1 << 15;

impl<P, H> Iddfs<P, H>
where
    P: SearchProblem<State: Send + Sync, Move: Send + Sync> + Sync,
    H: BuildHasher + Default + Send + Sync,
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
        self.threads = Threads::with_grain(expansions);
        self
    }
}

impl<P, H> IdaStar<P, H>
where
    P: SearchProblem<State: Send + Sync, Move: Send + Sync> + Sync,
    H: BuildHasher + Default + Send + Sync,
{
    /// As [`Iddfs::parallel`].
    #[must_use]
    pub fn parallel(self) -> Self {
        self.parallel_with_grain(GRAIN)
    }

    /// As [`Iddfs::parallel_with_grain`].
    #[must_use]
    pub fn parallel_with_grain(mut self, expansions: u64) -> Self {
        self.threads = Threads::with_grain(expansions);
        self
    }
}

impl<P, H> Threads<P, H>
where
    P: SearchProblem<State: Send + Sync, Move: Send + Sync> + Sync,
    H: BuildHasher + Default + Send + Sync,
{
    /// As [`Iddfs::parallel_with_grain`].
    pub fn with_grain(expansions: u64) -> Self {
        Self { share_out: Some(Self::share_out), grain: expansions.max(1) }
    }

    /// Searches below the nodes that are waiting on the stack, in slices of `grain` expansions.
    fn share_out(
        depth_limited: DepthLimited<P, H>,
        top: &mut Search<P>,
        parts: &mut DepthFirst<P, H>,
        grain: u64,
    ) -> Iterated<P> {
        if rayon::current_num_threads() == 1 {
            return depth_limited(top, parts);
        }
        let (stack, table, _) = parts;
        table.split(top)?;
        let (problem, pruning, next_limit) = (top.problem, top.pruning, AtomicU32::new(u32::MAX));
        let (jobs, held) = (subtrees(&stack.frames), || table.shared_states());
        let found = share_jobs(&mut top.meter, jobs, &held, &|worker| {
            let mut search = Search::new(problem, worker.meter(), pruning);
            let (mut own, mut loaded) =
                ((Stack::default(), table.share(), Buffer::default()), None);
            while let Some(subtree) = worker.take_job() {
                own.0.pause_at = search.meter.expanded.saturating_add(grain);
                let iterated = load(subtree, &mut search, &mut own.0, &mut loaded)
                    .and_then(|()| depth_limited(&mut search, &mut own));
                match iterated {
                    Ok(Iteration::CutOff { next_limit: f }) => _ = next_limit.fetch_min(f, Relaxed),
                    Ok(Iteration::Exhausted) => {}
                    end => worker.end_with(end),
                }
                if search.meter.expanded == own.0.pause_at {
                    worker.add_jobs(subtrees(&own.0.frames));
                }
            }
            let (Search { meter, parents, .. }, (stack, _, buffer)) = (search, own);
            stack.frames.free(&meter);
            parents.free(&meter);
            meter.memory.free(buffer.slots);
            worker.hand_in(meter);
        })?;
        Ok(found.unwrap_or(Iteration::without_goal(next_limit.into_inner())))
    }
}

/// The nodes from the start to the parent of a subtree, and perhaps further.
type Path<S, M> = Arc<Vec<Frame<S, M>>>;

struct Subtree<S, M> {
    root: Frame<S, M>,
    path: Path<S, M>,
}

/// One for each node that waits on `frames`, the next one last.
fn subtrees<S: Clone, M: Copy>(frames: &NodeStack<S, M>) -> Vec<Subtree<S, M>> {
    let path = Arc::new(Vec::from_iter(frames.path().cloned()));
    frames.waiting().map(|root| Subtree { root: root.clone(), path: Arc::clone(&path) }).collect()
}

/// Makes `subtree` the only work on `stack`. Subtrees that share a path are taken deepest first, so
/// the part of it that each needs is still in place from the one before.
fn load<P: SearchProblem>(
    Subtree { root, path }: Subtree<P::State, P::Move>,
    Search { meter, parents, reusable_links, .. }: &mut Search<P>,
    Stack { frames, .. }: &mut Stack<P>,
    loaded: &mut Option<Path<P::State, P::Move>>,
) -> Result<(), StopReason> {
    if !loaded.as_ref().is_some_and(|it| Arc::ptr_eq(it, &path)) {
        frames.rewind(0);
        parents.truncate(0);
        *reusable_links = NO_LINKS;
        for node in &path[..root.depth as usize] {
            frames.add_if(true, node.clone(), meter)?;
            frames.advance(meter)?;
        }
        *loaded = Some(path);
    }
    frames.rewind(root.depth as usize);
    frames.add_if(true, root, meter)
}
