//! A board in the making, checked row by row so that an error can point at its cell.

use std::hint::select_unpredictable;

use puzzle_kit::{Line, ReadError, Size, is_separator};

use super::{Fault, lines};
use crate::board::{MAX_MARBLES, Marble, PerMarble, Place, SIDES};
use crate::{Board, Cell, Colour};

const RED: &str = "red marble (R)";
const BLUE: &str = "blue marble (B)";
const HOLE: &str = "hole (O)";

pub(super) struct Draft {
    first_line: u64,
    header: Option<Size>,
    is_classic: bool,
    /// The size read so far. Without a header, the first row sets the columns.
    size: Size,
    cells: Vec<Cell>,
    marbles: PerMarble<Marble>,
    has_hole: bool,
}

impl Draft {
    #[inline]
    pub(super) fn new(first_line: u64, header: Option<Size>, is_classic: bool) -> Self {
        let size = Size::new(0, header.map_or(0, |size| size.columns));
        let cells = Vec::with_capacity(header.map_or(0, Size::cells));
        Self {
            first_line,
            header,
            is_classic,
            size,
            cells,
            marbles: PerMarble::new(),
            has_hole: false,
        }
    }

    #[inline]
    pub(super) fn rows(&self) -> usize {
        self.size.rows
    }

    #[inline]
    pub(super) fn add_line(&mut self, line: &Line) -> Result<(), ReadError> {
        // A row as the judge writes it needs no taking apart.
        let text = line.raw();
        if text.is_empty() || text.len() != self.size.columns || !lines::is_all_cells(text) {
            return self.add_rows(line, line.body());
        }
        let added = self.add_row(text, text.len(), text.bytes().map(char::from).enumerate());
        added.map_err(|(part, fault)| line.error_at(part, fault))
    }

    /// Adds the rows in `text`, which is part of `line`.
    pub(super) fn add_rows(&mut self, line: &Line, text: &str) -> Result<(), ReadError> {
        let added = if text.is_empty() {
            Ok(())
        } else if self.rows() == 0
            && lines::rows(text).nth(1).is_some()
            && lines::symbols(text).all(|it| it == '#')
        {
            Err((text, Fault::SideBySide))
        } else {
            lines::rows(text).try_for_each(|row| {
                let symbols = row.char_indices().filter(|&(_, it)| !is_separator(it));
                self.add_row(row, symbols.clone().count(), symbols)
            })
        };
        added.map_err(|(part, fault)| line.error_at(part, fault))
    }

    /// Adds a row that is not in the file in this form, such as the border of a card.
    pub(super) fn add_cells(&mut self, row: &str) -> Result<(), Fault> {
        self.add_row(row, row.len(), row.char_indices()).map_err(|(_, fault)| fault)
    }

    /// `symbols` are the `found` cells of `row`, each after its place in that.
    #[inline]
    fn add_row<'a>(
        &mut self,
        row: &'a str,
        found: usize,
        mut symbols: impl Iterator<Item = (usize, char)> + Clone,
    ) -> Result<(), (&'a str, Fault)> {
        if let Err(fault) = self.check_room(found) {
            let unknown = symbols.clone().find(|&(_, symbol)| !lines::is_cell(symbol));
            return Err(match unknown {
                Some((at, symbol)) => (&row[at..], Fault::UnknownCell(symbol)),
                None => (&row[symbols.nth(self.size.columns).map_or(0, |(at, _)| at)..], fault),
            });
        }
        self.size = Size::new(self.size.rows + 1, found);
        let is_edge_row = self.rows() == 1 || self.header.is_some_and(|it| it.rows == self.rows());
        for (column, (at, symbol)) in symbols.enumerate() {
            let is_border = is_edge_row | (column == 0) | (column == found - 1);
            // The processor cannot predict whether a cell is wall or floor, so both take the same
            // branch.
            let is_wall = symbol == '#';
            if select_unpredictable(is_wall, true, (symbol == '.') & !is_border) {
                self.cells.push(if is_wall { Cell::Wall } else { Cell::Floor });
            } else {
                self.add_piece(symbol, is_border).map_err(|fault| (&row[at..], fault))?;
            }
        }
        Ok(())
    }

    /// Whether a row of `found` cells can come next.
    fn check_room(&self, found: usize) -> Result<(), Fault> {
        let Size { rows, columns: expected } = self.size;
        match self.header {
            Some(size) if rows == size.rows => Err(Fault::ExtraRow(rows)),
            None if rows == 0 && SIDES.contains(&found) => Ok(()),
            None if rows == 0 || rows == *SIDES.end() => Err(Fault::Side),
            _ if found == expected => Ok(()),
            Some(size) if rows == 0 && found == size.rows => {
                Err(Fault::SwappedHeader { expected, found })
            }
            _ => Err(Fault::RowLength { expected, found }),
        }
    }

    #[inline(never)]
    fn add_piece(&mut self, symbol: char, is_border: bool) -> Result<(), Fault> {
        let cell = match symbol.to_ascii_uppercase() {
            _ if !lines::is_cell(symbol) => return Err(Fault::UnknownCell(symbol)),
            _ if is_border => return Err(Fault::OpenBorder),
            'R' if self.header.is_none() && self.is_past_a_board() => {
                return Err(Fault::SecondBoard);
            }
            'R' => self.add_marble(Colour::Red, RED)?,
            'B' => self.add_marble(Colour::Blue, BLUE)?,
            _ if self.has_hole && self.is_classic => return Err(Fault::Second(HOLE)),
            _ => Cell::Hole,
        };
        self.has_hole |= cell == Cell::Hole;
        self.cells.push(cell);
        Ok(())
    }

    fn add_marble(&mut self, colour: Colour, name: &'static str) -> Result<Cell, Fault> {
        if self.is_classic && self.has(colour) {
            return Err(Fault::Second(name));
        }
        if self.marbles.len() == MAX_MARBLES {
            return Err(Fault::TooManyMarbles);
        }
        self.marbles.push(Marble { place: self.cells.len() as Place, colour });
        Ok(Cell::Floor)
    }

    fn has(&self, colour: Colour) -> bool {
        self.marbles.iter().any(|marble| marble.colour == colour)
    }

    /// Whether the rows so far would make a board.
    pub(super) fn is_closed(&self) -> bool {
        self.has_hole && self.has(Colour::Red) && self.ends_in_wall()
    }

    pub(super) fn ends_in_wall(&self) -> bool {
        is_wall(&self.cells[self.cells.len() - self.size.columns..])
    }

    /// Whether a red marble lies beyond two rows of wall, as when boards stand back to back.
    fn is_past_a_board(&self) -> bool {
        let Some(red) = self.marbles.iter().find(|it| it.colour == Colour::Red) else {
            return false;
        };
        let columns = self.size.columns;
        let rows = self.cells.chunks_exact(columns).skip(red.place as usize / columns);
        rows.clone().zip(rows.skip(1)).any(|(upper, lower)| is_wall(upper) && is_wall(lower))
    }

    /// Whether two columns of wall stand between red marbles.
    fn is_two_abreast(&self) -> bool {
        let columns = self.size.columns;
        let reds = self.marbles.iter().filter(|it| it.colour == Colour::Red);
        let reds = reds.map(|marble| marble.place as usize % columns);
        let is_solid = |column| self.cells.chunks(columns).all(|row| row[column] == Cell::Wall);
        let mut between = reds.clone().min().unwrap_or(0)..reds.max().unwrap_or(0);
        between.any(|column| is_solid(column) && is_solid(column + 1))
    }

    /// Without a header: whether `text` belongs to this board.
    pub(super) fn is_continued_by(&self, line: &Line) -> bool {
        let text = line.body();
        if self.is_closed() {
            // A label begins another board.
            !line.text().starts_with(char::is_alphabetic)
                && lines::is_row(text)
                && lines::symbols(text).count() == self.size.columns
        } else {
            lines::resembles_row(text)
        }
    }

    /// An error about the board as a whole.
    pub(super) fn error(&self, fault: Fault) -> ReadError {
        ReadError::in_board_from(self.first_line, fault)
    }

    #[inline]
    pub(super) fn finish(self) -> Result<Board, ReadError> {
        let has_blue = self.has(Colour::Blue) || !self.is_classic;
        let pieces = [(self.has(Colour::Red), RED), (has_blue, BLUE), (self.has_hole, HOLE)];
        if let Some(&(_, name)) = pieces.iter().find(|(is_there, _)| !is_there) {
            return Err(self.error(Fault::Missing(name)));
        }
        if self.header.is_none() && self.is_two_abreast() {
            return Err(self.error(Fault::SideBySide));
        }
        let Self { size, cells, marbles, .. } = self;
        Ok(Board { size, cells: cells.into(), marbles, blue_fell: false })
    }
}

fn is_wall(row: &[Cell]) -> bool {
    row.iter().all(|&cell| cell == Cell::Wall)
}
