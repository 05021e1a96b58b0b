//! Sums over boards, and the figures that come of them. Every figure of a report is computed here.

use std::collections::BTreeMap;

use super::log::Row;
use super::statistics::Ratio;
use super::trial::{RunChange, Trial};
use crate::running::record::{Record, Verdict};

/// Boards that went alike.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Class {
    /// The most that any entry found out.
    pub(super) verdict: Verdict,
    /// The length of the best solution known.
    pub(super) length: Option<usize>,
    /// One for each row.
    pub(super) parts: Vec<Part>,
}

/// The part that a row took.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    /// It could have run, and did not.
    Missing,
    Refused,
    Ran(Verdict),
}

impl Class {
    pub(super) fn was_run_by(&self, row: usize) -> bool {
        matches!(self.parts[row], Part::Ran(_))
    }

    pub(super) fn was_solved_by(&self, row: usize) -> bool {
        matches!(self.parts[row], Part::Ran(Verdict::Solved | Verdict::Found))
    }

    pub(super) fn was_finished_by(&self, row: usize) -> bool {
        matches!(self.parts[row], Part::Ran(verdict) if verdict.is_an_answer())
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
    /// The logarithm of its solution's cost over the best known.
    LogExcess,
    /// The logarithm of the [change](Trial::change) in the machine's pace.
    LogPace,
    /// 1 for a run that the probe of that pace does not cover.
    BeyondProbe,
}

type Figures = [f64; Figure::BeyondProbe as usize + 1];

/// In the order of [`Figure`].
fn figures(record: &Record, best_known: Option<u64>, change: Option<RunChange>) -> Figures {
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
        change.map_or(0.0, |it| it.pace.ln()),
        change.is_some_and(|it| it.is_beyond_probe).into(),
    ]
}

/// Sums over the boards of one class.
pub(super) struct Sums {
    boards: u64,
    /// By row and figure.
    figures: Vec<Figures>,
    /// For each two rows, of the product of their times' logarithms. It gives the spread of their
    /// ratio.
    products: Vec<Vec<f64>>,
    /// The algorithms' own, by row and name.
    pub(super) counters: Vec<BTreeMap<String, f64>>,
}

impl Sums {
    pub(super) fn new(rows: usize) -> Self {
        Self {
            boards: 0,
            figures: vec![[0.0; _]; rows],
            products: vec![vec![0.0; rows]; rows],
            counters: vec![BTreeMap::new(); rows],
        }
    }

    pub(super) fn add(&mut self, trial: &Trial, rows: &[Row]) {
        self.boards += 1;
        let best_known = trial.cheapest().and_then(Record::total);
        let mut times = vec![0.0; rows.len()];
        for (row, record) in (0..rows.len()).filter_map(|row| Some((row, trial.by(row)?))) {
            let more = figures(record, best_known, trial.change(rows, row));
            self.figures[row].iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
            times[row] = more[Figure::LogTime as usize];
            for (name, &count) in &record.counters {
                *self.counters[row].entry(name.clone()).or_default() += count as f64;
            }
        }
        for (products, one) in self.products.iter_mut().zip(&times) {
            products.iter_mut().zip(&times).for_each(|(sum, other)| *sum += one * other);
        }
    }
}

/// Some of the boards of a comparison.
#[derive(Clone)]
pub(super) struct Boards<'a>(pub(super) Vec<(&'a Class, &'a Sums)>);

impl Boards<'_> {
    pub(super) fn that(&self, is_wanted: impl Fn(&Class) -> bool) -> Self {
        Self(self.0.iter().copied().filter(|(class, _)| is_wanted(class)).collect())
    }

    pub(super) fn finished_by(&self, row: usize) -> Self {
        self.that(|class| class.was_finished_by(row))
    }

    pub(super) fn count(&self) -> u64 {
        self.0.iter().map(|(_, sums)| sums.boards).sum()
    }

    pub(super) fn count_of(&self, row: usize, part: Part) -> u64 {
        self.that(|class| class.parts[row] == part).count()
    }

    fn sum(&self, row: usize, figure: Figure) -> f64 {
        self.0.iter().map(|(_, sums)| sums.figures[row][figure as usize]).sum()
    }

    /// `None` if there are no boards.
    pub(super) fn mean(&self, row: usize, figure: Figure) -> Option<f64> {
        (!self.0.is_empty()).then(|| self.sum(row, figure) / self.count() as f64)
    }

    /// Over the runs of `row` that have a solution, if there are any.
    pub(super) fn mean_of_solutions(&self, row: usize, figure: Figure) -> Option<f64> {
        let solutions = self.sum(row, Figure::Solutions);
        (solutions > 0.0).then(|| self.sum(row, figure) / solutions)
    }

    pub(super) fn mean_of_counter(&self, row: usize, name: &str) -> Option<f64> {
        let sums = self.0.iter().filter_map(|(_, sums)| sums.counters[row].get(name).copied());
        Some(sums.reduce(|all, more| all + more)? / self.count() as f64)
    }

    /// The cost of the solutions of `row` over the best known, as a geometric mean.
    pub(super) fn excess(&self, row: usize) -> Option<f64> {
        self.mean_of_solutions(row, Figure::LogExcess).map(f64::exp)
    }

    /// The time of `row` over that of `other`, on the boards that both finished.
    pub(super) fn ratio(&self, row: usize, other: usize) -> Option<Ratio> {
        let both = self.finished_by(row).finished_by(other);
        let sum = both.sum(row, Figure::LogTime) - both.sum(other, Figure::LogTime);
        let square = |(_, Sums { products, .. }): &(_, &Sums)| {
            products[row][row] - 2.0 * products[row][other] + products[other][other]
        };
        Ratio::from_logarithms(both.count(), sum, both.0.iter().map(square).sum())
    }
}
