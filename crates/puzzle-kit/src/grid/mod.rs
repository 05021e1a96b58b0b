//! Boards that are pictures: a character for each cell.

mod memo;
mod pieces;
mod planes;
mod point;
mod read;
mod rows;
mod thin;
mod tilt;

use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};

use self::memo::Memo;
pub use self::pieces::{Piece, Pieces};
pub use self::point::{Direction, Point};
pub use self::read::GridFormat;
pub use self::tilt::Fate;
use crate::{Line, ReadError, Size};

/// A rectangle of characters. One that was read remembers where each stood, for its errors.
#[derive(Debug, Clone)]
pub struct Grid {
    size: Size,
    symbols: Vec<char>,
    /// By cell and side. Empty if the picture has no room for any.
    thin_walls: Vec<[bool; 4]>,
    goal: Pieces,
    lines: Vec<Line<'static>>,
    origins: Vec<Origin>,
    memo: Memo,
}

#[derive(Debug, Clone, Copy)]
struct Origin {
    /// Its place in `lines`.
    line: usize,
    offset: usize,
}

impl Grid {
    /// One with `symbol` in every cell.
    pub fn filled(size: Size, symbol: char) -> Self {
        Self { symbols: vec![symbol; size.cells()], ..Self::empty(size) }
    }

    /// One that has no cells yet. [`push`](Self::push) fills it, row by row.
    pub fn empty(size: Size) -> Self {
        let (symbols, thin_walls, goal, lines, origins, memo) = Default::default();
        Self { size, symbols, thin_walls, goal, lines, origins, memo }
    }

    /// Adds cells that were read from `line`, each after its offset in that line's raw text.
    pub fn push(&mut self, line: Line<'static>, cells: impl IntoIterator<Item = (usize, char)>) {
        for (offset, symbol) in cells {
            self.symbols.push(symbol);
            self.origins.push(Origin { line: self.lines.len(), offset });
        }
        self.lines.push(line);
        self.memo = Memo::default();
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Its characters, row by row.
    pub fn symbols(&self) -> &[char] {
        &self.symbols
    }

    /// The pieces of the grid under the line `goal`, if the rules [have one](crate::GridRules::HAS_GOAL).
    #[inline]
    pub fn goal(&self) -> &Pieces {
        &self.goal
    }

    /// The same grid with that [`goal`](Self::goal).
    #[must_use]
    pub fn with_goal(self, goal: Pieces) -> Self {
        Self { goal, memo: Memo::default(), ..self }
    }

    /// The lines that it was read from.
    pub fn lines(&self) -> &[Line<'static>] {
        &self.lines
    }

    /// Its cells, row by row.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let columns = self.size.columns;
        (0..self.symbols.len()).map(move |nth| Point::new(nth / columns, nth % columns))
    }

    /// The cells that hold `symbol`.
    pub fn find(&self, symbol: char) -> impl Iterator<Item = Point> {
        self.points().filter(move |&point| self[point] == symbol)
    }

    /// The cell next to `from`, unless that is off the grid or behind a thin wall.
    #[inline]
    pub fn step(&self, from: Point, direction: Direction) -> Option<Point> {
        let is_inside = |to: &Point| to.row < self.size.rows && to.column < self.size.columns;
        from.step(direction).filter(|to| is_inside(to) && !self.has_thin_wall(from, direction))
    }

    /// The same grid with each character changed.
    #[must_use]
    pub fn map(&self, change: impl FnMut(char) -> char) -> Self {
        Self { symbols: self.symbols.iter().copied().map(change).collect(), ..self.clone() }
    }

    /// Refuses any character that is not among `known`.
    ///
    /// # Errors
    ///
    /// At the first such cell.
    pub fn allow_only(&self, known: &str) -> Result<(), ReadError> {
        let Some(point) = self.points().find(|&it| !known.contains(self[it])) else {
            return Ok(());
        };
        let known = Vec::from_iter(known.chars().map(String::from)).join(" ");
        Err(self.error_at(
            point,
            format!("unknown cell {:?}; here a cell is one of {known}", self[point]),
        ))
    }

    /// Refuses a cell that stands for a byte that is not text.
    ///
    /// # Errors
    ///
    /// At the first such cell.
    pub fn check_text(&self) -> Result<(), ReadError> {
        let damaged = self.symbols.iter().position(|&it| it == char::REPLACEMENT_CHARACTER);
        let point = damaged.and_then(|nth| self.points().nth(nth));
        point.map_or(Ok(()), |point| Err(self.error_at(point, "unknown cell")))
    }

    /// Whether the file has something between the first two cells.
    fn are_cells_apart(&self) -> bool {
        let [first, second, ..] = self.origins[..] else { return false };
        first.line == second.line && second.offset > first.offset + self.symbols[0].len_utf8()
    }

    /// An error about the grid as a whole.
    pub fn error(&self, cause: impl Display) -> ReadError {
        self.error_at(Point::new(0, 0), cause)
    }

    /// An error that points at a cell in the file.
    pub fn error_at(&self, point: Point, cause: impl Display) -> ReadError {
        match self.origins.get(point.row * self.size.columns + point.column) {
            Some(&Origin { line, offset }) => {
                let line = &self.lines[line];
                line.error_at(line.raw().get(offset..).unwrap_or(line.raw()), cause)
            }
            None => ReadError::in_board_from(1, cause),
        }
    }
}

impl Index<Point> for Grid {
    type Output = char;

    #[inline]
    fn index(&self, Point { row, column }: Point) -> &char {
        &self.symbols[row * self.size.columns..][..self.size.columns][column]
    }
}

impl IndexMut<Point> for Grid {
    fn index_mut(&mut self, Point { row, column }: Point) -> &mut char {
        self.memo = Memo::default();
        &mut self.symbols[row * self.size.columns..][..self.size.columns][column]
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        (self.size, &self.symbols, &self.thin_walls, &self.goal)
            == (other.size, &other.symbols, &other.thin_walls, &other.goal)
    }
}

impl Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.thin_walls.is_empty() {
            return self.spread_out().fmt(f);
        }
        let rows = self.symbols.chunks(self.size.columns.max(1));
        let mut lines = Vec::from_iter(rows.clone().map(String::from_iter));
        // Spaces show that such commas or quotes are pieces.
        if lines.iter().all(|line| !line.contains(' ') && rows::is_separated(line)) {
            let spaced = |row: &[char]| Vec::from_iter(row.iter().map(char::to_string)).join(" ");
            lines = rows.map(spaced).collect();
        }
        f.write_str(&lines.join("\n"))
    }
}
