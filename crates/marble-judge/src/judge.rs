//! The expected output for a board.

use std::fmt::{self, Write};

use marble_escape::{Board, MarbleEscape, SetupError, Tilt, TwoMarbles};
use puzzle_kit::{Puzzle, Replay};
use state_search::{AStar, Limits, Outcome, PrunedBfs, Strategy};

use crate::Problem;

/// Answers boards one after another, keeping its buffers.
pub struct Judge {
    problem: Problem,
    limits: Limits,
    bfs: PrunedBfs<TwoMarbles>,
    astar: AStar<TwoMarbles>,
}

impl Judge {
    /// The problem's own move limit replaces that of `limits`.
    pub fn new(problem: Problem, mut limits: Limits) -> Self {
        limits.max_moves = problem.max_tilts();
        Self { problem, limits, bfs: PrunedBfs::new(), astar: AStar::new() }
    }

    /// The answer for `board`.
    ///
    /// # Errors
    ///
    /// If it does not have one marble of each colour, or a limit stops the search.
    pub fn answer(&mut self, board: &Board) -> Result<Answer, SetupError> {
        let limits = &self.limits;
        // Ten tilts reach a few thousand states at most, which no lower bound is worth.
        let is_small =
            limits.max_moves.is_some() || MarbleEscape::classic().fastest(board) == "pruned-bfs";
        let report = if is_small {
            self.bfs.search(&TwoMarbles::without_bound(board, limits)?, limits)
        } else {
            self.astar.search(&TwoMarbles::new(board, limits)?, limits)
        };
        let tilts = match report.outcome {
            Outcome::Solved(tilts) => Some(tilts),
            Outcome::Stopped { reason, .. } => return Err(reason.into()),
            _ => None,
        };
        Ok(Answer { problem: self.problem, tilts })
    }
}

/// It prints as the expected output, without the final line end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Answer {
    problem: Problem,
    tilts: Option<Vec<Tilt>>,
}

impl Answer {
    /// A shortest solution, if there is one within the problem's limit.
    pub fn tilts(&self) -> Option<&[Tilt]> {
        self.tilts.as_deref()
    }

    /// Whether `output` is right too, if this is the answer for `board`. White space does not
    /// matter, and where tilts are asked for, any shortest sequence that wins will do.
    pub fn accepts(&self, board: &Board, output: &str) -> bool {
        let words: Vec<_> = output.trim_start_matches('\u{feff}').split_whitespace().collect();
        let verdict = self.verdict().to_string();
        match (self.listed_tilts(), &words[..]) {
            (None, [number]) => *number == verdict,
            (Some(tilts), [number, letters])
                if *number == verdict && letters.len() == tilts.len() =>
            {
                let tilt = |letter| Tilt::ALL.into_iter().find(|tilt| tilt.letter() == letter);
                let theirs: Option<Vec<_>> = letters.chars().map(tilt).collect();
                let puzzle = MarbleEscape::classic();
                theirs.is_some_and(|tilts| Replay::of_solution(&puzzle, board, &tilts).is_some())
            }
            _ => false,
        }
    }

    pub(crate) fn problem(&self) -> Problem {
        self.problem
    }

    fn verdict(&self) -> isize {
        self.problem.verdict(self.tilts().map(<[_]>::len))
    }

    fn listed_tilts(&self) -> Option<&[Tilt]> {
        self.tilts().filter(|_| self.problem == Problem::Tilts)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.verdict().fmt(f)?;
        if let Some(tilts) = self.listed_tilts() {
            f.write_char('\n')?;
            tilts.iter().try_for_each(|tilt| f.write_char(tilt.letter()))?;
        }
        Ok(())
    }
}
