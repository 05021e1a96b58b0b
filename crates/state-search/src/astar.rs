//! A*: always expand a state with the least f = g + h, where g is the cost of reaching it and h the
//! lower bound on the rest. Where moves have no costs, each costs 1.
//!
//! A state reached again by a cheaper path is queued again, which keeps the search optimal when
//! the bound is inconsistent. Other priorities give Dijkstra's, weighted and greedy search.

use std::hash::BuildHasher;

use state_search::parts::{Buffer, Dominators, OpenList, Order, Reached, Search, Workspace};
use state_search::{
    DefaultHasher, Ended, Limits, Outcome, Pruning, Report, SearchProblem, Strategy, Ties,
};

pub(crate) fn astar<P: SearchProblem, H: BuildHasher>(
    search: &mut Search<P>,
    (open, reached, expanded, buffer): &mut Parts<P, H>,
    order: &impl Order<P>,
) -> Ended<P::Move> {
    let start = reached.add_root(search, search.start())?;
    let Some(h) = order.h(search, reached.state(start)) else { return Ok(Outcome::Unsolvable) };
    search.meter.raise_bound(h)?;
    open.push(search, order.priority(0, h), start)?;

    while let Some((priority, place)) = open.pop(search)? {
        let Some((node, g)) = reached.close(place) else { continue };
        search.meter.raise_bound(order.proved_by(priority))?;
        // The test comes only now, since a cheaper way to a goal may have been waiting.
        if search.is_goal(&node) {
            return Ok(search.found(&node, g));
        } else if expanded.dominate(search, &node)? {
            continue;
        }
        for child in search.expand(&node, buffer)? {
            let g = g.saturating_add(search.cost(&node, &child));
            if let Some(place) = reached.improve(search, child, g)?
                && let Some(h) = order.h(search, reached.state(place))
            {
                open.push(search, order.priority(g, h), place)?;
            }
        }
    }
    Ok(Outcome::Unsolvable)
}

struct ByF;

impl<P: SearchProblem> Order<P> for ByF {
    #[inline(always)]
    fn h(&self, search: &Search<P>, state: &P::State) -> Option<u64> {
        search.cost_left(state)
    }

    fn priority(&self, g: u64, h: u64) -> u64 {
        g.saturating_add(h)
    }

    /// Some node of a cheapest solution always waits, and its f is no more than that solution costs.
    /// A priority above g + h proves less; with weight w on h, a w-th of itself.
    fn proved_by(&self, least_priority: u64) -> u64 {
        least_priority
    }
}

pub(crate) type Parts<P, H> = (OpenList, Reached<P, H>, Dominators, Buffer<P>);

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
        self.workspace.run(problem, limits, |search, parts| {
            parts.0.ties = if search.has_costs() { Ties::Newest } else { self.ties };
            astar(search, parts, &ByF)
        })
    }
}
