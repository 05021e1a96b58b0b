//! Finds grids of letters in a file, and the rectangles in a grid.

use std::fmt::Display;

use puzzle_kit::{Input, Line, ReadError, Size};

use crate::tray::{KEY, Piece, Tray};

/// How a puzzle's boards are written.
pub(crate) struct Notation {
    pub(crate) size: Size,
    pub(crate) empty: &'static str,
    pub(crate) walls: &'static str,
    /// What a piece is called, what the key piece is called, and what is wrong with a bent one.
    pub(crate) piece: &'static str,
    pub(crate) key: &'static str,
    pub(crate) bent: &'static str,
}

/// The cells of one board, with the lines that they were read from.
#[derive(Default)]
pub(crate) struct Grid {
    lines: Vec<Line<'static>>,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy)]
struct Cell {
    symbol: char,
    line: usize,
    offset: usize,
}

impl Notation {
    /// The next board, with its grid for further errors to point into.
    pub(crate) fn read(&self, input: &mut Input) -> Result<Option<(Tray, Grid)>, ReadError> {
        let Size { rows, columns } = self.size;
        let mut grid = Grid::default();
        while grid.cells.len() < self.size.cells() {
            let found = grid.cells.len() / columns;
            let missing = format!("a row is missing: a board has {rows}, and this has {found}");
            match input.next_line()? {
                Some(line) if self.is_row(line.text(), found > 0) => self.add(&mut grid, line)?,
                Some(_) if found == 0 => {}
                None if found == 0 => return Ok(None),
                _ => return Err(grid.error_at(0, missing)),
            }
        }
        if grid.lines.len() > 1
            && let Some(line) = input.look_past()
            && self.is_row(line.text(), false)
            && symbols(line.text()).count() <= columns + 1
        {
            return Err(line.error(format!(
                "one row too many: a board has {rows}, and a blank line comes before the next"
            )));
        }
        Ok(Some((self.tray(&grid)?, grid)))
    }

    fn is_piece(&self, symbol: char) -> bool {
        symbol.is_ascii_alphabetic() && !self.is_fixed(symbol)
    }

    fn is_fixed(&self, symbol: char) -> bool {
        self.empty.contains(symbol) || self.walls.contains(symbol)
    }

    /// Whether `text` was meant as a row or as a whole board, even if it has a slip in it.
    fn is_row(&self, text: &str, is_due: bool) -> bool {
        let symbols: Vec<_> = symbols(text).map(|(_, it)| it).take(4 * self.size.cells()).collect();
        let count = |test: &dyn Fn(char) -> bool| symbols.iter().filter(|&&it| test(it)).count();
        let lower = count(&|it| self.is_piece(it) && it.is_lowercase());
        let upper = count(&|it| self.is_piece(it) && it.is_uppercase());
        let fixed = count(&|it| self.is_fixed(it));
        let slips = symbols.len() - lower.max(upper) - fixed;
        let is_near = |length: usize, by| symbols.len().abs_diff(length) <= by;
        let is_even = words(text).all(|word| word.len() == 1) || words(text).all(|it| it.len() > 3);
        // Pieces are runs of one letter, which words seldom have.
        let runs = symbols.windows(2).filter(|pair| pair[0] == pair[1]).count();
        let is_word = lower > upper && runs == 0 && !text.contains('.');
        if is_due {
            is_near(self.size.columns, 3) && slips <= 2
        } else if is_near(self.size.columns, 1) {
            slips == 0 && !is_word && words(text).all(|word| word.len() == 1 || is_even)
        } else {
            is_near(self.size.cells(), 6) && slips <= 2 && is_even && (runs > 2 || upper > lower)
        }
    }

    fn add(&self, grid: &mut Grid, line: Line<'static>) -> Result<(), ReadError> {
        let (text, before) = (line.text(), grid.cells.len());
        for (offset, symbol) in symbols(text) {
            if !self.is_piece(symbol) && !self.is_fixed(symbol) {
                let cause =
                    format!("unknown cell {symbol:?}; write a letter, or . for no {}", self.piece);
                return Err(line.error_at(&text[offset..], cause));
            }
            grid.cells.push(Cell { symbol, line: grid.lines.len(), offset });
        }
        let (found, row, whole) = (grid.cells.len() - before, self.size.columns, self.size.cells());
        if found != row && (found != whole || before > 0) {
            let cause =
                format!("this line has {found} cells; a row has {row}, and a board {whole}");
            return Err(line.error(cause));
        }
        grid.lines.push(line);
        Ok(())
    }

    fn tray(&self, grid: &Grid) -> Result<Tray, ReadError> {
        let columns = self.size.columns;
        let mut tray = Tray { size: self.size, pieces: Vec::new(), walls: Vec::new() };
        for (cell, &Cell { symbol: letter, .. }) in grid.cells.iter().enumerate() {
            let (row, column) = (cell / columns, cell % columns);
            let known = tray.pieces.iter().find(|piece| piece.letter == letter);
            if self.walls.contains(letter) {
                tray.walls.push(Piece { letter, row, column, size: Size::new(1, 1) });
            } else if known.is_some_and(|piece| !piece.covers(row, column)) {
                return Err(grid.error_at(cell, format!("{} {letter} {}", self.piece, self.bent)));
            } else if known.is_none() && self.is_piece(letter) {
                let is_own = |cell: &Cell| cell.symbol == letter;
                let width = grid.cells[cell..][..columns - column]
                    .iter()
                    .take_while(|it| is_own(it))
                    .count();
                let rows = grid.cells[cell..].chunks(columns);
                let height = rows.take_while(|row| row[..width].iter().all(is_own)).count();
                tray.pieces.push(Piece { letter, row, column, size: Size::new(height, width) });
            }
        }
        let find = |letter| tray.pieces.iter().position(|piece| piece.letter == letter);
        let key = find(KEY).or_else(|| find(KEY.to_ascii_lowercase()));
        let key = key
            .ok_or_else(|| grid.error_at(0, format!("no {}: it must be called {KEY}", self.key)))?;
        tray.pieces[..=key].rotate_right(1);
        Ok(tray)
    }
}

impl Grid {
    /// An error that points at the first cell of the piece called `letter`.
    pub(crate) fn error_in(&self, letter: char, cause: impl Display) -> ReadError {
        self.error_at(self.cells.iter().take_while(|cell| cell.symbol != letter).count(), cause)
    }

    fn error_at(&self, cell: usize, cause: impl Display) -> ReadError {
        let Cell { line, offset, .. } = self.cells[cell];
        self.lines[line].error_at(&self.lines[line].text()[offset..], cause)
    }
}

/// The words of a line, without the numbers that a database puts around a board.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    text.split(|character| " ,;|/[]{}\"'`".contains(character)).filter(move |it| !is_number(it))
}

/// The characters of the words, each after its offset in `text`.
fn symbols(text: &str) -> impl Iterator<Item = (usize, char)> {
    words(text).flat_map(|word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        word.char_indices().map(move |(offset, symbol)| (start + offset, symbol))
    })
}
