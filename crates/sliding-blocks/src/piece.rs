//! A piece of any shape, and where it lies.

use puzzle_kit::{Direction, Point, Size};

pub(crate) const MAX_SIDE: usize = 16;

/// A set of cells: for each row, a bit for each column.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cells(pub(crate) [u16; MAX_SIDE]);

impl Cells {
    pub(crate) fn contains(&self, row: usize, column: usize) -> bool {
        self.0.get(row).is_some_and(|bits| column < MAX_SIDE && bits >> column & 1 == 1)
    }

    pub(crate) fn insert(&mut self, row: usize, column: usize) {
        self.0[row] |= 1 << column;
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }

    pub(crate) fn add(&mut self, piece: &Piece) {
        piece.rows().for_each(|(row, bits)| self.0[row] |= bits);
    }

    /// Rows and columns, row by row.
    pub(crate) fn iter(self) -> impl Iterator<Item = (usize, usize)> {
        self.0.into_iter().enumerate().flat_map(|(row, bits)| {
            let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| (row, rest.trailing_zeros() as usize))
        })
    }

    /// The cells that are joined to the first.
    pub(crate) fn first_part(self) -> Self {
        let mut part = Self::default();
        self.iter().take(1).for_each(|(row, column)| part.insert(row, column));
        loop {
            let at = |row: usize| part.0.get(row).copied().unwrap_or(0);
            let beside = |row: usize| {
                at(row) | at(row) << 1 | at(row) >> 1 | at(row + 1) | at(row.wrapping_sub(1))
            };
            let grown = Self(std::array::from_fn(|row| beside(row) & self.0[row]));
            if std::mem::replace(&mut part, grown) == grown {
                return part;
            }
        }
    }
}

/// The smallest rectangle around a piece or a vehicle.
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
pub struct Piece {
    pub(crate) letter: char,
    pub(crate) row: usize,
    pub(crate) column: usize,
    pub(crate) size: Size,
    /// Its cells when it lies in the top left corner.
    pub(crate) shape: Cells,
}

impl Piece {
    pub(crate) fn rectangle(letter: char, row: usize, column: usize, size: Size) -> Self {
        let mut shape = Cells::default();
        shape.0[..size.rows].fill(u16::MAX >> (MAX_SIDE - size.columns));
        Self { letter, row, column, size, shape }
    }

    /// `cells` is not empty.
    pub(crate) fn of(letter: char, cells: Cells) -> Self {
        let columns = cells.0.iter().fold(0, |all, bits| all | bits);
        let row = cells.0.iter().take_while(|&&bits| bits == 0).count();
        let below = cells.0.iter().rev().take_while(|&&bits| bits == 0).count();
        let column = columns.trailing_zeros() as usize;
        let size = Size::new(MAX_SIDE - below - row, columns.ilog2() as usize + 1 - column);
        let shape =
            Cells(std::array::from_fn(|at| cells.0.get(row + at).map_or(0, |it| it >> column)));
        Self { letter, row, column, size, shape }
    }

    /// Each of its connected parts, as a piece.
    pub(crate) fn parts(&self) -> Vec<Self> {
        let (mut parts, mut rest) = (Vec::new(), self.cells());
        while rest != Cells::default() {
            let part = rest.first_part();
            parts.push(Self::of(self.letter, part));
            rest = Cells(std::array::from_fn(|row| rest.0[row] & !part.0[row]));
        }
        parts
    }

    /// It lies within the largest tray.
    pub(crate) fn cells(&self) -> Cells {
        let mut cells = Cells::default();
        cells.add(self);
        cells
    }

    /// Each row that it has cells in, with those.
    fn rows(&self) -> impl Iterator<Item = (usize, u16)> {
        (self.row..).zip(self.shape.0[..self.size.rows].iter().map(|bits| bits << self.column))
    }

    /// Calls `visit` with the number of each of its cells.
    pub(crate) fn for_each_cell(&self, mut visit: impl FnMut(usize)) {
        for (row, mut bits) in self.rows() {
            while bits != 0 {
                visit(row * MAX_SIDE + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }

    pub(crate) fn overlaps(&self, cells: &Cells) -> bool {
        self.rows().any(|(row, bits)| cells.0[row] & bits != 0)
    }

    /// The number of its first cell, which no other piece has.
    pub(crate) fn first_cell(&self) -> u8 {
        (self.row * MAX_SIDE + self.column + self.shape.0[0].trailing_zeros() as usize) as u8
    }

    pub(crate) fn bounds(&self) -> Rectangle {
        Rectangle { row: self.row, column: self.column, size: self.size }
    }

    pub(crate) fn is_rectangle(&self) -> bool {
        self.shape == Self::rectangle(self.letter, 0, 0, self.size).shape
    }

    pub(crate) fn is_across(&self) -> bool {
        self.size.rows == 1
    }

    /// The row or column that a vehicle keeps to.
    pub(crate) fn line(&self) -> usize {
        if self.is_across() { self.row } else { self.column }
    }

    /// How far along its line a vehicle is.
    pub(crate) fn place(&self) -> usize {
        if self.is_across() { self.column } else { self.row }
    }

    /// The vehicle at another `place` of its line.
    pub(crate) fn at(&self, place: usize) -> Self {
        if self.is_across() {
            Self { column: place, ..*self }
        } else {
            Self { row: place, ..*self }
        }
    }

    pub(crate) fn is_within(&self, tray: Size) -> bool {
        self.row + self.size.rows <= tray.rows && self.column + self.size.columns <= tray.columns
    }

    /// One cell further, if that is within `tray` and clear of `obstacles`.
    pub(crate) fn step(&self, way: Direction, tray: Size, obstacles: &Cells) -> Option<Self> {
        let Point { row, column } = Point::new(self.row, self.column).step(way)?;
        let moved = Self { row, column, ..*self };
        (moved.is_within(tray) && !moved.overlaps(obstacles)).then_some(moved)
    }

    /// Left for right, in a tray of `columns`.
    pub(crate) fn mirrored(&self, columns: usize) -> Cells {
        Cells(self.cells().0.map(|bits| bits.reverse_bits() >> (MAX_SIDE - columns)))
    }
}
