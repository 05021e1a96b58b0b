//! How far every state is from the start, by Dijkstra's algorithm.

use std::collections::HashMap;

use crate::parts::{Buffer, OpenList, Reached, Search, Workspace};
use crate::{DefaultHasher, Limits, SearchProblem, StopReason, Ties};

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
    let most = limits.max_moves.map_or(u64::MAX - 1, u64::from);
    Workspace::default().compute(problem, limits, |search, parts| {
        let reached = dijkstra(search, parts, most)?;
        let (mut distances, all) = (HashMap::default(), reached.drain());
        // A table may have over twice as many slots as entries.
        let bytes = all.len() * 7 / 3 * (size_of::<(P::State, u64)>() + 1);
        search.meter.memory.allocate(bytes, || distances.try_reserve(all.len()))?;
        for (nth, (state, distance)) in all.enumerate() {
            distances.insert(state, distance);
            search.meter.check_at(nth)?;
        }
        Ok(distances)
    })
}

/// Reaches every state that costs at `most` so much.
fn dijkstra<'a, P: SearchProblem>(
    search: &mut Search<P>,
    (open, reached, buffer): &'a mut (OpenList, Reached<P>, Buffer<P>),
    most: u64,
) -> Result<&'a mut Reached<P>, StopReason> {
    open.ties = Ties::Newest;
    let start = reached.add_root(search, search.start())?;
    open.push(search, 0, start)?;
    while let Some((_, place)) = open.pop(search)? {
        let Some((node, g)) = reached.close(place) else { continue };
        for child in search.expand(&node, buffer)? {
            let g = g.saturating_add(search.cost(&node, &child));
            if g <= most
                && let Some(place) = reached.improve(search, child, g)?
            {
                open.push(search, g, place)?;
            }
        }
    }
    Ok(reached)
}
