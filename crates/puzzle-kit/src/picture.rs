//! A drawing of a board that a terminal and a web page can both show.

use std::fmt;

/// Rows of squares.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    rows: Vec<Vec<Square>>,
}

impl Picture {
    /// `squares`, row by row, in rows of `columns`.
    pub fn new(columns: usize, squares: impl IntoIterator<Item = Square>) -> Self {
        let squares: Vec<_> = squares.into_iter().collect();
        Self { rows: squares.chunks(columns.max(1)).map(<[_]>::to_vec).collect() }
    }

    /// A square for each character: `#` is a wall, `.` or a space is floor, the rest are blocks.
    pub fn of_text(text: &str) -> Self {
        let square = |letter| match letter {
            '#' => Square::Wall,
            '.' | ' ' => Square::Floor,
            _ => Square::Block(letter, Colour::of_letter(letter)),
        };
        Self { rows: text.lines().map(|line| line.chars().map(square).collect()).collect() }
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
            Self::Hole => 'O'.fmt(f),
            Self::Ball(letter, _) | Self::Block(letter, _) => letter.fmt(f),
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
