//! Ways to ask a problem, which several searches share.

use crate::{SearchProblem, StopReason};

/// Calls `visit` with each successor, until it fails.
#[inline(always)]
pub(crate) fn try_successors<P: SearchProblem>(
    problem: &P,
    state: &P::State,
    last: Option<P::Move>,
    mut visit: impl FnMut(P::Move, P::State) -> Result<(), StopReason>,
) -> Result<(), StopReason> {
    let mut result = Ok(());
    problem.successors(
        state,
        last,
        #[inline(always)]
        |step, next| {
            if result.is_ok()
                && let Err(reason) = visit(step, next)
            {
                std::hint::cold_path();
                result = Err(reason);
            }
        },
    );
    result
}

pub(crate) struct Path<S> {
    pub(crate) states: Vec<S>,
    pub(crate) cost: u64,
}

/// A state that some of the moves lead to.
struct Visit<S> {
    state: S,
    cost: u64,
    /// The place of the visit before it.
    previous: usize,
}

/// The path by which `moves` lead from the start to a goal, if they do. Where several moves from one
/// state are equal, all are followed, and the cheapest path counts.
pub(crate) fn path_along<P: SearchProblem<Move: PartialEq>>(
    problem: &P,
    moves: &[P::Move],
) -> Option<Path<P::State>> {
    let mut visits = Vec::with_capacity(moves.len() + 1);
    visits.push(Visit { state: problem.start(), cost: 0_u64, previous: 0 });
    let (mut first, mut after) = (0, Vec::<Visit<P::State>>::new());
    for &step in moves {
        for (previous, Visit { state, cost, .. }) in visits.iter().enumerate().skip(first) {
            problem.successors(state, None, |legal, next| {
                if legal != step {
                    return;
                }
                let cost = cost.saturating_add(problem.cost(state, legal, &next).unwrap_or(1));
                after.retain(|other| other.state != next || other.cost <= cost);
                if after.iter().all(|other| other.state != next) {
                    after.push(Visit { state: next, cost, previous });
                }
            });
        }
        first = visits.len();
        visits.append(&mut after);
    }
    let goals = (first..visits.len()).filter(|&place| problem.is_goal(&visits[place].state));
    let mut wanted = goals.min_by_key(|&place| visits[place].cost)?;
    let mut path = Path { states: Vec::with_capacity(moves.len() + 1), cost: visits[wanted].cost };
    for (place, visit) in visits.into_iter().enumerate().rev() {
        if place == wanted {
            path.states.push(visit.state);
            wanted = visit.previous;
        }
    }
    path.states.reverse();
    Some(path)
}

/// Larger lower bounds are cut down to this, so that adding a depth cannot overflow.
pub(crate) const MAX_BOUND: u32 = u32::MAX / 2;

/// The lower bound, sharpened so that it is 0 for goals and for nothing else.
#[inline(always)]
pub(crate) fn moves_left<P: SearchProblem>(problem: &P, state: &P::State) -> Option<u32> {
    if problem.is_goal(state) {
        return Some(0);
    }
    let bound = problem.lower_bound(state)?;
    if bound > MAX_BOUND {
        std::hint::cold_path();
        return Some(MAX_BOUND);
    }
    Some(bound.max(1))
}
