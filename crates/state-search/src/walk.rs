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

/// The start, and the state after each of `moves`, as far as they are legal.
pub(crate) fn states_along<P: SearchProblem<Move: PartialEq>>(
    problem: &P,
    moves: &[P::Move],
) -> Vec<P::State> {
    let mut states = vec![problem.start()];
    for (nth, &step) in moves.iter().enumerate() {
        let mut after = None;
        problem.successors(&states[nth], None, |legal, next| {
            if legal == step {
                after = Some(next);
            }
        });
        let Some(next) = after else { break };
        states.push(next);
    }
    states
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
