//! Before and after: a row against the same entry in the earliest set.

use super::log::listed;
use super::standings::Duel;
use super::statistics::Ratio;
use super::sums::{Figure, Part};
use super::tally::Tally;
use super::verdict::{boards, interval, times};
use crate::system::exit::Error;
use crate::system::units;

/// The machine's pace is mentioned if it changed by more than this factor.
const NOTABLE_PACE: f64 = 1.02;

struct Change<'a> {
    tally: &'a Tally,
    row: usize,
    baseline: usize,
    /// The baseline against the row, with times as they were measured.
    duel: Duel,
    time: Option<Ratio>,
}

fn changes(tally: &Tally) -> impl Iterator<Item = Change<'_>> {
    tally.entrants().into_iter().filter_map(|row| {
        let (all, baseline) = (tally.all(), tally.rows[row].baseline?);
        let (duel, time) = (Duel::new(&all, baseline, row), all.change(row, baseline));
        Some(Change { tally, row, baseline, duel, time })
    })
}

impl Change<'_> {
    fn in_words(&self) -> String {
        let [before, after] = [self.baseline, self.row].map(|it| self.tally.name(it));
        let mut words = match self.time {
            None => format!("{after} and {before} finished no board in common."),
            Some(time) => {
                let result = match time.mean {
                    _ if time.boards == 1 => "cannot be told from",
                    _ if time.is_too_close_to_call() => "is unchanged from",
                    1.0.. => "is slower than",
                    _ => "is faster than",
                };
                let (time, states) = (interval(time), self.states());
                format!("{after} {result} {before}: it takes {time}, and expands {states}.")
            }
        };
        let [then, now] = self.duel.finished;
        if then != now {
            words += &format!(" It finished {}, against {}.", boards(now), units::count(then));
        }
        let changed = &self.tally.notes[self.row].changed;
        if let Some(numbers) = listed(changed.iter().copied()) {
            words +=
                &format!(" Its ANSWER CHANGED on {}: {numbers}.", boards(changed.len() as u64));
        }
        words
    }

    fn states(&self) -> String {
        let both = self.tally.all().finished_by(self.baseline).finished_by(self.row);
        let [before, after] =
            [self.baseline, self.row].map(|it| both.mean(it, Figure::Expanded).unwrap_or(0.0));
        match after / before {
            _ if after == before => "as many states".into(),
            f64::INFINITY => "states where there were none".into(),
            ratio @ 1.0.. => format!("{} more states", units::share(ratio - 1.0)),
            ratio => format!("{} fewer states", units::share(1.0 - ratio)),
        }
    }

    /// By what factor the machine itself was slower or faster.
    fn pace(&self) -> Option<f64> {
        let ratio = self.duel.ratio?.mean / self.time?.mean;
        Some(ratio.max(1.0 / ratio))
    }

    /// A run that is now missing, or too slow to finish, has no time to compare. It counts as slower.
    fn is_slower(&self, share: f64) -> bool {
        let is_beyond =
            |it: Ratio| it.mean > 1.0 + share && (it.boards == 1 || !it.is_too_close_to_call());
        let missing = self.tally.all().finished_by(self.baseline).count_of(self.row, Part::Missing);
        self.time.is_some_and(is_beyond)
            || missing > 0
            || self.duel.finished[1] < self.duel.finished[0]
    }
}

pub(super) fn sentences(tally: &Tally) -> Vec<String> {
    let changes = Vec::from_iter(changes(tally));
    let mut sentences = Vec::from_iter(changes.iter().map(Change::in_words));
    let pace = changes.iter().filter_map(Change::pace).fold(1.0, f64::max);
    if pace > NOTABLE_PACE {
        sentences.push(format!(
            "The machine's own pace differed by up to {}. These changes allow for that, and the \
             times in the table do not.",
            times(pace)
        ));
    }
    sentences
}

/// Fails if a row of the newest set takes over `percent` longer than its baseline.
pub(super) fn hold_to(tally: &Tally, percent: f64) -> Result<(), Error> {
    let newest = Vec::from_iter(changes(tally).filter(|it| tally.is_newest(it.row)));
    let slower = newest.iter().filter(|it| it.is_slower(percent / 100.0));
    let slower = Vec::from_iter(slower.map(|it| tally.name(it.row)));
    if !slower.is_empty() {
        Err(Error::Slower { percent, rows: slower.join(", ") })
    } else if newest.iter().all(|it| it.time.is_none()) {
        Err(Error::usage(
            "--fail-if-slower needs runs of one entry and board from two builds or labels",
        ))
    } else {
        Ok(())
    }
}
