//! The numbers behind the plots.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::reporting::standings::Standings;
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

/// The entries that ran: those that promise the best before the quick ones, each the best first.
pub(super) fn ranking(tally: &Tally) -> Vec<usize> {
    let leagues = tally.leagues();
    let places = leagues.iter().flat_map(|it| Standings::new(tally, &it.entries, |_| true).places);
    places.map(|place| place.entry).collect()
}

/// Geometric means over the boards that all entries finished.
#[derive(Serialize)]
pub(super) struct Quality {
    entry: usize,
    time: f32,
    /// What its solutions cost, over the best known.
    excess: f32,
}

pub(super) fn qualities(tally: &Tally) -> Vec<Quality> {
    let standings = Standings::new(tally, &tally.entrants(), |class| class.length.is_some());
    let quality = |place| {
        let excess = standings.excess(place)? as f32;
        let time = standings.common.mean(place.entry, Figure::LogTime).exp() as f32;
        Some(Quality { entry: place.entry, time, excess })
    };
    standings.places.iter().filter_map(quality).collect()
}
