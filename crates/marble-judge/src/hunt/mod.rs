//! Looking for a board on which a program fails.

mod attempt;
mod bent;
mod program;
mod shrink;
mod situation;
mod test_cases;

use std::io;
use std::time::{Duration, Instant};

use marble_escape::Board;
use puzzle_kit::Rng;
use state_search::Limits;

pub use self::attempt::{Attempt, Contestant, Failure};
pub use self::program::Program;
use self::situation::Study;
use self::test_cases::TestCases;
use crate::{Answer, Judge, Problem};

/// Shrinking starts no run after this long, which matters when every failure is a time-out.
const SHRINKING_TIME: Duration = Duration::from_secs(15);

/// A search for a counter-example.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Hunt {
    /// What the program is meant to solve.
    pub problem: Problem,
    /// How many boards to try.
    pub runs: usize,
    /// The same seed gives the same boards.
    pub seed: u64,
}

/// What a [`Hunt`] came to.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Hunted {
    /// The boards tried, up to the first failure. Shrinking does not count.
    pub runs: usize,
    /// The smallest failure, if there was any.
    pub found: Option<CounterExample>,
}

/// A board on which the program fails.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct CounterExample {
    /// The input.
    pub board: Board,
    /// The right output.
    pub expected: Answer,
    /// What the program printed.
    pub attempt: Attempt,
    /// How it failed.
    pub failure: Failure,
}

impl CounterExample {
    /// What is special about the board, the likeliest causes of this failure first.
    pub fn remarks(&self) -> Vec<String> {
        if self.attempt.ignored_input {
            return vec!["the program never read its standard input; does it open a file instead, as `freopen` does?".into()];
        }
        let suspects = self.suspects().into_iter();
        suspects.map(|situation| situation.describe(&self.study())).collect()
    }

    fn study(&self) -> Study<'_> {
        Study::new(&self.board, self.expected.problem())
    }

    fn suspects(&self) -> Vec<situation::Situation> {
        let verdict = self.attempt.output.split_whitespace().next().and_then(|it| it.parse().ok());
        self.study().suspects(verdict)
    }
}

impl Hunt {
    /// 200 runs, which is enough for the usual mistakes, and seed 0.
    pub fn new(problem: Problem) -> Self {
        Self { problem, runs: 200, seed: 0 }
    }

    /// Runs `contestant` on boards that expose common mistakes until it fails, and then on ever smaller ones.
    /// If it is interrupted, the hunt ends with what it has.
    ///
    /// # Errors
    ///
    /// If the contestant cannot be run.
    pub fn run(&self, contestant: &mut impl Contestant) -> io::Result<Hunted> {
        let mut rng = Rng::new(self.seed);
        let mut trial = Trial { contestant, judge: Judge::new(self.problem, Limits::new()) };
        let mut hunted = Hunted { runs: 0, found: None };
        for board in TestCases::new(self.problem, rng.fork()).take(self.runs) {
            match trial.run(board) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => break,
                found => (hunted.runs, hunted.found) = (hunted.runs + 1, found?),
            }
            if let Some(found) = &mut hunted.found {
                let until = Instant::now() + SHRINKING_TIME;
                shrink::shrink(found, &mut rng, |board| {
                    (Instant::now() < until).then(|| trial.run(board).ok())?
                });
                break;
            }
        }
        Ok(hunted)
    }
}

struct Trial<'a, C> {
    contestant: &'a mut C,
    judge: Judge,
}

impl<C: Contestant> Trial<'_, C> {
    fn run(&mut self, board: Board) -> io::Result<Option<CounterExample>> {
        let expected = self.judge.answer(&board).map_err(io::Error::other)?;
        let attempt = self.contestant.attempt(&format!("{board}\n"))?;
        let is_wrong = || !expected.accepts(&board, &attempt.output);
        let failure = attempt.failure.or_else(|| is_wrong().then_some(Failure::WrongAnswer));
        Ok(failure.map(|failure| CounterExample { board, expected, attempt, failure }))
    }
}
