//! A position, and the rules played cell by cell. Searches use tables instead.

use std::fmt;
use std::iter::successors;
use std::sync::Arc;

use puzzle_kit::{Direction, Grid, Piece, Pieces, Point, Size};

use crate::floor::{Floor, GROUND, ICE, WALL};
use crate::maze;

pub(crate) const MAX_SIDE: usize = 32;
pub(crate) const MAX_PIECES: usize = 20;

/// Pieces on a rink. It prints as its picture and the lines that follow that.
#[derive(Debug, Clone, PartialEq)]
pub struct Board {
    pub(crate) rink: Arc<Rink>,
    pub(crate) pieces: Pieces,
}

/// All that no move changes.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Rink {
    pub(crate) floor: Floor,
    /// A grid of ice with the thin walls. `None` if the picture has no room for any.
    pub(crate) fences: Option<Grid>,
    pub(crate) is_edge_open: bool,
    pub(crate) goal: Pieces,
    /// The size of the grid in which the goal is drawn.
    pub(crate) goal_size: Size,
    /// Whether the goal is a shape that may be formed at any place.
    pub(crate) is_goal_anywhere: bool,
    /// A maze has one piece, and is written in one picture. A target that catches is ground.
    pub(crate) is_maze: bool,
    /// The letter of a maze's target, if nothing says whether that catches the piece.
    pub(crate) doubtful_target: Option<char>,
}

/// A move: the piece in some cell goes some way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Slide {
    pub(crate) from: Square,
    /// It follows from the rest, but a search needs it to skip the way back.
    pub(crate) to: Square,
    pub(crate) direction: Direction,
}

impl Slide {
    /// A move in a maze, which needs to name no piece.
    pub(crate) fn in_maze(direction: Direction) -> Self {
        Self { from: Square::default(), to: Square::default(), direction }
    }
}

pub(crate) fn distance(one: Point, other: Point) -> u64 {
    (one.row.abs_diff(other.row) + one.column.abs_diff(other.column)) as u64
}

/// A [`Point`] in two bytes, since a search keeps a move for each state.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Square {
    pub(crate) row: u8,
    pub(crate) column: u8,
}

impl From<Point> for Square {
    fn from(Point { row, column }: Point) -> Self {
        Self { row: row as u8, column: column as u8 }
    }
}

impl From<Square> for Point {
    fn from(Square { row, column }: Square) -> Self {
        Self::new(row.into(), column.into())
    }
}

/// The cells that a lone piece passes, up to where it stops.
pub(crate) struct Lane {
    from: Point,
    direction: Direction,
    pub(crate) length: usize,
    /// Whether it would go on off the board.
    pub(crate) leads_off: bool,
}

impl Lane {
    pub(crate) fn cells(&self) -> impl Iterator<Item = Point> + use<> {
        let direction = self.direction;
        successors(Some(self.from), move |it| it.step(direction)).skip(1).take(self.length)
    }
}

impl Rink {
    /// With a goal in a fixed place, and no other rule.
    pub(crate) fn new(floor: Floor, goal: Pieces) -> Self {
        let (goal_size, fences) = (floor.size, None);
        let (is_edge_open, is_goal_anywhere, is_maze) = (false, false, false);
        Self {
            floor,
            fences,
            is_edge_open,
            goal,
            goal_size,
            is_goal_anywhere,
            is_maze,
            doubtful_target: None,
        }
    }

    pub(crate) fn goal_grid(&self) -> Grid {
        self.goal.on(&Grid::filled(self.goal_size, ICE))
    }

    /// Whether some piece must end on this very cell.
    pub(crate) fn is_target(&self, point: Point) -> bool {
        !self.is_goal_anywhere && self.goal.at(point).is_some()
    }

    pub(crate) fn lane(&self, from: Point, direction: Direction) -> Lane {
        let (mut lane, mut at) = (Lane { from, direction, length: 0, leads_off: false }, from);
        while !self.has_fence(at, direction) && (at == from || self.floor.at(at) != GROUND) {
            match self.floor.step(at, direction) {
                Some(next) if self.floor.at(next) == WALL => break,
                Some(next) => (at, lane.length) = (next, lane.length + 1),
                None => return Lane { leads_off: self.is_edge_open, ..lane },
            }
        }
        lane
    }

    pub(crate) fn has_fence(&self, point: Point, side: Direction) -> bool {
        self.fences.as_ref().is_some_and(|fences| fences.has_thin_wall(point, side))
    }

    /// Each way in which the pieces of the goal can lie, none of them on a wall.
    pub(crate) fn goal_places(&self) -> impl Iterator<Item = Vec<Piece>> {
        let (shape, size) = (self.goal.all(), self.floor.size);
        let first = shape[0].point;
        let anchors =
            if self.is_goal_anywhere { self.floor.points().collect() } else { vec![first] };
        anchors.into_iter().filter_map(move |anchor| {
            let shifted = |&Piece { symbol, point }: &Piece| {
                let row =
                    (point.row + anchor.row).checked_sub(first.row).filter(|&it| it < size.rows)?;
                let column = (point.column + anchor.column).checked_sub(first.column)?;
                let point = Point::new(row, Some(column).filter(|&it| it < size.columns)?);
                (self.floor.at(point) != WALL).then_some(Piece { symbol, point })
            };
            shape.iter().map(shifted).collect()
        })
    }
}

impl Board {
    /// The pieces, and where they are.
    pub fn pieces(&self) -> &Pieces {
        &self.pieces
    }

    pub(crate) fn is_won(&self) -> bool {
        let is_there = |piece: &Piece| self.pieces.at(piece.point) == Some(piece.symbol);
        self.rink.goal_places().any(|place| place.iter().all(is_there))
    }

    /// The cell of the piece that `slide` moves.
    pub(crate) fn origin(&self, slide: Slide) -> Point {
        if self.rink.is_maze { self.pieces.all()[0].point } else { slide.from.into() }
    }

    /// Where the piece at `from` stops, if it can go that way.
    pub(crate) fn stop(&self, from: Point, direction: Direction) -> Option<Point> {
        self.pieces.at(from)?;
        let lane = self.rink.lane(from, direction);
        let stop = lane.cells().take_while(|&cell| self.pieces.at(cell).is_none()).last();
        stop.filter(|_| !lane.leads_off || stop != lane.cells().last())
    }

    pub(crate) fn slid(&self, from: Point, direction: Direction) -> Option<(Slide, Self)> {
        let to = self.stop(from, direction)?;
        let slide = match self.rink.is_maze {
            true => Slide::in_maze(direction),
            false => Slide { from: from.into(), to: to.into(), direction },
        };
        Some((slide, Self { rink: Arc::clone(&self.rink), pieces: self.pieces.moved(from, to) }))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rink.is_maze {
            return maze::write(self, f);
        }
        let Rink { fences, is_edge_open, is_goal_anywhere, .. } = &*self.rink;
        let (floor, goal) = (self.rink.floor.to_grid(), self.rink.goal_grid());
        let mut picture = fences.clone().unwrap_or_else(|| floor.clone());
        for point in floor.points() {
            picture[point] = self.pieces.at(point).unwrap_or(floor[point]);
        }
        // A picture that begins with `+` is read as one with thin walls.
        if picture.symbols()[0] == '+' {
            picture = picture.spread_out();
        }
        picture.fmt(f)?;
        if *is_edge_open {
            f.write_str("\nedge open")?;
        }
        if self.pieces.iter().any(|piece| floor[piece.point] == GROUND) {
            write!(f, "\nfloor\n{floor}")?;
        }
        write!(f, "\ngoal{}\n{goal}", if *is_goal_anywhere { " anywhere" } else { "" })
    }
}
