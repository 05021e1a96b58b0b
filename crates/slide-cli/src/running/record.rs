//! One search of one board, as `solve` and `compare` report it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use puzzle_kit::{Entry, Finding, Kind, Puzzle, Status};
use serde::{Deserialize, Serialize};
use state_search::{Layer, Limits, Outcome, Report, Side, StopReason};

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
    /// Unless it is solved or unsolvable: no solution is shorter, or with a metric cheaper.
    pub(crate) lower_bound: Option<u64>,
    pub(crate) stopped_by: Option<Stop>,
    /// Why it is unsolvable, if the puzzle can tell, or why `solutions` is missing.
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
    /// Of the solution. Without a metric it is the length.
    pub(crate) cost: Option<u64>,
    /// What `--cost` chose, unless that is moves.
    pub(crate) metric: Option<String>,
    /// The number of shortest ones, if that was asked for.
    pub(crate) solutions: Option<u64>,
    /// Whether the strategy is one that does not promise the best.
    #[serde(default)]
    pub(crate) quick: bool,
    /// Those of the algorithm's own.
    #[serde(default)]
    pub(crate) counters: BTreeMap<String, u64>,
}

/// An outcome without its details, from the most that can be known of a board to the least.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Solved,
    Unsolvable,
    Found,
    TooDeep,
    GaveUp,
    #[default]
    Stopped,
}

impl Verdict {
    pub(crate) fn is_an_answer(self) -> bool {
        self < Self::GaveUp
    }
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

impl Record {
    /// Plays the solution by the puzzle's own rules. The record has no times yet.
    pub(crate) fn replay<P: Puzzle>(
        puzzle: &P,
        entry: &Entry<P>,
        numbered: &Numbered<P::Board>,
        Finding { report, heuristic, .. }: &Finding<P::Move>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let (board, Report { outcome: ended, cost, stats, .. }) = (numbered.number, report);
        let solution = ended.moves().zip(*cost);
        let unsound = |how| Error::Unsound { board, strategy: entry.name().into(), how };
        let played =
            solution.map(|(moves, cost)| play(puzzle, &numbered.board, moves, cost, entry.cost()));
        let moves = played.transpose().map_err(unsound)?.unwrap_or_default();
        let (outcome, lower_bound) = match *ended {
            Outcome::Solved(_) => (Verdict::Solved, None),
            Outcome::Unsolvable => (Verdict::Unsolvable, None),
            Outcome::Found { lower_bound, .. } => (Verdict::Found, Some(lower_bound)),
            Outcome::TooDeep => (Verdict::TooDeep, limits.max_moves.map(|it| u64::from(it) + 1)),
            Outcome::GaveUp { lower_bound } => (Verdict::GaveUp, Some(lower_bound)),
            Outcome::Stopped { lower_bound, .. } => (Verdict::Stopped, Some(lower_bound)),
            _ => return Err(Error::on_board(board, "the total cost is too large to hold")),
        };
        let is_unsolvable = outcome == Verdict::Unsolvable;
        Ok(Self {
            board,
            file: numbered.file.into(),
            strategy: entry.name().into(),
            outcome,
            length: ended.length(),
            moves,
            expanded: stats.expanded,
            generated: stats.generated,
            stored: stats.stored,
            peak_bytes: stats.peak_bytes,
            counters: stats.counters.iter().map(|(&name, &count)| (name.into(), count)).collect(),
            lower_bound,
            stopped_by: ended.stop_reason().map(Stop::from),
            cost: *cost,
            metric: entry.cost().map(String::from),
            quick: entry.kind() == Kind::Quick,
            note: is_unsolvable.then(|| puzzle.why_unsolvable(&numbered.board)).flatten(),
            used: match heuristic {
                Some(name) => [entry.used(), " heuristic=", name].concat(),
                None => entry.used().into(),
            },
            expanded_backward: stats.expanded_backward,
            about: puzzle.describe(&numbered.board),
            name: numbered.name.clone(),
            ..Self::default()
        })
    }

    /// Whether it ended with no answer.
    pub(crate) fn is_stopped(&self) -> bool {
        !self.outcome.is_an_answer()
    }

    /// The seconds that it is judged by.
    pub(crate) fn time(&self) -> f64 {
        self.cpu_seconds.unwrap_or(self.seconds)
    }

    /// What its solution costs. Format 1 has only the length.
    pub(crate) fn total(&self) -> Option<u64> {
        self.cost.or(self.length.map(|length| length as u64))
    }

    /// The outcome in words.
    pub(crate) fn summary(&self) -> String {
        let at_least = self.lower_bound.unwrap_or(0);
        let moves = |count| units::counted(count, "move");
        let proved = match self.metric {
            _ if at_least == 0 => String::new(),
            None => format!("; no solution is shorter than {}", moves(at_least)),
            Some(_) => format!("; no solution costs less than {}", units::count(at_least)),
        };
        let mut solution = moves(self.length.unwrap_or(0) as u64);
        if let (Some(cost), Some(_)) = (self.cost, &self.metric) {
            solution += &format!(", at a cost of {}", units::count(cost));
        }
        match (self.outcome, self.stopped_by, &self.note) {
            (Verdict::Solved, ..) => format!("solved in {solution}"),
            (Verdict::Found, ..) => format!("found {solution}{proved}"),
            (Verdict::Unsolvable, _, Some(note)) => format!("unsolvable: {note}"),
            (Verdict::Unsolvable, ..) => "unsolvable".into(),
            (Verdict::TooDeep, ..) => {
                format!("too deep: no solution within {}", moves(at_least.saturating_sub(1)))
            }
            (_, Some(stop), _) => format!("{stop}{proved}"),
            _ => format!("gave up{proved}"),
        }
    }
}

/// The names of `moves`, which are said to win at `cost`, or where the puzzle's own rules part from it.
fn play<P: Puzzle>(
    puzzle: &P,
    start: &P::Board,
    moves: &[P::Move],
    cost: u64,
    metric: Option<&str>,
) -> Result<Vec<String>, String> {
    // Not a `Replay`, which would keep every board.
    let (mut board, mut names) = (Cow::Borrowed(start), Vec::with_capacity(moves.len()));
    let mut paid = 0;
    for &step in moves {
        let Some(after) = puzzle.after(&board, step) else { break };
        paid += u128::from(metric.map_or(1, |metric| puzzle.cost(&board, step, metric)));
        names.push(puzzle.move_name(&board, step));
        board = Cow::Owned(after);
    }
    let fault = if names.len() < moves.len() {
        format!("step {} of {} is not legal on this board", names.len() + 1, moves.len())
    } else if puzzle.status(&board) != Status::Won {
        "the last step leaves this board".into()
    } else if paid != u128::from(cost) {
        format!("they do not cost {cost}, as the search says")
    } else {
        return Ok(names);
    };
    let before =
        if names.is_empty() { String::new() } else { format!(", after {}", names.join(" ")) };
    Err(format!("{fault}{before}:\n{}", puzzle.write(&board)))
}
