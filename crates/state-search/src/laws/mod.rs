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
mod bounds;
mod dominance;
mod forward;
mod sample;
mod shortcuts;
mod solution;

use std::fmt::{self, Debug};

use self::sample::{Care, Sample};
use crate::costs::has_costs;
use crate::{Reversible, SearchProblem, Tuning};

/// How many states are searched for a solution, for each that is sampled.
const SEARCHED_PER_SAMPLED: usize = 200;
/// On how many states around that solution the lower bound alone is checked, for each that is sampled.
const BOUNDS_PER_SAMPLED: usize = 20;

/// Checks the laws of [`SearchProblem`] on the `max_states` states nearest to the start. If no goal
/// is among them it looks further for a solution, and checks as many along and around that.
/// The lower bound is checked on twenty times as many, at all distances from the goal.
///
/// Where states have over 141 moves on average, only some of each state's neighbours are checked.
/// With no solution at all the lower bound is not tested. [`examine`] tells.
///
/// # Errors
///
/// The first violation found.
pub fn check<P>(problem: &P, max_states: usize) -> Result<(), Violation>
where
    P: SearchProblem<State: Debug, Move: Debug + PartialEq>,
{
    examine(problem, max_states).map(drop)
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
    examine_reversible(problem, max_states).map(drop)
}

/// As [`check`], and tells what it covered.
///
/// # Errors
///
/// The first violation found.
pub fn examine<P>(problem: &P, max_states: usize) -> Result<Coverage, Violation>
where
    P: SearchProblem<State: Debug, Move: Debug + PartialEq>,
{
    examine_with(problem, max_states, |_, _| Ok(()))
}

/// As [`check_reversible`], and tells what it covered.
///
/// # Errors
///
/// The first violation found.
pub fn examine_reversible<P>(problem: &P, max_states: usize) -> Result<Coverage, Violation>
where
    P: Reversible<State: Debug, Move: Debug + PartialEq>,
{
    let mut coverage = examine_with(problem, max_states, backward::check)?;
    for law in [Law::TruePredecessors, Law::EnoughPredecessors, Law::BoundFromStart] {
        coverage.add_if_moved(law);
    }
    coverage.add_if_solved(Law::Goals);
    Ok(coverage)
}

/// `more` is given each sample, and whether that reaches every state by a shortest path.
fn examine_with<P: Checkable>(
    problem: &P,
    max_states: usize,
    more: impl Fn(&Sample<P>, bool) -> Result<(), Violation>,
) -> Result<Coverage, Violation> {
    let mut coverage = Coverage::default();
    let mut is_bounded = false;
    let mut check = |path: &[_]| {
        let sample = Sample::explore(problem, path, max_states, Care::Suspicious)?;
        forward::check(&sample)?;
        bounds::on_costs(&sample)?;
        more(&sample, path.is_empty())?;
        is_bounded |= sample.nodes.iter().any(|node| problem.lower_bound(&node.state) != Some(0));
        let solution = sample.goals().next().map(|goal| sample.path_to(goal));
        Ok((sample.nodes.len(), solution))
    };
    (coverage.states, coverage.solution) = check(&[])?;
    if coverage.solution.is_none()
        && coverage.states >= max_states
        && let Some(path) = solution::find(problem, max_states.saturating_mul(SEARCHED_PER_SAMPLED))
    {
        let (states, solution) = check(&path)?;
        (coverage.states, coverage.solution) = (coverage.states + states, solution);
    }
    if let Some(choices) =
        coverage.solution.as_ref().filter(|_| is_bounded && coverage.states >= max_states)
    {
        let path = solution::through_the_goal(problem, choices);
        let states = max_states.saturating_mul(BOUNDS_PER_SAMPLED);
        bounds::on_moves(&Sample::explore(problem, &path, states, Care::Trusting)?)?;
    }

    let start = problem.start();
    coverage.tested = vec![Law::Determinism, Law::OwnChecks];
    let about_moves = [
        (Law::EqAndHash, true),
        (Law::EqualStatesAlike, true),
        (Law::RedundantMoves, true),
        (Law::DenseIndex, problem.tuning().index_bound().is_some()),
        (Law::Symmetry, problem.tuning().symmetry_key(&start).is_some()),
        (Law::Undirected, problem.tuning().is_undirected()),
        (Law::CommutingMoves, problem.tuning().numbered_moves(&start, None).is_some()),
    ];
    for (law, _) in about_moves.into_iter().filter(|&(_, is_used)| is_used) {
        coverage.add_if_moved(law);
    }
    if !dominance::masks(problem, &start).is_empty() {
        coverage.add_if_solved(Law::Dominance);
    }
    if is_bounded {
        coverage.add_if_solved(Law::LowerBound);
    }
    if has_costs(problem) {
        coverage.tested.push(Law::Costs);
        coverage.add_if_solved(Law::CostBound);
    }
    Ok(coverage)
}

/// What a check covered. Laws of capabilities that the problem does not use are in neither list.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// The states that were checked.
    pub states: usize,
    /// The laws that held.
    pub tested: Vec<Law>,
    /// The laws that take a move or a solution to test, where there was none.
    pub untested: Vec<Law>,
    /// That solution, in the manner of [`Violation::path`].
    pub solution: Option<Vec<usize>>,
}

impl Coverage {
    fn add_if_moved(&mut self, law: Law) {
        let laws = if self.states > 1 { &mut self.tested } else { &mut self.untested };
        laws.push(law);
    }

    fn add_if_solved(&mut self, law: Law) {
        let laws = if self.solution.is_some() { &mut self.tested } else { &mut self.untested };
        laws.push(law);
    }
}

/// A promise that a problem makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
    /// See [`Tuning::index`].
    DenseIndex,
    /// See [`Reversible::goals`].
    Goals,
    /// Every listed predecessor leads to the state by its move.
    TruePredecessors,
    /// Every predecessor on a shortest path is listed.
    EnoughPredecessors,
    /// See [`Tuning::symmetry_key`].
    Symmetry,
    /// See [`Tuning::is_undirected`].
    Undirected,
    /// See [`Tuning::numbered_moves`].
    CommutingMoves,
    /// See [`Tuning::candidates`] and [`Tuning::lazy_successors`].
    SameSuccessors,
    /// See [`SearchProblem::cost`].
    Costs,
    /// See [`SearchProblem::cost_bound`].
    CostBound,
    /// See [`SearchProblem::check_state`].
    OwnChecks,
    /// See [`Tuning::dominance_masks`].
    Dominance,
    /// See [`Reversible::lower_bound_from_start`].
    BoundFromStart,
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
            Self::SameSuccessors => "legal candidates and lazy successors are the successors",
            Self::Costs => "either all moves have a cost or none has",
            Self::CostBound => "the bound on cost is never above the true cost",
            Self::OwnChecks => "any abstraction is true, and the problem's own checks hold",
            Self::Dominance => "a state is no further from a goal than those that it dominates",
            Self::BoundFromStart => "the bound from the start is never above the true distance",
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
    /// The same moves, each as its place among the successors when there is no last move.
    pub path: Vec<usize>,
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
