//! Hides a problem's type, so that the only dynamic call is the one that starts a search.

mod any_problem;
pub(crate) mod erased;
mod offer;
pub(crate) mod values;

use state_search::{Limits, Outcome, Report, StopReason};

use self::offer::Searchable;
pub use self::offer::{BuiltIn, Offer};
pub(crate) use self::offer::{Kept, To, Tools};
use crate::algorithm::Choice;
use crate::{Family, Kind, Refusal};

/// What a [`Solver`] is wanted for.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Setup<'a> {
    /// The family of the algorithm that will run.
    pub family: Family,
    /// Whether it will ask for the lower bound. If not, the tables for that can be left out.
    pub uses_bound: bool,
    /// Whether it will ask for the [bound from the start](state_search::Reversible::lower_bound_from_start).
    pub uses_bound_from_start: bool,
    /// Whether this board has just outlasted a solver's [patience](Solver::with_patience).
    pub is_retry: bool,
    /// The states that this run has expanded with solvers that have patience: the work that a
    /// better table would have saved.
    pub work_done: u64,
    /// What building tables may use.
    pub limits: &'a Limits,
    /// One of the puzzle's [`COSTS`](crate::Puzzle::COSTS), if it is to [offer](Offer::costed) those.
    pub cost: Option<&'static str>,
}

/// A search problem with moves of type `M`, ready for the algorithms that it was
/// [offered](Offer) to.
pub struct Solver<M> {
    pub(crate) problem: Box<dyn Searchable<M>>,
    pub(crate) has_costs: bool,
    pub(crate) patience: Option<u64>,
    pub(crate) wording: Wording,
}

impl<M> Solver<M> {
    fn new(problem: Box<dyn Searchable<M>>, has_costs: bool) -> Self {
        let wording = Wording { heuristic: None, not_reversible: Refusal::NOT_REVERSIBLE };
        Self { problem, has_costs, patience: None, wording }
    }

    /// After `expansions`, the search is dropped and the puzzle is asked for a solver again, as a
    /// [retry](Setup::is_retry). That lets it build a costly table only once the boards have proved
    /// hard. Each retry gets at least twice the expansions of the search before it.
    #[must_use]
    pub fn with_patience(mut self, expansions: u64) -> Self {
        self.patience = Some(expansions.max(1));
        self
    }

    /// Names the problem's lower bound, so that results can say which was used.
    #[must_use]
    pub fn with_heuristic_named(mut self, name: &'static str) -> Self {
        self.wording.heuristic = Some(name);
        self
    }

    /// What to tell someone who asks for a backward search, in place of
    /// [`Refusal::NOT_REVERSIBLE`].
    #[must_use]
    pub fn not_reversible_because(mut self, reason: &'static str) -> Self {
        self.wording.not_reversible = Refusal(reason);
        self
    }

    /// For a solver from the offer [`BuiltIn`].
    pub(crate) fn into_tools(self) -> Box<dyn Tools<M>> {
        self.problem.into_tools().expect("a puzzle gives its problem to the offer that it is given")
    }
}

/// A puzzle's own words for its problem.
#[derive(Clone, Copy)]
pub(crate) struct Wording {
    heuristic: Option<&'static str>,
    not_reversible: Refusal,
}

impl Wording {
    /// What a search by `choice` came to, as people are told it.
    pub(crate) fn finding<M>(
        self,
        choice: &Choice,
        searched: Result<Report<M>, Refusal>,
    ) -> Result<Finding<M>, Refusal> {
        let mut report = match searched {
            Err(Refusal::NOT_REVERSIBLE) => return Err(self.not_reversible),
            searched => searched?,
        };
        // What a quick algorithm finds never passes for the best.
        report.outcome = match report.outcome {
            Outcome::Solved(moves) if choice.algorithm.kind == Kind::Quick => {
                Outcome::Found { moves, lower_bound: 0 }
            }
            outcome => outcome,
        };
        Ok(Finding { report, heuristic: self.heuristic.filter(|_| choice.uses_bound()) })
    }
}

/// A finished search of one board.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Finding<M> {
    /// What it found, and the work that took.
    pub report: Report<M>,
    /// The name of the lower bound, if one was used and the puzzle names it.
    pub heuristic: Option<&'static str>,
}

impl<M> Finding<M> {
    /// The finding of a search whose tables could not be built.
    pub(crate) fn stopped_by(reason: StopReason) -> Self {
        Self { report: Outcome::Stopped { reason, lower_bound: 0 }.into(), heuristic: None }
    }
}
