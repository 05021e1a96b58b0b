//! Choosing between two entries by trying both.

use state_search::{Limits, MemoryBudget, Outcome, Reservation, StopReason};

use super::runner::start_clock;
use crate::{Entry, Finding, Puzzle, Runner, Unsupported};

/// Turns are measured in memory, which both entries fill at much the same pace. Unlike time, it
/// gives the same choice on every run.
const FIRST_TURN_BYTES: usize = 8 << 20;
/// In each round the leader gets so many times the memory of the other entry.
const LEAD: usize = 8;
/// A turn begins afresh, so each round is far longer than the one before.
const GROWTH: usize = 10;

impl<P: Puzzle> Runner<'_, P> {
    /// Searches `board` with each of two entries in turn, until one has the answer. After a short
    /// turn for each, the one that has proved the higher bound gets most of the memory.
    ///
    /// It returns the place of the entry that ran last, and its finding.
    ///
    /// # Errors
    ///
    /// If either entry cannot search this board.
    pub fn race(
        &mut self,
        board: &P::Board,
        entries: [&Entry<P>; 2],
        limits: &Limits,
    ) -> Result<(usize, Finding<P::Move>), Unsupported> {
        let limits = start_clock(limits);
        let (mut proved, mut has_had_all) = ([0; 2], [false; 2]);
        let mut turns = [(0, FIRST_TURN_BYTES), (1, FIRST_TURN_BYTES)];
        let mut bytes = FIRST_TURN_BYTES;
        loop {
            for (nth, bytes) in turns {
                if has_had_all[nth] {
                    continue;
                }
                let (mut turn, reservation) =
                    (limits.as_ref().clone(), Reservation::new(bytes, &limits));
                if reservation.is_ok() {
                    turn.memory = Some(MemoryBudget::new(bytes));
                }
                has_had_all[nth] = reservation.is_err() || bytes == usize::MAX;
                let mut finding = self.run(board, entries[nth], &turn)?;
                let Outcome::Stopped { reason, lower_bound } = &mut finding.report.outcome else {
                    return Ok((nth, finding));
                };
                proved[nth] = *lower_bound;
                *lower_bound = proved[0].max(proved[1]);
                // The limit on nodes is one for each search, so the other may still get by with it.
                has_had_all[nth] |= *reason == StopReason::Nodes;
                if !matches!(reason, StopReason::Memory | StopReason::Nodes)
                    || has_had_all == [true; 2]
                {
                    return Ok((nth, finding));
                }
            }
            let leader = usize::from(proved[1] > proved[0]);
            bytes = bytes.saturating_mul(GROWTH);
            turns = [(leader, bytes.saturating_mul(LEAD)), (1 - leader, bytes)];
        }
    }
}
