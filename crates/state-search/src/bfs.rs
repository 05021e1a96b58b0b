//! Breadth-first search: all states one move away, then all states two moves away, and so on.

use std::hash::BuildHasher;

use state_search::parts::{Buffer, Queue, Search, Visited, Workspace};
use state_search::{DefaultHasher, Ended, Limits, Outcome, Report, SearchProblem, Side, Strategy};

#[inline(never)] // Alone, its loop keeps more in registers.
fn bfs<P: SearchProblem, H: BuildHasher>(
    search: &mut Search<P>,
    (queue, visited, _buffer): &mut Parts<P, H>,
) -> Ended<P::Move> {
    queue.push_if_new(search, visited, search.start())?;
    if search.is_goal(&search.start()) {
        return Ok(Outcome::Solved(Vec::new()));
    }
    while let Some(depth) = queue.depth() {
        // No state up to this depth is a goal, since each was tested as it was generated.
        search.meter.prove(depth + 1)?;
        search.meter.begin_layer(Side::Forward, depth)?;
        // The children of each node at this depth in turn. To work on one node at a time, write:
        //     while let Some(node) = queue.pop_at(depth) {
        //         for child in search.expand(&node, _buffer)? {
        while let Some(child) = queue.next_child(search, depth)? {
            if search.is_goal(&child) {
                return Ok(Outcome::Solved(search.moves_to(&child)));
            }
            queue.push_if_new(search, visited, child)?;
        }
    }
    Ok(Outcome::Unsolvable)
}

type Parts<P, H> = (Queue<P>, Visited<P, H>, Buffer<P>);

/// Breadth-first search. It remembers every state that it sees. `H` hashes states.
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
}

impl<P: SearchProblem, H: Default> Default for Bfs<P, H> {
    fn default() -> Self {
        Self { workspace: Workspace::default() }
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Strategy<P> for Bfs<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        self.workspace.run(problem, limits, bfs)
    }
}
