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
    pub(super) has_wall_times: bool,
    pub(super) cut_short: u64,
}

/// Boards that went alike.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Class {
    /// The most that any entry found out.
    pub(super) verdict: Verdict,
    pub(super) length: Option<usize>,
    /// Each entry's, unless it was not offered.
    pub(super) outcomes: Vec<Option<Verdict>>,
}

impl Class {
    pub(super) fn was_finished_by(&self, entry: usize) -> bool {
        self.outcomes[entry].is_some_and(|outcome| outcome != Verdict::Stopped)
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
}

/// In the order of [`Figure`].
fn figures(record: &Record) -> [f64; 9] {
    let Record { expanded, expanded_backward, generated, stored, peak_bytes, .. } = *record;
    let [a, b, c, d, e] =
        [expanded, expanded_backward, generated, stored, peak_bytes].map(|it| it as f64);
    let [time, wall] = [record.time(), record.seconds].map(|seconds| seconds.max(1e-9).ln());
    [a, b, c, d, e, a.max(1.0).ln(), e.max(1.0).ln(), time, wall]
}

/// Sums over some boards.
#[derive(Clone)]
pub(super) struct Sums {
    pub(super) boards: u64,
    /// By entry and figure.
    figures: Vec<[f64; 9]>,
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

    fn of_board(figures: Vec<[f64; 9]>) -> Self {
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
        Self { entries, classes: BTreeMap::new(), used, has_wall_times: false, cut_short: 0 }
    }

    pub(super) fn add(&mut self, trial: &Trial) {
        let Some(best) = trial.best() else { return };
        if trial.is_cut_short {
            self.cut_short += 1;
            return;
        }
        let records = || self.entries.iter().map(|entry| trial.by(entry));
        let outcomes = records().map(|record| Some(record?.outcome)).collect();
        let class = Class { verdict: best.outcome, length: best.length, outcomes };
        let board = Sums::of_board(records().map(|it| it.map_or([0.0; _], figures)).collect());
        self.classes.entry(class).or_insert_with(|| Sums::new(self.entries.len())).add(&board);
        for (used, record) in self.used.iter_mut().zip(records()) {
            used.extend(record.filter(|it| it.expanded > 0).map(|it| it.used.clone()));
        }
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

    /// The entries that ran on any board.
    pub(super) fn entrants(&self) -> Vec<usize> {
        let has_run = |&entry: &usize| self.classes.keys().any(|it| it.outcomes[entry].is_some());
        (0..self.entries.len()).filter(has_run).collect()
    }
}
