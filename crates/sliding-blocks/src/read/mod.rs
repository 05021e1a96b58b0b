//! From lines to grids of symbols, and from those to pieces.

pub(crate) mod any_shape;
pub(crate) mod letters;
pub(crate) mod red_car;
mod vehicle_list;
pub(crate) mod vehicles;

use std::fmt::Display;

use puzzle_kit::{Line, ReadError, Size, words};

use crate::piece::{Cells, Piece};
use crate::tray::Tray;

/// A symbol, after its offset in its line's raw text.
type Symbol = (usize, char);

/// The cells of one board, with the lines that they were read from.
pub(crate) struct Grid {
    pub(crate) size: Size,
    lines: Vec<Line<'static>>,
    /// Row by row, each with its place in `lines`.
    cells: Vec<(usize, Symbol)>,
}

impl Grid {
    fn new(size: Size) -> Self {
        Self { size, lines: Vec::new(), cells: Vec::with_capacity(size.cells()) }
    }

    fn add(&mut self, line: Line<'static>, symbols: Vec<Symbol>) {
        self.cells.extend(symbols.into_iter().map(|symbol| (self.lines.len(), symbol)));
        self.lines.push(line);
    }

    pub(crate) fn symbols(&self) -> impl Iterator<Item = char> {
        self.cells.iter().map(|(_, (_, symbol))| *symbol)
    }

    pub(crate) fn cells_of(&self, is_wanted: impl Fn(char) -> bool) -> Cells {
        let mut cells = Cells::default();
        for (at, _) in self.symbols().enumerate().filter(|&(_, symbol)| is_wanted(symbol)) {
            cells.insert(at / self.size.columns, at % self.size.columns);
        }
        cells
    }

    /// Each symbol that is neither `empty` nor among `walls` is one piece. `check` may find fault
    /// with a piece; one in two parts is said to be `split`.
    pub(crate) fn tray(
        &self,
        (empty, walls): (&str, &str),
        split: impl Fn(char) -> String,
        check: impl Fn(&Piece) -> Option<String>,
    ) -> Result<Tray, ReadError> {
        let mut tray = Tray::new(self.size, Vec::new());
        tray.walls = self.cells_of(|symbol| walls.contains(symbol));
        for letter in self.symbols().filter(|&it| !empty.contains(it) && !walls.contains(it)) {
            if tray.pieces.iter().any(|piece| piece.letter == letter) {
                continue;
            }
            let cells = self.cells_of(|symbol| symbol == letter);
            let (piece, part) = (Piece::of(letter, cells), cells.first_part());
            if let Some((row, column)) =
                cells.iter().find(|&(row, column)| !part.contains(row, column))
            {
                return Err(self.error_at(row * self.size.columns + column, split(letter)));
            } else if let Some(cause) = check(&piece) {
                return Err(self.error_in(letter, cause));
            }
            tray.pieces.push(piece);
        }
        Ok(tray)
    }

    /// Refuses a tray in which nothing can move, since its empty cells were probably misread.
    pub(crate) fn check_room(&self, tray: &Tray) -> Result<(), ReadError> {
        match tray.empty_cells() {
            0 => Err(self.error_at(0, "the board has no empty cell; write . for one")),
            _ => Ok(()),
        }
    }

    /// Makes this grid the goal of `tray`. `empty` cells may hold anything.
    pub(crate) fn as_goal_of(&self, tray: &mut Tray, empty: &str) -> Result<(), ReadError> {
        let check = |place: &Piece| {
            let letter = place.letter;
            match tray.pieces.iter().find(|piece| piece.letter == letter) {
                None => Some(format!("the goal names {letter}, but the board has no such piece")),
                Some(piece) if piece.shape != place.shape => {
                    Some(format!("{letter} has another shape on the board"))
                }
                _ => place.overlaps(&tray.walls).then(|| format!("{letter} lies on a wall")),
            }
        };
        let target = self.tray(
            (empty, "#"),
            |letter| format!("{letter} has another shape on the board"),
            check,
        )?;
        if target.walls.union(tray.walls) != tray.walls {
            return Err(self.error_at(0, "the goal has a wall where the board has none"));
        }
        let key = target.pieces.iter().map(|it| it.letter).min();
        let key = key.ok_or_else(|| self.error_at(0, "the goal names no piece"))?;
        tray.goal = target.pieces;
        put_first(tray, key);
        Ok(())
    }

    /// An error that points at the first cell of the piece called `letter`.
    pub(crate) fn error_in(&self, letter: char, cause: impl Display) -> ReadError {
        self.error_at(self.symbols().position(|symbol| symbol == letter).unwrap_or(0), cause)
    }

    pub(crate) fn error_at(&self, cell: usize, cause: impl Display) -> ReadError {
        let (line, (offset, _)) = self.cells[cell];
        self.lines[line].error_at(&self.lines[line].raw()[offset..], cause)
    }
}

pub(crate) fn put_first(tray: &mut Tray, letter: char) {
    let place = tray.pieces.iter().position(|piece| piece.letter == letter);
    tray.pieces[..=place.unwrap_or(0)].rotate_right(1);
}

/// The characters of `words`, which are parts of `line`.
fn symbols<'a>(line: &Line, words: impl IntoIterator<Item = &'a str>) -> Vec<Symbol> {
    let of_word = |word: &'a str| {
        let start = line.offset_of(word);
        word.char_indices().map(move |(offset, symbol)| (start + offset, symbol))
    };
    words.into_iter().flat_map(of_word).collect()
}

/// How many symbols repeat the one before.
fn doubles(symbols: impl Iterator<Item = char> + Clone) -> usize {
    symbols
        .clone()
        .zip(symbols.skip(1))
        .filter(|(one, next)| one == next && one.is_alphanumeric())
        .count()
}
