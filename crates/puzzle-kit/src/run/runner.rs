//! From a board to a finding, for any puzzle and entry.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use state_search::{Census, Limits, Outcome, Stats, StopReason};

use super::entry::NoSolver;
use crate::solver::{Kept, Tools};
use crate::{Entry, Family, Finding, Puzzle, Setup, Unsupported};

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

    /// Searches `board` with `entry`. The timeout covers the building of tables too.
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
        entry.answer(board, || self.search(board, entry, start_clock(limits)))
    }

    /// Searches again, with a new solver, each time that a solver's patience runs out.
    fn search(
        &mut self,
        board: &P::Board,
        entry: &Entry<P>,
        mut limits: Cow<Limits>,
    ) -> Result<Finding<P::Move>, NoSolver> {
        if let Some(regression) = entry.regression(board)? {
            return Ok(Finding { report: regression.search(&limits), heuristic: None });
        }
        let mut dropped: Option<Finding<P::Move>> = None;
        loop {
            let (is_retry, work_done) = (dropped.is_some(), self.work_done());
            let setup = Setup { is_retry, work_done, ..entry.setup(&limits) };
            let solver = match entry.prepare(board, &setup) {
                Err(NoSolver::Stopped(reason)) => {
                    return Ok(following(dropped, Finding::stopped_by(reason)));
                }
                prepared => prepared?,
            };
            let mut search = |limits: &Limits| {
                let searched = solver.problem.search(&entry.choice, &mut self.kept, limits);
                solver.wording.finding(&entry.choice, searched)
            };
            let Some((patience, work_done)) = solver.patience.zip(self.work_done) else {
                return Ok(following(dropped, search(&limits)?));
            };
            let wasted = dropped.as_ref().map_or(0, |it| it.report.stats.expanded);
            let patience = patience.max(wasted.saturating_mul(2));
            let max_nodes = limits.max_nodes.unwrap_or(u64::MAX);
            let finding = search(&limits.as_ref().clone().with_max_nodes(patience.min(max_nodes)))?;
            let expanded = finding.report.stats.expanded;
            work_done.fetch_add(expanded, Relaxed);
            let is_stopped = finding.report.outcome.stop_reason() == Some(StopReason::Nodes);
            let finding = following(dropped, finding);
            if !is_stopped || patience >= max_nodes {
                return Ok(finding);
            }
            limits.to_mut().max_nodes = Some(max_nodes - expanded);
            dropped = Some(finding);
        }
    }

    /// Builds the problem of `board` and drops it. Tables that boards share are then ready, so a
    /// timed run is not charged for them.
    pub fn set_up(&self, board: &P::Board, entry: &Entry<P>, limits: &Limits) {
        if self.puzzle.why_unsolvable(board).is_none() && !entry.choice.is_regression() {
            _ = entry.prepare(board, &entry.setup(limits));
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
        let limits = start_clock(limits);
        self.tools(board, true, &limits)?.count_shortest(&limits)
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
        let limits = start_clock(limits);
        match self.tools(board, false, &limits) {
            Ok(tools) => tools.explore(&limits, parallel),
            Err(reason) => {
                let mut census = Census::default();
                census.stopped = Some(reason);
                census
            }
        }
    }

    /// They have no patience, so the puzzle is asked for its best tables at once, as on a retry.
    fn tools(
        &self,
        board: &P::Board,
        uses_bound: bool,
        limits: &Limits,
    ) -> Result<Box<dyn Tools<P::Move>>, StopReason> {
        let setup = Setup {
            family: if uses_bound { Family::AStar } else { Family::Bfs },
            uses_bound,
            uses_bound_from_start: false,
            is_retry: true,
            work_done: self.work_done(),
            limits,
            cost: None,
        };
        Ok(self.puzzle.built_in(board, &setup)?.into_tools())
    }

    fn work_done(&self) -> u64 {
        self.work_done.map_or(0, |work| work.load(Relaxed))
    }
}

/// Turns the timeout into a deadline, which set-up and search then share.
pub(super) fn start_clock(limits: &Limits) -> Cow<'_, Limits> {
    let mut started = Cow::Borrowed(limits);
    if limits.timeout.is_some() {
        started.to_mut().deadline = limits.deadline_from_now();
    }
    started
}

/// `finding`, with the work and the proved bound of a search that was dropped before it.
fn following<M>(dropped: Option<Finding<M>>, mut finding: Finding<M>) -> Finding<M> {
    let Some(Finding { report: dropped, .. }) = dropped else { return finding };
    if let (Outcome::Stopped { lower_bound: proved, .. }, Outcome::Stopped { lower_bound, .. }) =
        (dropped.outcome, &mut finding.report.outcome)
    {
        *lower_bound = proved.max(*lower_bound);
    }
    add_earlier(&mut finding.report.stats, dropped.stats);
    finding
}

fn add_earlier(stats: &mut Stats, earlier: Stats) {
    stats.expanded += earlier.expanded;
    stats.expanded_backward += earlier.expanded_backward;
    stats.generated += earlier.generated;
    stats.stored = stats.stored.max(earlier.stored);
    stats.peak_bytes = stats.peak_bytes.max(earlier.peak_bytes);
    stats.layers.splice(..0, earlier.layers);
    for (name, count) in earlier.counters {
        *stats.counters.entry(name).or_default() += count;
    }
}
