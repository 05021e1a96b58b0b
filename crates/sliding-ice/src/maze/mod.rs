//! Mazes: one piece and one target, in one picture.

mod read;
mod search;

use std::fmt;
use std::sync::Arc;

use puzzle_kit::{Piece, Pieces, Point};

pub(crate) use self::read::{Draft, HOW_TO_WRITE, Remarks, comes_next, is_list, read, stated_size};
pub use self::search::{Maze, Place};
use crate::Board;
use crate::board::Rink;
use crate::floor::{Floor, GROUND};

pub(crate) const MAX_SIDE: usize = 4096;

const START: u8 = b'S';
const TARGET: u8 = b'G';

/// How the piece reaches its target.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Rule {
    /// It must come to rest there.
    Stop,
    /// The target catches it.
    Pass,
}

pub(crate) fn board(mut floor: Floor, start: Point, target: Point, rule: Rule) -> Board {
    if rule == Rule::Pass {
        floor.set(target, GROUND);
    }
    let piece = |point| Pieces::from_iter([Piece { symbol: START.into(), point }]);
    let rink = Rink { is_maze: true, ..Rink::new(floor, piece(target)) };
    Board { rink: Arc::new(rink), pieces: piece(start) }
}

/// The cells of the piece and of its target.
pub(crate) fn ends(maze: &Board) -> [Point; 2] {
    [&maze.pieces, &maze.rink.goal].map(|pieces| pieces.all()[0].point)
}

pub(crate) fn rule(maze: &Board) -> Rule {
    let [_, target] = ends(maze);
    if maze.rink.floor.at(target) == GROUND { Rule::Pass } else { Rule::Stop }
}

/// What [`write`] ends with if the piece must stop on the target.
pub(crate) const STOP_LINE: &str = "\ngoal stop";

pub(crate) fn write(maze: &Board, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let ([start, target], floor) = (ends(maze), &maze.rink.floor);
    for (nth, cells) in floor.cells.chunks(floor.size.columns).enumerate() {
        let mut row = cells.to_vec();
        for (point, symbol) in [(target, TARGET), (start, START)] {
            if point.row == nth {
                row[point.column] = symbol;
            }
        }
        write!(f, "{}{}", if nth > 0 { "\n" } else { "" }, String::from_utf8_lossy(&row))?;
    }
    let hidden = if start == target { TARGET.into() } else { floor.at(start) };
    if hidden == GROUND || start == target {
        write!(f, "\nS on {hidden}")?;
    }
    match rule(maze) {
        Rule::Pass => f.write_str("\ngoal pass"),
        Rule::Stop if maze.rink.doubtful_target.is_none() => f.write_str(STOP_LINE),
        Rule::Stop => Ok(()),
    }
}
