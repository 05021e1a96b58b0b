//! What the benchmarks share: boards with known answers, and the solvers that we race against.

pub mod boards;
pub mod by_hand;
pub mod peer;
pub mod rolling;
pub mod textbook;

use std::time::Duration;

use criterion::Criterion;
use state_search::costs::{CostStrategy, Costed};
use state_search::{Limits, SearchProblem, Strategy};

/// Criterion with shorter runs, so that all the benchmarks take a few minutes.
pub fn criterion() -> Criterion {
    let (warm_up, measurement) = (Duration::from_millis(300), Duration::from_millis(1500));
    Criterion::default().warm_up_time(warm_up).measurement_time(measurement).sample_size(10)
}

/// The length of a shortest solution, by one of our strategies.
pub fn ours<P: SearchProblem>(mut strategy: impl Strategy<P>) -> impl FnMut(&P) -> Option<usize> {
    let limits = Limits::new();
    move |problem| strategy.search(problem, &limits).outcome.length()
}

/// The cost of a cheapest solution, by one of our strategies.
pub fn cheapest<P: Costed>(mut strategy: impl CostStrategy<P>) -> impl FnMut(&P) -> Option<usize> {
    let limits = Limits::new();
    move |problem| Some(strategy.search(problem, &limits).answer.solution()?.cost as usize)
}
