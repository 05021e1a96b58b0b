//! The loop of A* with the priority a·g + b·h, where g is the cost so far and h the lower bound on
//! the rest. Dijkstra's, weighted and greedy search differ in a and b.

use std::str::FromStr;

use crate::astar::{Parts, astar};
use crate::parts::{Order, Reached, Search, Workspace};
use crate::{DefaultHasher, Limits, Outcome, Pruning, Report, SearchProblem, Strategy, Ties};

/// Priorities from this on have lost their low bits, so that they fit.
const EXACT_BELOW: u64 = 1 << 63;
const LOST_BITS: u32 = 32;

#[derive(Clone, Copy)]
struct Weights {
    of_g: u32,
    of_h: u32,
}

impl<P: SearchProblem> Order<P> for Weights {
    #[inline(always)]
    fn h(&self, search: &Search<P>, state: &P::State) -> Option<u64> {
        match self.of_h {
            0 => Some(0),
            _ if search.has_costs() => search.problem.cost_bound(state),
            _ => search.problem.lower_bound(state).map(u64::from),
        }
    }

    #[inline(always)]
    fn priority(&self, g: u64, h: u64) -> u64 {
        let sum = u128::from(self.of_g) * u128::from(g) + u128::from(self.of_h) * u128::from(h);
        if self.of_h == 0 || sum < EXACT_BELOW.into() {
            sum as u64
        } else {
            EXACT_BELOW + (sum >> LOST_BITS) as u64
        }
    }

    /// Some node of a cheapest solution always waits with its least g, unless g is ignored.
    #[inline(always)]
    fn proved_by(&self, least_priority: u64) -> u64 {
        match (self.of_g, self.of_h) {
            (0, _) => 0,
            (_, 0) => least_priority,
            (_, of_h) => least_priority.min(EXACT_BELOW).div_ceil(of_h.into()),
        }
    }
}

impl Weights {
    /// The least g + h of the open nodes. Where g is ignored that proves nothing, so it is 0.
    fn least_f<P: SearchProblem>(self, search: &Search<P>, reached: &Reached<P>) -> u64 {
        if self.of_g == 0 {
            return 0;
        }
        let f =
            |place| Some(reached.g(place).saturating_add(self.h(search, reached.state(place))?));
        let open = reached.places().filter(|&place| reached.is_open(place));
        open.filter_map(f).min().unwrap_or(u64::MAX)
    }
}

/// How many times the cheapest a solution of weighted A* may cost: from 1 to 1,000,000, and rounded
/// down to thousandths.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Weight {
    thousandths: u32,
}

impl Weight {
    /// `None` if it is out of range.
    pub fn new(weight: f64) -> Option<Self> {
        (1.0..=1e6)
            .contains(&weight)
            .then_some(Self { thousandths: (weight * 1000.0 + 1e-6) as u32 })
    }
}

impl FromStr for Weight {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().ok().and_then(Self::new).ok_or("a weight is a number from 1 to 1000000")
    }
}

/// Dijkstra, weighted A* or greedy search. It remembers every state that it sees. Where moves have
/// no costs, each costs 1.
///
/// The [module's example](super) uses it.
pub struct BestFirst<P: SearchProblem> {
    workspace: Workspace<P, Parts<P, DefaultHasher>>,
    weights: Weights,
}

impl<P: SearchProblem> BestFirst<P> {
    /// Finds a cheapest solution, without the bound.
    pub fn dijkstra() -> Self {
        Self::new(1, 0)
    }

    /// [Finds](Outcome::Found) a solution that costs at most `weight` times the cheapest.
    pub fn weighted_astar(Weight { thousandths }: Weight) -> Self {
        // In its lowest terms, so that priorities lie close together.
        let divisor = (1..=1000).rfind(|it| 1000 % it == 0 && thousandths % it == 0).unwrap_or(1);
        Self::new(1000 / divisor, thousandths / divisor)
    }

    /// [Finds](Outcome::Found) any solution, by the bound alone.
    pub fn greedy() -> Self {
        Self::new(0, 1)
    }

    fn new(of_g: u32, of_h: u32) -> Self {
        let mut workspace = Workspace::default();
        workspace.pruning = Pruning::NONE;
        Self { workspace, weights: Weights { of_g, of_h } }
    }
}

impl<P: SearchProblem> Strategy<P> for BestFirst<P> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        let weights = self.weights;
        self.workspace.run(problem, limits, |search, parts| {
            parts.0.ties = Ties::Newest;
            parts.1.takes_cheaper_paths = weights.of_g > 0;
            match astar(search, parts, &weights)? {
                Outcome::Solved(moves) | Outcome::Found { moves, .. } if weights.of_h > 0 => {
                    let cost = search.meter.solution_cost.unwrap_or(0);
                    let least_f = weights.least_f(search, &parts.1).min(cost);
                    Ok(Outcome::Found { moves, lower_bound: least_f.max(search.meter.lower_bound) })
                }
                outcome => Ok(outcome),
            }
        })
    }
}
