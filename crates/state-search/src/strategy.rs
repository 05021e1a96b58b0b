//! The one way to call every strategy.

use crate::{Limits, Meter, Report, SearchProblem, Searched};

/// A way to search for a solution.
///
/// A strategy keeps up to 4 MiB of buffers between calls, so reuse it for many small problems.
/// The trait is object-safe, for choosing a strategy at run time.
pub trait Strategy<P: SearchProblem> {
    /// Searches `problem` within `limits`. On one thread, the moves and counts never vary.
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move>;
}

/// A search of your own as a [`Strategy`], with the same counters and limits as the others.
///
/// A closure keeps its buffers from one problem to the next by owning them:
///
/// ```
/// use std::collections::{HashSet, VecDeque};
/// use state_search::{SearchProblem, Strategy, from_fn};
///
/// /// Breadth-first search that carries each path along.
/// fn naive_bfs<P: SearchProblem>() -> impl Strategy<P> {
///     let mut visited = HashSet::new();
///     from_fn(move |problem: &P, meter| {
///         visited.clear();
///         let mut queue = VecDeque::from([(problem.start(), Vec::new())]);
///         while let Some((state, path)) = queue.pop_front() {
///             if problem.is_goal(&state) {
///                 return Ok(Some(path));
///             }
///             meter.prove(path.len() as u32)?;
///             meter.expand(problem, &state, path.len() as u32)?;
///             problem.successors(&state, None, |step, next| {
///                 meter.generate();
///                 if visited.insert(next.clone()) {
///                     queue.push_back((next, [&path[..], &[step]].concat()));
///                 }
///             });
///             meter.hold(visited.len());
///         }
///         Ok(None)
///     })
/// }
///
/// let doubling = state_search::problem(1, |&n| [n + 1, n * 2], |&n| n == 100);
/// assert_eq!(naive_bfs().search(&doubling, &Default::default()).cost, Some(8));
/// ```
pub fn from_fn<P: SearchProblem>(
    mut search: impl FnMut(&P, &mut Meter) -> Searched<P::Move>,
) -> impl Strategy<P> {
    FromFn(move |problem: &P, limits: &Limits| Meter::run(limits, |meter| search(problem, meter)))
}

/// A closure that does what [`Strategy::search`] does.
pub(crate) struct FromFn<F>(pub(crate) F);

impl<P: SearchProblem, F: FnMut(&P, &Limits) -> Report<P::Move>> Strategy<P> for FromFn<F> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        (self.0)(problem, limits)
    }
}
