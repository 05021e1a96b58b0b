//! Cells and directions.

use std::fmt;

/// A cell's row and column, from 0 at the top left. It prints as `r1c1`, counting from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// Counted downwards.
    pub row: usize,
    /// Counted to the right.
    pub column: usize,
}

impl Point {
    /// From its fields.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The cell next to it, unless that is above or left of every grid.
    #[inline]
    pub fn step(self, direction: Direction) -> Option<Self> {
        let Self { row, column } = self;
        Some(match direction {
            Direction::Up => Self::new(row.checked_sub(1)?, column),
            Direction::Down => Self::new(row + 1, column),
            Direction::Left => Self::new(row, column.checked_sub(1)?),
            Direction::Right => Self::new(row, column + 1),
        })
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

/// It prints as `U`, `D`, `L` or `R`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// In the order of their declaration.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The way back.
    #[inline]
    #[must_use]
    pub fn opposite(self) -> Self {
        [Self::Down, Self::Up, Self::Right, Self::Left][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ['U', 'D', 'L', 'R'][*self as usize].fmt(f)
    }
}
