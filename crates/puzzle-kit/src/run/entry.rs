//! A strategy with its options, and the checks that come before every search.

use std::sync::Arc;

use state_search::{Limits, Outcome, StopReason};

use super::parse::Grammar;
use crate::algorithm::list::Builder;
use crate::algorithm::{Choice, built_in};
use crate::solver::erased::Erased;
use crate::solver::values::Moves;
use crate::solver::{To, Wording};
use crate::{
    Algorithms, Finding, Kind, Listing, Puzzle, Refusal, Regression, SettingError, Setup, Solver,
};

/// A strategy with its options, ready for a [`Runner`](crate::Runner).
pub struct Entry<'a, P: Puzzle> {
    name: String,
    used: String,
    pub(crate) choice: Arc<Choice>,
    puzzle: &'a P,
    problems: Problems<P>,
}

impl<'a, P: Puzzle> Entry<'a, P> {
    /// The built-in strategy that `text` describes, such as `astar` or `iddfs:table=off`. A
    /// [`Roster`](crate::Roster) also knows costs, heuristics and algorithms of your own.
    ///
    /// # Errors
    ///
    /// If a name, option or value is unknown. The message lists the right ones.
    pub fn new(puzzle: &'a P, text: &str) -> Result<Self, SettingError> {
        let grammar = Grammar { table_pays: P::TABLE_PAYS, ..Grammar::default() };
        let (choice, _) = grammar.parse(text).map_err(in_entry(text))?;
        Ok(Self::of(text, choice, puzzle, Problems::of_puzzle::<()>()))
    }

    pub(super) fn of(text: &str, choice: Choice, puzzle: &'a P, problems: Problems<P>) -> Self {
        Self { name: text.into(), used: choice.describe(), choice: choice.into(), puzzle, problems }
    }

    /// Its text, as it was typed.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What its algorithm declares.
    pub fn algorithm(&self) -> Listing {
        self.choice.algorithm
    }

    /// What its algorithm promises.
    pub fn kind(&self) -> Kind {
        self.choice.algorithm.kind
    }

    /// As [`Roster::cost`](crate::Roster::cost).
    pub fn cost(&self) -> Option<&'static str> {
        self.choice.cost
    }

    /// Each option of its algorithm, defaults included: `skip=on bound=on table=off`.
    pub fn used(&self) -> &str {
        &self.used
    }

    /// The setup for a first try at a board.
    pub(crate) fn setup<'b>(&self, limits: &'b Limits) -> Setup<'b> {
        Setup {
            family: self.choice.algorithm.family,
            uses_bound: self.choice.uses_bound(),
            uses_bound_from_start: self.choice.algorithm.uses_bound_from_start,
            is_retry: false,
            work_done: 0,
            limits,
            cost: self.cost(),
        }
    }

    /// Builds the problem of `board`, for this entry's algorithm.
    pub(crate) fn prepare(
        &self,
        board: &P::Board,
        setup: &Setup,
    ) -> Result<Solver<P::Move>, NoSolver> {
        let Problems { for_built_in, for_own, .. } = &self.problems;
        let source = if self.choice.is_built_in { for_built_in } else { for_own };
        self.prepare_from(source, board, setup)
    }

    /// What it searches in place of a prepared problem, if it is `regression`.
    pub(crate) fn regression(
        &self,
        board: &P::Board,
    ) -> Result<Option<Regression<P::Move>>, Refusal> {
        if !self.choice.is_regression() {
            return Ok(None);
        } else if self.cost().is_some() {
            return Err(Refusal::NO_COSTS);
        }
        let refusal = Refusal("its puzzle cannot search backwards over sets of positions");
        self.puzzle.regression(board).map(Some).ok_or(refusal)
    }

    /// As [`prepare`](Self::prepare), for checking and tracing.
    pub(crate) fn prepare_erased(
        &self,
        board: &P::Board,
        limits: &Limits,
        moves: &Arc<Moves<P::Move>>,
    ) -> Result<(Erased, Wording), NoSolver> {
        let solver = self.prepare_from(&self.problems.for_built_in, board, &self.setup(limits))?;
        let wording = solver.wording;
        Ok((solver.into_tools().erase(Arc::clone(moves)), wording))
    }

    fn prepare_from(
        &self,
        source: &Source<P>,
        board: &P::Board,
        setup: &Setup,
    ) -> Result<Solver<P::Move>, NoSolver> {
        let solver = source(self.puzzle, board, setup)?;
        if self.cost().is_some() && !solver.has_costs {
            return Err(NoSolver::Refused(Refusal("its problem has no costs")));
        }
        Ok(solver)
    }

    /// The builder of this entry's algorithm, for an erased problem.
    pub(crate) fn erased_builder(&self, problem: &Erased) -> Result<Builder<Erased>, Refusal> {
        if problem.has_costs && self.choice.cost.is_none() {
            return Err(Refusal::STRAY_COSTS);
        }
        let name = self.choice.algorithm.name;
        let builder =
            built_in_builder(problem, name).or((self.problems.own_builder)(problem, name));
        builder.ok_or(Refusal::NOT_LISTED)
    }

    /// Runs `search`, unless the puzzle can tell that `board` is unsolvable.
    pub(crate) fn answer(
        &self,
        board: &P::Board,
        search: impl FnOnce() -> Result<Finding<P::Move>, NoSolver>,
    ) -> Result<Finding<P::Move>, Unsupported> {
        if self.puzzle.why_unsolvable(board).is_some() {
            return Ok(Finding { report: Outcome::Unsolvable.into(), heuristic: None });
        }
        match search() {
            Ok(finding) => Ok(finding),
            Err(NoSolver::Stopped(reason)) => Ok(Finding::stopped_by(reason)),
            Err(NoSolver::Refused(refusal)) => {
                Err(Unsupported { strategy: self.choice.algorithm.name, refusal })
            }
        }
    }
}

/// Not generic, so that the built-in strategies are compiled for erased problems in this crate.
#[inline(never)]
fn built_in_builder(problem: &Erased, name: &str) -> Option<Builder<Erased>> {
    problem.builder::<built_in::All>(name)
}

pub(super) fn in_entry(text: &str) -> impl Fn(SettingError) -> SettingError {
    move |error| SettingError::new(format!("strategy {text}: {error}"))
}

/// A strategy was asked of a board that it cannot search.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{strategy} is not offered for this board: {refusal}")]
pub struct Unsupported {
    strategy: &'static str,
    refusal: Refusal,
}

/// Why a board has no search.
pub(crate) enum NoSolver {
    Stopped(StopReason),
    Refused(Refusal),
}

impl From<StopReason> for NoSolver {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

impl From<Refusal> for NoSolver {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

type Source<P> = Arc<
    dyn Fn(&P, &<P as Puzzle>::Board, &Setup) -> Result<Solver<<P as Puzzle>::Move>, NoSolver>
        + Send
        + Sync,
>;

/// Where an entry's problems come from. The built-in algorithms and a program's own get theirs
/// apart, so that the program compiles only its own.
pub(super) struct Problems<P: Puzzle> {
    pub(super) for_built_in: Source<P>,
    pub(super) for_own: Source<P>,
    pub(super) own_builder: fn(&Erased, &str) -> Option<Builder<Erased>>,
}

impl<P: Puzzle> Problems<P> {
    /// The puzzle's, for a program with the algorithms `A`.
    pub(super) fn of_puzzle<A: Algorithms>() -> Self {
        Self {
            for_built_in: Arc::new(|puzzle: &P, board, setup| Ok(puzzle.built_in(board, setup)?)),
            for_own: Arc::new(|puzzle: &P, board, setup| {
                if A::IS_EMPTY {
                    Err(Refusal::NOT_LISTED.into())
                } else {
                    Ok(puzzle.problem(board, setup, To::<A>::ALL)?)
                }
            }),
            own_builder: Erased::builder::<A>,
        }
    }
}

impl<P: Puzzle> Clone for Problems<P> {
    fn clone(&self) -> Self {
        let (for_built_in, for_own) = (Arc::clone(&self.for_built_in), Arc::clone(&self.for_own));
        Self { for_built_in, for_own, own_builder: self.own_builder }
    }
}
