//! A position, and the rules played cell by cell. Searches use tables instead.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use puzzle_kit::{Size, Status};
use smallvec::SmallVec;

use crate::Tilt;

pub(crate) const SIDES: RangeInclusive<usize> = 3..=2048;
pub(crate) const MAX_MARBLES: usize = 64;

/// A value for each marble. As many as a Tilt card has are stored without an allocation.
pub(crate) type PerMarble<T> = SmallVec<[T; 8]>;

/// A cell's number, counted row by row.
pub(crate) type Place = u32;

/// What lies under the marbles.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cell {
    /// `.`
    Floor,
    /// `#`
    Wall,
    /// `O`
    Hole,
}

/// The colour of a marble.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Colour {
    /// `R`: must fall.
    Red,
    /// `B`: must not.
    Blue,
}

/// A cell's row and column, from 0 at the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// Counted downwards.
    pub row: usize,
    /// Counted to the right.
    pub column: usize,
}

/// A marble on a [`Board`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Marble {
    pub(crate) place: Place,
    pub(crate) colour: Colour,
}

/// Walls, holes and marbles. The border is all wall. It prints as the judge's input.
#[derive(Debug, Clone)]
pub struct Board {
    pub(crate) size: Size,
    pub(crate) cells: Arc<[Cell]>,
    pub(crate) marbles: PerMarble<Marble>,
    pub(crate) blue_fell: bool,
}

impl Board {
    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cell at `position`. Outside the board all is wall.
    pub fn cell(&self, Position { row, column }: Position) -> Cell {
        if row < self.size.rows && column < self.size.columns {
            self.cells[row * self.size.columns + column]
        } else {
            Cell::Wall
        }
    }

    /// Where the marbles of `colour` are.
    pub fn marbles(&self, colour: Colour) -> impl Iterator<Item = Position> {
        let columns = self.size.columns;
        let position = move |place| Position { row: place / columns, column: place % columns };
        self.places(colour).map(move |place| position(place as usize))
    }

    /// Won once every red has fallen, and lost once a blue has.
    pub fn status(&self) -> Status {
        if self.blue_fell {
            Status::Lost("a blue marble fell into a hole")
        } else if self.places(Colour::Red).next().is_none() {
            Status::Won
        } else {
            Status::Playing
        }
    }

    /// The board after `tilt`.
    #[must_use]
    pub fn tilted(&self, tilt: Tilt) -> Self {
        let stride = tilt.stride(self.columns());
        let mut after = Self { cells: Arc::clone(&self.cells), marbles: PerMarble::new(), ..*self };
        let mut leader_first = PerMarble::from_slice(&self.marbles);
        leader_first.sort_by_key(|marble| marble.place as i32 * -stride.signum());
        for &Marble { mut place, colour } in &leader_first {
            loop {
                let next = place.wrapping_add_signed(stride);
                match self.cells[next as usize] {
                    Cell::Hole => break after.blue_fell |= colour == Colour::Blue,
                    Cell::Floor if after.marble_at(next).is_none() => place = next,
                    _ => break after.marbles.push(Marble { place, colour }),
                }
            }
        }
        after
    }

    #[inline]
    pub(crate) fn columns(&self) -> u32 {
        self.size.columns as u32
    }

    #[inline]
    pub(crate) fn places(&self, colour: Colour) -> impl Iterator<Item = Place> {
        self.marbles.iter().filter(move |it| it.colour == colour).map(|marble| marble.place)
    }

    pub(crate) fn marble_at(&self, place: Place) -> Option<Colour> {
        self.marbles.iter().find(|marble| marble.place == place).map(|marble| marble.colour)
    }

    pub(crate) fn symbol(&self, place: Place) -> char {
        match (self.cells[place as usize], self.marble_at(place)) {
            (_, Some(Colour::Red)) => 'R',
            (_, Some(Colour::Blue)) => 'B',
            (Cell::Floor, None) => '.',
            (Cell::Wall, None) => '#',
            (Cell::Hole, None) => 'O',
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.size.rows, self.size.columns)?;
        for first in (0..self.cells.len() as Place).step_by(self.size.columns) {
            let row = (first..first + self.columns()).map(|place| self.symbol(place));
            write!(f, "\n{}", String::from_iter(row))?;
        }
        Ok(())
    }
}
