//! Bidirectional BFS: one search from the start and one from the goals, until they meet.
//!
//! Only whole layers are expanded. While the two are apart, every solution is longer than their
//! depths together, so the first meeting in the next layer is a shortest solution. Taking turns
//! state by state would lose that.

use std::hash::BuildHasher;

use state_search::parts::{Buffer, Queue, Search, Visited, Workspace};
use state_search::{
    DefaultHasher, Ended, Limits, Outcome, Report, Reversible, Side, Sides, StopReason, Strategy,
};

fn bidirectional<P: Reversible, H: BuildHasher>(
    search: &mut Search<P>,
    (forward, backward, buffer): &mut Parts<P, H>,
    sides: Sides,
) -> Ended<P::Move> {
    let ((from_start, ahead), (from_goals, behind)) = (&mut *forward, &mut *backward);
    from_start.push_if_new(search, ahead, search.start())?;
    for goal in search.goals(buffer)? {
        from_goals.push_if_new(search, behind, goal)?;
    }
    if search.is_goal(&search.start()) {
        return Ok(Outcome::Solved(Vec::new()));
    }
    while let Some((forward_depth, backward_depth)) = forward.0.depth().zip(backward.0.depth()) {
        search.meter.prove(forward_depth + backward_depth + 1)?;
        let side = next_side(search.problem, sides, &forward.0, &backward.0);
        let (depth, _) = side.own_first(forward_depth, backward_depth);
        let (half, other) = side.own_first(&mut *forward, &mut *backward);
        search.meter.begin_layer(side, depth)?;
        if let Some(moves) = expand_layer(search, side, depth, half, other)? {
            return Ok(Outcome::Solved(moves));
        }
    }
    Ok(Outcome::Unsolvable)
}

/// Expands the nodes of one side at `depth`, until a child meets the other side.
#[inline(never)] // Alone, its loop keeps more in registers.
fn expand_layer<P: Reversible, H: BuildHasher>(
    search: &mut Search<P>,
    side: Side,
    depth: u32,
    (queue, visited): &mut Half<P, H>,
    (other_queue, other_visited): &Half<P, H>,
) -> Result<Option<Vec<P::Move>>, StopReason> {
    // To work on one node at a time, use `queue.pop_at` and `search.expand_on`, as `bfs.rs` shows.
    while let Some(child) = queue.next_child_on(side, search, depth)? {
        if other_visited.contains(search, &child.state)
            && let Some(rest) = other_queue.find(&child.state)
        {
            return Ok(Some(search.moves_through(side, &child, rest)));
        }
        queue.push_if_new(search, visited, child)?;
    }
    Ok(None)
}

fn next_side<P: Reversible>(
    problem: &P,
    sides: Sides,
    forward: &Queue<P>,
    backward: &Queue<P>,
) -> Side {
    let weight = if backward.depth() == Some(0) { problem.goal_weight() } else { 1 };
    let goes_forward = match sides {
        Sides::Alternate => forward.depth() == backward.depth(),
        _ => forward.len() <= backward.len().saturating_mul(weight),
    };
    if goes_forward { Side::Forward } else { Side::Backward }
}

type Half<P, H> = (Queue<P>, Visited<P, H>);
type Parts<P, H> = (Half<P, H>, Half<P, H>, Buffer<P>);

/// Bidirectional breadth-first search, for directed graphs with any number of goals. It ends as
/// soon as either side has nowhere to go. `H` hashes states.
///
/// A problem that is not [`Reversible`] does not compile with it:
///
/// ```compile_fail,E0277
/// use state_search::{Bidirectional, Limits, SearchProblem, Strategy};
///
/// fn solve<P: SearchProblem>(problem: &P) {
///     Bidirectional::new().search(problem, &Limits::new());
/// }
/// ```
pub struct Bidirectional<P: Reversible, H = DefaultHasher> {
    workspace: Workspace<P, Parts<P, H>>,
    sides: Sides,
}

impl<P: Reversible> Bidirectional<P> {
    /// With the default hasher. For another, use `Bidirectional::<_, H>::default()`.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: Reversible, H> Bidirectional<P, H> {
    /// Chooses how the sides take turns.
    #[must_use]
    pub fn with_sides(self, sides: Sides) -> Self {
        Self { sides, ..self }
    }

    /// As [`Bfs::with_skipping`](state_search::Bfs::with_skipping), for the forward side.
    #[must_use]
    pub fn with_skipping(mut self, skips: bool) -> Self {
        self.workspace.pruning = self.workspace.pruning.with_redundant_moves(skips);
        self
    }
}

impl<P: Reversible, H: Default> Default for Bidirectional<P, H> {
    fn default() -> Self {
        Self { workspace: Workspace::default(), sides: Sides::default() }
    }
}

impl<P: Reversible, H: BuildHasher + Default> Strategy<P> for Bidirectional<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        self.workspace
            .run(problem, limits, |search, parts| bidirectional(search, parts, self.sides))
    }
}
