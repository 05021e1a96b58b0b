//! From a board to a report, for any puzzle and method.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use state_search::{Census, Limits, Outcome, Pruning, Report, StopReason};

use crate::solver::{Kept, Recipe};
use crate::{Method, Puzzle, Setup};

/// How to search.
#[derive(Debug, Clone, Copy, Default)]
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

/// The size of a transposition table.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Table {
    /// As in [`Pruning::ALL`], but none for IDA* unless [`Puzzle::TABLE_PAYS`].
    #[default]
    Auto,
    /// No table.
    Off,
    /// At most this many bytes.
    Bytes(usize),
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

/// A bidirectional method was asked of a board that has none.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not offered for this board: it has too many goal positions to search back from")]
pub struct Unsupported(Method);

/// Solves boards one after another, keeping its buffers. Give each thread its own.
pub struct Runner<'a, P> {
    puzzle: &'a P,
    work_done: Option<&'a AtomicU64>,
    kept: Kept,
}

impl<'a, P: Puzzle> Runner<'a, P> {
    /// A runner that treats every board alike, as a fair comparison needs.
    pub fn new(puzzle: &'a P) -> Self {
        Self { puzzle, work_done: None, kept: Kept::default() }
    }

    /// Lets the puzzle switch to better tables once the boards have proved hard. Runners that
    /// share `work_done` switch together. The counts of a dropped search are added to the next.
    #[must_use]
    pub fn adaptive(mut self, work_done: &'a AtomicU64) -> Self {
        self.work_done = Some(work_done);
        self
    }

    /// Solves `board`. The timeout covers the building of tables too.
    ///
    /// # Errors
    ///
    /// If the puzzle does not offer the method for this board.
    pub fn solve(
        &mut self,
        board: &P::Board,
        plan: Plan,
        limits: &Limits,
    ) -> Result<Run<P::Move>, Unsupported> {
        let method = plan.method.unwrap_or_else(|| self.puzzle.fastest(board));
        let pruning = match plan.table {
            Table::Auto if P::TABLE_PAYS || method != Method::IdaStar => Pruning::ALL,
            Table::Auto | Table::Off => Pruning::ALL.with_table(None),
            Table::Bytes(bytes) => Pruning::ALL.with_table(Some(bytes)),
        };
        let recipe = Recipe { method, pruning: method.keep(pruning), parallel: plan.parallel };
        let report = match self.puzzle.why_unsolvable(board) {
            Some(_) => Outcome::Unsolvable.into(),
            None => self
                .search(board, recipe, false, &start_clock(limits))
                .ok_or(Unsupported(method))?,
        };
        Ok(Run { method, report })
    }

    /// Counts the states that can be reached from `board`.
    pub fn explore(&self, board: &P::Board, limits: &Limits) -> Census {
        let limits = &*start_clock(limits);
        let setup = Setup { method: Method::Bfs, is_retry: false, work_done: 0, limits };
        match self.puzzle.solver(board, &setup) {
            Ok(solver) => solver.problem.explore(limits),
            Err(reason) => {
                let mut census = Census::default();
                census.stopped = Some(reason);
                census
            }
        }
    }

    fn search(
        &mut self,
        board: &P::Board,
        how: Recipe,
        is_retry: bool,
        limits: &Limits,
    ) -> Option<Report<P::Move>> {
        let work_done = self.work_done.map_or(0, |work| work.load(Relaxed));
        let setup = Setup { method: how.method, is_retry, work_done, limits };
        let solver = match self.puzzle.solver(board, &setup) {
            Ok(solver) => solver,
            Err(reason) => return Some(Outcome::Stopped { reason, lower_bound: 0 }.into()),
        };
        let Some((patience, work_done)) = solver.patience.zip(self.work_done) else {
            return solver.problem.search(how, &mut self.kept, limits);
        };
        let max_nodes = limits.max_nodes.unwrap_or(u64::MAX);
        let impatient = limits.clone().with_max_nodes(patience.min(max_nodes));
        let first = solver.problem.search(how, &mut self.kept, &impatient)?;
        work_done.fetch_add(first.stats.expanded, Relaxed);
        if first.outcome.stop_reason() != Some(StopReason::Nodes) || patience >= max_nodes {
            return Some(first);
        }
        let rest = limits.clone().with_max_nodes(max_nodes - first.stats.expanded);
        Some(followed_by(first, self.search(board, how, true, &rest)?))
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
