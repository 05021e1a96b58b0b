//! Who wins on some boards: by coverage, and then by time on the boards that all finished.

use super::statistics::Ratio;
use super::tally::{Class, Figure, Sums, Tally};
use crate::running::record::Verdict;

pub(super) struct Standings<'a> {
    pub(super) tally: &'a Tally,
    pub(super) boards: u64,
    /// The best first.
    pub(super) places: Vec<Place>,
    /// Over the boards that every entry finished, leaving aside those that finished none.
    pub(super) common: Sums,
}

pub(super) struct Place {
    pub(super) entry: usize,
    pub(super) finished: u64,
    outcomes: Vec<(Verdict, u64)>,
}

impl Place {
    pub(super) fn count(&self, verdict: Verdict) -> u64 {
        self.outcomes.iter().filter(|(it, _)| *it == verdict).map(|(_, boards)| boards).sum()
    }
}

impl<'a> Standings<'a> {
    pub(super) fn new(
        tally: &'a Tally,
        entries: &[usize],
        is_wanted: impl Fn(&Class) -> bool,
    ) -> Self {
        let classes = || tally.classes.iter().filter(|(class, _)| is_wanted(class));
        let place = |&entry: &usize| Place {
            entry,
            finished: tally.boards(|class| is_wanted(class) && class.was_finished_by(entry)),
            outcomes: classes()
                .filter_map(|(it, sums)| Some((it.outcomes[entry]?, sums.boards)))
                .collect(),
        };
        let mut places: Vec<_> = entries.iter().map(place).collect();
        places.retain(|place| !place.outcomes.is_empty());
        let common = tally.sums(|class| {
            let is_in = |place: &Place| place.finished == 0 || class.was_finished_by(place.entry);
            is_wanted(class) && places.iter().any(|it| it.finished > 0) && places.iter().all(is_in)
        });
        let time = |place: &Place| common.mean(place.entry, Figure::LogTime);
        places.sort_by(|a, b| b.finished.cmp(&a.finished).then(time(a).total_cmp(&time(b))));
        Self { tally, boards: tally.boards(is_wanted), places, common }
    }

    pub(super) fn name(&self, place: &Place) -> &'a str {
        &self.tally.entries[place.entry]
    }

    /// Its time over that of the best, if it has figures.
    pub(super) fn ratio(&self, place: &Place) -> Option<Ratio> {
        let has_figures = place.finished > 0 && self.common.boards > 0;
        has_figures.then(|| self.common.ratio(place.entry, self.places[0].entry))
    }

    /// Those that finished as many boards as the best, and cannot be told from it in time.
    pub(super) fn rivals(&self) -> Vec<&'a str> {
        let is_rival = |place: &&Place| {
            place.finished == self.places[0].finished
                && self.ratio(place).is_none_or(Ratio::is_too_close_to_call)
        };
        self.places.iter().skip(1).filter(is_rival).map(|place| self.name(place)).collect()
    }

    pub(super) fn has_winner(&self) -> bool {
        self.places.len() > 1 && self.places[0].finished > 0 && self.rivals().is_empty()
    }

    /// Its solutions' cost over the best known, as a geometric mean.
    pub(super) fn excess(&self, place: &Place) -> Option<f64> {
        self.ratio(place)?;
        self.common.mean_of_solutions(place.entry, Figure::LogExcess).map(f64::exp)
    }
}
