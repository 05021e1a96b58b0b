//! Breadth-first search: all states one move away, then all states two moves away, and so on.

use std::hash::BuildHasher;

use crate::meter::{Meter, Searched};
use crate::problem::any_successor;
use crate::store::{Leaf, Link, Wave};
use crate::strategy::{Buffers, Workspace};
use crate::{DefaultHasher, Limits, Report, SearchProblem, Side, Strategy};

fn search<P: SearchProblem, H: BuildHasher + Default>(
    problem: &P,
    wave: &mut Wave<P, H>,
    meter: &mut Meter,
) -> Searched<P::Move> {
    wave.reset(problem, meter)?;
    wave.add_root(problem, problem.start(), meter)?;
    if problem.is_goal(&problem.start()) {
        return Ok(Some(Vec::new()));
    }
    let mut depth = 0;
    while wave.width() > 0 {
        meter.prove(depth + 1)?;
        meter.begin_layer(Side::Forward, depth)?;
        let (layer, tree) = wave.advance();
        for Leaf { state, link } in layer {
            meter.expand()?;
            let parent = tree.trail.add(*link, meter)?;
            let found = any_successor(
                problem,
                state,
                link.step,
                #[inline(always)]
                |step, next| {
                    meter.generated += 1;
                    let is_goal = problem.is_goal(&next);
                    let is_new = tree.add_if_new(problem, next, Link::new(parent, step), meter)?;
                    Ok(is_goal && is_new)
                },
            )?;
            if found {
                return Ok(tree.newest().map(|goal| tree.trail.moves_to(goal.link)));
            }
        }
        meter.hold(wave.states());
        depth += 1;
    }
    Ok(None)
}

/// Breadth-first search. It remembers every state that it sees, and is hard to beat on small
/// problems. `H` hashes states.
///
/// The [crate's first example](crate) uses it.
pub struct Bfs<P: SearchProblem, H = DefaultHasher> {
    workspace: Workspace<Wave<P, H>>,
}

impl<P: SearchProblem> Bfs<P> {
    /// With the default hasher. For another, use `Bfs::<_, H>::default()`.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: SearchProblem, H: Default> Default for Bfs<P, H> {
    fn default() -> Self {
        let workspace = Workspace::default();
        Self { workspace }
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Strategy<P> for Bfs<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        (self.workspace).run(limits, |wave, meter| search(problem, wave, meter))
    }
}
