//! Pictures with thin walls: cells stand at odd rows and columns, and `-` or `|` between them.

use super::{Direction, Grid, GridFormat, Point};
use crate::{Input, Line, Notation, ReadError, Size};

fn begins(line: &Line) -> bool {
    line.text().starts_with('+')
}

fn spread(point: Point) -> Point {
    Point::new(2 * point.row + 1, 2 * point.column + 1)
}

fn is_at_end(input: &mut Input) -> bool {
    input.peek_further(0).is_none_or(|line| line.text().is_empty() || line.heading().is_some())
}

/// A format's pictures, with those that have thin walls.
struct Either<'a>(&'a GridFormat);

impl Notation for Either<'_> {
    fn begins(&self, line: &Line) -> bool {
        begins(line) || self.0.begins(line)
    }

    fn resembles(&self, text: &str) -> bool {
        text.contains("+-+") || self.0.resembles(text)
    }

    fn has_headings(&self) -> bool {
        true
    }
}

impl GridFormat {
    /// As [`find`](Self::find), where a picture that begins with `+` has thin walls.
    pub(crate) fn find_with_thin_walls(
        &self,
        input: &mut Input,
    ) -> Result<Option<Grid>, ReadError> {
        while input.find_board(&Either(self))? {
            let thin = self.with_thin_walls(input)?;
            if let Some(grid) = if thin.is_some() { thin } else { self.next(input)? } {
                return Ok(Some(grid));
            }
        }
        Ok(None)
    }

    /// The next grid, if it is drawn with thin walls as `picture` is.
    pub(super) fn spread_like(
        &self,
        picture: &Grid,
        input: &mut Input,
    ) -> Result<Option<Grid>, ReadError> {
        let is_as_wide = |line: Line| line.text().chars().count() == 2 * picture.size.columns + 1;
        if picture.thin_walls.is_empty() || !input.peek()?.is_some_and(is_as_wide) {
            return Ok(None);
        }
        self.with_thin_walls(input)
    }

    /// If the next line begins with `+`, reads the picture with [thin walls](Grid::has_thin_wall) that
    /// it is the top of.
    ///
    /// # Errors
    ///
    /// If the picture is too large, or is not drawn as such a picture is.
    pub fn with_thin_walls(&self, input: &mut Input) -> Result<Option<Grid>, ReadError> {
        if !input.peek()?.is_some_and(|line| begins(&line)) {
            return Ok(None);
        }
        let mut lines: Vec<Line<'static>> = Vec::new();
        // Every second line has corners, so it goes on while the line after the next has.
        while lines.len().is_multiple_of(2)
            || input.peek_further(1).is_some_and(|it| begins(&it)) && !is_at_end(input)
        {
            let Some(line) = input.peek()?.map(Line::into_owned) else { break };
            if lines.len() > 2 * self.max_side || line.text().len() > 8 * self.max_side {
                return Err(self.too_large(&line));
            }
            lines.push(line);
            input.advance();
        }
        let (indent, width) =
            (lines[0].offset_of(lines[0].text()), lines[0].text().chars().count());
        if width > 2 * self.max_side + 1 {
            return Err(self.too_large(&lines[0]));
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
                (_, 0, symbol) => {
                    ("| ".contains(symbol), "between two cells there is | or a space")
                }
                _ => continue,
            };
            allowed.then_some(()).ok_or_else(|| drawing.error_at(point, cause))?;
        }
        let is_wall = |point, side| spread(point).step(side).is_some_and(|it| drawing[it] != ' ');
        let around = |point| Direction::ALL.map(|side| is_wall(point, side));
        cells.thin_walls = cells.points().map(around).collect();
        cells.check_text()?;
        Ok(Some(cells.map(|it| if it == ' ' { self.plain_floor() } else { it })))
    }
}

impl Grid {
    /// Whether a thin wall runs along that side of the cell.
    #[inline]
    pub fn has_thin_wall(&self, Point { row, column }: Point, side: Direction) -> bool {
        !self.thin_walls.is_empty()
            && self.thin_walls[row * self.size.columns + column][side as usize]
    }

    /// The picture that has room for thin walls between its cells.
    pub fn spread_out(&self) -> Self {
        let Size { rows, columns } = self.size;
        let mut drawing = Self::filled(Size::new(2 * rows + 1, 2 * columns + 1), ' ');
        for corner in drawing.points().filter(|it| it.row % 2 == 0 && it.column % 2 == 0) {
            drawing[corner] = '+';
        }
        for point in self.points() {
            drawing[spread(point)] = self[point];
            for (side, wall) in Direction::ALL.into_iter().zip(['-', '-', '|', '|']) {
                if let Some(between) = spread(point).step(side)
                    && self.has_thin_wall(point, side)
                {
                    drawing[between] = wall;
                }
            }
        }
        drawing
    }
}
