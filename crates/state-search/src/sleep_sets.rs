//! Sleep sets: of the orders in which commuting moves can be made, only one is tried.
//!
//! A first-in, first-out search reaches each state by the shortest path whose move numbers come
//! first in dictionary order. That path never has a move just after a higher one with which it
//! commutes, since swapping the two would give an earlier path. So such moves can sleep.

use crate::problem::any_successor;
use crate::{NumberedMove, SearchProblem, StopReason};

/// As [`any_successor`], less the moves that `asleep` gives. If the problem numbers its moves,
/// `test` is also given those that sleep in the successor.
#[inline(always)]
pub(crate) fn any_awake_successor<P: SearchProblem>(
    problem: &P,
    state: &P::State,
    last: Option<P::Move>,
    asleep: impl FnOnce() -> u64,
    mut test: impl FnMut(P::Move, P::State, Option<u64>) -> Result<bool, StopReason>,
) -> Result<bool, StopReason> {
    let Some((legal, unskipped)) =
        problem.numbered_moves(state, None).zip(problem.numbered_moves(state, last))
    else {
        return any_successor(
            problem,
            state,
            last,
            #[inline(always)]
            |step, next| test(step, next, None),
        );
    };
    let mut awake = unskipped & !asleep();
    while awake != 0
        && let Some(NumberedMove { step, state, commuting }) =
            problem.numbered_move(state, awake.trailing_zeros())
    {
        // Those that were skipped or asleep, and those that have had their turn.
        if test(step, state, Some(legal & !awake & commuting))? {
            return Ok(true);
        }
        awake &= awake - 1;
    }
    Ok(false)
}
