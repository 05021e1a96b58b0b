//! One search of one board, as `solve` and `compare` report it.

use std::borrow::Cow;
use std::fmt;

use puzzle_kit::{Entry, Puzzle, Replay, Run, Step};
use serde::{Deserialize, Serialize};
use state_search::{Layer, Limits, Outcome, Side, StopReason};

use crate::system::exit::Error;
use crate::system::sources::Numbered;
use crate::system::units;

/// Its fields are those of `--json`, and so are fixed. Format 1 ends with `note`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) board: u64,
    pub(crate) file: Cow<'static, str>,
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
    #[serde(default)]
    pub(crate) used: String,
    /// The part of `expanded` that was searched from the goals.
    #[serde(default)]
    pub(crate) expanded_backward: u64,
    pub(crate) cpu_seconds: Option<f64>,
    /// What the file calls the board.
    pub(crate) name: Option<String>,
    /// What the puzzle says of the board, such as its goal.
    pub(crate) about: Option<String>,
}

/// An outcome without its details, the most telling first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Solved,
    Unsolvable,
    TooDeep,
    #[default]
    Stopped,
}

/// A [`StopReason`] as the program writes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stop {
    Time,
    Nodes,
    Memory,
    Cancelled,
}

impl From<StopReason> for Stop {
    fn from(reason: StopReason) -> Self {
        match reason {
            StopReason::Time => Self::Time,
            StopReason::Nodes => Self::Nodes,
            StopReason::Memory => Self::Memory,
            _ => Self::Cancelled,
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "stopped by the time limit",
            Self::Nodes => "stopped by the node limit",
            Self::Memory => "stopped by the memory limit",
            Self::Cancelled => "stopped by Ctrl-C",
        })
    }
}

/// The states that a search expanded at each depth or bound, on either side.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Layers {
    pub(crate) forward: Vec<(u32, u64)>,
    pub(crate) backward: Vec<(u32, u64)>,
}

impl Layers {
    pub(crate) fn of(layers: &[Layer]) -> Self {
        let on = |side| {
            let layers = layers.iter().filter(move |layer| layer.side == side);
            layers.map(|layer| (layer.depth, layer.expanded)).collect()
        };
        Self { forward: on(Side::Forward), backward: on(Side::Backward) }
    }
}

/// A record, and its solution played out by the puzzle's own rules.
pub(crate) struct Replayed<B> {
    pub(crate) record: Record,
    pub(crate) steps: Vec<Step<B>>,
}

impl Record {
    /// With no times yet.
    pub(crate) fn replay<P: Puzzle>(
        puzzle: &P,
        entry: &Entry<P>,
        numbered: &Numbered<P::Board>,
        Run { report, heuristic, .. }: &Run<P::Move>,
        limits: &Limits,
    ) -> Result<Replayed<P::Board>, Error> {
        let unsound = || Error::Unsound { board: numbered.number, strategy: entry.name().into() };
        let steps = match report.outcome.moves() {
            Some(moves) => Replay::of_solution(puzzle, &numbered.board, moves)
                .ok_or_else(unsound)?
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
            file: numbered.file.into(),
            strategy: entry.name().into(),
            outcome,
            length: report.outcome.length(),
            moves: steps.iter().map(|step| step.name.clone()).collect(),
            expanded: report.stats.expanded,
            generated: report.stats.generated,
            stored: report.stats.stored,
            peak_bytes: report.stats.peak_bytes,
            lower_bound,
            stopped_by: report.outcome.stop_reason().map(Stop::from),
            note: is_unsolvable.then(|| puzzle.why_unsolvable(&numbered.board)).flatten(),
            used: match heuristic {
                Some(name) => [entry.used(), " heuristic=", name].concat(),
                None => entry.used().into(),
            },
            expanded_backward: backward.map(|layer| layer.expanded).sum(),
            about: puzzle.describe(&numbered.board),
            name: numbered.name.clone(),
            ..Self::default()
        };
        Ok(Replayed { record, steps })
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.outcome == Verdict::Stopped
    }

    /// The seconds that it is judged by.
    pub(crate) fn time(&self) -> f64 {
        self.cpu_seconds.unwrap_or(self.seconds)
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
