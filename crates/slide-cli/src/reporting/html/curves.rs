//! The numbers behind the plots.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::reporting::standings::Standings;
use crate::reporting::sums::Figure;
use crate::reporting::tally::Tally;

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
        let boards = tally.all().that(|class| class.length == Some(length));
        let point = |row: usize| {
            let runs = boards.that(|class| class.was_run_by(row));
            let [expanded, peak, time] = [Figure::LogExpanded, Figure::LogPeak, Figure::LogTime]
                .map(|figure| Some(runs.mean(row, figure)?.exp() as f32));
            let stopped = runs.count() - runs.finished_by(row).count();
            Some(Point { stopped, expanded: expanded?, peak: peak?, time: time? })
        };
        let points = (0..tally.rows.len()).map(point).collect();
        AtLength { length, boards: boards.count(), points }
    };
    tally.lengths().into_iter().map(at_length).collect()
}

/// The rows that ran, in the order of the table.
pub(super) fn ranking(tally: &Tally) -> Vec<usize> {
    Standings::of_leagues(tally).into_iter().flat_map(|it| it.places).collect()
}

/// A row's time and "over best", on the boards for which it has a solution.
#[derive(Serialize)]
pub(super) struct Quality {
    entry: usize,
    /// How many those are.
    boards: u64,
    time: f32,
    excess: f32,
}

pub(super) fn qualities(tally: &Tally) -> Vec<Quality> {
    let quality = |row| {
        let solved = tally.all().that(|class| class.was_solved_by(row));
        let time = solved.mean(row, Figure::LogTime)?.exp() as f32;
        let excess = solved.excess(row)? as f32;
        Some(Quality { entry: row, boards: solved.count(), time, excess })
    };
    tally.entrants().into_iter().filter_map(quality).collect()
}
