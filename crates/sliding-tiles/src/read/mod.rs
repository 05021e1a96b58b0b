//! Finds the boards in a file: grids, single lines, and rows of tables, each perhaps with its goal.

mod fault;
mod row;

use puzzle_kit::{Input, Line, Notation, ReadError, Size};

use self::fault::Fault;
use self::row::Row;
use crate::board::{MAX_CELLS, MAX_SIDE, Tiling};
use crate::goal::Wanted;
use crate::{Board, Goal};

struct Numbers {
    /// Whether boards are one tile wide.
    is_column: bool,
}

impl Notation for Numbers {
    fn begins(&self, line: &Line) -> bool {
        let is_row = |row: Row| self.is_column || row.can_begin_board();
        // A comment is looked at by the reader, which mentions it if it holds tiles.
        let is_comment = line.text().starts_with('#') && row::holds_row(line.text());
        size_line(line).is_some() || Row::of(line).is_some_and(is_row) || is_comment
    }

    fn resembles(&self, text: &str) -> bool {
        row::holds_row(text)
    }
}

pub(crate) fn check_size(size: Size) -> Result<Size, Fault> {
    let fits = size.rows <= MAX_SIDE && size.columns <= MAX_SIDE && size.cells() >= 2;
    if fits { Ok(size) } else { Err(Fault::Size(size)) }
}

/// Each tile once, on one line.
pub(crate) fn tiling(text: &str) -> Option<Tiling> {
    let tiles: Vec<_> =
        row::words(text).into_iter().map(|(_, tile)| tile).collect::<Option<_>>()?;
    let fills_a_board =
        (1..=MAX_SIDE).any(|rows| tiles.len() % rows == 0 && tiles.len() / rows <= MAX_SIDE);
    (row::is_permutation(&tiles) && fills_a_board)
        .then(|| tiles.iter().map(|&it| it as u8).collect())
}

/// Tiles as they stand in a file.
struct Grid {
    size: Size,
    tiles: Tiling,
    first_line: Line<'static>,
    is_from_table: bool,
}

/// The next board.
pub(crate) fn board(
    input: &mut Input,
    size: Option<Size>,
    wanted: Option<&Wanted>,
) -> Result<Option<Board>, ReadError> {
    let notation = Numbers { is_column: size.is_some_and(|size| size.columns == 1) };
    let Grid { size, tiles, first_line, is_from_table } = loop {
        if !input.find_board(&notation)? {
            return Ok(None);
        } else if let Some(grid) = grid(input, size)? {
            break grid;
        }
    };
    let wanted =
        wanted.map(|it| it.tiles(size).ok_or_else(|| first_line.error(Fault::GoalSize(size))));
    let mut goal = wanted.transpose()?;
    if input.find_goal(&notation)? {
        let own = grid(input, Some(size))?.ok_or_else(|| first_line.error(Fault::NoGoal))?;
        if goal.replace(own.tiles.clone()).is_some_and(|wanted| wanted != own.tiles) {
            return Err(own.first_line.error(Fault::TwoGoals));
        }
    } else if goal.is_none() && is_from_table {
        input.assume(first_line.number(), "rows of a table are taken to have the goal blank-first");
        goal = Some(Goal::BlankFirst.tiles(size));
    }
    Ok(Some(Board { size, tiles, goal: goal.unwrap_or_else(|| Goal::BlankLast.tiles(size)) }))
}

/// `None` if the next line is a comment, or a size line that no tiles follow.
fn grid(input: &mut Input, mut size: Option<Size>) -> Result<Option<Grid>, ReadError> {
    let Some(mut line) = input.next_line()? else { return Ok(None) };
    if row::without_comment(line.body()).len() < line.body().len() && Row::of(&line).is_none() {
        input.assume(line.number(), "a # comment is passed over, though it looks like tiles");
        return Ok(None);
    }
    if let Some(given) = size_line(&line).or_else(|| two_numbers_as_size(&line, input)) {
        size = Some(check_size(given).map_err(|fault| line.error(fault))?);
        let notation = Numbers { is_column: given.columns == 1 };
        let Some(first) =
            input.find_board(&notation)?.then(|| input.next_line()).transpose()?.flatten()
        else {
            return Ok(None);
        };
        line = first;
    }
    let Some(mut first) = Row::of(&line) else { return Ok(None) };
    let is_plain = size.is_some_and(|size| size.cells() == first.len());
    let id = if is_plain { None } else { first.take_id() };
    id.iter().for_each(|id| input.name_board(id));
    first.check_words()?;
    let rows = gather(input, first, size)?;
    let size = measure(&rows, size)?;
    check_tiles(&rows, size)?;
    let tiles = rows.iter().flat_map(Row::tiles).map(|tile| tile as u8).collect();
    Ok(Some(Grid { size, tiles, first_line: line, is_from_table: id.is_some() }))
}

/// `3x4`
fn size_line(line: &Line) -> Option<Size> {
    line.text().parse().ok().filter(|_| !line.text().contains(' '))
}

/// `3 4`, if what follows is a board of that size. A row of a board two tiles wide never is
/// followed by that: its numbers would be there twice.
fn two_numbers_as_size(line: &Line, input: &mut Input) -> Option<Size> {
    let row = Row::of(line)?;
    let [rows, columns] = Vec::from_iter(row.tiles())[..] else { return None };
    let mut below = |nth| Row::of(&input.peek_further(nth)?);
    let is_size = match below(0)?.len() {
        2 if rows != 2 => {
            let tiles =
                (0..rows.min(MAX_SIDE)).map_while(below).flat_map(|it| Vec::from_iter(it.tiles()));
            let tiles: Vec<_> = tiles.collect();
            rows > 2 && tiles.len() == 2 * rows && row::is_permutation(&tiles) && columns == 2
        }
        width => width == columns || width != 2 && width == rows.saturating_mul(columns),
    };
    is_size.then_some(Size::new(rows, columns))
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
            let Some(row) = Row::of(&line).filter(|row| row.len() > 1 || width == 1) else { break };
            if line.text().starts_with(char::is_alphabetic) && is_whole {
                break;
            }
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
    let is_whole = row::is_permutation(&Vec::from_iter(rows[0].tiles()));
    let size = match given {
        Some(size) if size == grid || grid == Size::new(1, size.cells()) => Ok(size),
        Some(expected) => Err(Fault::OtherSize { expected, found: grid }),
        None if grid.rows > 1 => check_size(grid),
        None if square.cells() == grid.columns => check_size(square),
        None if grid.columns > MAX_CELLS || grid.columns > MAX_SIDE && !is_whole => {
            Err(Fault::TooWide(grid.columns))
        }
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
