//! A grid in which any character is a piece, then `goal` and a second grid.

use puzzle_kit::{Input, Line, Notation, ReadError, Size};

use super::{Grid, Symbol, doubles, symbols, words};
use crate::piece::MAX_SIDE;
use crate::tray::Tray;

struct AnyShape;

impl Notation for AnyShape {
    fn begins(&self, line: &Line) -> bool {
        !row(line).is_empty()
    }

    fn resembles(&self, text: &str) -> bool {
        words(text).any(|word| {
            let inner = word.trim_end_matches('.');
            inner.contains("..")
                || word.contains('.')
                    && doubles(word.chars()) > 0
                    && !word.contains(char::is_lowercase)
        })
    }
}

/// The cells of `line` if it is one word, or cells that stand apart.
fn row(line: &Line) -> Vec<Symbol> {
    // `>`, `:` and `=` may be pieces.
    let text = if line.raw().trim().contains(' ') { line.body() } else { line.raw() };
    let all: Vec<_> = words(text).take(100).collect();
    let is_row = (all.len() == 1 || all.iter().all(|word| word.chars().count() == 1))
        && !line.is_goal_label();
    if is_row {
        symbols(line, all.into_iter().map(|it| &it[..it.floor_char_boundary(400)]))
    } else {
        Vec::new()
    }
}

pub(crate) fn tray(input: &mut Input) -> Result<Option<Tray>, ReadError> {
    let start = loop {
        if !input.find_board(&AnyShape)? {
            return Ok(None);
        }
        let grid = grid(input, None)?;
        if is_at_goal_label(input)? {
            break grid;
        } else if grid.lines.len() > 1 && grid.symbols().any(|it| it == '.')
            || grid.lines.iter().any(|it| AnyShape.resembles(it.text()))
        {
            let cause =
                "these rows are not followed by a line `goal`, or by a row as long as they are";
            return Err(grid.error_at(0, cause));
        }
    };
    let mut tray = start.tray(
        (".", "#"),
        |it| format!("piece {it} is in two parts; give each its own character"),
        |_| None,
    )?;
    start.check_room(&tray)?;
    input.advance();
    if !input.find_board(&AnyShape)? {
        return Err(start.error_at(0, "no grid follows this board's line `goal`"));
    }
    let goal = grid(input, Some(start.size.rows))?;
    let extra = input
        .look_past()
        .filter(|it| row(it).len() == start.size.columns && row(it).iter().any(|it| it.1 == '.'));
    let extra =
        extra.map(|line| line.error("one row too many; a blank line comes before the next board"));
    if goal.size != start.size {
        return Err(
            goal.error_at(0, format!("the goal is {}, but its board is {}", goal.size, start.size))
        );
    }
    extra.map_or(Ok(()), Err)?;
    goal.as_goal_of(&mut tray, ".")?;
    Ok(Some(tray))
}

/// The next line, and those below that are as long, up to `rows`.
fn grid(input: &mut Input, rows: Option<usize>) -> Result<Grid, ReadError> {
    let mut grid = Grid::new(Size::new(0, 0));
    while Some(grid.size.rows) != rows
        && let Some(line) = input.peek()?
    {
        let row = row(&line);
        if grid.size.rows > 0 && row.len() != grid.size.columns {
            break;
        }
        grid.size = Size::new(grid.size.rows + 1, row.len());
        if grid.size.rows > MAX_SIDE || grid.size.rows > 1 && row.len() > MAX_SIDE {
            return Err(
                line.error(format!("a tray has at most {MAX_SIDE} rows and {MAX_SIDE} columns"))
            );
        }
        grid.add(line.into_owned(), row);
        input.advance();
    }
    if grid.size.columns > MAX_SIDE && is_at_goal_label(input)? {
        return Err(grid.error_at(0, format!("a tray has at most {MAX_SIDE} columns")));
    }
    Ok(grid)
}

fn is_at_goal_label(input: &mut Input) -> Result<bool, ReadError> {
    while input.peek()?.is_some_and(|line| line.text().is_empty()) {
        input.advance();
    }
    Ok(input.peek()?.is_some_and(|line| line.is_goal_label()))
}
