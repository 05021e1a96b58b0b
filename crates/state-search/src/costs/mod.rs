//! Problems whose moves have costs, and searches that do not promise the best.
//!
//! The direct road to the harbour is the shortest in moves, and not the cheapest:
//!
//! ```
//! use state_search::costs::BestFirst;
//! use state_search::{AStar, Limits, Outcome, SearchProblem, Strategy};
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
//!     fn cost(&self, _: &Town, (_, _, km): Self::Move, _: &Town) -> Option<u64> { Some(km) }
//!     // As the crow flies.
//!     fn cost_bound(&self, town: &Town) -> Option<u64> {
//!         Some(match *town { "mill" => 15, "ford" => 10, "quarry" => 16, _ => 0 })
//!     }
//! }
//!
//! let cheapest = AStar::new().search(&Journey, &Limits::new());
//! assert_eq!(cheapest.cost, Some(19));
//!
//! let quick = BestFirst::greedy().search(&Journey, &Limits::new());
//! assert!(matches!(quick.outcome, Outcome::Found { lower_bound: 15, .. }));
//! assert_eq!(quick.cost, Some(30));
//! ```
//!
//! [`AStar`](crate::AStar), [`IdaStar`](crate::IdaStar) and [`BestFirst`] honour costs, and so do
//! [`distances`](crate::distances()) and [`all_shortest`](crate::all_shortest()). They then take
//! [`Limits::max_moves`] as a limit on the cost, and never tell a problem the last move: a detour may
//! be cheaper than the move that it replaces. BFS, bidirectional BFS and IDDFS find the fewest moves,
//! and give no cost. The other searches end with [`Outcome::CannotHonourCosts`].

mod best_first;
pub(crate) mod idastar;

pub use best_first::{BestFirst, Weight};

use crate::memory::Account;
use crate::strategy::FromFn;
use crate::walk::path_along;
pub use crate::wrappers::UnitCost;
use crate::{Halt, Limits, Meter, Outcome, SearchProblem, Strategy};

/// Whether the moves of `problem` have costs. It asks about those from the start.
pub fn has_costs(problem: &impl SearchProblem) -> bool {
    let (start, mut has_costs) = (problem.start(), false);
    problem.successors(&start, None, |step, next| {
        has_costs |= problem.cost(&start, step, &next).is_some();
    });
    has_costs
}

/// The h of a search that goes by cost: the bound on cost if `problem` [has costs](has_costs), and
/// otherwise its lower bound, since each move then costs 1.
pub fn bound_of<P: SearchProblem>(problem: &P) -> impl Fn(&P::State) -> Option<u64> {
    let has_costs = has_costs(problem);
    #[inline(always)]
    move |state| {
        if has_costs {
            problem.cost_bound(state)
        } else {
            problem.lower_bound(state).map(u64::from)
        }
    }
}

/// As [`state_search::from_fn`](crate::from_fn), for a search that honours costs or does not
/// promise the best. It tells its meter of bounds with [`Meter::prove_cost`]. The cost of its
/// solution is added up for it.
pub fn from_fn<P: SearchProblem<Move: PartialEq>>(
    mut search: impl FnMut(&P, &mut Meter) -> Result<Outcome<P::Move>, Halt>,
) -> impl Strategy<P> {
    FromFn(move |problem: &P, limits: &Limits| {
        let memory = Account::new(limits, 0);
        let mut meter = Meter::estimating(limits, &memory);
        let ended = search(problem, &mut meter);
        if let Some(moves) = ended.as_ref().ok().and_then(Outcome::moves) {
            meter.solution_cost = Some(path_along(problem, moves).map_or(0, |path| path.cost));
        }
        meter.finish(ended)
    })
}
