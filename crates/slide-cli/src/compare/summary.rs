//! The runs summed up by strategy: over all boards, and by solution length.

use std::collections::{BTreeMap, BTreeSet};

use super::trial::Trial;
use crate::record::{Record, Verdict};
use crate::units;

/// Lengths are grouped so that there are no more groups than this.
const MAX_LENGTH_GROUPS: usize = 6;

pub(super) const COLUMNS: [&str; 12] = [
    "strategy",
    "solved",
    "unsolvable",
    "too deep",
    "stopped",
    "expanded",
    "backward",
    "generated",
    "stored",
    "peak",
    "time",
    "vs best",
];

pub(super) struct Summary {
    /// The first has all boards.
    pub(super) groups: Vec<Group>,
}

pub(super) struct Group {
    pub(super) title: String,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    pub(super) strategy: String,
    /// What its runs used, if they searched.
    used: Vec<String>,
    pub(super) is_best: bool,
    /// One for each of [`COLUMNS`].
    pub(super) cells: Vec<String>,
    has_stops: bool,
}

impl Summary {
    pub(super) fn new(trials: &[Trial], entries: &[&str]) -> Self {
        let lengths = || trials.iter().filter_map(Trial::length);
        let (shortest, longest) = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
        let band = |length: usize, width| length.div_ceil(width);
        let mut widths = (0..).flat_map(|power| [1, 2, 5].map(|it| it * 10_usize.pow(power)));
        let is_wide = |&it: &usize| band(longest, it) - band(shortest, it) < MAX_LENGTH_GROUPS;
        let width = widths.find(is_wide).unwrap_or(1);

        let mut kinds = BTreeMap::<_, Vec<_>>::new();
        for trial in trials {
            let kind = (trial.verdict(), trial.length().map(|length| band(length, width)));
            kinds.entry(kind).or_default().push(trial);
        }
        let mut groups = vec![Group::new("All", &Vec::from_iter(trials), entries)];
        if kinds.len() > 1 {
            groups.extend(kinds.values().map(|kind| Group::new(&name(kind), kind, entries)));
        }
        Self { groups }
    }

    /// How to read the figures.
    pub(super) fn legend(&self) -> Vec<String> {
        let mut lines = vec!["Counts, peak memory and time are means per board.".into()];
        if self.groups[0].rows.iter().any(|row| row.has_stops) {
            lines.push(
                "* Stopped runs are left out, so these are of easier boards. \
                 The ratio is over boards that both finished."
                    .into(),
            );
        }
        let rows = self.groups[0].rows.iter();
        lines.extend(rows.map(|row| format!("{} used: {}", row.strategy, row.used.join("; "))));
        lines
    }
}

fn name(trials: &[&Trial]) -> String {
    let lengths = || trials.iter().filter_map(|trial| trial.length());
    match (lengths().min().zip(lengths().max()), trials[0].verdict()) {
        (Some((least, most)), _) if least == most => units::counted(most, "move"),
        (Some((least, most)), _) => format!("{least} to {most} moves"),
        (_, Verdict::Unsolvable) => "Unsolvable".into(),
        (_, Verdict::TooDeep) => "Too deep".into(),
        _ => "Unanswered".into(),
    }
}

impl Group {
    fn new(name: &str, trials: &[&Trial], entries: &[&str]) -> Self {
        let entrants = entries.iter().map(|strategy| Entrant { strategy, trials });
        let entrants: Vec<_> = entrants.filter(|it| it.records().next().is_some()).collect();
        // The best is the fastest of those that finished the most boards.
        let best = entrants.iter().max_by(|one, other| {
            let by_boards = one.finished().count().cmp(&other.finished().count());
            by_boards.then(other.total(|it| it.seconds).total_cmp(&one.total(|it| it.seconds)))
        });
        let rows = entrants.iter().filter_map(|entrant| Some(entrant.row(best?))).collect();
        Self { title: format!("{name}: {}", units::counted(trials.len(), "board")), rows }
    }
}

/// One strategy on some boards.
struct Entrant<'a> {
    strategy: &'a str,
    trials: &'a [&'a Trial],
}

impl Entrant<'_> {
    fn records(&self) -> impl Iterator<Item = &Record> {
        self.trials.iter().filter_map(|trial| trial.by(self.strategy))
    }

    fn finished(&self) -> impl Iterator<Item = &Record> {
        self.records().filter(|record| !record.is_stopped())
    }

    fn total(&self, figure: fn(&Record) -> f64) -> f64 {
        self.finished().map(figure).sum()
    }

    fn mean(&self, figure: fn(&Record) -> f64) -> f64 {
        self.total(figure) / self.finished().count() as f64
    }

    /// Its time over that of `best`, on the boards that both finished.
    fn ratio_to(&self, best: &Self) -> f64 {
        let seconds = |trial: &Trial, strategy| {
            trial.by(strategy).filter(|record| !record.is_stopped()).map(|record| record.seconds)
        };
        let both =
            |trial: &&Trial| seconds(trial, self.strategy).zip(seconds(trial, best.strategy));
        let pairs = || self.trials.iter().filter_map(both);
        pairs().map(|(own, _)| own).sum::<f64>() / pairs().map(|(_, best)| best).sum::<f64>()
    }

    fn row(&self, best: &Self) -> Row {
        let has_stops = self.records().any(Record::is_stopped);
        let outcomes = [Verdict::Solved, Verdict::Unsolvable, Verdict::TooDeep, Verdict::Stopped]
            .map(|verdict| self.records().filter(|it| it.outcome == verdict).count().to_string());
        let figure = |value: f64, write: fn(f64) -> String| match value.is_finite() {
            true => write(value) + if has_stops { "*" } else { "" },
            false => "-".into(),
        };
        let count = |mean: f64| units::count(mean.round() as u64);
        let ratio = self.ratio_to(best);
        let figures = [
            figure(self.mean(|it| it.expanded as f64), count),
            figure(
                self.total(|it| it.expanded_backward as f64)
                    / self.total(|it| it.expanded as f64).max(1.0),
                |share| format!("{:.0}%", 100.0 * share),
            ),
            figure(self.mean(|it| it.generated as f64), count),
            figure(self.mean(|it| it.stored as f64), count),
            figure(self.mean(|it| it.peak_bytes as f64), units::bytes),
            figure(self.mean(|it| it.seconds), units::seconds),
            figure(ratio, |ratio| units::rounded(ratio) + "×"),
        ];
        Row {
            strategy: self.strategy.into(),
            used: Vec::from_iter(BTreeSet::from_iter(self.records().map(|it| it.used.clone()))),
            is_best: self.strategy == best.strategy && ratio.is_finite(),
            cells: [self.strategy.into()].into_iter().chain(outcomes).chain(figures).collect(),
            has_stops,
        }
    }
}
