//! One search of one board, as `solve` and `compare` report it.

use std::fmt;
use std::io::{self, Write};

use puzzle_kit::{Entry, Puzzle, Replay, Run, Step};
use serde::{Serialize, Serializer};
use state_search::{Limits, Outcome, Side, StopReason};

use crate::exit::Error;
use crate::sources::Numbered;
use crate::units;

/// Its fields are those of `--json`, and so are fixed.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Record {
    pub(crate) board: u64,
    pub(crate) file: &'static str,
    /// The entry, as it was typed.
    pub(crate) strategy: String,
    pub(crate) outcome: Verdict,
    pub(crate) length: Option<usize>,
    pub(crate) moves: Vec<String>,
    pub(crate) expanded: u64,
    pub(crate) generated: u64,
    pub(crate) stored: u64,
    pub(crate) peak_bytes: u64,
    pub(crate) seconds: f64,
    /// For `too-deep` and `stopped`: no solution is shorter.
    pub(crate) lower_bound: Option<u64>,
    pub(crate) stopped_by: Option<Stop>,
    /// Why it is unsolvable, if the puzzle can tell.
    pub(crate) note: Option<String>,
    /// The entry's options, defaults included, and its heuristic.
    pub(crate) used: String,
    /// The part of `expanded` that was searched from the goals.
    pub(crate) expanded_backward: u64,
}

/// An outcome without its details, the most telling first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Solved,
    Unsolvable,
    TooDeep,
    Stopped,
}

/// A [`StopReason`] as the program writes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stop(pub(crate) StopReason);

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            StopReason::Cancelled => f.write_str("stopped by Ctrl-C"),
            limit => write!(f, "stopped by the {limit}"),
        }
    }
}

impl Serialize for Stop {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self.0 {
            StopReason::Time => "time",
            StopReason::Nodes => "nodes",
            StopReason::Memory => "memory",
            _ => "cancelled",
        })
    }
}

/// A record, and its solution played out by the puzzle's own rules.
pub(crate) struct Replayed<B> {
    pub(crate) record: Record,
    pub(crate) steps: Vec<Step<B>>,
}

impl Record {
    pub(crate) fn replay<P: Puzzle>(
        puzzle: &P,
        entry: &Entry<P>,
        numbered: &Numbered<P::Board>,
        Run { report, heuristic, .. }: &Run<P::Move>,
        seconds: f64,
        limits: &Limits,
    ) -> Result<Replayed<P::Board>, Error> {
        let steps = match report.outcome.moves() {
            Some(moves) => Replay::of_solution(puzzle, &numbered.board, moves)
                .ok_or_else(|| Error::Unsound {
                    board: numbered.number,
                    strategy: entry.name().into(),
                })?
                .into_steps(),
            None => Vec::new(),
        };
        let (outcome, lower_bound) = match report.outcome {
            Outcome::Solved(_) => (Verdict::Solved, None),
            Outcome::Unsolvable => (Verdict::Unsolvable, None),
            Outcome::TooDeep => (Verdict::TooDeep, limits.max_moves.map(|it| u64::from(it) + 1)),
            Outcome::Stopped { lower_bound, .. } => (Verdict::Stopped, Some(lower_bound.into())),
        };
        let is_unsolvable = outcome == Verdict::Unsolvable;
        let backward = report.stats.layers.iter().filter(|layer| layer.side == Side::Backward);
        let record = Self {
            board: numbered.number,
            file: numbered.file,
            strategy: entry.name().into(),
            outcome,
            length: report.outcome.length(),
            moves: steps.iter().map(|step| step.name.clone()).collect(),
            expanded: report.stats.expanded,
            generated: report.stats.generated,
            stored: report.stats.stored,
            peak_bytes: report.stats.peak_bytes,
            seconds,
            lower_bound,
            stopped_by: report.outcome.stop_reason().map(Stop),
            note: is_unsolvable.then(|| puzzle.why_unsolvable(&numbered.board)).flatten(),
            used: match heuristic {
                Some(name) => format!("{} heuristic={name}", entry.used()),
                None => entry.used().into(),
            },
            expanded_backward: backward.map(|layer| layer.expanded).sum(),
        };
        Ok(Replayed { record, steps })
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.outcome == Verdict::Stopped
    }

    /// The outcome in words.
    pub(crate) fn summary(&self) -> String {
        let at_least = self.lower_bound.unwrap_or(0);
        let moves = |count| units::counted(count, "move");
        match (self.length, self.stopped_by, &self.note) {
            (Some(length), ..) => format!("solved in {}", moves(length as u64)),
            (_, Some(stop), _) if at_least == 0 => stop.to_string(),
            (_, Some(stop), _) => {
                format!("{stop}; no solution is shorter than {}", moves(at_least))
            }
            _ if self.outcome == Verdict::TooDeep => {
                format!("too deep: no solution within {}", moves(at_least.saturating_sub(1)))
            }
            (.., Some(note)) => format!("unsolvable: {note}"),
            _ => "unsolvable".into(),
        }
    }
}

/// One line of `--json`.
pub(crate) fn write_json(value: &impl Serialize, mut out: impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)
}
