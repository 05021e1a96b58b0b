//! All the runs on one board, and whether they agree.

use super::log::{Logged, Row};
use crate::running::record::{self, Record, Verdict};
use crate::system::console::Console;
use crate::system::exit::{Error, Exit};

/// The probe of the machine's pace stays in the cache, and runs only before and after a search. So it
/// says little about one that takes more than either of these.
const PROBED_BYTES: u64 = 1 << 20;
const PROBED_SECONDS: f64 = 0.05;

/// A run against that of its baseline. Each ratio is of after to before.
#[derive(Clone, Copy)]
pub(super) struct RunChange {
    pub(super) time: f64,
    pub(super) pace: f64,
    pub(super) is_beyond_probe: bool,
}

#[derive(Default)]
pub(crate) struct Trial {
    /// One for each row. `None` where it could have run, and did not.
    pub(crate) runs: Vec<Option<Logged>>,
    /// The runs of entries that were not picked. They may know the best solution.
    pub(crate) others: Vec<Record>,
    /// The board, if it is known and small enough to draw.
    pub(crate) text: Option<String>,
    /// Solutions that did not replay.
    pub(crate) faults: Vec<Error>,
}

impl Trial {
    pub(crate) fn new(rows: usize) -> Self {
        Self { runs: (0..rows).map(|_| None).collect(), ..Self::default() }
    }

    pub(super) fn by(&self, row: usize) -> Option<&Record> {
        self.runs[row].as_ref()?.record()
    }

    pub(super) fn records(&self) -> impl Iterator<Item = &Record> {
        self.runs.iter().flatten().filter_map(Logged::record)
    }

    /// The runs of a row's baseline and of the row, if both have an answer.
    pub(super) fn before_and_after(&self, rows: &[Row], row: usize) -> Option<[&Record; 2]> {
        let both = [self.by(rows[row].baseline?)?, self.by(row)?];
        both.iter().all(|it| !it.is_stopped()).then_some(both)
    }

    /// How a row's run differs from that of its baseline.
    pub(super) fn change(&self, rows: &[Row], row: usize) -> Option<RunChange> {
        let both @ [before, after] = self.before_and_after(rows, row)?;
        let paces = before.pace.zip(after.pace).filter(|_| rows[row].is_paced);
        let is_large = |run: &&Record| run.peak_bytes > PROBED_BYTES || run.time() > PROBED_SECONDS;
        Some(RunChange {
            time: after.time().max(1e-9) / before.time().max(1e-9),
            pace: paces.map_or(1.0, |(before, after)| after / before),
            is_beyond_probe: paces.is_some() && both.iter().any(is_large),
        })
    }

    /// Whether the baseline of `row` finished this board, and `row` ran and did not.
    pub(super) fn is_lost(&self, rows: &[Row], row: usize) -> bool {
        let both = rows[row].baseline.and_then(|baseline| self.by(baseline).zip(self.by(row)));
        both.is_some_and(|(before, after)| !before.is_stopped() && after.is_stopped())
    }

    /// Reports what is wrong. A board counts as stopped only if no strategy answered it.
    pub(super) fn check(&self, rows: &[Row], console: &Console) -> Exit {
        let contradiction = self.contradiction(rows);
        let faults = || self.faults.iter().chain(&contradiction);
        faults().for_each(|fault| console.complain(fault));
        let exit = faults().map(Error::exit).max();
        let is_newest = |&row: &usize| rows[row].is_newest_of(rows);
        let newest = (0..rows.len()).filter(is_newest).filter_map(|row| self.by(row));
        exit.unwrap_or(Exit::stopped_if(newest.map(Record::is_stopped).min() == Some(true)))
    }

    /// Whether the moves of `row` do not win, or another row's solution refutes what it claims.
    pub(super) fn is_wrong(&self, rows: &[Row], row: usize) -> bool {
        let is_unsound = |fault: &Error| matches!(fault, Error::Unsound { strategy, .. } if *strategy == rows[row].entry);
        match self.by(row) {
            Some(record) => self.cheapest().is_some_and(|best| claimed(record) > best.total()),
            None => rows[row].is_newest_of(rows) && self.faults.iter().any(is_unsound),
        }
    }

    fn contradiction(&self, rows: &[Row]) -> Option<Error> {
        let best = self.cheapest()?;
        let denial = self.records().find(|record| claimed(record) > best.total())?;
        let [one, mut other] = [best, denial].map(|record| {
            let is_its = |&row: &usize| self.by(row).is_some_and(|it| std::ptr::eq(it, record));
            let name = (0..rows.len()).find(is_its).map_or(&record.strategy, |it| &rows[it].name);
            format!("{name} says {}", record::summary(record))
        });
        if proved(denial) <= best.total() {
            other += ", which is beyond its weight";
        }
        Some(Error::Contradiction { board: best.board, one, other })
    }

    /// The run with the best solution known.
    pub(super) fn cheapest(&self) -> Option<&Record> {
        self.all().filter(|it| it.length.is_some()).min_by_key(|it| it.total())
    }

    /// The run that found out the most.
    pub(super) fn best(&self) -> Option<&Record> {
        self.all().min_by_key(|it| (it.outcome, it.total(), std::cmp::Reverse(proved(it))))
    }

    fn all(&self) -> impl Iterator<Item = &Record> {
        self.records().chain(&self.others)
    }
}

/// Every outcome proves that no solution costs less than some total.
fn proved(record: &Record) -> Option<u64> {
    match record.outcome {
        Verdict::Unsolvable => Some(u64::MAX),
        Verdict::Solved => record.total(),
        _ => record.lower_bound,
    }
}

/// A solution that is within some weight of the best claims a bound too.
fn claimed(record: &Record) -> Option<u64> {
    let weight =
        record.used.split(' ').find_map(|it| it.strip_prefix("weight=")?.parse::<f64>().ok());
    let by_weight = weight.zip(record.total()).filter(|&(weight, _)| record.quick && weight >= 1.0);
    // Shaved a little, so that rounding never makes the claim more than it is.
    proved(record)
        .max(by_weight.map(|(weight, total)| (total as f64 / weight * (1.0 - 1e-12)).ceil() as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `moves` is the length if it is solved, and otherwise the bound that was proved.
    fn record(outcome: Verdict, moves: u64) -> Record {
        let length = (outcome == Verdict::Solved).then_some(moves as usize);
        let lower_bound = (outcome > Verdict::Unsolvable).then_some(moves);
        Record { outcome, length, lower_bound, ..Record::default() }
    }

    fn trial(records: Vec<Record>) -> Trial {
        let run = |record: Record| Logged::Ran { record: record.into(), layers: <_>::default() };
        Trial { runs: records.into_iter().map(run).map(Some).collect(), ..Trial::default() }
    }

    #[test]
    fn a_solution_contradicts_every_proof_that_it_cannot_exist() {
        for (outcome, moves, exit) in [
            (Verdict::Solved, 5, Exit::Answered),
            (Verdict::Solved, 4, Exit::CheckFailed),
            (Verdict::Solved, 6, Exit::CheckFailed),
            (Verdict::Unsolvable, 0, Exit::CheckFailed),
            (Verdict::TooDeep, 6, Exit::CheckFailed),
            (Verdict::Stopped, 5, Exit::Answered),
            (Verdict::Stopped, 6, Exit::CheckFailed),
        ] {
            let records = vec![record(Verdict::Solved, 5), record(outcome, moves)];
            let found = trial(records).contradiction(&[]);
            assert_eq!(found.map_or(Exit::Answered, |it| it.exit()), exit, "{outcome:?} {moves}");
        }
    }

    #[test]
    fn a_quick_answer_is_held_to_its_bound_and_its_weight() {
        for (length, bound, used, is_sound) in [
            (11, 10, "weight=1.1", true),
            (12, 10, "weight=1.1", false),
            (99, 3, "bound=on", true),
            (99, 11, "bound=on", false),
            (9, 3, "bound=on", false),
        ] {
            let found = Record {
                length: Some(length),
                used: used.into(),
                quick: true,
                ..record(Verdict::Found, bound)
            };
            let trial = trial(vec![record(Verdict::Solved, 10), found]);
            assert_eq!(trial.contradiction(&[]).is_none(), is_sound, "{length} {bound} {used}");
        }
    }

    #[test]
    fn the_best_of_stopped_runs_is_that_with_the_highest_bound() {
        let records = [17, 46, 30].map(|bound| record(Verdict::Stopped, bound)).into();
        assert_eq!(trial(records).best().unwrap().lower_bound, Some(46));
    }
}
