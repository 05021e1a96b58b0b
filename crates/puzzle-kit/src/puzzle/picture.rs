//! A drawing of a board that a terminal and a web page can both show.

use std::collections::BTreeSet;
use std::fmt;

use crate::{Direction, Grid, Point};

/// Rows of squares.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    rows: Vec<Vec<Square>>,
    marks: BTreeSet<Mark>,
    reaches: Vec<Reach>,
}

/// In a drawing of many positions at once: the line of squares within which a piece lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reach {
    /// The piece's character.
    pub symbol: char,
    /// The squares at the two ends.
    pub ends: [Point; 2],
}

/// A side of a square. The other two are those of its neighbours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Edge {
    Right,
    Bottom,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Goal { row: usize, column: usize },
    Wall { row: usize, column: usize, edge: Edge },
}

impl Picture {
    /// `squares`, row by row, in rows of `columns`.
    pub fn new(columns: usize, squares: impl IntoIterator<Item = Square>) -> Self {
        let squares: Vec<_> = squares.into_iter().collect();
        let rows = squares.chunks(columns.max(1)).map(<[_]>::to_vec).collect();
        Self { rows, marks: BTreeSet::new(), reaches: Vec::new() }
    }

    /// A square for each character: `#` is a wall, `.` is floor, a space stays one, and the rest are
    /// blocks.
    pub fn of_text(text: &str) -> Self {
        let square = |letter| match letter {
            '#' => Square::Wall,
            '.' => Square::Floor,
            ' ' => Square::Letter(' '),
            _ => Square::Block(letter, Colour::of_letter(letter)),
        };
        let rows = text.lines().map(|line| line.chars().map(square).collect()).collect();
        Self { rows, marks: BTreeSet::new(), reaches: Vec::new() }
    }

    /// Marks a square that some piece is to reach, whatever lies on it now.
    #[must_use]
    pub fn with_goal(mut self, row: usize, column: usize) -> Self {
        self.marks.insert(Mark::Goal { row, column });
        self
    }

    /// Puts a wall between a square and its neighbour.
    #[must_use]
    pub fn with_wall(mut self, row: usize, column: usize, edge: Edge) -> Self {
        self.marks.insert(Mark::Wall { row, column, edge });
        self
    }

    /// Adds the thin walls between the cells of `grid`.
    #[must_use]
    pub fn with_thin_walls_of(mut self, grid: &Grid) -> Self {
        for point @ Point { row, column } in grid.points() {
            if grid.has_thin_wall(point, Direction::Right) && column + 1 < grid.size().columns {
                self = self.with_wall(row, column, Edge::Right);
            }
            if grid.has_thin_wall(point, Direction::Down) && row + 1 < grid.size().rows {
                self = self.with_wall(row, column, Edge::Bottom);
            }
        }
        self
    }

    /// Shows where a piece may be.
    #[must_use]
    pub fn with_reach(mut self, reach: Reach) -> Self {
        self.reaches.push(reach);
        self
    }

    /// See [`with_reach`](Self::with_reach).
    pub fn reaches(&self) -> &[Reach] {
        &self.reaches
    }

    /// See [`with_goal`](Self::with_goal).
    pub fn is_goal(&self, row: usize, column: usize) -> bool {
        self.marks.contains(&Mark::Goal { row, column })
    }

    /// See [`with_wall`](Self::with_wall).
    pub fn has_wall(&self, row: usize, column: usize, edge: Edge) -> bool {
        self.marks.contains(&Mark::Wall { row, column, edge })
    }

    /// The rows, from the top.
    pub fn rows(&self) -> &[Vec<Square>] {
        &self.rows
    }
}

/// One cell of a [`Picture`]. `Display` gives its text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Square {
    /// Nothing.
    Floor,
    /// Something fixed.
    Wall,
    /// Floor of another kind, such as ground among ice.
    Ground,
    /// Floor that is drawn with a character of its own.
    Letter(char),
    /// A place to reach.
    Hole,
    /// A round piece.
    Ball(char, Colour),
    /// Part of a piece. Equal neighbours are drawn as one.
    Block(char, Colour),
    /// A numbered piece.
    Tile(u8),
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Floor => '.'.fmt(f),
            Self::Wall => '#'.fmt(f),
            Self::Ground => '~'.fmt(f),
            Self::Hole => 'O'.fmt(f),
            Self::Letter(letter) | Self::Ball(letter, _) | Self::Block(letter, _) => letter.fmt(f),
            Self::Tile(number) => number.fmt(f),
        }
    }
}

/// The colour of a piece: those that every terminal has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Colour {
    Red,
    Blue,
    Green,
    Yellow,
    Magenta,
    Cyan,
}

impl Colour {
    /// Red for `A`, which is the piece that matters in many puzzles, and others for the rest.
    pub fn of_letter(letter: char) -> Self {
        let others = [Self::Yellow, Self::Blue, Self::Green, Self::Magenta, Self::Cyan];
        match letter {
            'A' | 'a' => Self::Red,
            _ => others[letter as usize % others.len()],
        }
    }
}
