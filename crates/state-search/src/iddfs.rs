//! Iterative deepening: depth-first search to depth 1, then again to depth 2, and so on.

use std::hash::BuildHasher;

use crate::depth_first::{DepthFirst, DepthLimited, Iteration};
use crate::{DefaultHasher, Limits, Meter, Pruning, Report, SearchProblem, Searched, Strategy};

/// A lower bound can make many limits in a row cut off the very same paths. Beyond this many, the
/// iterations that could only repeat the last are left out.
const MAX_REPEATS: u32 = 8;

/// `h` is the lower bound of the start: 1, for a problem that has none.
fn deepen<M>(h: u32, search_within: &mut DepthLimited<M>, meter: &mut Meter) -> Searched<M> {
    let mut limit = h;
    loop {
        meter.prove(limit)?;
        match search_within(limit, meter)? {
            Iteration::Found(moves) => return Ok(Some(moves)),
            Iteration::Exhausted => return Ok(None),
            Iteration::CutOff { next_limit } if next_limit - limit > MAX_REPEATS => {
                limit = next_limit;
            }
            Iteration::CutOff { .. } => limit += 1,
        }
    }
}

/// Iterative-deepening depth-first search, with switchable [`Pruning`]. It uses no recursion, so
/// depth is no danger to the stack. `H` hashes states.
///
/// The [crate's first example](crate) uses it.
pub struct Iddfs<P: SearchProblem, H = DefaultHasher>(pub(crate) DepthFirst<P, H>);

impl<P: SearchProblem> Iddfs<P> {
    /// With every pruning and the default hasher. For another, use `Iddfs::<_, H>::default()`.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: SearchProblem, H> Iddfs<P, H> {
    /// Chooses the prunings.
    #[must_use]
    pub fn with_pruning(mut self, pruning: Pruning) -> Self {
        self.0.pruning = pruning;
        self
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Default for Iddfs<P, H> {
    fn default() -> Self {
        Self(DepthFirst::default())
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Strategy<P> for Iddfs<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        self.0.run(problem, limits, deepen)
    }
}
