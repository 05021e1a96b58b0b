//! All the runs on one board, and whether they agree.

use crate::running::record::{Layers, Record, Verdict};
use crate::system::console::Console;
use crate::system::exit::{Error, Exit};

#[derive(Default)]
pub(crate) struct Trial {
    pub(crate) records: Vec<Record>,
    /// One for each record.
    pub(crate) layers: Vec<Layers>,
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

    /// Reports what is wrong. A board counts as stopped only if no strategy answered it.
    pub(super) fn check(&self, console: &Console) -> Exit {
        let contradiction = self.contradiction();
        let faults = || self.faults.iter().chain(&contradiction);
        faults().for_each(|fault| console.complain(fault));
        let exit = faults().map(Error::exit).max();
        exit.unwrap_or(Exit::stopped_if(self.records.iter().all(Record::is_stopped)))
    }

    fn contradiction(&self) -> Option<Error> {
        let solved = self.records.iter().filter(|record| record.length.is_some());
        let shortest = solved.min_by_key(|record| record.length)?;
        let denial = self.records.iter().find(|record| proved(record) > proved(shortest))?;
        let [one, other] =
            [shortest, denial].map(|it| format!("{} says {}", it.strategy, it.summary()));
        Some(Error::Contradiction { board: shortest.board, one, other })
    }

    /// The run that found out the most.
    pub(super) fn best(&self) -> Option<&Record> {
        self.records.iter().min_by_key(|it| (it.outcome, std::cmp::Reverse(proved(it))))
    }

    pub(super) fn by(&self, strategy: &str) -> Option<&Record> {
        self.records.iter().find(|record| record.strategy == strategy)
    }
}

/// Every outcome proves that no solution is shorter than some length.
fn proved(record: &Record) -> Option<u64> {
    match record.outcome {
        Verdict::Unsolvable => Some(u64::MAX),
        _ => record.length.map(|length| length as u64).or(record.lower_bound),
    }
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
    fn the_best_of_stopped_runs_is_that_with_the_highest_bound() {
        let records = [17, 46, 30].map(|bound| record(Verdict::Stopped, bound)).into();
        assert_eq!(Trial { records, ..Trial::default() }.best().unwrap().lower_bound, Some(46));
    }
}
