//! How far every state is from the start, by Dijkstra's algorithm.

use std::collections::HashMap;

use crate::memory::Account;
use crate::store::PriorityQueue;
use crate::walk::try_successors;
use crate::{DefaultHasher, Limits, Meter, SearchProblem, StopReason};

/// The fewest moves from the start to each state, or with costs the least cost. It goes on past
/// goals, and as far as the move limit.
///
/// ```
/// use state_search::{Limits, distances, problem};
///
/// let doubling = problem(1_u32, |&n| [n + 1, n * 2], |_| false);
/// assert_eq!(distances(&doubling, &Limits::new().with_max_moves(8))?[&100], 8);
/// # Ok::<(), state_search::StopReason>(())
/// ```
///
/// # Errors
///
/// If another limit stops it.
pub fn distances<P: SearchProblem>(
    problem: &P,
    limits: &Limits,
) -> Result<HashMap<P::State, u64, DefaultHasher>, StopReason> {
    let memory = Account::new(limits, 0);
    let meter = &mut Meter::estimating(limits, &memory);
    let most = limits.max_moves.map_or(u64::MAX, u64::from);
    let mut distances = HashMap::from_iter([(problem.start(), 0)]);
    let mut open = PriorityQueue::default();
    open.push(0, (problem.start(), 0), meter)?;
    while let Some((g, (state, depth))) = open.pop(meter) {
        if u128::from(distances[&state]) < g {
            continue; // Reached since by a cheaper path.
        }
        meter.expand(problem, &state, depth)?;
        try_successors(problem, &state, None, |step, next| {
            meter.generate();
            let g = g + u128::from(problem.cost(&state, step, &next).unwrap_or(1));
            if g <= most.into() && distances.get(&next).is_none_or(|&known| g < known.into()) {
                distances.insert(next.clone(), g as u64);
                open.push(g, (next, depth + 1), meter)?;
            }
            Ok(())
        })?;
        meter.hold(distances.len());
    }
    Ok(distances)
}
