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
    /// The numbers of the boards that not every entry ran on.
    pub(super) cut_short: Vec<u64>,
    /// What `--cost` chose.
    pub(super) metric: Option<String>,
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
    /// Of the best solution known.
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
    Length,
    Cost,
    /// Of its solution's cost over the best known.
    LogExcess,
}

type Figures = [f64; Figure::LogExcess as usize + 1];

/// In the order of [`Figure`].
fn figures(record: &Record, best_known: Option<u64>) -> Figures {
    let log = |count: u64| (count.max(1) as f64).ln();
    let log_seconds = |seconds: f64| seconds.max(1e-9).ln();
    let excess = record.total().zip(best_known).map(|(own, best)| log(own) - log(best));
    [
        record.expanded as f64,
        record.expanded_backward as f64,
        record.generated as f64,
        record.stored as f64,
        record.peak_bytes as f64,
        log(record.expanded),
        log(record.peak_bytes),
        log_seconds(record.time()),
        log_seconds(record.seconds),
        excess.is_some().into(),
        record.length.unwrap_or(0) as f64,
        record.total().unwrap_or(0) as f64,
        excess.unwrap_or(0.0),
    ]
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
    /// The algorithms' own, by name and entry.
    pub(super) counters: BTreeMap<String, BTreeMap<usize, f64>>,
}

impl Sums {
    fn new(entries: usize) -> Self {
        Self {
            boards: 0,
            figures: vec![[0.0; _]; entries],
            products: vec![vec![0.0; entries]; entries],
            counters: BTreeMap::new(),
        }
    }

    /// `records` has each entry's run, unless it was not offered.
    fn of_board(records: &[Option<&Record>], best_known: Option<u64>) -> Self {
        let figures = records.iter().map(|it| it.map_or([0.0; _], |it| figures(it, best_known)));
        let figures: Vec<_> = figures.collect();
        let mut counters = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (entry, record) in records.iter().enumerate() {
            for (name, &count) in record.iter().flat_map(|it| &it.counters) {
                counters.entry(name.clone()).or_default().insert(entry, count as f64);
            }
        }
        let times = || figures.iter().map(|it| it[Figure::LogTime as usize]);
        let products = times().map(|one| times().map(|other| one * other).collect()).collect();
        Self { boards: 1, figures, products, counters }
    }

    fn add(&mut self, more: &Self) {
        self.boards += more.boards;
        for (name, counts) in &more.counters {
            let own = self.counters.entry(name.clone()).or_default();
            counts.iter().for_each(|(&entry, count)| *own.entry(entry).or_default() += count);
        }
        let own = self.figures.iter_mut().flatten().chain(self.products.iter_mut().flatten());
        let more = more.figures.iter().flatten().chain(more.products.iter().flatten());
        own.zip(more).for_each(|(sum, more)| *sum += more);
    }

    /// NaN if there are no boards.
    pub(super) fn mean(&self, entry: usize, figure: Figure) -> f64 {
        self.figures[entry][figure as usize] / self.boards as f64
    }

    /// Over the runs of `entry` that have a solution, if there are any.
    pub(super) fn mean_of_solutions(&self, entry: usize, figure: Figure) -> Option<f64> {
        let [sum, solutions] =
            [figure, Figure::Solutions].map(|it| self.figures[entry][it as usize]);
        (solutions > 0.0).then(|| sum / solutions)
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
        let (classes, quick, cut_short, metric) = Default::default();
        Self { entries, classes, used, quick, has_wall_times: false, cut_short, metric }
    }

    pub(super) fn add(&mut self, trial: &Trial) {
        let Some(best) = trial.best() else { return };
        if trial.is_cut_short {
            self.cut_short.push(best.board);
            return;
        }
        let records = || self.entries.iter().map(|entry| trial.by(entry));
        let outcomes = records().map(|record| Some(record?.outcome)).collect();
        let class = Class { verdict: best.outcome, length: best.length, outcomes };
        let best_known = trial.cheapest().and_then(Record::total);
        let board = Sums::of_board(&Vec::from_iter(records()), best_known);
        self.metric.clone_from(&best.metric);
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

    /// The lengths of the best solutions known, rising.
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
