//! `pathfinding` called directly, with no counters or limits in its way. It gets the problem's
//! own packed states, and successors on the stack: at most `N` of them.

use arrayvec::ArrayVec;
use pathfinding::prelude as theirs;
use rayon::iter::Either;
use state_search::{Reversible, SearchProblem};

#[inline(always)]
fn successors<const N: usize, P: SearchProblem>(
    problem: &P,
    state: &P::State,
) -> ArrayVec<P::State, N> {
    let mut states = ArrayVec::new();
    problem.successors(state, None, |_, next| states.push(next));
    states
}

/// The length by its `bfs`.
pub fn bfs<const N: usize, P: SearchProblem>(problem: &P) -> Option<usize> {
    let path = theirs::bfs(
        &problem.start(),
        |state| successors::<N, P>(problem, state),
        |state| problem.is_goal(state),
    );
    Some(path?.len() - 1)
}

/// The length by its `bfs_bidirectional`, for a problem with one goal. A state may have thousands
/// of predecessors, so they are handed over from one buffer that is used again.
pub fn bidirectional<const N: usize, P: Reversible>(problem: &P) -> Option<usize> {
    let mut goal = None;
    problem.goals(|state| goal = Some(state));
    let buffer = std::cell::RefCell::new(Vec::new());
    let path = theirs::bfs_bidirectional(
        &problem.start(),
        &goal?,
        |state| Either::Left(successors::<N, P>(problem, state).into_iter()),
        |state| {
            let mut states = buffer.borrow_mut();
            problem.predecessors(state, |_, previous| states.push(previous));
            Either::Right(std::iter::from_fn(move || states.pop()))
        },
    );
    Some(path?.len() - 1)
}

/// The length by its `iddfs`.
pub fn iddfs<const N: usize, P: SearchProblem>(problem: &P) -> Option<usize> {
    let path = theirs::iddfs(
        problem.start(),
        |state| successors::<N, P>(problem, state),
        |state| problem.is_goal(state),
    );
    Some(path?.len() - 1)
}

/// The length by its `idastar`, for a problem with no dead ends.
pub fn idastar<const N: usize, P: SearchProblem>(problem: &P) -> Option<usize> {
    let found = theirs::idastar(
        &problem.start(),
        |state| successors::<N, P>(problem, state).into_iter().map(|next| (next, 1)),
        |state| problem.lower_bound(state).unwrap_or(0),
        |state| problem.is_goal(state),
    );
    Some(found?.1 as usize)
}
