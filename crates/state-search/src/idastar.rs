//! IDA*: depth-first search up to a limit on f = g + h, where g is the moves made and h the lower
//! bound on the moves left. The limit then rises to the least f that was cut off.

use std::hash::BuildHasher;

use state_search::parts::{ByCost, DepthFirst, Iterated, Iteration, Search, Threads, Workspace};
use state_search::{
    DefaultHasher, Ended, Limits, Outcome, Pruning, Report, SearchProblem, Strategy,
};

fn idastar<P: SearchProblem, H: BuildHasher>(
    search: &mut Search<P>,
    parts: &mut DepthFirst<P, H>,
    threads: &Threads<P, H>,
) -> Ended<P::Move> {
    let mut limit = match search.moves_left(&search.start()) {
        None => return Ok(Outcome::Unsolvable),
        Some(0) => return Ok(Outcome::Solved(Vec::new())),
        Some(h) => h,
    };
    loop {
        search.meter.prove(limit)?;
        let iteration = |search: &mut Search<P>, parts: &mut _| f_limited(search, parts, limit);
        match threads.iterate(&iteration, search, parts, limit)? {
            Iteration::Found(moves) => return Ok(Outcome::Solved(moves)),
            Iteration::Exhausted => return Ok(Outcome::Unsolvable),
            Iteration::CutOff { next_limit } => limit = next_limit,
        }
    }
}

fn f_limited<P: SearchProblem, H: BuildHasher>(
    search: &mut Search<P>,
    (stack, table, buffer): &mut DepthFirst<P, H>,
    limit: u32,
) -> Iterated<P> {
    let mut next_limit = u32::MAX;
    while let Some(node) = stack.pop(search)? {
        for child in search.expand(&node, buffer)? {
            let Some(h) = search.moves_left(&child) else { continue };
            let f = child.depth + h;
            if h == 0 {
                return Ok(Iteration::Found(search.moves_to(&child)));
            } else if table.is_on() && (f >= next_limit || !table.insert(search, &child)?) {
                continue; // It can change nothing, or it is a repeat.
            }
            next_limit = next_limit.min(if f > limit { f } else { u32::MAX });
            stack.push_if(f <= limit, search, child)?;
        }
    }
    Ok(Iteration::without_goal(next_limit))
}

/// Iterative-deepening A*, guided by [`SearchProblem::lower_bound`]. `H` hashes states.
///
/// Where moves have [costs](state_search::costs) it finds a cheapest solution, on one thread. Each
/// total that it meets may take an iteration of its own, so it suits costs that are small and alike.
pub struct IdaStar<P: SearchProblem, H = DefaultHasher> {
    workspace: Workspace<P, (DepthFirst<P, H>, ByCost<P>)>,
    pub(crate) threads: Threads<P, H>,
}

impl<P: SearchProblem> IdaStar<P> {
    /// With every pruning and the default hasher. For another, use `IdaStar::<_, H>::default()`.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: SearchProblem, H> IdaStar<P, H> {
    /// Chooses the prunings. Where few paths meet, as with tiles, it is faster without a table.
    #[must_use]
    pub fn with_pruning(mut self, pruning: Pruning) -> Self {
        self.workspace.pruning = pruning;
        self
    }
}

impl<P: SearchProblem, H: Default> Default for IdaStar<P, H> {
    fn default() -> Self {
        Self { workspace: Workspace::default(), threads: Threads::default() }
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Strategy<P> for IdaStar<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        self.workspace.run(problem, limits, |search, (parts, by_cost)| {
            if search.has_costs() {
                by_cost.idastar(search)
            } else {
                idastar(search, parts, &self.threads)
            }
        })
    }
}
