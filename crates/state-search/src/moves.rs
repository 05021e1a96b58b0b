//! Which of a state's moves a breadth-first search tries.

use crate::problem::any_successor;
use crate::store::Queued;
use crate::{NumberedMove, SearchProblem, StopReason};

pub(crate) trait Moves: Copy {
    /// What each state in the queue has to remember of its parent's moves.
    type Asleep: Copy + Default;

    /// Offers successors of `node` to `test`, until it accepts one or fails.
    fn any_successor<P: SearchProblem>(
        self,
        problem: &P,
        node: &Queued<P::State, P::Move, Self::Asleep>,
        test: impl FnMut(P::Move, P::State, Self::Asleep) -> Result<bool, StopReason>,
    ) -> Result<bool, StopReason>;
}

/// The moves that the problem lists. If it `skips`, the problem is told the last move.
#[derive(Clone, Copy)]
pub(crate) struct Listed {
    pub(crate) skips: bool,
}

impl Moves for Listed {
    type Asleep = ();

    #[inline(always)]
    fn any_successor<P: SearchProblem>(
        self,
        problem: &P,
        node: &Queued<P::State, P::Move>,
        mut test: impl FnMut(P::Move, P::State, ()) -> Result<bool, StopReason>,
    ) -> Result<bool, StopReason> {
        let last = node.link.step.filter(|_| self.skips);
        any_successor(
            problem,
            &node.state,
            last,
            #[inline(always)]
            |step, state| test(step, state, ()),
        )
    }
}

/// Sleep sets: of the orders in which commuting moves can be made, only one is tried.
///
/// A first-in, first-out search reaches each state by the shortest path whose move numbers come
/// first in dictionary order. That path never has a move just after a higher one with which it
/// commutes, since swapping the two would give an earlier path. So such moves can sleep.
#[derive(Clone, Copy)]
pub(crate) struct SleepSets;

impl Moves for SleepSets {
    /// A bit for each move number.
    type Asleep = u64;

    #[inline(always)]
    fn any_successor<P: SearchProblem>(
        self,
        problem: &P,
        Queued { state, link, asleep }: &Queued<P::State, P::Move, u64>,
        mut test: impl FnMut(P::Move, P::State, u64) -> Result<bool, StopReason>,
    ) -> Result<bool, StopReason> {
        // Asked for together, so that the work which they share is done once.
        let both =
            problem.numbered_moves(state, None).zip(problem.numbered_moves(state, link.step));
        let (legal, unskipped) = both.unwrap_or_default();
        let mut awake = unskipped & !asleep;
        while awake != 0
            && let Some(NumberedMove { step, state, commuting }) =
                problem.numbered_move(state, awake.trailing_zeros())
        {
            // The moves that were skipped or asleep, and those that have had their turn.
            let not_awake = legal & !awake;
            if test(step, state, not_awake & commuting)? {
                return Ok(true);
            }
            awake &= awake - 1;
        }
        Ok(false)
    }
}
