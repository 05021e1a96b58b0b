//! What the benchmarks share: boards with known answers, and the solvers that we race against.

pub mod boards;
pub mod by_hand;
pub mod closures;
pub mod maze;
pub mod peer;
pub mod rolling;
pub mod sokoban;

use state_search::{Limits, SearchProblem, Strategy};

/// The length or the cost of a best solution, by one of our strategies.
pub fn ours<P: SearchProblem>(mut strategy: impl Strategy<P>) -> impl FnMut(&P) -> Option<usize> {
    let limits = Limits::new();
    move |problem| Some(strategy.search(problem, &limits).cost? as usize)
}
