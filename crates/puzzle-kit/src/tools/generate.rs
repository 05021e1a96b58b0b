//! Finding boards of a given length, by annealing.
//!
//! Deep boards are too rare to wait for. So a board is changed a little at a time, and a change is
//! kept if it brings the length no further from the target, and now and then even if it does.

use std::collections::HashSet;
use std::fmt::Display;
use std::sync::atomic::AtomicU64;

use state_search::{Limits, MemoryBudget, Outcome, Report, Stats, StopReason};

use crate::puzzle::rules::fingerprint;
use crate::{Entry, Puzzle, Rng, Runner};

/// The work after which a search without a timeout gives up, in states generated: some seconds.
/// A count, and not a time, so that every machine gives the same answer.
const EFFORT: u64 = 2_000_000_000;
/// A state that is stored takes about as long as this many that are only generated.
const STORING_COST: u64 = 4;
/// Unless the limits say otherwise, a board that takes more expansions is passed over.
const MAX_NODES: u64 = 20_000_000;
/// A search that stores its states is given up after this many expansions, if by then it has proved
/// its board further from the target than the one in hand.
const PATIENCE: u64 = 300_000;
/// Where two entries race, each has so many expansions at first, and more as the work goes on.
const RACED_NODES: u64 = 5000;
/// Boards have run out once this many have been met, and each of them so many times on average.
const MET_ENOUGH: usize = 2000;
const REPEATS: usize = 50;
/// One candidate in this many is looked at for that.
const SAMPLED_EVERY: u64 = 16;
/// A change that costs one move is kept once in this many times; two moves, once in its square.
const SETBACK_ODDS: usize = 2;
/// Changes without a new best, after which it starts afresh.
const STALE_AFTER: u32 = 5000;

/// The board that is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Any that takes a move or more.
    Solvable,
    /// One that takes exactly this many moves.
    Length(usize),
    /// One with no solution.
    Unsolvable,
}

impl Target {
    /// How far a board of `length` is from the target, or `None` if it is of no use.
    fn gap(self, length: Option<usize>) -> Option<usize> {
        match (self, length) {
            (Self::Length(wanted), Some(length)) => Some(wanted.abs_diff(length)),
            (Self::Solvable, Some(1..)) | (Self::Unsolvable, None) => Some(0),
            _ => None,
        }
    }
}

/// A search for a board that gave up.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Shortfall<B> {
    /// The length that came closest, and its board.
    pub closest: Option<(usize, B)>,
    /// The limit that ended the search, unless it ran out of effort.
    pub stopped: Option<StopReason>,
    /// Whether it kept meeting the same few boards, so that there seem to be no others.
    pub has_run_out: bool,
}

/// Searches for boards.
pub struct Generator<'a, P> {
    puzzle: &'a P,
    limits: &'a Limits,
}

impl<'a, P: Puzzle> Generator<'a, P> {
    /// A timeout in `limits` is for finding one board, and replaces the fixed effort. Boards that
    /// cannot be solved within the limits on moves and nodes are passed over. Where memory runs out, the
    /// search ends instead, so that no board depends on how much was free.
    pub fn new(puzzle: &'a P, limits: &'a Limits) -> Self {
        Self { puzzle, limits }
    }

    /// A board that fulfils `target` and that `is_new` accepts. The same `rng` gives the same board.
    ///
    /// # Errors
    ///
    /// If it finds none.
    pub fn find(
        &self,
        target: Target,
        rng: &mut Rng,
        is_new: impl Fn(&P::Board) -> bool,
    ) -> Result<P::Board, Shortfall<P::Board>> {
        let work_done = AtomicU64::new(0);
        let mut runner = Runner::new(self.puzzle).adaptive(&work_done);
        let mut limits = self.limits.clone();
        limits.deadline = limits.deadline_from_now();
        limits.max_nodes.get_or_insert(MAX_NODES);
        let mut spent = 0;
        let effort = if limits.timeout.take().is_some() { u64::MAX } else { EFFORT };
        // Setting a board up costs about as much as generating a state for each character.
        let setup_cost = 50 + self.puzzle.random(rng).to_string().len() as u64;
        let mut shortfall = Shortfall { closest: None, stopped: None, has_run_out: false };
        let (mut candidates, mut fulfilling, mut tried) =
            (Repeats::default(), Repeats::default(), 0);
        let (mut walk, mut entry) = (Walk::default(), None::<Entry<P>>);

        while spent < effort && shortfall.stopped.is_none() && !shortfall.has_run_out {
            let board = match &walk.current {
                Some((_, board)) => self.puzzle.mutate(board, rng),
                None => self.puzzle.random(rng),
            };
            tried += 1;
            shortfall.has_run_out =
                tried % SAMPLED_EVERY == 0 && candidates.are_all_known_with(&board);
            let fastest = self.puzzle.fastest(&board);
            if entry.as_ref().is_none_or(|entry| entry.name() != fastest) {
                entry = Entry::new(self.puzzle, fastest).ok();
            }
            let Some(entry) = &entry else { break };
            let too_long = match target {
                Target::Length(wanted) if !entry.algorithm().family.deepens() => {
                    Some(wanted + walk.current.as_ref().map_or(0, |it| it.0))
                }
                _ => None,
            };
            // Where two entries race, either may take very long on a board that is not worth it.
            let report =
                match self.puzzle.rival(&board).and_then(|it| Entry::new(self.puzzle, it).ok()) {
                    Some(rival) => {
                        let brief = limits.clone().with_max_nodes(
                            self.limits.max_nodes.unwrap_or(RACED_NODES + spent / 200),
                        );
                        runner.race(&board, [&rival, entry], &brief).ok().map(|(_, it)| it.report)
                    }
                    None => solve(&mut runner, entry, &board, too_long, &mut limits),
                };
            let Some(report) = report else {
                break;
            };
            let Stats { generated, stored, .. } = report.stats;
            spent += setup_cost + generated + STORING_COST * stored;
            shortfall.stopped = limits.check().err();
            let length = match report.outcome {
                Outcome::Solved(moves) => Some(moves.len()),
                Outcome::Unsolvable => None,
                Outcome::Stopped { reason, .. } if lacked_memory(reason, &limits) => {
                    shortfall.stopped = Some(StopReason::Memory);
                    break;
                }
                _ => continue,
            };
            let gap = target.gap(length);
            if gap == Some(0) && is_new(&board) {
                return Ok(board);
            }
            shortfall.has_run_out |= gap == Some(0) && fulfilling.are_all_known_with(&board);
            if let (Some(gap @ 1..), Some(length)) = (gap, length)
                && shortfall.closest.as_ref().is_none_or(|it| target.gap(Some(it.0)) > Some(gap))
            {
                shortfall.closest = Some((length, board.clone()));
            }
            walk.consider(gap, board, rng);
        }
        Err(shortfall)
    }
}

/// Without a table for which there was no room, a search may meet its node limit too.
fn lacked_memory(reason: StopReason, limits: &Limits) -> bool {
    let has_run_out = limits.memory.as_ref().is_some_and(MemoryBudget::has_run_out);
    reason == StopReason::Memory || reason == StopReason::Nodes && has_run_out
}

/// A bound on moves would not tell a long board from an unsolvable one, and the walk treats those
/// differently. So a search is only given up once it is both slow and beyond `too_long`.
fn solve<P: Puzzle>(
    runner: &mut Runner<P>,
    entry: &Entry<P>,
    board: &P::Board,
    too_long: Option<usize>,
    limits: &mut Limits,
) -> Option<Report<P::Move>> {
    let max_nodes = limits.max_nodes;
    let mut patience = too_long.map(|_| PATIENCE);
    loop {
        limits.max_nodes = patience.min(max_nodes).or(max_nodes);
        let report = runner.run(board, entry, limits).ok()?.report;
        let was_patient = std::mem::replace(&mut limits.max_nodes, max_nodes) == max_nodes;
        match report.outcome {
            Outcome::Stopped { reason: StopReason::Nodes, lower_bound }
                if !was_patient && Some(lower_bound as usize) <= too_long =>
            {
                patience = patience.map(|nodes| 4 * nodes);
            }
            _ => return Some(report),
        }
    }
}

/// Counts how often boards come again.
#[derive(Default)]
struct Repeats {
    fingerprints: HashSet<u64>,
    met: usize,
}

impl Repeats {
    fn are_all_known_with(&mut self, board: &impl Display) -> bool {
        self.fingerprints.insert(fingerprint(board));
        self.met += 1;
        self.met >= MET_ENOUGH.max(REPEATS * self.fingerprints.len())
    }
}

/// One climb, from a random board on.
struct Walk<B> {
    /// The board to change next, after its gap.
    current: Option<(usize, B)>,
    best_gap: usize,
    stale_for: u32,
}

impl<B> Default for Walk<B> {
    fn default() -> Self {
        Self { current: None, best_gap: usize::MAX, stale_for: 0 }
    }
}

impl<B> Walk<B> {
    fn consider(&mut self, gap: Option<usize>, board: B, rng: &mut Rng) {
        self.stale_for += 1;
        if self.stale_for > STALE_AFTER {
            *self = Self::default();
        } else if let Some(gap) = gap {
            if gap < self.best_gap {
                (self.best_gap, self.stale_for) = (gap, 0);
            }
            let setback = self.current.as_ref().map_or(0, |(now, _)| gap.saturating_sub(*now));
            if (0..setback).all(|_| rng.one_in(SETBACK_ODDS)) {
                self.current = Some((gap, board));
            }
        }
    }
}
