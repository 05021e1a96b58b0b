//! The tiles of one board: a grid, a single line, or a row of a table.

use puzzle_kit::{Input, Line, ReadError, Size};

use super::row::{self, Row};
use super::{Fault, Reader, lone_number};
use crate::board::{MAX_CELLS, MAX_SIDE, Tiling};

/// Tiles as they stand in a file.
pub(super) struct Grid {
    pub(super) size: Size,
    pub(super) tiles: Tiling,
    pub(super) first_line: Line<'static>,
    pub(super) is_from_table: bool,
    /// The letters of the prose above it.
    pub(super) label: String,
}

impl Grid {
    /// Whether `number` is its side, as in "3", or its tiles, as in "8-puzzle", or its cells.
    pub(super) fn is_sized_by(&self, number: usize) -> bool {
        let cells = self.size.cells();
        self.size == Size::new(number, number) || number == cells - 1 || number == cells
    }
}

pub(crate) fn check_size(size: Size) -> Result<Size, Fault> {
    let fits = size.rows <= MAX_SIDE && size.columns <= MAX_SIDE && size.cells() >= 2;
    if fits { Ok(size) } else { Err(Fault::Size(size)) }
}

/// Each tile once, on one line.
pub(crate) fn tiling(text: &str) -> Option<Tiling> {
    let tiles: Vec<_> = row::words(text).iter().map(|it| row::tile(it)).collect::<Option<_>>()?;
    let fills_a_board =
        (1..=MAX_SIDE).any(|rows| tiles.len() % rows == 0 && tiles.len() / rows <= MAX_SIDE);
    (row::is_permutation(&tiles) && fills_a_board)
        .then(|| tiles.iter().map(|&it| it as u8).collect())
}

/// The board that begins on the next line, perhaps with its size. `None` if that line is no row.
pub(super) fn read(input: &mut Input, reader: Reader) -> Result<Option<Grid>, ReadError> {
    let side = side_of_column(input).filter(|_| !reader.is_column());
    let Some(line) = input.next_line()? else { return Ok(None) };
    if let Some(side) = side {
        return column(line, input, Size::new(side, side)).map(Some);
    }
    let Some(size) = size_line(&line).or_else(|| two_numbers_as_size(&line, input)) else {
        return rows_from(line, input, reader.size);
    };
    let size = Some(check_size(size).map_err(|fault| line.error(fault))?);
    let first =
        if input.find_board(&Reader { size, ..reader })? { input.next_line()? } else { None };
    let grid = first.map(|first| rows_from(first, input, size)).transpose()?.flatten();
    grid.ok_or_else(|| line.error(Fault::NoTiles)).map(Some)
}

/// The next line's number, if it is a side, and its square of numbers follows, one on each line.
pub(super) fn side_of_column(input: &mut Input) -> Option<usize> {
    let side = lone_number(&input.peek().ok()??).filter(|side| (2..=MAX_SIDE).contains(side))?;
    let is_lone = |nth| input.peek_further(nth).is_some_and(|line| lone_number(&line).is_some());
    (1..=side * side).all(is_lone).then_some(side)
}

/// The tiles under `first_line`, one on each line.
fn column(first_line: Line<'static>, input: &mut Input, size: Size) -> Result<Grid, ReadError> {
    let mut rows = Vec::new();
    for _ in 0..size.cells() {
        rows.extend(input.next_line()?.as_ref().and_then(Row::of));
    }
    let tiles = tiles_of(&rows, size)?;
    Ok(Grid { size, tiles, first_line, is_from_table: false, label: input.take_label() })
}

fn rows_from(
    first_line: Line<'static>,
    input: &mut Input,
    size: Option<Size>,
) -> Result<Option<Grid>, ReadError> {
    let Some(mut first) = Row::of(&first_line) else { return Ok(None) };
    let is_plain = size.is_some_and(|size| size.cells() == first.len());
    let id = if is_plain { None } else { first.take_id() };
    first.check_words()?;
    let shape = if id.is_some() { None } else { first.shape()? };
    let rows = if shape.is_some() { vec![first] } else { gather(input, first, size)? };
    let size = measure(&rows, shape, size).map_err(|fault| first_line.error(fault))?;
    let (tiles, is_from_table) = (tiles_of(&rows, size)?, id.is_some());
    if let Some(id) = id {
        input.name_board(id);
    }
    Ok(Some(Grid { size, tiles, first_line, is_from_table, label: input.take_label() }))
}

/// `3x4`, or `3 x 3`. With spaces and two different numbers, the `x` is a blank.
pub(super) fn size_line(line: &Line) -> Option<Size> {
    let size: Size = line.text().parse().ok()?;
    let is_spaced_row = line.text().contains(' ') && size.rows != size.columns;
    let is_run_together = size.rows.max(size.columns) > 99;
    (!is_spaced_row && !is_run_together).then_some(size)
}

/// `3 4`, unless it is the first row of a board two tiles wide.
fn two_numbers_as_size(line: &Line, input: &mut Input) -> Option<Size> {
    let [rows, columns] = Vec::from_iter(Row::of(line)?.tiles())[..] else { return None };
    let size = Size::new(rows, columns);
    let heads_a_board = |input: &mut Input| {
        let first = input.next_line().ok()??;
        rows_from(first, input, Some(check_size(size).ok()?)).ok()?
    };
    let is_below = |row: Row| row.len() == columns && columns != 2;
    let is_size = rows == columns
        || input.peek_further(0).and_then(|it| Row::of(&it)).is_some_and(is_below)
        || input.rehearse(heads_a_board).flatten().is_some();
    is_size.then_some(size)
}

/// The rows that belong with `first`.
fn gather(input: &mut Input, first: Row, size: Option<Size>) -> Result<Vec<Row>, ReadError> {
    let width = first.len();
    let mut rows = vec![first];
    let mut is_double_spaced = false;
    while width <= MAX_SIDE && rows.len() <= MAX_SIDE {
        let is_whole = match size {
            Some(size) => rows.len() * width >= size.cells(),
            None => measure(&rows, None, None).is_ok_and(|size| tiles_of(&rows, size).is_ok()),
        };
        let next = if is_whole { input.look_past() } else { input.peek()? };
        let Some(line) = next.map(Line::into_owned) else { break };
        let is_new = |tile| rows.iter().flat_map(Row::tiles).all(|known| known != tile);
        if line.text().is_empty() {
            let goes_on = |row: Row| row.len() == width && row.tiles().all(is_new);
            is_double_spaced |= rows.len() == 1
                && input.peek_further(1).and_then(|it| Row::of(&it)).is_some_and(goes_on);
            if !is_double_spaced && (is_whole || rows.len() > 1) {
                break;
            }
        } else if !row::is_rule(line.text()) {
            let Some(row) = Row::of(&line).filter(|row| row.len() > 1 || width == 1) else { break };
            // A whole board goes on only with tiles that it does not have yet.
            let has_more = (2..=width).contains(&row.len()) && row.tiles().any(is_new);
            if is_whole && (!has_more || row.is_labelled()) {
                break;
            }
            row.check_words()?;
            if row.len() != width {
                return Err(line.error(Fault::RowLength { expected: width, found: row.len() }));
            }
            rows.push(row);
        }
        input.advance();
    }
    Ok(rows)
}

/// `shape` is what brackets or slashes say of a board on one line.
fn measure(rows: &[Row], shape: Option<Size>, given: Option<Size>) -> Result<Size, Fault> {
    let grid = Size::new(rows.len(), rows[0].len());
    let (cells, side) = (grid.cells(), grid.cells().isqrt());
    let is_whole = row::is_permutation(&Vec::from_iter(rows[0].tiles()));
    match (shape.or(Some(grid).filter(|grid| grid.rows > 1)), given) {
        (Some(found), Some(expected)) if found != expected => {
            Err(Fault::OtherSize { expected, found })
        }
        (Some(size), _) => check_size(size),
        (None, Some(size)) if size.cells() == cells => Ok(size),
        (None, Some(expected)) => Err(Fault::OtherSize { expected, found: grid }),
        (None, None) if side * side == cells => check_size(Size::new(side, side)),
        _ if cells > MAX_CELLS || cells > MAX_SIDE && !is_whole => Err(Fault::TooWide(cells)),
        _ => Err(Fault::NotSquare(cells)),
    }
}

/// Where no tile is 0, the highest number stands for the blank.
fn tiles_of(rows: &[Row], size: Size) -> Result<Tiling, ReadError> {
    let has = |tile| rows.iter().flat_map(Row::tiles).any(|other| other == tile);
    let blank = if has(0) || !has(size.cells()) { 0 } else { size.cells() };
    if !row::is_permutation(&Vec::from_iter(rows.iter().flat_map(Row::tiles))) {
        rows.iter().try_for_each(Row::refuse_stray)?;
    }
    let mut tiles = Tiling::new();
    for row in rows {
        for (place, number) in row.tiles().enumerate() {
            let tile = if number == blank { 0 } else { number };
            if tile >= size.cells() {
                return Err(row.error_at(place, Fault::OutOfRange { tile, size }));
            } else if tiles.contains(&(tile as u8)) {
                let missing = (1..size.cells()).find(|&it| !has(it)).unwrap_or(0);
                return Err(row.error_at(place, Fault::Repeated { tile, missing }));
            }
            tiles.push(tile as u8);
        }
    }
    Ok(tiles)
}
