//! IDA*: iterative deepening that starts at the lower bound, and then jumps to the smallest cost
//! that the last iteration cut off.

use std::hash::BuildHasher;

use crate::depth_first::{Deepener, Iteration, Prober};
use crate::meter::{Meter, Searched};
use crate::{DefaultHasher, Limits, Pruning, Report, SearchProblem, Strategy};

fn deepen<P: SearchProblem, H>(prober: &mut Prober<P, H>, meter: &mut Meter) -> Searched<P::Move> {
    let mut limit = prober.start_cost;
    loop {
        meter.prove(limit)?;
        match prober.search_within(limit, meter)? {
            Iteration::Found(moves) => return Ok(Some(moves)),
            Iteration::Exhausted => return Ok(None),
            Iteration::CutOff { cheapest } => limit = cheapest,
        }
    }
}

/// Iterative-deepening A*, guided by [`SearchProblem::lower_bound`]. It shares its depth-first
/// core and its [`Pruning`] with [`Iddfs`](crate::Iddfs). `H` hashes states.
pub struct IdaStar<P: SearchProblem, H = DefaultHasher>(pub(crate) Deepener<P, H>);

impl<P: SearchProblem> IdaStar<P> {
    /// With every pruning and the default hasher. For another, use `IdaStar::<_, H>::default()`.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<P: SearchProblem, H> IdaStar<P, H> {
    /// Chooses the prunings. Where few paths meet, as with tiles, it is faster without a table.
    #[must_use]
    pub fn with_pruning(mut self, pruning: Pruning) -> Self {
        self.0.pruning = pruning;
        self
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Default for IdaStar<P, H> {
    fn default() -> Self {
        Self(Deepener::default())
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Strategy<P> for IdaStar<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        self.0.run(problem, limits, deepen)
    }
}
