//! Iterative deepening: depth-first search to depth 1, then again to depth 2, and so on.

use std::hash::BuildHasher;

use state_search::parts::{DepthFirst, Iterated, Iteration, Node, Search, Threads, Workspace};
use state_search::{
    DefaultHasher, Ended, Limits, Outcome, Pruning, Report, SearchProblem, Strategy,
};

fn iddfs<P: SearchProblem, H: BuildHasher>(
    search: &mut Search<P>,
    parts: &mut DepthFirst<P, H>,
    threads: &Threads<P, H>,
    uses_bound: bool,
) -> Ended<P::Move> {
    if search.is_goal(&search.start()) {
        return Ok(Outcome::Solved(Vec::new()));
    }
    let mut limit = 1;
    loop {
        search.meter.prove(limit)?;
        let iteration = |search: &mut Search<P>, parts: &mut _| match uses_bound {
            true => depth_limited(search, parts, limit, |search, node| search.moves_left(node)),
            false => depth_limited(search, parts, limit, |_, _| Some(1)),
        };
        match threads.iterate(&iteration, search, parts, limit)? {
            Iteration::Found(moves) => return Ok(Outcome::Solved(moves)),
            Iteration::Exhausted => return Ok(Outcome::Unsolvable),
            Iteration::CutOff { .. } => limit += 1,
        }
    }
}

/// `bound` tells at least how many moves a node that is no goal still needs.
#[inline(never)] // Alone, its loop keeps more in registers.
fn depth_limited<'a, P: SearchProblem, H: BuildHasher>(
    search: &mut Search<'a, P>,
    (stack, table, buffer): &mut DepthFirst<P, H>,
    limit: u32,
    bound: impl Fn(&Search<'a, P>, &Node<P>) -> Option<u32>,
) -> Iterated<P> {
    let mut is_cut_off = false;
    while let Some(node) = stack.pop(search)? {
        for child in search.expand(&node, buffer)? {
            if search.is_goal(&child) {
                return Ok(Iteration::Found(search.moves_to(&child)));
            }
            let Some(h) = bound(search, &child) else { continue };
            if child.depth + h > limit {
                // Only a new state beyond the limit calls for another iteration.
                is_cut_off = is_cut_off || table.insert(search, &child)?;
            } else if table.insert(search, &child)? {
                stack.push(search, child)?;
            }
        }
    }
    Ok(if is_cut_off { Iteration::CutOff { next_limit: limit + 1 } } else { Iteration::Exhausted })
}

/// Iterative-deepening depth-first search, with switchable [`Pruning`]. It uses no recursion, so
/// depth is no danger to the stack. `H` hashes states.
///
/// The [crate's first example](crate) uses it.
pub struct Iddfs<P: SearchProblem, H = DefaultHasher> {
    workspace: Workspace<P, DepthFirst<P, H>>,
    pub(crate) threads: Threads<P, H>,
    uses_bound: bool,
}

impl<P: SearchProblem> Iddfs<P> {
    /// It prunes by the last move and by a table, and has the default hasher. For another, use
    /// `Iddfs::<_, H>::default()`.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: SearchProblem, H> Iddfs<P, H> {
    /// Chooses the prunings. With the lower bound among them it cuts paths short as IDA* does, but
    /// still deepens by one.
    #[must_use]
    pub fn with_pruning(mut self, pruning: Pruning) -> Self {
        self.uses_bound = pruning.uses_lower_bound();
        self.workspace.pruning = pruning.with_lower_bound(true);
        self
    }
}

impl<P: SearchProblem, H: Default> Default for Iddfs<P, H> {
    fn default() -> Self {
        Self { workspace: Workspace::default(), threads: Threads::default(), uses_bound: false }
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Strategy<P> for Iddfs<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        let Self { workspace, threads, uses_bound } = self;
        workspace.run(problem, limits, |search, parts| iddfs(search, parts, threads, *uses_bound))
    }
}
