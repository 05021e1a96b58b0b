//! From a board to a report, for any puzzle and strategy.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use state_search::{Census, Limits, Outcome, Report, StopReason};

use crate::recipe::Recipe;
use crate::roster::NoSolver;
use crate::solver::{Kept, To};
use crate::{Entry, Method, Puzzle, Refusal, Setup, Solver, Table};

/// How to search with a built-in method. An [`Entry`] can say more.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// The method, or `None` for the puzzle's [fastest](Puzzle::fastest).
    pub method: Option<Method>,
    /// The transposition table of IDDFS and IDA*.
    pub table: Table,
    /// Whether IDDFS and IDA* may use the threads of the current `rayon` pool.
    pub parallel: bool,
}

impl From<Method> for Plan {
    fn from(method: Method) -> Self {
        Self { method: Some(method), ..Self::default() }
    }
}

/// A finished search.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Run<M> {
    /// The method that was used. For an algorithm that is no [`Method`], the one that the puzzle
    /// was set up for.
    pub method: Method,
    /// What it found.
    pub report: Report<M>,
    /// The name of the lower bound, if one was used and the puzzle names it.
    pub heuristic: Option<&'static str>,
}

/// A strategy was asked of a board that it cannot search.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{strategy} is not offered for this board: {refusal}")]
pub struct Unsupported {
    strategy: &'static str,
    refusal: Refusal,
}

/// Solves boards one after another, keeping its buffers. Give each thread its own.
pub struct Runner<'a, P> {
    puzzle: &'a P,
    work_done: Option<&'a AtomicU64>,
    planned: Option<(Plan, Arc<Recipe>)>,
    kept: Kept,
}

type Solvers<'a, M> = &'a dyn Fn(&Setup) -> Result<Solver<M>, NoSolver>;

impl<'a, P: Puzzle> Runner<'a, P> {
    /// A runner that treats every board alike, as a fair comparison needs.
    pub fn new(puzzle: &'a P) -> Self {
        Self { puzzle, work_done: None, planned: None, kept: Kept::default() }
    }

    /// Lets the puzzle switch to better tables once the boards have proved hard. Runners that
    /// share `work_done` switch together. The counts of a dropped search are added to the next.
    #[must_use]
    pub fn adaptive(mut self, work_done: &'a AtomicU64) -> Self {
        self.work_done = Some(work_done);
        self
    }

    /// Solves `board` with a built-in method. The timeout covers the building of tables too.
    ///
    /// # Errors
    ///
    /// If the puzzle does not offer the method for this board.
    pub fn solve(
        &mut self,
        board: &P::Board,
        mut plan: Plan,
        limits: &Limits,
    ) -> Result<Run<P::Move>, Unsupported> {
        let puzzle = self.puzzle;
        let method = *plan.method.get_or_insert_with(|| puzzle.fastest(board));
        let planned = self.planned.take().filter(|(known, _)| *known == plan);
        let planned =
            planned.unwrap_or_else(|| (plan, Recipe::of_method::<P>(method, plan).into()));
        let solvers =
            |setup: &Setup| puzzle.problem(board, setup, To::<()>::ALL).map_err(NoSolver::Stopped);
        let run = self.run_recipe(board, &planned.1, &solvers, limits);
        self.planned = Some(planned);
        run
    }

    /// As [`solve`](Self::solve), with any entry of a [`Roster`](crate::Roster).
    ///
    /// # Errors
    ///
    /// If the entry cannot search this board.
    pub fn run(
        &mut self,
        board: &P::Board,
        entry: &Entry<P>,
        limits: &Limits,
    ) -> Result<Run<P::Move>, Unsupported> {
        self.run_recipe(board, &entry.recipe, &|setup| entry.solver(board, setup), limits)
    }

    /// Builds the problem of `board` and drops it. Tables that boards share are then ready, so a
    /// timed run is not charged for them.
    pub fn set_up(&self, board: &P::Board, entry: &Entry<P>, limits: &Limits) {
        if self.puzzle.why_unsolvable(board).is_none() {
            let method = entry.recipe.method;
            _ = entry.solver(board, &Setup { method, is_retry: false, work_done: 0, limits });
        }
    }

    /// Counts the states that can be reached from `board`.
    pub fn explore(&self, board: &P::Board, limits: &Limits) -> Census {
        self.census(board, limits, false)
    }

    /// As [`explore`](Self::explore), with the threads of the current `rayon` pool where that helps.
    pub fn explore_in_parallel(&self, board: &P::Board, limits: &Limits) -> Census {
        self.census(board, limits, true)
    }

    fn census(&self, board: &P::Board, limits: &Limits, parallel: bool) -> Census {
        let limits = &*start_clock(limits);
        let setup = Setup { method: Method::Bfs, is_retry: false, work_done: 0, limits };
        match self.puzzle.problem(board, &setup, To::<()>::ALL) {
            Ok(solver) => solver.problem.explore(limits, parallel),
            Err(reason) => {
                let mut census = Census::default();
                census.stopped = Some(reason);
                census
            }
        }
    }

    fn run_recipe(
        &mut self,
        board: &P::Board,
        recipe: &Arc<Recipe>,
        solvers: Solvers<P::Move>,
        limits: &Limits,
    ) -> Result<Run<P::Move>, Unsupported> {
        if self.puzzle.why_unsolvable(board).is_some() {
            return Ok(unsearched(recipe, Outcome::Unsolvable));
        }
        let run = self.search(recipe, solvers, false, &start_clock(limits));
        run.map_err(|refusal| Unsupported { strategy: recipe.algorithm.name, refusal })
    }

    fn search(
        &mut self,
        recipe: &Arc<Recipe>,
        solvers: Solvers<P::Move>,
        is_retry: bool,
        limits: &Limits,
    ) -> Result<Run<P::Move>, Refusal> {
        let (method, work_done) = (recipe.method, self.work_done.map_or(0, |it| it.load(Relaxed)));
        let solver = match solvers(&Setup { method, is_retry, work_done, limits }) {
            Ok(solver) => solver,
            Err(NoSolver::Refused(refusal)) => return Err(refusal),
            Err(NoSolver::Stopped(reason)) => {
                return Ok(unsearched(recipe, Outcome::Stopped { reason, lower_bound: 0 }));
            }
        };
        let heuristic = solver.heuristic.filter(|_| method.is_informed());
        let mut search = |limits| match solver.problem.search(recipe, &mut self.kept, limits) {
            Ok(report) => Ok(Run { method, report, heuristic }),
            Err(Refusal::NOT_REVERSIBLE) => Err(solver.not_reversible),
            Err(refusal) => Err(refusal),
        };
        let Some((patience, work_done)) = solver.patience.zip(self.work_done) else {
            return search(limits);
        };
        let max_nodes = limits.max_nodes.unwrap_or(u64::MAX);
        let impatient = limits.clone().with_max_nodes(patience.min(max_nodes));
        let first = search(&impatient)?;
        work_done.fetch_add(first.report.stats.expanded, Relaxed);
        if first.report.outcome.stop_reason() != Some(StopReason::Nodes) || patience >= max_nodes {
            return Ok(first);
        }
        let rest = limits.clone().with_max_nodes(max_nodes - first.report.stats.expanded);
        let run = self.search(recipe, solvers, true, &rest)?;
        Ok(Run { report: followed_by(first.report, run.report), ..run })
    }
}

fn unsearched<M>(recipe: &Recipe, outcome: Outcome<M>) -> Run<M> {
    Run { method: recipe.method, report: outcome.into(), heuristic: None }
}

/// Turns the timeout into a deadline, which set-up and search then share.
fn start_clock(limits: &Limits) -> Cow<'_, Limits> {
    let mut started = Cow::Borrowed(limits);
    if limits.timeout.is_some() {
        started.to_mut().deadline = limits.deadline_from_now();
    }
    started
}

fn followed_by<M>(dropped: Report<M>, mut report: Report<M>) -> Report<M> {
    if let (Outcome::Stopped { lower_bound: proved, .. }, Outcome::Stopped { lower_bound, .. }) =
        (dropped.outcome, &mut report.outcome)
    {
        *lower_bound = proved.max(*lower_bound);
    }
    let (stats, earlier) = (&mut report.stats, dropped.stats);
    stats.expanded += earlier.expanded;
    stats.generated += earlier.generated;
    stats.stored = stats.stored.max(earlier.stored);
    stats.peak_bytes = stats.peak_bytes.max(earlier.peak_bytes);
    stats.layers.splice(..0, earlier.layers);
    report
}
