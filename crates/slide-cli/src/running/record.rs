//! One search of one board, as `solve` and `compare` report it.

use std::borrow::Cow;

use puzzle_kit::{Entry, Finding, Kind, Puzzle, Status};
use serde::{Deserialize, Serialize};
use slide_record::SmolStr;
pub(crate) use slide_record::{Record, Stop, Verdict};
use state_search::{Layer, Limits, Outcome, Report, Side};

use crate::system::exit::Error;
use crate::system::sources::Numbered;
use crate::system::units;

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

/// Plays the solution by the puzzle's own rules. The record has no times yet.
pub(crate) fn replay<P: Puzzle>(
    puzzle: &P,
    entry: &Entry<P>,
    numbered: &Numbered<P::Board>,
    Finding { report, heuristic, .. }: &Finding<P::Move>,
    limits: &Limits,
) -> Result<Record, Error> {
    let (board, Report { outcome: ended, cost, stats, .. }) = (numbered.number, report);
    let solution = ended.moves().map(|moves| (moves, cost.unwrap_or(moves.len() as u64)));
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
        Outcome::CannotHonourCosts => {
            return Err(Error::on_board(board, "the search cannot honour costs"));
        }
        _ => return Err(Error::on_board(board, "the total cost is too large to hold")),
    };
    let is_unsolvable = outcome == Verdict::Unsolvable;
    Ok(Record {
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
        ..Record::default()
    })
}

/// The outcome in words.
pub(crate) fn summary(record: &Record) -> String {
    let at_least = record.lower_bound.unwrap_or(0);
    let moves = |count| units::counted(count, "move");
    let proved = match record.metric {
        _ if at_least == 0 => String::new(),
        None => format!("; no solution is shorter than {}", moves(at_least)),
        Some(_) => format!("; no solution costs less than {}", units::count(at_least)),
    };
    let mut solution = moves(record.length.unwrap_or(0) as u64);
    if let (Some(cost), Some(_)) = (record.cost, &record.metric) {
        solution += &format!(", at a cost of {}", units::count(cost));
    }
    match (record.outcome, record.stopped_by, &record.note) {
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

/// The names of `moves`, which are said to win at `cost`, or where the puzzle's own rules part from it.
fn play<P: Puzzle>(
    puzzle: &P,
    start: &P::Board,
    moves: &[P::Move],
    cost: u64,
    metric: Option<&str>,
) -> Result<Vec<SmolStr>, String> {
    // Not a `Replay`, which would keep every board.
    let (mut board, mut names) = (Cow::Borrowed(start), Vec::with_capacity(moves.len()));
    let mut paid = 0;
    for &step in moves {
        let Some(after) = puzzle.after(&board, step) else { break };
        paid += u128::from(metric.map_or(1, |metric| puzzle.cost(&board, step, metric)));
        names.push(SmolStr::from(puzzle.move_name(&board, step)));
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
