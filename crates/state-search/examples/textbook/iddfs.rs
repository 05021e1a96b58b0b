//! Iterative deepening, by recursion. It forgets where it has been, so on a problem with no
//! solution it runs until a limit stops it.

use state_search::{Meter, SearchProblem, Searched, Side};

/// The first limit that allows a solution allows no longer one.
pub(crate) fn iddfs<P: SearchProblem>(problem: &P, meter: &mut Meter) -> Searched<P::Move> {
    let mut limit = 0;
    loop {
        meter.prove(limit)?;
        meter.begin_layer(Side::Forward, limit)?;
        meter.check()?;
        if let Some(mut moves) = depth_limited(problem, &problem.start(), 0, limit, meter)? {
            moves.reverse();
            return Ok(Some(moves));
        }
        limit += 1;
    }
}

/// The moves from `state` to a goal within the limit, last move first.
fn depth_limited<P: SearchProblem>(
    problem: &P,
    state: &P::State,
    depth: u32,
    limit: u32,
    meter: &mut Meter,
) -> Searched<P::Move> {
    if problem.is_goal(state) {
        return Ok(Some(Vec::new()));
    } else if depth == limit {
        return Ok(None);
    }
    meter.expand(problem, state, depth)?;
    meter.hold(depth as usize + 1);
    let mut children = Vec::new();
    problem.successors(state, None, |step, child| children.push((step, child)));
    for (step, child) in children {
        meter.generate();
        if let Some(mut moves) = depth_limited(problem, &child, depth + 1, limit, meter)? {
            moves.push(step);
            return Ok(Some(moves));
        }
    }
    Ok(None)
}
