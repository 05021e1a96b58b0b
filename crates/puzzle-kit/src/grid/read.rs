//! Finding grids among titles and notes.

use super::Grid;
use super::rows::{Row, Style, are_as_wide, is_apart, is_separated, is_walled, row};
use crate::text::{MAY_BE_A_GOAL, UNKNOWN_HEADING, is_separator};
use crate::{Input, Line, Notation, ReadError, Size, words};

/// How a puzzle's grids are written. Any character but a space may be a cell. The cells of a row may
/// stand apart, between spaces or commas, and a row may be in quotes. Inside a border of `#`, and in a
/// goal, a space is plain floor.
#[derive(Debug, Clone, Copy)]
pub struct GridFormat {
    /// The characters that are no pieces. The first is plain floor.
    pub floor: &'static str,
    /// The most rows, and the most columns.
    pub max_side: usize,
}

impl Notation for GridFormat {
    fn begins(&self, line: &Line) -> bool {
        row(line).is_some() || self.listed_rows(line).is_some()
    }

    fn resembles(&self, text: &str) -> bool {
        let has_floor = |word: &str| {
            let inner = word.trim_end_matches('.');
            let is_drawn =
                word.contains('.') && word.len() > 2 && !word.contains(char::is_lowercase);
            inner.contains("..")
                || word.contains("#.")
                || is_drawn && !word.contains(char::is_numeric)
        };
        words(text).any(|word| has_floor(word) && word.contains(|it| it != '.'))
    }

    fn has_headings(&self) -> bool {
        true
    }
}

impl GridFormat {
    /// Passes over titles and notes, and reads the next grid. `None` at the end of the input.
    ///
    /// # Errors
    ///
    /// If its rows differ in length or it is too large, or at a line that may be a row or a title.
    pub fn find(&self, input: &mut Input) -> Result<Option<Grid>, ReadError> {
        while input.find_board(self)? {
            if let Some(grid) = self.next(input)? {
                return Ok(Some(grid));
            }
        }
        Ok(None)
    }

    /// The grid that begins on the next line, or `None` after taking that line as a title.
    ///
    /// # Errors
    ///
    /// As [`find`](Self::find).
    pub fn next(&self, input: &mut Input) -> Result<Option<Grid>, ReadError> {
        let Some(first) = input.peek()?.map(Line::into_owned) else { return Ok(None) };
        // Before looking further ahead, which keeps many lines.
        if self.is_too_long(&first)
            && self.has_floor(&first)
            && first.quoted_rows().is_none()
            && !first.text().chars().all(|it| it == '#')
        {
            return Err(self.too_large(&first));
        }
        let is_title = self.listed_rows(&first).is_none()
            && self.is_title(&first, input.peek_further(1).as_ref())?;
        let prose = banner_length(input).max(is_title.into());
        if prose > 0 {
            return (0..prose).try_for_each(|_| input.next_line().map(drop)).map(|()| None);
        }
        let mut rows = self.rows(input, None, &[])?;
        if begins_with_size(&rows) {
            rows.remove(0);
        }
        let style = Style::of(rows.iter().map(Row::text));
        let has_loose_space = |row: &&Row| row.text().contains(' ') && !is_walled(row.text());
        if let Some(row) = rows.iter().find(has_loose_space).filter(|_| style == Style::Bare) {
            return Err(row.line.error(match row.numbers() {
                Some(_) => "these numbers are neither the picture's size nor a row like its others",
                None => "a space is a cell only inside a border of #",
            }));
        }
        self.grid(rows, style, None).map(Some)
    }

    /// If the next line that is not blank is one of `headings`, such as `floor`: takes and returns it.
    /// Any label of a goal counts as `goal`. On a terminal, a blank line ends the board.
    ///
    /// # Errors
    ///
    /// At a line straight after the board that has a word of a heading and is none of these, and
    /// at one that may be the label of a goal.
    pub fn heading(
        &self,
        input: &mut Input,
        headings: &[&'static str],
    ) -> Result<Option<(&'static str, Line<'static>)>, ReadError> {
        let known = |line: Line| {
            Some((line.heading().filter(|it| headings.contains(it))?, line.into_owned()))
        };
        if input.look_past().and_then(known).is_none() {
            self.end(input)?;
        }
        while input.look_past().is_some_and(|line| line.text().is_empty()) {
            input.advance();
        }
        let Some(line) = input.peek().ok().flatten() else { return Ok(None) };
        let found = known(line.clone());
        if found.is_some() && line.quoted_rows().is_none() {
            input.advance();
        } else if headings.contains(&"goal") && line.announces_a_goal() {
            return Err(line.error(MAY_BE_A_GOAL));
        }
        Ok(found)
    }

    /// Ends a board after its last grid.
    ///
    /// # Errors
    ///
    /// If the next line has a word of a heading, since it may state a rule.
    pub fn end(&self, input: &mut Input) -> Result<(), ReadError> {
        let rule = input.look_past().filter(Line::has_heading_word);
        rule.map_or(Ok(()), |line| Err(line.error(UNKNOWN_HEADING)))
    }

    /// The grid under `heading`, which has been taken. It goes with `picture`, and has its size.
    ///
    /// # Errors
    ///
    /// If there is none, or as [`find`](Self::find).
    pub fn under(
        &self,
        heading: &Line,
        input: &mut Input,
        picture: &Grid,
    ) -> Result<Grid, ReadError> {
        let grid = match self.spread_like(picture, input)? {
            Some(grid) => grid,
            None => self.read_under(heading, input, picture, Some(picture.size))?,
        };
        if grid.size != picture.size {
            let (found, size) = (grid.size, picture.size);
            return Err(grid.error(format!("this grid is {found}, but its board is {size}")));
        }
        Ok(grid)
    }

    /// As [`under`](Self::under), for a grid of any size.
    ///
    /// # Errors
    ///
    /// If there is no grid, or as [`find`](Self::find).
    pub fn shape_under(
        &self,
        heading: &Line,
        input: &mut Input,
        picture: &Grid,
    ) -> Result<Grid, ReadError> {
        self.read_under(heading, input, picture, None)
    }

    /// As [`under`](Self::under), for a grid that shows what lies under the pieces of `picture`.
    ///
    /// # Errors
    ///
    /// Also if it has a piece, a wall under one, or other floor than `picture` shows.
    pub fn floor_under(
        &self,
        heading: &Line,
        input: &mut Input,
        picture: &Grid,
    ) -> Result<Grid, ReadError> {
        let mut floor = self.under(heading, input, picture)?;
        floor.allow_only(self.floor)?;
        for point in floor.points() {
            let (shown, stated) = (picture[point], floor[point]);
            let is_special =
                |symbol| self.floor.contains(symbol) && !self.floor.starts_with(symbol);
            if stated == '#' && shown != '#'
                || is_special(shown) && is_special(stated) && shown != stated
            {
                return Err(floor.error_at(point, format!("the picture has {shown:?} here")));
            } else if is_special(shown) {
                floor[point] = shown;
            }
        }
        Ok(floor)
    }

    fn read_under(
        &self,
        heading: &Line,
        input: &mut Input,
        picture: &Grid,
        size: Option<Size>,
    ) -> Result<Grid, ReadError> {
        while input.peek()?.is_some_and(|line| line.text().is_empty()) {
            input.advance();
        }
        let symbols = [picture.symbols(), &[' ']].concat();
        let rows = self.rows(input, size.map(|size| size.rows), &symbols)?;
        if rows.is_empty() {
            return Err(heading.error("no grid follows this line"));
        }
        let texts = rows.iter().map(Row::text);
        let has_floor = texts.clone().any(|text| text.contains(self.plain_floor()));
        let has_gaps = texts.clone().all(|it| it.chars().skip(1).step_by(2).all(|it| it == ' '));
        let mut style = match Style::of(texts.clone()) {
            Style::Separated if !picture.symbols.iter().copied().any(is_separator) => {
                Style::Separated
            }
            Style::Apart if has_floor => Style::Apart,
            _ if has_gaps => Style::EverySecond,
            _ => Style::Bare,
        };
        let widest = |style| rows.iter().map(|row| row.cells(style).len()).max();
        // Commas and quotes are written apart to show that they are pieces.
        let spaces_may_be_cells = matches!(style, Style::Apart | Style::EverySecond)
            && !picture.are_cells_apart()
            && texts.clone().any(|it| it.contains(' ') && !is_separated(&it.replace(' ', "")));
        match size.filter(|_| spaces_may_be_cells) {
            Some(size) if widest(style) != Some(size.columns) => style = Style::Bare,
            None if spaces_may_be_cells => {
                let cause =
                    "are these spaces cells? Write . for each that is one, and leave out the rest";
                return Err(rows[0].line.error(cause));
            }
            _ => {}
        }
        // An editor may have cut off the spaces at the end of a row.
        let width = widest(style).filter(|_| !has_floor);
        self.grid(rows, style, width)
    }

    /// The rows of a whole grid that `line` has as a list of strings.
    fn listed_rows(&self, line: &Line) -> Option<Vec<Row>> {
        let rows = line.quoted_rows()?;
        let has_floor = rows.iter().any(|row| row.contains(|it| self.floor.contains(it)));
        has_floor
            .then(|| rows.iter().take(self.max_side + 1).map(|row| Row::new(line, row)).collect())
    }

    /// The rows from the next line on, up to `most`. Any line of floor and `symbols` is one.
    fn rows(
        &self,
        input: &mut Input,
        most: Option<usize>,
        symbols: &[char],
    ) -> Result<Vec<Row>, ReadError> {
        let mut rows: Vec<Row> = Vec::new();
        while let Some(line) = input.peek()? {
            if let Some(listed) = self.listed_rows(&line).filter(|_| rows.is_empty()) {
                if listed.len() > self.max_side {
                    return Err(self.too_large(&line));
                }
                input.advance();
                return Ok(listed);
            }
            let whole = line.raw().trim();
            if self.is_too_long(&line) {
                return Err(self.too_large(&line));
            }
            let is_known = |symbol| symbols.contains(&symbol) || self.floor.contains(symbol);
            let stands =
                !whole.is_empty() && whole.chars().all(is_known) && line.heading().is_none();
            let goes_on = rows.first().is_none_or(|first| are_as_wide(&first.line, &line))
                || !self.could_be_prose(&line);
            let Some(text) = stands.then_some(whole).or(row(&line).filter(|_| goes_on)) else {
                break;
            };
            if Some(rows.len()) == most && self.has_floor(&line) {
                return Err(
                    line.error("one row too many; a blank line comes before the next board")
                );
            } else if Some(rows.len()) == most {
                break;
            } else if rows.len() == self.max_side {
                return Err(self.too_large(&line));
            }
            rows.push(Row::new(&line, text));
            input.advance();
        }
        Row::align(&mut rows);
        Ok(rows)
    }

    /// Rows that are shorter than `width` are filled up.
    fn grid(&self, rows: Vec<Row>, style: Style, width: Option<usize>) -> Result<Grid, ReadError> {
        let columns = width.or(rows.first().map(|row| row.cells(style).len())).unwrap_or(0);
        let mut grid = Grid::empty(Size::new(rows.len(), columns));
        for row in rows {
            let mut cells = row.cells(style);
            cells.resize(width.unwrap_or(cells.len()), (row.line.raw().len(), ' '));
            let found = cells.len();
            if found > self.max_side {
                return Err(self.too_large(&row.line));
            } else if found != columns {
                let cause = format!("this row has {found} cells, but the first has {columns}");
                return Err(row.line.error(cause));
            }
            grid.push(row.line, cells);
        }
        grid.check_text()?;
        Ok(grid.map(|symbol| if symbol == ' ' { self.plain_floor() } else { symbol }))
    }

    pub(crate) fn plain_floor(&self) -> char {
        self.floor.chars().next().unwrap_or('.')
    }

    /// However its cells are set apart.
    fn is_too_long(&self, line: &Line) -> bool {
        line.raw().len() > 40 * self.max_side && row(line).is_some()
    }

    pub(super) fn too_large(&self, line: &Line) -> ReadError {
        line.error(format!("a board has at most {0} rows and {0} columns", self.max_side))
    }

    /// A word or an ornament is a title, unless rows as wide follow it.
    fn is_title(&self, line: &Line, below: Option<&Line>) -> Result<bool, ReadError> {
        let heads_rows = below.is_some_and(|it| are_as_wide(it, line));
        let text = row(line).unwrap_or_default();
        let is_ornament = text.chars().all(|it| text.starts_with(it)) && !text.starts_with('.');
        let is_word = text.len() > 3 && text.chars().skip(1).all(char::is_lowercase)
            || ["level", "board", "puzzle"].iter().any(|it| text.to_lowercase().starts_with(it));
        if heads_rows && is_word {
            return Err(line.error("is this a title, or a row? Put a blank line under a title"));
        }
        if heads_rows || below.is_some_and(|it| it.heading().is_some()) {
            return Ok(false);
        }
        Ok(is_ornament || text == "..." || !self.has_floor(line))
    }

    fn could_be_prose(&self, line: &Line) -> bool {
        let text = row(line).unwrap_or_default();
        let is_letter = |it: &char| it.is_alphabetic() || *it == char::REPLACEMENT_CHARACTER;
        let is_word = text.chars().filter(is_letter).count() > 3;
        let is_mark = text.chars().all(|it| "-=`*/[](){},;".contains(it));
        is_mark || is_word && !self.has_floor(line)
    }

    fn has_floor(&self, line: &Line) -> bool {
        let text = row(line).unwrap_or_default();
        // The marks around `# a note #` are no walls.
        let text =
            if text.contains(' ') && !is_apart(text) { text.trim_matches('#') } else { text };
        text.contains(|it| self.floor.contains(it))
    }
}

/// Whether the first of `rows` is a line such as `5 5 2`, which only happens to be as wide as the others.
fn begins_with_size(rows: &[Row]) -> bool {
    let [first, below @ ..] = rows else { return false };
    let Some(&[one, other, ..]) = first.numbers().as_deref() else { return false };
    let is_size = |row: &Row| {
        let found = (below.len(), row.text().trim().chars().count());
        !is_apart(row.text()) && (found == (one, other) || found == (other, one))
    };
    below.first().is_some_and(is_size)
}

/// How many of the next lines are titles in a frame of `#`, and cannot be part of a board.
fn banner_length(input: &mut Input) -> usize {
    let lines = Vec::from_iter((0..10).map_while(|nth| {
        Some(input.peek_further(nth).filter(|it| it.raw().len() < 1 << 16)?.into_owned())
    }));
    let is_rule = |line: &Line| line.text().len() > 2 && line.text().chars().all(|it| it == '#');
    let is_title = |line: &&Line| line.text().contains(' ') && !line.text().contains('.');
    let has_word =
        |line: &Line| line.text().split(|it: char| !it.is_alphabetic()).any(|it| it.len() > 2);
    let [top, below @ ..] = &lines[..] else { return 0 };
    let (titles, rest) = below.split_at(below.iter().take_while(is_title).count());
    let [bottom, after @ ..] = rest else { return 0 };
    let goes_on = after.first().is_some_and(|line| are_as_wide(top, line))
        || after.iter().take(2).any(|line| line.heading().is_some());
    let is_banner = is_rule(top) && titles.iter().any(has_word) && is_rule(bottom) && !goes_on;
    if is_banner { titles.len() + 2 } else { 0 }
}
