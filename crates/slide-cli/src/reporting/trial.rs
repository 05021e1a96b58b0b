//! All the runs on one board, and whether they agree.

use crate::running::record::{self, Layers, Record, Verdict};
use crate::system::console::Console;
use crate::system::exit::{Error, Exit};

#[derive(Default)]
pub(crate) struct Trial {
    pub(crate) records: Vec<Record>,
    /// One for each record.
    pub(crate) layers: Vec<Layers>,
    /// The runs of entries that were not picked. They may know the best solution.
    pub(crate) others: Vec<Record>,
    /// The board, if it is known and small enough to draw.
    pub(crate) text: Option<String>,
    /// Whether some entry that could have run did not. Then the board is in no figure.
    pub(crate) is_cut_short: bool,
    /// Solutions that did not replay.
    pub(crate) faults: Vec<Error>,
}

impl Trial {
    pub(crate) fn add(&mut self, record: Record, layers: Layers) {
        self.records.push(record);
        self.layers.push(layers);
    }

    /// Puts the runs in the order of `entries`.
    pub(crate) fn sort_by(&mut self, entries: &[String]) {
        let mut runs = Vec::from_iter(self.records.drain(..).zip(self.layers.drain(..)));
        runs.sort_by_key(|(record, _)| entries.iter().position(|it| *it == record.strategy));
        (self.records, self.layers) = runs.into_iter().unzip();
    }

    /// Reports what is wrong. A board counts as stopped only if no strategy answered it.
    pub(super) fn check(&self, console: &Console) -> Exit {
        let contradiction = self.contradiction();
        let faults = || self.faults.iter().chain(&contradiction);
        faults().for_each(|fault| console.complain(fault));
        let exit = faults().map(Error::exit).max();
        exit.unwrap_or(Exit::stopped_if(
            self.records.iter().all(Record::is_stopped) && !self.records.is_empty(),
        ))
    }

    fn contradiction(&self) -> Option<Error> {
        let best = self.cheapest()?;
        let denial = self.records.iter().find(|record| claimed(record) > best.total())?;
        let [one, mut other] =
            [best, denial].map(|it| format!("{} says {}", it.strategy, record::summary(it)));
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
        self.records.iter().chain(&self.others)
    }

    pub(super) fn by(&self, strategy: &str) -> Option<&Record> {
        self.records.iter().find(|record| record.strategy == strategy)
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
            let found = Trial { records, ..Trial::default() }.contradiction();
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
            let trial =
                Trial { records: vec![record(Verdict::Solved, 10), found], ..Trial::default() };
            assert_eq!(trial.contradiction().is_none(), is_sound, "{length} {bound} {used}");
        }
    }

    #[test]
    fn the_best_of_stopped_runs_is_that_with_the_highest_bound() {
        let records = [17, 46, 30].map(|bound| record(Verdict::Stopped, bound)).into();
        assert_eq!(Trial { records, ..Trial::default() }.best().unwrap().lower_bound, Some(46));
    }
}
