//! Problems whose moves have costs, and searches that do not promise the best.
//!
//! The direct road to the harbour is the shortest in moves, and not the cheapest:
//!
//! ```
//! use state_search::costs::{Answer, BestFirst, CostStrategy, Costed};
//! use state_search::{Limits, SearchProblem};
//!
//! type Town = &'static str;
//!
//! const ROADS: [(Town, Town, u64); 5] = [
//!     ("mill", "harbour", 30),
//!     ("mill", "ford", 7),
//!     ("mill", "quarry", 4),
//!     ("ford", "harbour", 12),
//!     ("quarry", "harbour", 21),
//! ];
//!
//! struct Journey;
//!
//! impl SearchProblem for Journey {
//!     type State = Town;
//!     type Move = (Town, Town, u64);
//!
//!     fn start(&self) -> Town { "mill" }
//!     fn is_goal(&self, town: &Town) -> bool { *town == "harbour" }
//!     fn successors(&self, town: &Town, _: Option<Self::Move>, mut visit: impl FnMut(Self::Move, Town)) {
//!         ROADS.into_iter().filter(|road| road.0 == *town).for_each(|road| visit(road, road.1));
//!     }
//! }
//!
//! impl Costed for Journey {
//!     fn cost(&self, _: &Town, (_, _, km): Self::Move, _: &Town) -> u64 { km }
//!     // As the crow flies.
//!     fn cost_bound(&self, town: &Town) -> Option<u64> {
//!         Some(match *town { "mill" => 15, "ford" => 10, "quarry" => 16, _ => 0 })
//!     }
//! }
//!
//! let cheapest = BestFirst::astar().search(&Journey, &Limits::new()).answer;
//! assert!(matches!(cheapest, Answer::Cheapest(route) if route.cost == 19));
//!
//! let quick = BestFirst::greedy().search(&Journey, &Limits::new()).answer;
//! assert!(matches!(quick, Answer::Found { solution, lower_bound: 15 } if solution.cost == 30));
//! ```
//!
//! These searches take [`Limits::max_moves`] as a limit on the cost, and never tell a problem the
//! last move: a detour may be cheaper than the move that it replaces.

mod best_first;
mod idastar;

pub use best_first::{BestFirst, Weight};
pub use idastar::CostIdaStar;

pub use crate::wrappers::UnitCost;
use crate::{Halt, Limits, Meter, Outcome, Report, SearchProblem, Stats, StopReason};

/// A problem whose moves cost whole numbers, zero included.
pub trait Costed: SearchProblem {
    /// What it costs to go from `state` to `next` by `step`.
    fn cost(&self, state: &Self::State, step: Self::Move, next: &Self::State) -> u64;

    /// At least what it costs to get from `state` to a goal, or `None` for a dead end.
    ///
    /// **Law:** never above the true cost. It need not be consistent.
    fn cost_bound(&self, _state: &Self::State) -> Option<u64> {
        Some(0)
    }
}

/// A way to find a cheap solution. Like a [`Strategy`](crate::Strategy), it is worth reusing.
pub trait CostStrategy<P: Costed> {
    /// Searches `problem` within `limits`.
    fn search(&mut self, problem: &P, limits: &Limits) -> CostReport<P::Move>;
}

/// How a search by cost ended, and what work it took.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct CostReport<M> {
    /// What it found.
    pub answer: Answer<M>,
    /// The work done.
    pub stats: Stats,
}

/// Moves that lead to a goal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solution<M> {
    /// In order.
    pub moves: Vec<M>,
    /// Their total.
    pub cost: u64,
}

/// The ways a search by cost can end. Each `lower_bound` is proved: no solution costs less.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer<M> {
    /// No solution costs less.
    Cheapest(Solution<M>),
    /// From a search that does not promise the best.
    #[expect(missing_docs, reason = "the enum says it")]
    Found { solution: Solution<M>, lower_bound: u64 },
    /// Proved: no goal can be reached.
    Unsolvable,
    /// Proved: every solution costs more than the limit.
    TooDeep,
    /// A search that does not promise the best has nothing more to try.
    #[expect(missing_docs, reason = "the enum says it")]
    GaveUp { lower_bound: u64 },
    /// A limit ended the search.
    #[expect(missing_docs, reason = "the enum says it")]
    Stopped { reason: StopReason, lower_bound: u64 },
    /// No solution costs less than `u64::MAX`, so no total can be given.
    Overflow,
}

impl<M> Answer<M> {
    /// The solution, be it the cheapest or not.
    pub fn solution(&self) -> Option<&Solution<M>> {
        match self {
            Self::Cheapest(solution) | Self::Found { solution, .. } => Some(solution),
            _ => None,
        }
    }

    /// The same answer with `change` made to its solution.
    pub fn map<N>(self, change: impl FnOnce(Solution<M>) -> Solution<N>) -> Answer<N> {
        match self {
            Self::Cheapest(solution) => Answer::Cheapest(change(solution)),
            Self::Found { solution, lower_bound } => {
                Answer::Found { solution: change(solution), lower_bound }
            }
            Self::Unsolvable => Answer::Unsolvable,
            Self::TooDeep => Answer::TooDeep,
            Self::GaveUp { lower_bound } => Answer::GaveUp { lower_bound },
            Self::Stopped { reason, lower_bound } => Answer::Stopped { reason, lower_bound },
            Self::Overflow => Answer::Overflow,
        }
    }

    /// What stopped the search, if a limit did.
    pub fn stop_reason(&self) -> Option<StopReason> {
        match self {
            Self::Stopped { reason, .. } => Some(*reason),
            _ => None,
        }
    }
}

impl<M> From<Report<M>> for CostReport<M> {
    /// With each move costing 1.
    fn from(Report { outcome, stats }: Report<M>) -> Self {
        let answer = match outcome {
            Outcome::Solved(moves) => {
                Answer::Cheapest(Solution { cost: moves.len() as u64, moves })
            }
            Outcome::Unsolvable => Answer::Unsolvable,
            Outcome::TooDeep => Answer::TooDeep,
            Outcome::Stopped { reason, lower_bound } => {
                Answer::Stopped { reason, lower_bound: lower_bound.into() }
            }
        };
        Self { answer, stats }
    }
}

/// As [`state_search::from_fn`](crate::from_fn), for a search that honours costs or does not
/// promise the best. It tells its meter of bounds with [`Meter::prove_cost`].
pub fn from_fn<P: Costed>(
    search: impl FnMut(&P, &mut Meter) -> Result<Answer<P::Move>, Halt>,
) -> impl CostStrategy<P> {
    FromFn(search)
}

struct FromFn<F>(F);

impl<P: Costed, F: FnMut(&P, &mut Meter) -> Result<Answer<P::Move>, Halt>> CostStrategy<P>
    for FromFn<F>
{
    fn search(&mut self, problem: &P, limits: &Limits) -> CostReport<P::Move> {
        Meter::estimating(
            limits,
            |meter| (self.0)(problem, meter),
            |meter, it| meter.finish_by_cost(it),
        )
    }
}

impl Meter<'_> {
    pub(crate) fn finish_by_cost<M>(self, searched: Result<Answer<M>, Halt>) -> CostReport<M> {
        let is_over = |cost| self.limits.max_moves.is_some_and(|most| cost > most.into());
        let answer = match searched {
            Ok(Answer::Cheapest(solution)) if is_over(solution.cost) => Answer::TooDeep,
            Ok(Answer::Found { lower_bound, .. }) if is_over(lower_bound) => Answer::TooDeep,
            Ok(Answer::Found { solution, lower_bound }) if is_over(solution.cost) => {
                Answer::GaveUp { lower_bound }
            }
            Ok(answer) => answer,
            Err(Halt::TooDeep) => Answer::TooDeep,
            Err(Halt::Stopped(reason)) => Answer::Stopped { reason, lower_bound: self.lower_bound },
        };
        CostReport { answer, stats: self.into_stats() }
    }
}

/// g + `cost`, if a table can still hold one more than that.
#[inline(always)]
fn total(g: u64, cost: u64) -> Option<u64> {
    g.checked_add(cost).filter(|&total| total < u64::MAX)
}
