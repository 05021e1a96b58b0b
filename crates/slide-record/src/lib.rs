//! The record of one search of one board, as `slide` writes it in JSON, CSV and logs.
//!
//! It has a crate of its own so that writing it is compiled for speed, while the rest of the command
//! line is compiled for a short build.
#![expect(missing_docs, reason = "`docs/commands.md` defines every field")]

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
pub use smol_str::SmolStr;
use state_search::StopReason;

/// Its fields are those of `--json`, and so are fixed. Format 1 ends with `note`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Record {
    pub board: u64,
    pub file: Cow<'static, str>,
    /// The entry, as it was typed.
    pub strategy: String,
    pub outcome: Verdict,
    pub length: Option<usize>,
    pub moves: Vec<SmolStr>,
    pub expanded: u64,
    pub generated: u64,
    pub stored: u64,
    pub peak_bytes: u64,
    pub seconds: f64,
    /// Unless it is solved or unsolvable: no solution is shorter, or with a metric cheaper.
    pub lower_bound: Option<u64>,
    pub stopped_by: Option<Stop>,
    /// Why it is unsolvable, if the puzzle can tell, or why `solutions` is missing.
    pub note: Option<String>,
    /// The entry's options, defaults included, and its heuristic.
    #[serde(default)]
    pub used: String,
    /// The part of `expanded` that was searched from the goals.
    #[serde(default)]
    pub expanded_backward: u64,
    pub cpu_seconds: Option<f64>,
    /// What the file calls the board.
    pub name: Option<String>,
    /// What the puzzle says of the board, such as its goal.
    pub about: Option<String>,
    /// The cost of the solution. Without a metric it is the length.
    pub cost: Option<u64>,
    /// What `--cost` chose, unless that is moves.
    pub metric: Option<String>,
    /// The number of shortest ones, if that was asked for.
    pub solutions: Option<u64>,
    /// Whether the strategy is one that does not promise the best.
    #[serde(default)]
    pub quick: bool,
    /// The counters that the algorithm keeps of its own.
    #[serde(default)]
    pub counters: BTreeMap<String, u64>,
    /// From `compare` only, as are the next two: a hash of the program that made the run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub build: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The seconds that a fixed piece of work took beside the run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pace: Option<f64>,
}

/// An outcome without its details, from the most that can be known of a board to the least.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Solved,
    Unsolvable,
    Found,
    TooDeep,
    GaveUp,
    #[default]
    Stopped,
}

impl Verdict {
    pub fn is_an_answer(self) -> bool {
        self < Self::GaveUp
    }
}

/// A [`StopReason`] as the program writes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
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

impl Record {
    /// Whether it ended with no answer.
    pub fn is_stopped(&self) -> bool {
        !self.outcome.is_an_answer()
    }

    /// The seconds that it is judged by.
    pub fn time(&self) -> f64 {
        self.cpu_seconds.unwrap_or(self.seconds)
    }

    /// What its solution costs. Format 1 has only the length.
    pub fn total(&self) -> Option<u64> {
        self.cost.or(self.length.map(|length| length as u64))
    }

    /// Adds its line of `--json` to `text`.
    pub fn write_json(&self, text: &mut Vec<u8>) {
        serde_json::to_writer(&mut *text, self).expect("its keys are text");
        text.push(b'\n');
    }
}
