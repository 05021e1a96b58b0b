//! Lettered rectangles in a tray: what the two puzzles share.

use std::fmt::{self, Write};

use puzzle_kit::{Colour, Picture, Size, Square};

/// A direction, as the rows and columns of one step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Direction {
    pub(crate) initial: char,
    down: isize,
    right: isize,
}

pub(crate) const UP: Direction = Direction { initial: 'U', down: -1, right: 0 };
pub(crate) const DOWN: Direction = Direction { initial: 'D', down: 1, right: 0 };
pub(crate) const LEFT: Direction = Direction { initial: 'L', down: 0, right: -1 };
pub(crate) const RIGHT: Direction = Direction { initial: 'R', down: 0, right: 1 };

/// The letter of the piece that must get out, in either case.
pub(crate) const KEY: char = 'A';

/// The cells that a piece or a vehicle covers in a state of a search.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rectangle {
    /// Its top row, from 0.
    pub row: usize,
    /// Its left column, from 0.
    pub column: usize,
    /// Its height and width.
    pub size: Size,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) letter: char,
    pub(crate) row: usize,
    pub(crate) column: usize,
    pub(crate) size: Size,
}

impl Piece {
    pub(crate) fn covers(&self, row: usize, column: usize) -> bool {
        (self.row..self.row + self.size.rows).contains(&row)
            && (self.column..self.column + self.size.columns).contains(&column)
    }

    fn overlaps(&self, other: &Self) -> bool {
        let (row, column) = (self.row.max(other.row), self.column.max(other.column));
        self.covers(row, column) && other.covers(row, column)
    }

    /// Its cells as bits, on a board with `stride` bits to the row.
    pub(crate) fn bits(&self, stride: usize) -> u64 {
        let row = ((1 << self.size.columns) - 1) << self.column;
        (self.row..self.row + self.size.rows).fold(0, |bits, at| bits | row << (at * stride))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Tray {
    pub(crate) size: Size,
    /// The first is the key piece.
    pub(crate) pieces: Vec<Piece>,
    pub(crate) walls: Vec<Piece>,
}

impl Tray {
    pub(crate) fn with_key(size: Size, key: Piece) -> Self {
        Self { size, pieces: vec![key], walls: Vec::new() }
    }

    /// Whether `piece` is inside and overlaps nothing but the piece with its own letter.
    pub(crate) fn has_room_for(&self, piece: &Piece) -> bool {
        let mut others =
            self.pieces.iter().chain(&self.walls).filter(|it| it.letter != piece.letter);
        piece.row + piece.size.rows <= self.size.rows
            && piece.column + piece.size.columns <= self.size.columns
            && !others.any(|other| other.overlaps(piece))
    }

    /// `piece` one cell further, if there is room.
    pub(crate) fn step(&self, piece: &Piece, direction: Direction) -> Option<Piece> {
        let row = piece.row.checked_add_signed(direction.down)?;
        let column = piece.column.checked_add_signed(direction.right)?;
        Some(Piece { row, column, ..*piece }).filter(|moved| self.has_room_for(moved))
    }

    /// The tray with `moved` in place of the piece with its letter.
    pub(crate) fn with(&self, moved: Piece) -> Self {
        let mut tray = self.clone();
        tray.pieces.iter_mut().filter(|it| it.letter == moved.letter).for_each(|it| *it = moved);
        tray
    }

    /// Adds a piece under the first free letter, if there is room.
    pub(crate) fn add(&mut self, row: usize, column: usize, size: Size) {
        let is_free = |letter: &char| self.pieces.iter().all(|piece| piece.letter != *letter);
        let piece = ('B'..'X').find(is_free).map(|letter| Piece { letter, row, column, size });
        self.pieces.extend(piece.filter(|piece| self.has_room_for(piece)));
    }

    pub(crate) fn picture(&self) -> Picture {
        let square = |cell| {
            let covers =
                |piece: &&Piece| piece.covers(cell / self.size.columns, cell % self.size.columns);
            match self.pieces.iter().find(covers) {
                Some(piece) => Square::Block(piece.letter, Colour::of_letter(piece.letter)),
                None if self.walls.iter().any(|wall| covers(&wall)) => Square::Wall,
                None => Square::Floor,
            }
        };
        Picture::new(self.size.columns, (0..self.size.cells()).map(square))
    }
}

impl fmt::Display for Tray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, row) in self.picture().rows().iter().enumerate() {
            if number > 0 {
                f.write_char('\n')?;
            }
            row.iter().try_for_each(|square| square.fmt(f))?;
        }
        Ok(())
    }
}
