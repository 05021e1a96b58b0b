//! All the runs on one board, and whether they agree.

use crate::console::Console;
use crate::exit::{Error, Exit};
use crate::record::{Record, Verdict};

pub(super) struct Trial {
    pub(super) records: Vec<Record>,
    /// Solutions that did not replay.
    pub(super) faults: Vec<Error>,
}

impl Trial {
    /// Reports what is wrong. A board counts as stopped only if no strategy answered it.
    pub(super) fn check(&self, console: &Console) -> Exit {
        let contradiction = self.contradiction();
        let faults = || self.faults.iter().chain(&contradiction);
        faults().for_each(|fault| console.complain(fault));
        let exit = faults().map(Error::exit).max();
        exit.unwrap_or(Exit::stopped_if(self.records.iter().all(Record::is_stopped)))
    }

    /// Every outcome proves that no solution is shorter than some length.
    fn contradiction(&self) -> Option<Error> {
        let proved = |record: &Record| match record.outcome {
            Verdict::Unsolvable => Some(u64::MAX),
            _ => record.length.map(|length| length as u64).or(record.lower_bound),
        };
        let shortest = self.solved().min_by_key(|record| record.length)?;
        let denial = self.records.iter().find(|record| proved(record) > proved(shortest))?;
        let [one, other] =
            [shortest, denial].map(|it| format!("{} says {}", it.strategy, it.summary()));
        Some(Error::Contradiction { board: shortest.board, one, other })
    }

    fn solved(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(|record| record.outcome == Verdict::Solved)
    }

    /// The length of the board's solution, if any strategy found one.
    pub(super) fn length(&self) -> Option<usize> {
        self.solved().find_map(|record| record.length)
    }

    /// The most that any strategy found out.
    pub(super) fn verdict(&self) -> Verdict {
        self.records.iter().map(|record| record.outcome).min().unwrap_or(Verdict::Stopped)
    }

    pub(super) fn by(&self, strategy: &str) -> Option<&Record> {
        self.records.iter().find(|record| record.strategy == strategy)
    }
}

#[cfg(test)]
mod tests {
    use state_search::StopReason;

    use super::*;
    use crate::record::Stop;

    /// `moves` is the length if it is solved, and otherwise the bound that was proved.
    fn record(outcome: Verdict, moves: u64) -> Record {
        Record {
            board: 7,
            file: "boards.txt",
            strategy: "some".into(),
            outcome,
            length: (outcome == Verdict::Solved).then_some(moves as usize),
            moves: Vec::new(),
            expanded: 0,
            generated: 0,
            stored: 0,
            peak_bytes: 0,
            seconds: 0.0,
            lower_bound: (outcome > Verdict::Unsolvable).then_some(moves),
            stopped_by: (outcome == Verdict::Stopped).then_some(Stop(StopReason::Time)),
            note: None,
            used: String::new(),
            expanded_backward: 0,
        }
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
            let found = Trial { records, faults: Vec::new() }.contradiction();
            assert_eq!(found.map_or(Exit::Answered, |it| it.exit()), exit, "{outcome:?} {moves}");
        }
    }
}
