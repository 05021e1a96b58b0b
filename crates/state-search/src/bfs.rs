//! Breadth-first search: all states one move away, then all states two moves away, and so on.

use std::hash::BuildHasher;

use state_search::parts::{Buffer, Queue, Search, Visited, Workspace};
use state_search::{
    DefaultHasher, Ended, Limits, Outcome, Report, SearchProblem, Shortcuts, Side, Strategy,
};

fn bfs<P: SearchProblem, H: BuildHasher>(
    search: &mut Search<P>,
    (queue, visited, buffer): &mut Parts<P, H>,
) -> Ended<P::Move> {
    queue.push_if_new(search, visited, search.start())?;
    if search.is_goal(&search.start()) {
        return Ok(Outcome::Solved(Vec::new()));
    }
    while !queue.is_empty() {
        // No goal has been seen so far, so a solution is at least one move longer.
        search.meter.prove(queue.depth() + 1)?;
        queue.begin_layer(search, Side::Forward)?;
        while let Some(children) = queue.expand(search, buffer)? {
            for child in children {
                if search.is_goal(&child) {
                    return Ok(Outcome::Solved(search.moves_to(&child)));
                }
                queue.push_if_new(search, visited, child)?;
            }
        }
        queue.forget_old_layers(search, visited)?;
    }
    Ok(Outcome::Unsolvable)
}

type Parts<P, H> = (Queue<P>, Visited<P, H>, Buffer<P>);

/// Breadth-first search. It remembers every state that it sees, and is hard to beat on small
/// problems. `H` hashes states.
///
/// The [crate's first example](crate) uses it.
pub struct Bfs<P: SearchProblem, H = DefaultHasher> {
    workspace: Workspace<P, Parts<P, H>>,
}

impl<P: SearchProblem> Bfs<P> {
    /// With the default hasher. For another, use `Bfs::<_, H>::default()`.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: SearchProblem, H> Bfs<P, H> {
    /// Whether the problem is told the last move, so that it can skip redundant ones. It is by
    /// default.
    #[must_use]
    pub fn with_skipping(mut self, skips: bool) -> Self {
        self.workspace.pruning = self.workspace.pruning.with_redundant_moves(skips);
        self
    }

    /// Chooses the shortcuts. Commuting moves are used only together with
    /// [skipping](Self::with_skipping).
    #[must_use]
    pub fn with_shortcuts(mut self, shortcuts: Shortcuts) -> Self {
        self.workspace.shortcuts = shortcuts;
        self
    }
}

impl<P: SearchProblem, H: Default> Default for Bfs<P, H> {
    fn default() -> Self {
        Self { workspace: Workspace::default() }.with_shortcuts(Shortcuts::default())
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Strategy<P> for Bfs<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        self.workspace.run(problem, limits, bfs)
    }
}
