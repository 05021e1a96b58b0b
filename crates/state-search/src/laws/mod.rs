//! Finds the mistakes in a [`SearchProblem`], before they turn into wrong answers.
//!
//! A search trusts its problem: a bound that is too high gives a longer solution, and a false
//! predecessor an illegal one, with no complaint. Call [`check`] or [`check_reversible`] in a test.
//!
//! ```
//! use state_search::{SearchProblem, laws};
//!
//! struct CountToTen;
//!
//! impl SearchProblem for CountToTen {
//!     type State = u32;
//!     type Move = u32;
//!
//!     fn start(&self) -> u32 { 0 }
//!     fn is_goal(&self, &sum: &u32) -> bool { sum == 10 }
//!     fn successors(&self, sum: &u32, _: Option<u32>, mut visit: impl FnMut(u32, u32)) {
//!         [1, 2].into_iter().for_each(|step| visit(step, sum + step));
//!     }
//!     // Wrong: a move can add 2.
//!     fn lower_bound(&self, &sum: &u32) -> Option<u32> { 10_u32.checked_sub(sum) }
//! }
//!
//! let violation = laws::check(&CountToTen, 100).unwrap_err();
//! assert_eq!(violation.law, laws::Law::LowerBound);
//! ```

mod backward;
mod forward;
mod sample;
mod shortcuts;

use std::fmt::{self, Debug};

use self::sample::Sample;
use crate::{Reversible, SearchProblem};

/// Checks the laws of [`SearchProblem`] on the `max_states` states nearest to the start.
///
/// The lower bound can only be checked against goals among them, so choose a start near a goal.
///
/// # Errors
///
/// The first violation found.
pub fn check<P>(problem: &P, max_states: usize) -> Result<(), Violation>
where
    P: SearchProblem<State: Debug, Move: Debug + PartialEq>,
{
    forward::check(&Sample::explore(problem, max_states)?)
}

/// As [`check`], with the laws of [`Reversible`] too.
///
/// # Errors
///
/// The first violation found.
pub fn check_reversible<P>(problem: &P, max_states: usize) -> Result<(), Violation>
where
    P: Reversible<State: Debug, Move: Debug + PartialEq>,
{
    let sample = Sample::explore(problem, max_states)?;
    forward::check(&sample)?;
    backward::check(&sample)
}

/// A promise that a problem makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Law {
    /// The start and the successors are the same each time they are asked for.
    Determinism,
    /// Equal states have equal hashes.
    EqAndHash,
    /// Equal states have the same successors, and are goals alike.
    EqualStatesAlike,
    /// See [`SearchProblem::successors`].
    RedundantMoves,
    /// See [`SearchProblem::lower_bound`].
    LowerBound,
    /// See [`SearchProblem::index`].
    DenseIndex,
    /// See [`Reversible::goals`].
    Goals,
    /// Every listed predecessor leads to the state by its move.
    TruePredecessors,
    /// Every predecessor on a shortest path is listed.
    EnoughPredecessors,
    /// See [`SearchProblem::symmetry_key`].
    Symmetry,
    /// See [`SearchProblem::is_undirected`].
    Undirected,
    /// See [`SearchProblem::numbered_moves`].
    CommutingMoves,
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Determinism => "the start and the successors are deterministic",
            Self::EqAndHash => "Eq and Hash agree",
            Self::EqualStatesAlike => "equal states behave alike",
            Self::RedundantMoves => "only redundant moves are skipped",
            Self::LowerBound => "the lower bound is never above the true distance",
            Self::DenseIndex => "distinct states have distinct indexes below the bound",
            Self::Goals => "only goals are listed, and every reachable goal is",
            Self::TruePredecessors => "every listed predecessor leads to the state",
            Self::EnoughPredecessors => "every predecessor on a shortest path is listed",
            Self::Symmetry => "a state and its symmetry key behave alike",
            Self::Undirected => "every move can be undone",
            Self::CommutingMoves => "numbered moves are the successors, and commute as they say",
        })
    }
}

/// A broken law, and how to see it break. `Debug` prints the same text as `Display`, so that
/// `unwrap` in a test reads well.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("broken law: {law}\n  state: {state}\n  reached by: [{}]\n  {detail}", moves.join(", "))]
#[non_exhaustive]
pub struct Violation {
    /// The law.
    pub law: Law,
    /// The state at which it breaks, as `Debug` prints it.
    pub state: String,
    /// The moves from the start to that state.
    pub moves: Vec<String>,
    /// What is wrong there.
    pub detail: String,
}

impl Debug for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A problem whose states and moves can be compared and shown.
trait Checkable: SearchProblem<State: Debug, Move: Debug + PartialEq> {}

impl<P: SearchProblem<State: Debug, Move: Debug + PartialEq>> Checkable for P {}
