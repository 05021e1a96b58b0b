//! Iterative deepening: depth-first search to depth 1, then again to depth 2, and so on.

use std::hash::BuildHasher;

use crate::depth_first::{Deepener, Iteration, Prober};
use crate::meter::{Meter, Searched};
use crate::{DefaultHasher, Limits, Pruning, Report, SearchProblem, Strategy};

fn deepen<P: SearchProblem, H>(prober: &mut Prober<P, H>, meter: &mut Meter) -> Searched<P::Move> {
    let mut limit = 1;
    loop {
        meter.prove(limit)?;
        match prober.search_within(limit, meter)? {
            Iteration::Found(moves) => return Ok(Some(moves)),
            Iteration::Exhausted => return Ok(None),
            Iteration::CutOff { .. } => limit += 1,
        }
    }
}

/// Iterative-deepening depth-first search, with switchable [`Pruning`]. It uses no recursion, so
/// depth is no danger to the stack. `H` hashes states.
///
/// The [crate's first example](crate) uses it.
pub struct Iddfs<P: SearchProblem, H = DefaultHasher>(pub(crate) Deepener<P, H>);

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
        Self(Deepener::default())
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Strategy<P> for Iddfs<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        self.0.run(problem, limits, deepen)
    }
}
