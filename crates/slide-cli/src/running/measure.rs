//! Timing one entry on one board, as if it were the only one.

use std::hint::black_box;
use std::sync::Mutex;
use std::time::Duration;

use puzzle_kit::{Entry, Finding, Puzzle, Runner, Unsupported};

use super::engine::Engine;
use super::record::{self, Layers, Record, Stop};
use super::stopwatch::{GRAIN, Times, pace};
use crate::system::exit::Error;
use crate::system::sources::Numbered;

/// Short runs are timed in batches of at least this long, and this many grains of the clock.
const BATCH_TIME: Duration = Duration::from_micros(200);
const BATCH_GRAINS: u32 = 20;
/// A run shorter than the first is sampled three more times, and one shorter than the second once.
const SHORT: Duration = Duration::from_millis(100);
const LONG: Duration = Duration::from_secs(1);
/// A set-up this long may have built tables that all boards share.
const SLOW_SET_UP: Duration = Duration::from_millis(10);

pub(crate) struct Bench<'a, P> {
    pub(crate) puzzle: &'a P,
    pub(crate) engine: &'a Engine<'a>,
    /// What went into tables that all boards share.
    pub(crate) table_time: Mutex<Duration>,
}

pub(crate) enum Measured {
    Ran(Box<Record>, Layers),
    Refused(Unsupported),
    Cancelled,
}

impl<P: Puzzle> Bench<'_, P> {
    pub(crate) fn measure(
        &self,
        numbered: &Numbered<P::Board>,
        entry: &Entry<P>,
    ) -> Result<Measured, Error> {
        let timed = self.engine.with_all_memory_if_need_be(
            numbered.number,
            || self.time(&numbered.board, entry),
            |timed| timed.as_ref().ok()?.0.report.outcome.stop_reason(),
        );
        let (run, Sample { times, pace }) = match timed {
            Ok(timed) => timed,
            Err(refusal) => return Ok(Measured::Refused(refusal)),
        };
        let mut record = record::replay(self.puzzle, entry, numbered, &run, &self.engine.limits)?;
        record.seconds = times.wall.as_secs_f64();
        record.cpu_seconds = times.cpu.map(|cpu| cpu.as_secs_f64());
        record.pace = Some(pace.as_secs_f64());
        // A short run whose repeats were cut off has no time to trust either.
        if record.stopped_by == Some(Stop::Cancelled) || self.engine.limits.check().is_err() {
            return Ok(Measured::Cancelled);
        }
        Ok(Measured::Ran(record.into(), Layers::of(&run.report.stats.layers)))
    }

    /// The counts are those of a first run on new buffers, and the time that of the fastest sample.
    /// It includes the board's own set-up.
    fn time(
        &self,
        board: &P::Board,
        entry: &Entry<P>,
    ) -> Result<(Finding<P::Move>, Sample), Unsupported> {
        let is_alone = self.engine.threads() == 1;
        let mut untimed = self.engine.limits.clone();
        untimed.timeout = None;
        let mut runner = Runner::new(self.puzzle);

        let set_up = || Times::of(is_alone, || runner.set_up(board, entry, &untimed)).1.judged();
        let first = set_up();
        if first > SLOW_SET_UP
            && let again = set_up()
            && again < first / 4
            && let Ok(mut table_time) = self.table_time.lock()
        {
            *table_time += first - again;
        }

        let (run, first) = Sample::of(is_alone, || runner.run(board, entry, &self.engine.limits));
        let run = run?;
        let samples = match first.times.judged() {
            _ if run.report.outcome.stop_reason().is_some() => 0,
            time if time < SHORT => 3,
            time => u32::from(time < LONG),
        };
        // It is known to finish, and looking at the clock would be a fair share of its time.
        let mut again = || drop(black_box(runner.run(board, entry, &untimed)));
        Ok((run, fastest(first, samples, is_alone, &mut again)))
    }
}

/// The times of a run, and the machine's [`pace`] around it.
#[derive(Clone, Copy)]
struct Sample {
    times: Times,
    pace: Duration,
}

impl Sample {
    fn of<T>(is_alone: bool, work: impl FnOnce() -> T) -> (T, Self) {
        let before = pace();
        let (result, times) = Times::of(is_alone, work);
        (result, Self { times, pace: (before + pace()) / 2 })
    }

    fn least(self, other: Self) -> Self {
        Self { times: self.times.least(other.times), pace: self.pace.min(other.pace) }
    }
}

/// The least time of one `run`, in so many batches that are long enough to count.
fn fastest(first: Sample, mut samples: u32, is_alone: bool, run: &mut dyn FnMut()) -> Sample {
    let least = BATCH_TIME.max(*GRAIN * BATCH_GRAINS);
    let mut best = Some(first).filter(|it| it.times.judged() >= least);
    let (mut repeats, mut last) = (1, first);
    while samples > 0 {
        if last.times.judged() < least {
            // With a margin, since runs get faster as the caches warm up.
            let factor = 1.2 * least.div_duration_f64(last.times.judged());
            repeats = (f64::from(repeats) * factor).ceil() as u32;
        }
        last = Sample::of(is_alone, || (0..repeats).for_each(|_| run())).1;
        if last.times.judged() >= least {
            let each = Sample { times: last.times.per(repeats), ..last };
            best = Some(best.map_or(each, |best| best.least(each)));
            samples -= 1;
        }
    }
    best.unwrap_or(first)
}
