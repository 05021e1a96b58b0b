//! IDA*: depth-first search up to a limit on f = g + h, where g is the moves made and h the lower
//! bound on the moves left. The limit then jumps to the least f that was cut off.
//!
//! The depth-first search is that of IDDFS, in `iddfs.rs`.

use std::hash::BuildHasher;

use crate::depth_first::{DepthFirst, DepthLimited, Iteration};
use crate::meter::Ended;
use crate::{DefaultHasher, Limits, Meter, Outcome, Pruning, Report, SearchProblem, Strategy};

/// `h` is the lower bound of the start.
pub(crate) fn idastar<M>(
    h: u32,
    search_within: &mut DepthLimited<M>,
    meter: &mut Meter,
) -> Ended<M> {
    let mut limit = h;
    loop {
        meter.prove(limit)?;
        match search_within(limit, meter)? {
            Iteration::Found(moves) => return Ok(Outcome::Solved(moves)),
            Iteration::Exhausted => return Ok(Outcome::Unsolvable),
            Iteration::CutOff { next_limit } => limit = next_limit,
        }
    }
}

/// Iterative-deepening A*, guided by [`SearchProblem::lower_bound`]. It shares its depth-first
/// core and its [`Pruning`] with [`Iddfs`](crate::Iddfs). `H` hashes states.
pub struct IdaStar<P: SearchProblem, H = DefaultHasher>(pub(crate) DepthFirst<P, H>);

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
        Self(DepthFirst::default())
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Strategy<P> for IdaStar<P, H> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        self.0.run(problem, limits, idastar)
    }
}
