//! Finds the boards in a file: grids, single lines, and rows of Korf's table.

mod fault;
mod row;

use puzzle_kit::{Input, Line, ReadError, Size};

use self::fault::Fault;
use self::row::Row;
use crate::board::MAX_SIDE;
use crate::{Board, Goal};

/// An id, 16 tiles and a length.
const KORF_NUMBERS: usize = 18;

pub(crate) fn check_size(size: Size) -> Result<Size, Fault> {
    let fits = size.rows <= MAX_SIDE && size.columns <= MAX_SIDE && size.cells() >= 2;
    if fits { Ok(size) } else { Err(Fault::Size(size)) }
}

/// The next board, with its first line.
pub(crate) fn board(
    input: &mut Input,
    mut size: Option<Size>,
    goal: Option<Goal>,
) -> Result<Option<(Board, Line<'static>)>, ReadError> {
    let mut first = loop {
        let Some(line) = input.next_line()? else { return Ok(None) };
        let is_column = size.is_some_and(|size| size.columns == 1);
        if let Some(header) = header(&line, input) {
            size = Some(check_size(header).map_err(|fault| line.error(fault))?);
        } else if let Some(row) = Row::of(line).filter(|row| is_column || row.can_begin_board()) {
            break row;
        }
    };
    first.check_words()?;
    let (line, mut default_goal) = (first.line.clone(), Goal::BlankLast);
    if first.len() == KORF_NUMBERS {
        input.name_board(first.tiles().take(1).sum::<usize>().to_string());
        first.drop_ends();
        default_goal = Goal::BlankFirst;
    }
    let rows = gather(input, first, size)?;
    let size = measure(&rows, size)?;
    check_tiles(&rows, size)?;
    let tiles = rows.iter().flat_map(Row::tiles).map(|tile| tile as u8).collect();
    Ok(Some((Board { size, tiles, goal: goal.unwrap_or(default_goal) }, line)))
}

/// `3x4`, or `3 4` where that cannot be a row of a board two tiles wide.
fn header(line: &Line, input: &mut Input) -> Option<Size> {
    if let Ok(size) = line.text().parse() {
        return Some(size).filter(|_| !line.text().contains(' '));
    }
    let (rows, columns) = line.text().split_once(' ')?;
    let size = Size::new(rows.parse().ok()?, columns.trim().parse().ok()?);
    let width_below = Row::of(input.peek().ok()??.into_owned())?.len();
    (width_below == size.columns && (width_below != 2 || size.rows == 2)).then_some(size)
}

/// The rows that belong with `first`.
fn gather(input: &mut Input, first: Row, size: Option<Size>) -> Result<Vec<Row>, ReadError> {
    let width = first.len();
    let mut rows = vec![first];
    let mut is_double_spaced = false;
    while width <= MAX_SIDE && rows.len() <= MAX_SIDE {
        let count = rows.len() * width;
        let is_whole = match size {
            Some(size) => count >= size.cells(),
            None => measure(&rows, None).and_then(|size| check_tiles(&rows, size)).is_ok(),
        };
        let next = if is_whole { input.look_past() } else { input.peek()? };
        let Some(line) = next.map(Line::into_owned) else { break };
        if line.text().is_empty() {
            if !is_double_spaced && (is_whole || rows.len() > 1) {
                break;
            }
            is_double_spaced = true;
        } else if !row::is_rule(line.text()) {
            let Some(row) = Row::of(line).filter(|row| row.len() > 1 || width == 1) else { break };
            // A whole board goes on only with tiles that it does not have yet.
            let has_more = row.len() > 1 && row.tiles().any(|tile| tile >= count);
            if is_whole && !(has_more && row.len() <= width) {
                break;
            }
            row.check_words()?;
            if row.len() != width {
                return Err(row.line.error(Fault::RowLength { expected: width, found: row.len() }));
            }
            rows.push(row);
        }
        input.advance();
    }
    Ok(rows)
}

fn measure(rows: &[Row], given: Option<Size>) -> Result<Size, ReadError> {
    let (grid, line) = (Size::new(rows.len(), rows[0].len()), &rows[0].line);
    let square = Size::new(grid.columns.isqrt(), grid.columns.isqrt());
    let size = match given {
        Some(size) if size == grid || grid == Size::new(1, size.cells()) => Ok(size),
        Some(expected) => Err(Fault::OtherSize { expected, found: grid }),
        None if grid.rows > 1 => check_size(grid),
        None if square.cells() == grid.columns => check_size(square),
        None => Err(Fault::NotSquare(grid.columns)),
    };
    size.map_err(|fault| line.error(fault))
}

fn check_tiles(rows: &[Row], size: Size) -> Result<(), ReadError> {
    let is_absent = |tile: &usize| rows.iter().flat_map(Row::tiles).all(|other| other != *tile);
    let Some(missing) = (0..size.cells()).find(is_absent) else { return Ok(()) };
    let mut seen = vec![false; size.cells()];
    for row in rows {
        for (place, tile) in row.tiles().enumerate() {
            let fault = match seen.get_mut(tile).map(|seen| std::mem::replace(seen, true)) {
                Some(false) => continue,
                Some(true) => Fault::Repeated { tile, missing },
                None => Fault::OutOfRange { tile, size },
            };
            return Err(row.error_at(place, fault));
        }
    }
    Ok(())
}
