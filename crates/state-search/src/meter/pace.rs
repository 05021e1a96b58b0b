//! How often a search looks at the clock: seldom enough to cost nothing where expansions take
//! nanoseconds, and after each one where they take milliseconds.

use std::time::{Duration, Instant};

use crate::{Limits, StopReason};

/// The most states, expanded or generated, between two looks at the limits.
const MAX_BATCH: u64 = 2048;
/// With no deadline the first batch is this large, so that a tiny search never reads the clock.
const UNTIMED_BATCH: u64 = 256;
/// A batch is at most this many times the one before, so a few quick states do not mislead.
const GROWTH: u64 = 8;
const BATCH_TIME: Duration = Duration::from_micros(500);
/// Progress is reported after so many expansions or so much time, whichever comes first.
const REPORT_EXPANSIONS: u64 = 1 << 16;
const REPORT_TIME: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub(crate) deadline: Option<Instant>,
    batch: u64,
    last_look: Option<Instant>,
    expanded_at_report: u64,
    time_since_report: Duration,
}

impl Pace {
    #[inline]
    pub(crate) fn new(limits: &Limits) -> Self {
        Self {
            deadline: limits.deadline_from_now(),
            batch: 0,
            last_look: None,
            expanded_at_report: 0,
            time_since_report: Duration::ZERO,
        }
    }

    /// How much work may be done before the next look, if any.
    #[inline]
    pub(crate) fn next_batch(&mut self, limits: &Limits) -> Result<u64, StopReason> {
        limits.check_until(None)?;
        self.batch = match self.deadline {
            // Some targets, such as WebAssembly, have no clock.
            None if !limits.is_attended() => MAX_BATCH,
            None if self.batch == 0 => UNTIMED_BATCH,
            _ => self.batch_by_the_clock()?,
        };
        Ok(self.batch)
    }

    fn batch_by_the_clock(&mut self) -> Result<u64, StopReason> {
        let now = Instant::now();
        if self.deadline.is_some_and(|deadline| now >= deadline) {
            return Err(StopReason::Time);
        }
        let Some(before) = self.last_look.replace(now) else { return Ok(self.batch.max(1)) };
        let took = now - before;
        self.time_since_report += took;
        let fitting = self.batch * BATCH_TIME.as_nanos() as u64 / (took.as_nanos() as u64).max(1);
        Ok(fitting.clamp(1, MAX_BATCH.min(self.batch * GROWTH)))
    }

    #[inline]
    pub(crate) fn is_report_due(&mut self, expanded: u64) -> bool {
        let is_due = expanded >= self.expanded_at_report + REPORT_EXPANSIONS
            || self.time_since_report >= REPORT_TIME;
        if is_due {
            (self.expanded_at_report, self.time_since_report) = (expanded, Duration::ZERO);
        }
        is_due
    }
}
