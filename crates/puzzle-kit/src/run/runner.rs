//! From a board to a report, for any puzzle and strategy.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use state_search::costs::{Answer, CostReport};
use state_search::{Census, Limits, Outcome, Report, Stats, StopReason};

use crate::catalogue::Catalogue;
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
    /// The method that was used.
    pub method: Method,
    /// What it found.
    pub report: Report<M>,
}

/// A finished search by an [`Entry`], which may have costs or not promise the best.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Finding<M> {
    /// What it found. Where the puzzle has no costs, each move costs 1.
    pub answer: Answer<M>,
    /// The work done.
    pub stats: Stats,
    /// The name of the lower bound, if one was used and the puzzle names it.
    pub heuristic: Option<&'static str>,
}

impl<M> Finding<M> {
    pub(crate) fn unsearched(answer: Answer<M>) -> Self {
        Self { answer, stats: Stats::default(), heuristic: None }
    }

    /// Of a [`Method`], which finds a shortest solution.
    fn into_report(self) -> Report<M> {
        let mut report = Report::from(match self.answer {
            Answer::Cheapest(solution) => Outcome::Solved(solution.moves),
            Answer::TooDeep => Outcome::TooDeep,
            Answer::Stopped { reason, lower_bound } => {
                Outcome::Stopped { reason, lower_bound: lower_bound as u32 }
            }
            Answer::Unsolvable => Outcome::Unsolvable,
            _ => unreachable!("only a search by cost has other answers"),
        });
        report.stats = self.stats;
        report
    }
}

/// A strategy was asked of a board that it cannot search.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{strategy} is not offered for this board: {refusal}")]
pub struct Unsupported {
    pub(crate) strategy: &'static str,
    pub(crate) refusal: Refusal,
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
        let recipe = || Catalogue::of::<P, ()>(plan).recipe_of(method);
        let planned = planned.unwrap_or_else(|| (plan, recipe().into()));
        let solvers =
            |setup: &Setup| puzzle.problem(board, setup, To::<()>::ALL).map_err(NoSolver::Stopped);
        let run = self.run_recipe(board, &planned.1, &solvers, limits);
        self.planned = Some(planned);
        run.map(|finding| Run { method, report: finding.into_report() })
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
    ) -> Result<Finding<P::Move>, Unsupported> {
        self.run_recipe(board, &entry.recipe, &|setup| entry.solver(board, setup), limits)
    }

    /// Builds the problem of `board` and drops it. Tables that boards share are then ready, so a
    /// timed run is not charged for them.
    pub fn set_up(&self, board: &P::Board, entry: &Entry<P>, limits: &Limits) {
        if self.puzzle.why_unsolvable(board).is_none() {
            _ = entry.solver(board, &entry.recipe.setup(limits));
        }
    }

    /// How many shortest sequences of moves solve `board`, or `None` if that is over `u64::MAX`.
    ///
    /// # Errors
    ///
    /// If a limit stops the count.
    pub fn count_shortest(
        &self,
        board: &P::Board,
        limits: &Limits,
    ) -> Result<Option<u64>, StopReason> {
        if self.puzzle.why_unsolvable(board).is_some() {
            return Ok(Some(0));
        }
        let (limits, work_done) =
            (&*start_clock(limits), self.work_done.map_or(0, |it| it.load(Relaxed)));
        let setup = Setup { method: Method::AStar, is_retry: true, work_done, limits, cost: None };
        self.puzzle.problem(board, &setup, To::<()>::ALL)?.problem.count_shortest(limits)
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
        let setup =
            Setup { method: Method::Bfs, is_retry: false, work_done: 0, limits, cost: None };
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
    ) -> Result<Finding<P::Move>, Unsupported> {
        let unsupported = |refusal| Unsupported { strategy: recipe.algorithm.name, refusal };
        if self.puzzle.why_unsolvable(board).is_some() {
            return Ok(Finding::unsearched(Answer::Unsolvable));
        }
        self.search(recipe, solvers, false, &start_clock(limits)).map_err(unsupported)
    }

    fn search(
        &mut self,
        recipe: &Arc<Recipe>,
        solvers: Solvers<P::Move>,
        is_retry: bool,
        limits: &Limits,
    ) -> Result<Finding<P::Move>, Refusal> {
        let work_done = self.work_done.map_or(0, |it| it.load(Relaxed));
        let solver = match solvers(&Setup { is_retry, work_done, ..recipe.setup(limits) }) {
            Ok(solver) => solver,
            Err(NoSolver::Refused(refusal)) => return Err(refusal),
            Err(NoSolver::Stopped(reason)) => {
                return Ok(Finding::unsearched(Answer::Stopped { reason, lower_bound: 0 }));
            }
        };
        let heuristic = solver.heuristic.filter(|_| recipe.method.is_informed());
        let mut search = |limits| match solver.problem.search(recipe, &mut self.kept, limits) {
            Ok(CostReport { answer, stats, .. }) => Ok(Finding { answer, stats, heuristic }),
            Err(refusal) => Err(refusal.or(solver.not_reversible)),
        };
        let Some((patience, work_done)) = solver.patience.zip(self.work_done) else {
            return search(limits);
        };
        let max_nodes = limits.max_nodes.unwrap_or(u64::MAX);
        let impatient = limits.clone().with_max_nodes(patience.min(max_nodes));
        let first = search(&impatient)?;
        work_done.fetch_add(first.stats.expanded, Relaxed);
        if first.answer.stop_reason() != Some(StopReason::Nodes) || patience >= max_nodes {
            return Ok(first);
        }
        let rest = limits.clone().with_max_nodes(max_nodes - first.stats.expanded);
        Ok(followed_by(first, self.search(recipe, solvers, true, &rest)?))
    }
}

/// Turns the timeout into a deadline, which set-up and search then share.
fn start_clock(limits: &Limits) -> Cow<'_, Limits> {
    let mut started = Cow::Borrowed(limits);
    if limits.timeout.is_some() {
        started.to_mut().deadline = limits.deadline_from_now();
    }
    started
}

fn followed_by<M>(dropped: Finding<M>, mut finding: Finding<M>) -> Finding<M> {
    if let (Answer::Stopped { lower_bound: proved, .. }, Answer::Stopped { lower_bound, .. }) =
        (dropped.answer, &mut finding.answer)
    {
        *lower_bound = proved.max(*lower_bound);
    }
    add_earlier(&mut finding.stats, dropped.stats);
    finding
}

fn add_earlier(stats: &mut Stats, earlier: Stats) {
    stats.expanded += earlier.expanded;
    stats.generated += earlier.generated;
    stats.stored = stats.stored.max(earlier.stored);
    stats.peak_bytes = stats.peak_bytes.max(earlier.peak_bytes);
    stats.layers.splice(..0, earlier.layers);
}
