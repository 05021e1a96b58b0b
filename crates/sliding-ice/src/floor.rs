//! The cells that never change, in a byte each, since a maze may have millions.

use puzzle_kit::{Direction, Grid, Point, Size};

pub(crate) const ICE: char = '.';
pub(crate) const WALL: char = '#';
pub(crate) const GROUND: char = '~';
pub(crate) const FLOOR: &str = ".#~";

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Floor {
    pub(crate) size: Size,
    /// Characters of [`FLOOR`], row by row.
    pub(crate) cells: Vec<u8>,
}

impl Floor {
    /// There is ice under the pieces of `picture`.
    pub(crate) fn of(picture: &Grid) -> Self {
        let cell = |&symbol: &char| if FLOOR.contains(symbol) { symbol } else { ICE } as u8;
        Self { size: picture.size(), cells: picture.symbols().iter().map(cell).collect() }
    }

    pub(crate) fn to_grid(&self) -> Grid {
        let mut grid = Grid::filled(self.size, ICE);
        self.points().for_each(|point| grid[point] = self.at(point));
        grid
    }

    #[inline]
    pub(crate) fn at(&self, Point { row, column }: Point) -> char {
        self.cells[row * self.size.columns + column].into()
    }

    pub(crate) fn set(&mut self, Point { row, column }: Point, symbol: char) {
        self.cells[row * self.size.columns + column] = symbol as u8;
    }

    pub(crate) fn point(&self, nth: usize) -> Point {
        Point::new(nth / self.size.columns, nth % self.size.columns)
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        (0..self.cells.len()).map(|nth| self.point(nth))
    }

    /// The cell next to `from`, unless that is off the board.
    #[inline]
    pub(crate) fn step(&self, from: Point, direction: Direction) -> Option<Point> {
        from.step(direction).filter(|to| to.row < self.size.rows && to.column < self.size.columns)
    }
}
