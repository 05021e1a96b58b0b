//! A*: always expand a state with the least f = g + h, where g is the moves made to reach it and h
//! the lower bound on the moves left.
//!
//! A state reached again by a shorter path is queued again, which keeps the search optimal when
//! the bound is inconsistent.

use std::hash::BuildHasher;

use state_search::parts::{Buffer, ByCost, OpenList, Search, Workspace};
use state_search::{
    DefaultHasher, Ended, Limits, Outcome, Pruning, Report, SearchProblem, Strategy, Ties,
};

pub(crate) fn astar<P: SearchProblem, H: BuildHasher>(
    search: &mut Search<P>,
    (open, buffer): &mut (OpenList<P, H>, Buffer<P>),
) -> Ended<P::Move> {
    let start = search.start();
    match search.moves_left(&start) {
        None => return Ok(Outcome::Unsolvable),
        Some(0) => return Ok(Outcome::Solved(Vec::new())),
        Some(h) => open.push(search, h, start)?,
    }
    while let Some(node) = open.pop(search)? {
        for child in search.expand(&node, buffer)? {
            let Some(h) = search.moves_left(&child) else { continue };
            if h == 0 {
                // The parent has the least f, and its h is at least 1. So no solution is shorter.
                return Ok(Outcome::Solved(search.moves_to(&child)));
            }
            open.push(search, child.depth + h, child)?;
        }
    }
    Ok(Outcome::Unsolvable)
}

type Parts<P, H> = ((OpenList<P, H>, Buffer<P>), ByCost<P>);

/// A* search, guided by [`SearchProblem::lower_bound`]. Where moves have
/// [costs](state_search::costs) it finds a cheapest solution. `H` hashes states.
pub struct AStar<P: SearchProblem, H = DefaultHasher> {
    workspace: Workspace<P, Parts<P, H>>,
    ties: Ties,
}

impl<P: SearchProblem> AStar<P> {
    /// With the default hasher. For another, use `AStar::<_, H>::default()`.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: SearchProblem, H> AStar<P, H> {
    /// Chooses how ties are broken. With costs, the newest always goes first.
    #[must_use]
    pub fn with_ties(self, ties: Ties) -> Self {
        Self { ties, ..self }
    }

    /// Chooses whether it skips redundant moves and uses the bound. It keeps every state, so it
    /// has no use for a transposition table.
    #[must_use]
    pub fn with_pruning(mut self, pruning: Pruning) -> Self {
        self.workspace.pruning = pruning;
        self
    }
}

impl<P: SearchProblem, H: Default> Default for AStar<P, H> {
    fn default() -> Self {
        Self { workspace: Workspace::default(), ties: Ties::default() }
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Strategy<P> for AStar<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        self.workspace.run(problem, limits, |search, (parts, by_cost)| {
            parts.0.ties = self.ties;
            if search.has_costs() { by_cost.astar(search) } else { astar(search, parts) }
        })
    }
}
