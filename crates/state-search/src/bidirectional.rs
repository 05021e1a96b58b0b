//! Bidirectional BFS: one search from the start and one from the goals, until they meet.
//!
//! Only whole layers are expanded. While the two are apart, every solution is longer than their
//! depths together, so the first meeting in the next layer is a shortest solution. Taking turns
//! state by state would lose that.

use std::hash::BuildHasher;

use crate::meter::Ended;
use crate::problem::{any_predecessor, any_successor};
use crate::store::{Link, Queued, SearchTree};
use crate::strategy::{Buffers, Workspace};
use crate::{
    DefaultHasher, Limits, Meter, Outcome, Report, Reversible, SearchProblem, Shortcuts, Side,
    StopReason, Strategy,
};

fn bidirectional<P: Reversible, H: BuildHasher + Default>(
    problem: &P,
    trees: &mut Trees<P, H>,
    (sides, skips): (Sides, bool),
    meter: &mut Meter,
) -> Ended<P::Move> {
    trees.plant(problem, meter)?;
    if problem.is_goal(&problem.start()) {
        return Ok(Outcome::Solved(Vec::new()));
    }
    let (mut from_start, mut from_goals) = (0, 0);
    while !trees.forward.queue.is_empty() && !trees.backward.queue.is_empty() {
        meter.prove(from_start + from_goals + 1)?;
        let Trees { forward, backward } = trees;
        let weight = if from_goals == 0 { problem.goal_weight() } else { 1 };
        let goes_forward = match sides {
            Sides::Cheaper => {
                forward.queue.width() <= backward.queue.width().saturating_mul(weight)
            }
            Sides::Alternate => from_start == from_goals,
        };
        let meeting = if goes_forward {
            expand_layer(problem, Side::Forward, &mut from_start, forward, backward, skips, meter)?
        } else {
            expand_layer(problem, Side::Backward, &mut from_goals, backward, forward, skips, meter)?
        };
        if let Some(state) = meeting {
            // Only a problem that breaks the laws can hide the way, and that proves nothing.
            let gave_up = Outcome::GaveUp { lower_bound: u64::from(from_start + from_goals) };
            return Ok(trees.moves_through(&state).map_or(gave_up, Outcome::Solved));
        }
        meter.hold(trees.states());
    }
    Ok(Outcome::Unsolvable)
}

/// Grows `tree` by a layer, or until it reaches a state that `other` has visited.
#[inline(always)]
fn expand_layer<P: Reversible, H: BuildHasher + Default>(
    problem: &P,
    side: Side,
    depth: &mut u32,
    SearchTree { queue, visited, parents, .. }: &mut Tree<P, H>,
    other: &Tree<P, H>,
    skips: bool,
    meter: &mut Meter,
) -> Result<Option<P::State>, StopReason> {
    meter.begin_layer(side, *depth)?;
    let (layer, next_layer) = queue.advance();
    for Queued { state, link, .. } in layer.iter() {
        meter.expand_on(side, problem, state, *depth)?;
        let parent = parents.add(*link, meter)?;
        // An attribute is allowed on a closure only where it is an argument.
        let meets = std::convert::identity(
            #[inline(always)]
            |step, state| {
                meter.generate();
                let met = other.visited.contains(problem, &state);
                let child = Queued { state, link: Link::new(parent, step), asleep: () };
                visited.enqueue_if_new(problem, child, next_layer, meter)?;
                Ok(met)
            },
        );
        let met = match side {
            Side::Forward => any_successor(problem, state, link.step.filter(|_| skips), meets)?,
            Side::Backward => any_predecessor(problem, state, meets)?,
        };
        if met {
            return Ok(next_layer.last().map(|meeting| meeting.state.clone()));
        }
        let copies = || other.copies() + visited.copies() + layer.copies() + next_layer.copies();
        meter.charge_heap(problem, state, copies)?;
    }
    *depth += 1;
    Ok(None)
}

type Tree<P, H> = SearchTree<<P as SearchProblem>::State, <P as SearchProblem>::Move, H>;

struct Trees<P: Reversible, H> {
    forward: Tree<P, H>,
    backward: Tree<P, H>,
}

impl<P: Reversible, H: BuildHasher + Default> Trees<P, H> {
    fn plant(&mut self, problem: &P, meter: &Meter) -> Result<(), StopReason> {
        self.forward.restart(problem, Shortcuts::NONE, meter)?;
        let mut planted = self.backward.reset(problem, Shortcuts::NONE, meter);
        problem.goals(|goal| {
            planted = planted.and_then(|()| self.backward.add_root(problem, goal, meter));
        });
        planted
    }

    /// They meet on both their frontiers, or they would have met a layer earlier.
    fn moves_through(&self, meeting: &P::State) -> Option<Vec<P::Move>> {
        let mut moves = self.forward.moves_to(meeting)?;
        moves.extend(self.backward.moves_to(meeting)?.iter().rev());
        Some(moves)
    }
}

impl<P: Reversible, H: Default> Default for Trees<P, H> {
    fn default() -> Self {
        Self { forward: SearchTree::default(), backward: SearchTree::default() }
    }
}

impl<P: Reversible, H: Default> Buffers for Trees<P, H> {
    fn states(&self) -> usize {
        self.forward.states() + self.backward.states()
    }
}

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
    workspace: Workspace<Trees<P, H>>,
    sides: Sides,
    skips: bool,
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

    /// As [`Bfs::with_skipping`](crate::Bfs::with_skipping), for the forward side.
    #[must_use]
    pub fn with_skipping(self, skips: bool) -> Self {
        Self { skips, ..self }
    }
}

impl<P: Reversible, H: Default> Default for Bidirectional<P, H> {
    fn default() -> Self {
        Self { workspace: Workspace::default(), sides: Sides::default(), skips: true }
    }
}

impl<P: Reversible, H: BuildHasher + Default> Strategy<P> for Bidirectional<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        let choices = (self.sides, self.skips);
        self.workspace.run(limits, |trees, meter| bidirectional(problem, trees, choices, meter))
    }
}
