//! The runs summed up as they come, so that memory does not grow with the number of boards.

use std::collections::{BTreeMap, BTreeSet};

use super::statistics::Ratio;
use super::trial::Trial;
use crate::running::record::{Record, Verdict};

pub(super) struct Tally {
    pub(super) entries: Vec<String>,
    pub(super) classes: BTreeMap<Class, Sums>,
    /// For each entry, what its runs used.
    pub(super) used: Vec<BTreeSet<String>>,
    /// The entries that do not promise the best.
    quick: BTreeSet<usize>,
    pub(super) has_wall_times: bool,
    pub(super) cut_short: u64,
}

pub(super) struct League {
    pub(super) is_quick: bool,
    pub(super) entries: Vec<usize>,
}

/// Boards that went alike.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Class {
    /// The most that any entry found out.
    pub(super) verdict: Verdict,
    /// Of a solution that is proved the best.
    pub(super) length: Option<usize>,
    /// Each entry's, unless it was not offered.
    pub(super) outcomes: Vec<Option<Verdict>>,
}

impl Class {
    pub(super) fn was_finished_by(&self, entry: usize) -> bool {
        self.outcomes[entry].is_some_and(Verdict::is_an_answer)
    }
}

/// What is summed of each run.
#[derive(Clone, Copy)]
pub(super) enum Figure {
    Expanded,
    Backward,
    Generated,
    Stored,
    Peak,
    LogExpanded,
    LogPeak,
    LogTime,
    LogWall,
    /// 1 for a run with a solution.
    Solutions,
    /// Of its solution's cost over the best known.
    LogExcess,
}

type Figures = [f64; Figure::LogExcess as usize + 1];

/// In the order of [`Figure`].
fn figures(record: &Record, best_known: Option<u64>) -> Figures {
    let Record { expanded, expanded_backward, generated, stored, peak_bytes, .. } = *record;
    let [a, b, c, d, e] =
        [expanded, expanded_backward, generated, stored, peak_bytes].map(|it| it as f64);
    let [time, wall] = [record.time(), record.seconds].map(|seconds| seconds.max(1e-9).ln());
    let log = |value: f64| value.max(1.0).ln();
    let excess =
        record.total().zip(best_known).map(|(own, best)| log(own as f64) - log(best as f64));
    [a, b, c, d, e, log(a), log(e), time, wall, excess.is_some().into(), excess.unwrap_or(0.0)]
}

/// Sums over some boards.
#[derive(Clone)]
pub(super) struct Sums {
    pub(super) boards: u64,
    /// By entry and figure.
    figures: Vec<Figures>,
    /// For each two entries, of the product of their times' logarithms. It gives the spread of
    /// their ratio, whichever turns out to be the best.
    products: Vec<Vec<f64>>,
}

impl Sums {
    fn new(entries: usize) -> Self {
        Self {
            boards: 0,
            figures: vec![[0.0; _]; entries],
            products: vec![vec![0.0; entries]; entries],
        }
    }

    fn of_board(figures: Vec<Figures>) -> Self {
        let times = || figures.iter().map(|it| it[Figure::LogTime as usize]);
        let products = times().map(|one| times().map(|other| one * other).collect()).collect();
        Self { boards: 1, figures, products }
    }

    fn add(&mut self, more: &Self) {
        self.boards += more.boards;
        let own = self.figures.iter_mut().flatten().chain(self.products.iter_mut().flatten());
        let more = more.figures.iter().flatten().chain(more.products.iter().flatten());
        own.zip(more).for_each(|(sum, more)| *sum += more);
    }

    /// NaN if there are no boards.
    pub(super) fn mean(&self, entry: usize, figure: Figure) -> f64 {
        self.figures[entry][figure as usize] / self.boards as f64
    }

    /// The time of `entry` over that of `other`, board by board.
    pub(super) fn ratio(&self, entry: usize, other: usize) -> Ratio {
        let sum = |it: usize| self.figures[it][Figure::LogTime as usize];
        let Self { products, .. } = self;
        let squares =
            products[entry][entry] - 2.0 * products[entry][other] + products[other][other];
        Ratio::from_logarithms(self.boards, sum(entry) - sum(other), squares)
    }
}

impl Tally {
    pub(super) fn new(entries: Vec<String>) -> Self {
        let used = vec![BTreeSet::new(); entries.len()];
        let (classes, quick) = Default::default();
        Self { entries, classes, used, quick, has_wall_times: false, cut_short: 0 }
    }

    pub(super) fn add(&mut self, trial: &Trial) {
        let Some(best) = trial.best() else { return };
        if trial.is_cut_short {
            self.cut_short += 1;
            return;
        }
        let records = || self.entries.iter().map(|entry| trial.by(entry));
        let outcomes = records().map(|record| Some(record?.outcome)).collect();
        let length = best.length.filter(|_| best.outcome == Verdict::Solved);
        let class = Class { verdict: best.outcome, length, outcomes };
        let best_known = trial.cheapest().and_then(Record::total);
        let figures = |record| figures(record, best_known);
        let board = Sums::of_board(records().map(|it| it.map_or([0.0; _], figures)).collect());
        self.classes.entry(class).or_insert_with(|| Sums::new(self.entries.len())).add(&board);
        for (used, record) in self.used.iter_mut().zip(records()) {
            used.extend(record.filter(|it| it.expanded > 0).map(|it| it.used.clone()));
        }
        let is_quick = |entry: &usize| trial.by(&self.entries[*entry]).is_some_and(|it| it.quick);
        self.quick.extend((0..self.entries.len()).filter(is_quick));
        self.has_wall_times |= trial.records.iter().any(|record| record.cpu_seconds.is_none());
    }

    /// Over the boards of the classes that `is_wanted`.
    pub(super) fn sums(&self, is_wanted: impl Fn(&Class) -> bool) -> Sums {
        let mut all = Sums::new(self.entries.len());
        self.classes.iter().filter(|(class, _)| is_wanted(class)).for_each(|(_, it)| all.add(it));
        all
    }

    pub(super) fn boards(&self, is_wanted: impl Fn(&Class) -> bool) -> u64 {
        self.classes.iter().filter(|(class, _)| is_wanted(class)).map(|(_, it)| it.boards).sum()
    }

    /// The lengths of the solved boards, rising.
    pub(super) fn lengths(&self) -> BTreeSet<usize> {
        self.classes.keys().filter_map(|class| class.length).collect()
    }

    /// The entrants that are ranked together: those that promise the best, and then the quick ones.
    pub(super) fn leagues(&self) -> Vec<League> {
        let league = |is_quick| {
            let entries =
                self.entrants().into_iter().filter(|it| self.quick.contains(it) == is_quick);
            League { is_quick, entries: entries.collect() }
        };
        [false, true].into_iter().map(league).filter(|it| !it.entries.is_empty()).collect()
    }

    /// The entries that ran on any board.
    pub(super) fn entrants(&self) -> Vec<usize> {
        let has_run = |&entry: &usize| self.classes.keys().any(|it| it.outcomes[entry].is_some());
        (0..self.entries.len()).filter(has_run).collect()
    }
}
