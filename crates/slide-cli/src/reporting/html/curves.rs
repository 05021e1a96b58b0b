//! The numbers behind the plots.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::reporting::tally::{Class, Figure, Tally};

/// Times are rounded up to one of this many steps in a factor of ten.
const STEPS_PER_DECADE: f64 = 24.0;

/// How many boards an entry finished at each time.
#[derive(Clone, Default)]
pub(super) struct Coverage(BTreeMap<i32, u64>);

impl Coverage {
    pub(super) fn add(&mut self, seconds: f64) {
        *self.0.entry((seconds.max(1e-9).log10() * STEPS_PER_DECADE).ceil() as i32).or_default() +=
            1;
    }

    /// Seconds, each with the boards finished within as many.
    pub(super) fn curve(&self) -> Vec<(f32, u64)> {
        let point = |total: &mut u64, (&step, boards): (&i32, &u64)| {
            *total += boards;
            Some((10_f64.powf(f64::from(step) / STEPS_PER_DECADE) as f32, *total))
        };
        self.0.iter().scan(0, point).collect()
    }
}

#[derive(Serialize)]
pub(super) struct AtLength {
    length: usize,
    boards: u64,
    /// For each entry, unless it was not offered.
    points: Vec<Option<Point>>,
}

/// Geometric means over all of an entry's runs. Where some were stopped, the truth is higher.
#[derive(Serialize)]
struct Point {
    stopped: u64,
    expanded: f32,
    peak: f32,
    time: f32,
}

pub(super) fn by_length(tally: &Tally) -> Vec<AtLength> {
    let at_length = |length| {
        let point = |entry: usize| {
            let has_run = |it: &Class| it.length == Some(length) && it.outcomes[entry].is_some();
            let sums = Some(tally.sums(has_run)).filter(|sums| sums.boards > 0)?;
            let [expanded, peak, time] = [Figure::LogExpanded, Figure::LogPeak, Figure::LogTime]
                .map(|figure| sums.mean(entry, figure).exp() as f32);
            let stopped = tally.boards(|class| has_run(class) && !class.was_finished_by(entry));
            Some(Point { stopped, expanded, peak, time })
        };
        let boards = tally.boards(|class| class.length == Some(length));
        AtLength { length, boards, points: (0..tally.entries.len()).map(point).collect() }
    };
    tally.lengths().into_iter().map(at_length).collect()
}
