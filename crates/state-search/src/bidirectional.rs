//! Bidirectional BFS: one search from the start and one from the goals, until they meet.
//!
//! Only whole layers are expanded. While the two are apart, every solution is longer than their
//! depths together, so the first meeting in the next layer is a shortest solution. Taking turns
//! state by state would lose that.

use std::hash::BuildHasher;

use state_search::parts::{Buffer, Queue, Search, Visited, Workspace};
use state_search::{DefaultHasher, Ended, Limits, Outcome, Report, Reversible, Side, Strategy};

fn bidirectional<P: Reversible, H: BuildHasher>(
    search: &mut Search<P>,
    (forward, backward, buffer): &mut Parts<P, H>,
    sides: Sides,
) -> Ended<P::Move> {
    let ((from_start, ahead), (from_goals, behind)) = (forward, backward);
    from_start.push_if_new(search, ahead, search.start())?;
    for goal in search.goals(buffer)? {
        from_goals.push_if_new(search, behind, goal)?;
    }
    if search.is_goal(&search.start()) {
        return Ok(Outcome::Solved(Vec::new()));
    }
    while !from_start.is_empty() && !from_goals.is_empty() {
        search.meter.prove(from_start.depth() + from_goals.depth() + 1)?;
        let side = sides.choose(search.problem, from_start, from_goals);
        let (queue, other_queue) = side.own_first(&mut *from_start, &mut *from_goals);
        let (visited, other_visited) = side.own_first(&mut *ahead, &mut *behind);

        queue.begin_layer(search, side)?;
        while let Some(children) = queue.expand_on(side, search, buffer)? {
            for child in children {
                if other_visited.contains(search, &child.state) {
                    return Ok(other_queue.meet(search, side, &child));
                }
                queue.push_if_new(search, visited, child)?;
            }
        }
    }
    Ok(Outcome::Unsolvable)
}

type Half<P, H> = (Queue<P>, Visited<P, H>);
type Parts<P, H> = (Half<P, H>, Half<P, H>, Buffer<P>);

/// Which side of a [`Bidirectional`] search grows next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sides {
    /// The one with the smaller frontier. Where goals are costly it may never search backwards.
    #[default]
    Cheaper,
    /// Each in turn, as in the textbook.
    Alternate,
}

impl Sides {
    fn choose<P: Reversible>(self, problem: &P, forward: &Queue<P>, backward: &Queue<P>) -> Side {
        let weight = if backward.depth() == 0 { problem.goal_weight() } else { 1 };
        let goes_forward = match self {
            Self::Cheaper => forward.len() <= backward.len().saturating_mul(weight),
            Self::Alternate => forward.depth() == backward.depth(),
        };
        if goes_forward { Side::Forward } else { Side::Backward }
    }
}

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
