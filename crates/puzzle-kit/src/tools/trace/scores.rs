//! The g and h of the states in a recorded search.

use state_search::{Reversible, SearchProblem, Side};

use super::{Score, Traced};
use crate::solver::erased::{Erased, Expanded};
use crate::solver::values::State;

pub(super) struct Scorer<'a> {
    pub(super) problem: &'a Erased,
    pub(super) recorded: &'a [Expanded],
    pub(super) uses_bound: bool,
    pub(super) uses_bound_from_start: bool,
}

impl Scorer<'_> {
    /// `expanded` is the one that follows the `earlier` ones.
    pub(super) fn traced(
        &self,
        expanded: &Expanded,
        node: usize,
        neighbours: Vec<usize>,
        earlier: &[Traced],
    ) -> Traced {
        let Expanded { ref state, side, depth, bound, .. } = *expanded;
        let origin = state.origin.and_then(|(nth, _)| earlier.get(nth).zip(self.recorded.get(nth)));
        let g = match origin.filter(|_| self.problem.has_costs) {
            Some((parent, from)) => self.g(parent.score.g, &from.state, state),
            None => depth.into(),
        };
        let score = |next| Score { g: self.g(g, state, next), h: self.h(next, side) };
        Traced {
            node,
            parent: origin.map(|(parent, _)| parent.node),
            side,
            depth,
            bound,
            neighbours,
            score: Score { g, h: self.h(state, side) },
            scores: expanded.neighbours.iter().map(score).collect(),
        }
    }

    /// The g of `next`, which `state` gave when its own was `g`.
    fn g(&self, g: u64, state: &State, next: &State) -> u64 {
        let cost = next.origin.and_then(|(_, step)| self.problem.cost(state, step, next));
        g.saturating_add(cost.unwrap_or(1))
    }

    fn h(&self, state: &State, side: Side) -> Option<u64> {
        match side {
            Side::Forward if self.uses_bound && self.problem.has_costs => {
                self.problem.cost_bound(state)
            }
            Side::Forward if self.uses_bound => self.problem.lower_bound(state).map(u64::from),
            Side::Backward if self.uses_bound_from_start => {
                self.problem.lower_bound_from_start(state).map(u64::from)
            }
            _ => Some(0),
        }
    }
}
