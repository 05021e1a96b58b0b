//! Before and after: a row against the same entry in the earliest set.

use super::log::listed;
use super::standings::Duel;
use super::statistics::{PROCESS_NOISE, Ratio};
use super::sums::{Figure, Part};
use super::tally::Tally;
use super::verdict::{boards, times};
use crate::system::exit::Error;
use crate::system::units;

/// The machine's pace is mentioned if it changed by more than this factor.
const NOTABLE_PACE: f64 = 1.02;
/// Allowing for a change of pace may miss by this share of it, since not all work slows alike.
const PACE_ERROR: f64 = 0.5;
/// With more than this share of runs beyond the probe, the machine's part is not known.
const MOST_UNPROBED: f64 = 0.25;

struct Change<'a> {
    tally: &'a Tally,
    row: usize,
    baseline: usize,
    /// The baseline against the row, with times as they were measured.
    duel: Duel,
    /// The machine's pace, after over before.
    pace: f64,
    is_beyond_probe: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Finding {
    Slower,
    Faster,
    Unchanged,
    Untold,
}

fn changes(tally: &Tally) -> impl Iterator<Item = Change<'_>> {
    tally.entrants().into_iter().filter_map(|row| {
        let (all, baseline) = (tally.all(), tally.rows[row].baseline?);
        let both = all.finished_by(baseline).finished_by(row);
        let mean = |figure| both.mean(row, figure).unwrap_or(0.0);
        let (pace, is_beyond_probe) =
            (mean(Figure::LogPace).exp(), mean(Figure::BeyondProbe) > MOST_UNPROBED);
        Some(Change {
            tally,
            row,
            baseline,
            duel: Duel::new(&all, baseline, row),
            pace,
            is_beyond_probe,
        })
    })
}

impl Change<'_> {
    /// A change must show both as it was measured, and after allowing for the machine.
    fn finding(&self, time: Ratio) -> Finding {
        let Some(margin) = time.margin_between_processes() else { return Finding::Untold };
        let by = |ratio: f64, margin: f64| match ratio {
            _ if ratio > margin => Finding::Slower,
            _ if ratio < 1.0 / margin => Finding::Faster,
            _ => Finding::Unchanged,
        };
        let doubt = self.pace_factor().powf(PACE_ERROR);
        match (by(time.mean, margin), by(time.mean / self.pace, margin * doubt)) {
            // Where the boards disagree, the margin is wide enough to hide a large change.
            (Finding::Unchanged, Finding::Unchanged) => match by(time.mean, PROCESS_NOISE) {
                Finding::Unchanged => Finding::Unchanged,
                _ => Finding::Untold,
            },
            (measured, allowed) if measured == allowed && !self.is_beyond_probe => measured,
            _ => Finding::Untold,
        }
    }

    fn is(&self, finding: Finding) -> bool {
        self.duel.ratio.is_some_and(|time| self.finding(time) == finding)
    }

    /// By what factor the machine itself was slower or faster.
    fn pace_factor(&self) -> f64 {
        self.pace.max(1.0 / self.pace)
    }

    fn in_words(&self) -> String {
        let [before, after] = [self.baseline, self.row].map(|it| self.tally.name(it));
        let notes = &self.tally.notes[self.row];
        let mut words = match self.duel.ratio {
            None => format!("{after} and {before} finished no board in common."),
            Some(time) => {
                let result = match self.finding(time) {
                    Finding::Untold => "cannot be told from",
                    Finding::Unchanged => "is unchanged from",
                    Finding::Slower => "is slower than",
                    Finding::Faster => "is faster than",
                };
                let (ratio, boards, states) =
                    (times(time.mean), boards(time.boards), self.states());
                format!(
                    "{after} {result} {before}: it takes {ratio} as long over {boards}, and expands {states}."
                )
            }
        };
        let is_slower = |time: Ratio| {
            time.boards > 1 && time.mean > 1.0 && self.finding(time) != Finding::Unchanged
        };
        if self.duel.ratio.is_some_and(is_slower) {
            let slowed =
                notes.slowed.iter().map(|it| format!("{} ({})", it.board, times(it.ratio)));
            words +=
                &format!(" The boards that slowed most: {}.", Vec::from_iter(slowed).join(", "));
        }
        let [then, now] = self.duel.finished;
        if then != now {
            words += &format!(" It finished {}, against {}.", boards(now), units::count(then));
        }
        for (what, numbers) in
            [("It no longer finishes", &notes.lost), ("Its ANSWER CHANGED on", &notes.changed)]
        {
            if let Some(list) = listed(numbers.iter().copied()) {
                words += &format!(" {what} {}: {list}.", boards(numbers.len() as u64));
            }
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

    fn is_over(&self, share: f64) -> bool {
        self.duel.ratio.is_some_and(|time| time.mean > 1.0 + share)
    }

    /// A run that is now missing, or too slow to finish, has no time to compare. It counts as slower.
    fn is_slower(&self, share: f64) -> bool {
        let missing = self.tally.all().finished_by(self.baseline).count_of(self.row, Part::Missing);
        self.is_over(share) && self.is(Finding::Slower)
            || missing > 0
            || self.duel.finished[1] < self.duel.finished[0]
    }
}

pub(super) fn sentences(tally: &Tally) -> Vec<String> {
    let changes = Vec::from_iter(changes(tally));
    let mut sentences = Vec::from_iter(changes.iter().map(Change::in_words));
    let pace = changes.iter().map(Change::pace_factor).fold(1.0, f64::max);
    if pace > NOTABLE_PACE {
        sentences.push(format!(
            "The machine's own pace differed by up to {}. The ratios are as they were measured.",
            times(pace)
        ));
    }
    if changes.iter().any(|it| it.is(Finding::Untold) && it.is_beyond_probe) {
        sentences
            .push("For searches this large, the machine's part in a change is not known.".into());
    }
    if changes.iter().any(|it| it.is(Finding::Untold)) {
        sentences.push(
            "To tell, run the two in turns on an idle machine and see whether the ratio stays, or \
             compare them on many small boards."
                .into(),
        );
    }
    sentences
}

/// Fails if a row of the newest set takes over `percent` longer than its baseline.
pub(super) fn hold_to(tally: &Tally, percent: f64) -> Result<(), Error> {
    let newest = Vec::from_iter(changes(tally).filter(|it| tally.is_newest(it.row)));
    let names = |is_wanted: &dyn Fn(&Change) -> bool| {
        let wanted = newest.iter().filter(|it| is_wanted(it));
        Some(Vec::from_iter(wanted.map(|it| tally.name(it.row))).join(", "))
            .filter(|it| !it.is_empty())
    };
    let share = percent / 100.0;
    if let Some(rows) = names(&|it| it.is_slower(share)) {
        Err(Error::Slower { percent, rows })
    } else if let Some(rows) = names(&|it| it.is_over(share) && it.is(Finding::Untold)) {
        Err(Error::Stopped(format!(
            "over {percent}% slower as measured, but that may be the machine: {rows}"
        )))
    } else if newest.iter().all(|it| it.duel.ratio.is_none()) {
        Err(Error::usage(
            "--fail-if-slower needs runs of one entry and board from two builds or labels",
        ))
    } else {
        Ok(())
    }
}
