//! What A* knows of the states that it has reached.
//!
//! While f never falls along a move, the first way to a state is a shortest one, so where the problem
//! numbers its states a bit for each is enough. Otherwise a table has the least g of each.

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use super::{FlatMap, Visited};
use crate::{Meter, SearchProblem, StopReason};

const READ_AHEAD: usize = 32;
const CHECK_EVERY: usize = 1 << 16;

pub(crate) struct Reached<P: SearchProblem, H> {
    is_first_way_best: bool,
    visited: Visited<P, H>,
    visits: usize,
    /// One more than the least g, since zero marks a free slot.
    least_g: FlatMap<P::State, NonZeroU32, H>,
}

impl<P: SearchProblem, H: Default> Default for Reached<P, H> {
    fn default() -> Self {
        let (visited, least_g) = Default::default();
        Self { is_first_way_best: false, visited, visits: 0, least_g }
    }
}

impl<P: SearchProblem, H> Reached<P, H> {
    pub(crate) fn len(&self) -> usize {
        self.visits + self.least_g.len()
    }
}

impl<P: SearchProblem, H: BuildHasher> Reached<P, H> {
    pub(crate) fn reset(&mut self, problem: &P, meter: &Meter) -> Result<(), StopReason> {
        (self.is_first_way_best, self.visits) = (problem.index_bound().is_some(), 0);
        self.least_g.reset(0, usize::MAX, meter);
        self.visited.reset(problem, meter)
    }

    /// From here on a later way may be shorter. States reached so far may be expanded once more.
    #[inline(always)]
    pub(crate) fn expect_shorter_ways(&mut self) {
        self.is_first_way_best = false;
    }

    /// Notes that `state` is reached in `g` moves. Returns whether no way so short was known.
    #[inline(always)]
    pub(crate) fn improve(
        &mut self,
        problem: &P,
        state: &P::State,
        g: u32,
        meter: &Meter,
    ) -> Result<bool, StopReason> {
        if !self.is_first_way_best {
            return self.least_g.improve(state, record(g), meter);
        }
        let is_new = self.visited.insert(problem, state, meter)?;
        self.visits += usize::from(is_new);
        Ok(is_new)
    }

    /// Keeps the items whose `way` [improves](Self::improve) on what is known.
    #[inline]
    pub(crate) fn retain_improving<T>(
        &mut self,
        problem: &P,
        items: &mut Vec<T>,
        way: impl Fn(&T) -> (&P::State, u32),
        meter: &Meter,
    ) -> Result<(), StopReason> {
        let mut kept = 0;
        for nth in 0..items.len() {
            if nth % READ_AHEAD == 0 {
                self.least_g.read_ahead(items[nth..].iter().take(READ_AHEAD).map(|it| way(it).0));
            }
            if nth % CHECK_EVERY == CHECK_EVERY - 1 {
                meter.check()?;
            }
            let (state, g) = way(&items[nth]);
            let improves = self.improve(problem, state, g, meter)?;
            items.swap(kept, nth);
            kept += usize::from(improves);
        }
        items.truncate(kept);
        Ok(())
    }
}

#[inline(always)]
fn record(g: u32) -> NonZeroU32 {
    NonZeroU32::MIN.saturating_add(g)
}
