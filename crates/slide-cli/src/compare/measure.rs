//! Running the strategies on one board, each as if it were the only one.

use std::hint::black_box;
use std::time::{Duration, Instant};

use puzzle_kit::{Entry, Puzzle, Run, Runner, Unsupported};
use state_search::StopReason;

use super::html::Exhibit;
use super::trial::Trial;
use crate::engine::Engine;
use crate::exit::Error;
use crate::record::{Record, Replayed};
use crate::sources::Numbered;

/// A run shorter than this is repeated.
const TRUSTED_TIME: Duration = Duration::from_millis(5);
/// Repeats are timed in batches about this long, and the fastest batch counts.
const BATCH_TIME: Duration = Duration::from_micros(200);
const BATCHES: usize = 3;

pub(super) struct Bench<'a, P: Puzzle> {
    pub(super) puzzle: &'a P,
    pub(super) engine: &'a Engine<'a>,
    pub(super) entries: &'a [Entry<'a, P>],
    /// Whether an entry that the puzzle does not offer is an error.
    pub(super) are_named: bool,
}

pub(super) struct Measured {
    pub(super) trial: Trial,
    pub(super) exhibit: Option<Exhibit>,
}

struct Timed<M> {
    run: Run<M>,
    time: Duration,
}

impl<P: Puzzle> Bench<'_, P> {
    pub(super) fn measure(
        &self,
        numbered: &Numbered<P::Board>,
        exhibit: bool,
    ) -> Result<Measured, Error> {
        let mut exhibit = exhibit.then(|| Exhibit::new(self.puzzle, numbered));
        let mut trial = Trial { records: Vec::new(), faults: Vec::new() };
        for entry in self.entries {
            let timed = self.engine.with_all_memory_if_need_be(
                numbered.number,
                || self.time(&numbered.board, entry),
                |timed| timed.as_ref().ok()?.run.report.outcome.stop_reason(),
            );
            let Timed { run, time } = match timed {
                Ok(timed) => timed,
                Err(cause) if self.are_named => {
                    return Err(Error::on_board(numbered.number, cause));
                }
                Err(_) => continue,
            };
            if run.report.outcome.stop_reason() == Some(StopReason::Cancelled) {
                break;
            }
            match Record::replay(
                self.puzzle,
                entry,
                numbered,
                &run,
                time.as_secs_f64(),
                &self.engine.limits,
            ) {
                Ok(Replayed { record, steps }) => {
                    if let Some(exhibit) = &mut exhibit {
                        exhibit.add(self.puzzle, &record, &run.report.stats.layers, &steps);
                    }
                    trial.records.push(record);
                }
                Err(fault) => trial.faults.push(fault),
            }
        }
        Ok(Measured { exhibit: exhibit.filter(|_| !trial.records.is_empty()), trial })
    }

    /// The counts are those of a first run on new buffers. The time includes the board's own
    /// set-up, but not the tables that all boards share.
    fn time(&self, board: &P::Board, entry: &Entry<P>) -> Result<Timed<P::Move>, Unsupported> {
        let once = |runner: &mut Runner<P>, limits| {
            let began = Instant::now();
            runner.run(board, entry, limits).map(|run| Timed { run, time: began.elapsed() })
        };
        let only_set_up = self.engine.limits.clone().with_max_nodes(0);
        let set_up = once(&mut Runner::new(self.puzzle), &only_set_up)?;
        if set_up.run.report.outcome.stop_reason() == Some(StopReason::Time) {
            return Ok(set_up);
        }
        let mut runner = Runner::new(self.puzzle);
        let Timed { run, time } = once(&mut runner, &self.engine.limits)?;
        if time >= TRUSTED_TIME || run.report.outcome.stop_reason().is_some() {
            return Ok(Timed { run, time });
        }

        // It is known to finish, and looking at the clock would be a fair share of its time.
        let mut limits = self.engine.limits.clone();
        limits.timeout = None;
        let repeats = BATCH_TIME.div_duration_f64(time).ceil().clamp(1.0, 1000.0) as u32;
        let batch = |_| {
            let began = Instant::now();
            (0..repeats).for_each(|_| drop(black_box(runner.run(board, entry, &limits))));
            let time = began.elapsed() / repeats;
            limits.check().is_ok().then_some(time)
        };
        Ok(Timed { run, time: (0..BATCHES).filter_map(batch).fold(time, Duration::min) })
    }
}
