//! Bidirectional BFS: one wave from the start and one from the goals, until they touch.
//!
//! Only whole layers are expanded. While the waves are apart, every solution is longer than their
//! depths together, so the first touch in the next layer is a shortest solution. Taking turns
//! state by state would lose that.

use std::hash::BuildHasher;

use crate::meter::{Meter, Searched};
use crate::problem::{any_predecessor, any_successor};
use crate::store::{Leaf, Link, Wave};
use crate::strategy::{Buffers, Workspace};
use crate::{DefaultHasher, Limits, Report, Reversible, Side, StopReason, Strategy};

fn search<P: Reversible, H: BuildHasher + Default>(
    problem: &P,
    waves: &mut Waves<P, H>,
    meter: &mut Meter,
) -> Searched<P::Move> {
    waves.plant(problem, meter)?;
    if problem.is_goal(&problem.start()) {
        return Ok(Some(Vec::new()));
    }
    let (mut from_start, mut from_goals) = (0, 0);
    while waves.forward.width() > 0 && waves.backward.width() > 0 {
        meter.prove(from_start + from_goals + 1)?;
        let Waves { forward, backward } = waves;
        let weight = if from_goals == 0 { problem.goal_weight() } else { 1 };
        let backward_cost = backward.width().saturating_mul(weight);
        let meeting = if forward.width() <= backward_cost {
            meter.begin_layer(Side::Forward, from_start)?;
            from_start += 1;
            expand_layer(problem, Side::Forward, forward, backward, meter)?
        } else {
            meter.begin_layer(Side::Backward, from_goals)?;
            from_goals += 1;
            expand_layer(problem, Side::Backward, backward, forward, meter)?
        };
        if let Some(state) = meeting {
            return Ok(waves.moves_through(&state));
        }
        meter.hold(waves.states());
    }
    Ok(None)
}

/// Grows `wave` by a layer, or until it reaches a state that `other` has seen.
#[inline(always)]
fn expand_layer<P: Reversible, H: BuildHasher + Default>(
    problem: &P,
    side: Side,
    wave: &mut Wave<P, H>,
    other: &Wave<P, H>,
    meter: &mut Meter,
) -> Result<Option<P::State>, StopReason> {
    let (layer, tree) = wave.advance();
    for Leaf { state, link } in layer {
        meter.expand()?;
        let parent = tree.trail.add(*link, meter)?;
        let meets = |step, neighbour| {
            meter.generated += 1;
            let met = other.has_seen(problem, &neighbour);
            tree.add_if_new(problem, neighbour, Link::new(parent, step), meter)?;
            Ok(met)
        };
        let met = match side {
            Side::Forward => any_successor(problem, state, link.step, meets)?,
            Side::Backward => any_predecessor(problem, state, meets)?,
        };
        if met {
            return Ok(tree.newest().map(|leaf| leaf.state.clone()));
        }
    }
    Ok(None)
}

struct Waves<P: Reversible, H> {
    forward: Wave<P, H>,
    backward: Wave<P, H>,
}

impl<P: Reversible, H: BuildHasher + Default> Waves<P, H> {
    fn plant(&mut self, problem: &P, meter: &Meter) -> Result<(), StopReason> {
        self.forward.reset(problem, meter)?;
        self.backward.reset(problem, meter)?;
        let mut planted = self.forward.add_root(problem, problem.start(), meter);
        problem.goals(|goal| {
            planted = planted.and_then(|()| self.backward.add_root(problem, goal, meter));
        });
        planted
    }

    /// The waves meet on both their frontiers, or they would have met a layer earlier.
    fn moves_through(&self, meeting: &P::State) -> Option<Vec<P::Move>> {
        let mut moves = self.forward.moves_to(meeting)?;
        moves.extend(self.backward.moves_to(meeting)?.iter().rev());
        Some(moves)
    }
}

impl<P: Reversible, H: Default> Default for Waves<P, H> {
    fn default() -> Self {
        let (forward, backward) = Default::default();
        Self { forward, backward }
    }
}

impl<P: Reversible, H: Default> Buffers for Waves<P, H> {
    fn states(&self) -> usize {
        self.forward.states() + self.backward.states()
    }
}

/// Bidirectional breadth-first search, for directed graphs with any number of goals. It always
/// grows the cheaper side, and ends as soon as either has nowhere to go. `H` hashes states.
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
    workspace: Workspace<Waves<P, H>>,
}

impl<P: Reversible> Bidirectional<P> {
    /// With the default hasher. For another, use `Bidirectional::<_, H>::default()`.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: Reversible, H: Default> Default for Bidirectional<P, H> {
    fn default() -> Self {
        let workspace = Workspace::default();
        Self { workspace }
    }
}

impl<P: Reversible, H: BuildHasher + Default> Strategy<P> for Bidirectional<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        (self.workspace).run(limits, |waves, meter| search(problem, waves, meter))
    }
}
