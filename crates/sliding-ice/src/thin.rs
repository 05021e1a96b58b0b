//! Pictures with thin walls: cells stand at odd rows and columns, and `-` or `|` between them.

use std::collections::HashSet;

use puzzle_kit::{Direction, Grid, Input, Line, Point, ReadError, Size};

use crate::board::{MAX_SIDE, Rink};
use crate::floor::ICE;

pub(crate) fn begins(line: &Line) -> bool {
    line.text().starts_with('+')
}

fn spread(point: Point) -> Point {
    Point::new(2 * point.row + 1, 2 * point.column + 1)
}

fn wall(side: Direction) -> char {
    if matches!(side, Direction::Up | Direction::Down) { '-' } else { '|' }
}

/// The cells of the picture that begins on the next line, and the walls around each.
pub(crate) fn read(input: &mut Input) -> Result<(Grid, HashSet<(Point, Direction)>), ReadError> {
    let mut lines: Vec<Line<'static>> = Vec::new();
    // Every second line has corners, so it goes on while the line after the next has.
    while lines.len().is_multiple_of(2)
        || input.peek_further(1).is_some_and(|it| begins(&it)) && !is_at_end(input)
    {
        let Some(line) = input.peek()?.map(Line::into_owned) else { break };
        if lines.len() > 2 * MAX_SIDE || line.text().len() > 8 * MAX_SIDE {
            return Err(too_large(&line));
        }
        lines.push(line);
        input.advance();
    }
    let (indent, width) = (lines[0].offset_of(lines[0].text()), lines[0].text().chars().count());
    if width > 2 * MAX_SIDE + 1 {
        return Err(too_large(&lines[0]));
    } else if lines.len() < 3 || width < 3 || width % 2 == 0 {
        let cause = "a picture that begins with + has rows of corners, such as +-+-+, around each row of cells";
        return Err(lines[0].error(cause));
    }

    let mut drawing = Grid::empty(Size::new(lines.len(), width));
    let mut cells = Grid::empty(Size::new(lines.len() / 2, width / 2));
    for (row, line) in lines.into_iter().enumerate() {
        let mut symbols =
            Vec::from_iter(line.raw().trim_end().char_indices().skip_while(|it| it.0 < indent));
        if symbols.len() > width {
            return Err(line.error("this row is longer than the first"));
        }
        // An editor may have cut off the spaces at its end.
        symbols.resize(width, (line.raw().len(), ' '));
        if row % 2 == 1 {
            cells.push(line.clone(), symbols.iter().copied().skip(1).step_by(2));
        }
        drawing.push(line, symbols);
    }
    for point in drawing.points() {
        let (allowed, cause) = match (point.row % 2, point.column % 2, drawing[point]) {
            (0, 0, symbol) => ("+ -|".contains(symbol), "a corner is +"),
            (0, _, symbol) => ("- ".contains(symbol), "between two rows there is - or a space"),
            (_, 0, symbol) => ("| ".contains(symbol), "between two cells there is | or a space"),
            _ => continue,
        };
        allowed.then_some(()).ok_or_else(|| drawing.error_at(point, cause))?;
    }
    let sides = cells.points().flat_map(|point| Direction::ALL.map(|side| (point, side)));
    let is_fence =
        |&(point, side): &_| spread(point).step(side).is_some_and(|it| drawing[it] != ' ');
    let fences = sides.filter(is_fence).collect();
    Ok((cells.map(|it| if it == ' ' { ICE } else { it }), fences))
}

fn is_at_end(input: &mut Input) -> bool {
    input.peek_further(0).is_none_or(|line| line.text().is_empty() || line.heading().is_some())
}

fn too_large(line: &Line) -> ReadError {
    line.error(format!("a board has at most {MAX_SIDE} rows and {MAX_SIDE} columns"))
}

pub(crate) fn draw(cells: &Grid, rink: &Rink) -> Grid {
    let Size { rows, columns } = cells.size();
    let mut drawing = Grid::filled(Size::new(2 * rows + 1, 2 * columns + 1), ' ');
    for corner in drawing.points().filter(|it| it.row % 2 == 0 && it.column % 2 == 0) {
        drawing[corner] = '+';
    }
    for point in cells.points() {
        drawing[spread(point)] = cells[point];
        for side in Direction::ALL.into_iter().filter(|&side| rink.has_fence(point, side)) {
            if let Some(between) = spread(point).step(side) {
                drawing[between] = wall(side);
            }
        }
    }
    drawing
}
