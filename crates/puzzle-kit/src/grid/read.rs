//! Finding grids among titles and notes.

use super::Grid;
use crate::text::is_separator;
use crate::{Input, Line, Notation, ReadError, Size, words};

/// How a puzzle's grids are written. Any character but a space may be a cell. The cells of a row may
/// stand apart, between spaces or commas, and a row may be in quotes.
#[derive(Debug, Clone, Copy)]
pub struct GridFormat {
    /// The characters that are no pieces. The first is plain floor.
    pub floor: &'static str,
    /// The most rows, and the most columns.
    pub max_side: usize,
}

impl Notation for GridFormat {
    fn begins(&self, line: &Line) -> bool {
        row(line).is_some()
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
        if self.is_title(&first, input.peek_further(1).as_ref())? {
            input.advance();
            return Ok(None);
        }
        let lines = self.rows(input, None)?;
        self.grid(Style::of(&lines), lines).map(Some)
    }

    /// If the next line that is not blank is one of `headings`, such as `floor`: takes and returns it.
    /// Any label of a goal counts as `goal`. On a terminal, a blank line ends the board.
    ///
    /// # Errors
    ///
    /// As [`Input::peek`].
    pub fn heading(
        &self,
        input: &mut Input,
        headings: &[&'static str],
    ) -> Result<Option<(&'static str, Line<'static>)>, ReadError> {
        while !input.is_terminal() && input.look_past().is_some_and(|line| line.text().is_empty()) {
            input.advance();
        }
        let known = |line: Line| {
            Some((heading(&line).filter(|it| headings.contains(it))?, line.into_owned()))
        };
        let found = input.peek().ok().flatten().and_then(known);
        if found.is_some() {
            input.advance();
        }
        Ok(found)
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
        let grid = self.read_under(heading, input, picture, Some(picture.size.rows))?;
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
    /// As for that.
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
        most_rows: Option<usize>,
    ) -> Result<Grid, ReadError> {
        while input.peek()?.is_some_and(|line| line.text().is_empty()) {
            input.advance();
        }
        if !input.peek()?.is_some_and(|line| self.begins(&line)) {
            return Err(heading.error("no grid follows this line"));
        }
        let lines = self.rows(input, most_rows)?;
        let are_pieces = picture.symbols.iter().copied().any(is_separator);
        self.grid(if are_pieces { Style::Bare } else { Style::of(&lines) }, lines)
    }

    /// The rows from the next line on, up to `most`.
    fn rows(
        &self,
        input: &mut Input,
        most: Option<usize>,
    ) -> Result<Vec<Line<'static>>, ReadError> {
        let mut lines: Vec<Line<'static>> = Vec::new();
        while let Some(line) = input.peek()?.filter(|line| self.goes_on(&lines, line)) {
            if Some(lines.len()) == most && self.has_floor(&line) {
                return Err(
                    line.error("one row too many; a blank line comes before the next board")
                );
            } else if Some(lines.len()) == most {
                break;
            } else if lines.len() == self.max_side || line.raw().len() > 40 * self.max_side {
                return Err(self.too_large(&line));
            }
            lines.push(line.into_owned());
            input.advance();
        }
        Ok(lines)
    }

    fn grid(&self, style: Style, lines: Vec<Line<'static>>) -> Result<Grid, ReadError> {
        let columns = lines.first().map_or(0, |line| style.cells(line).len());
        let mut grid = Grid::empty(Size::new(lines.len(), columns));
        for line in lines {
            let cells = style.cells(&line);
            if cells.len() > self.max_side {
                return Err(self.too_large(&line));
            } else if cells.len() != columns {
                let found = cells.len();
                return Err(
                    line.error(format!("this row has {found} cells, but the first has {columns}"))
                );
            }
            grid.push(line, cells);
        }
        Ok(grid)
    }

    fn too_large(&self, line: &Line) -> ReadError {
        line.error(format!("a board has at most {0} rows and {0} columns", self.max_side))
    }

    fn goes_on(&self, above: &[Line], line: &Line) -> bool {
        let is_as_wide = above.first().is_none_or(|first| are_as_wide(first, line));
        row(line).is_some() && (is_as_wide || !self.could_be_prose(line))
    }

    /// A word or an ornament is a title, unless rows as wide follow it.
    fn is_title(&self, line: &Line, below: Option<&Line>) -> Result<bool, ReadError> {
        let heads_rows = below.is_some_and(|it| row(it).is_some() && are_as_wide(it, line));
        let text = row(line).unwrap_or_default();
        let is_ornament = text.chars().all(|it| text.starts_with(it)) && !text.starts_with('.');
        let is_word = text.len() > 3 && text.chars().skip(1).all(char::is_lowercase)
            || ["level", "board", "puzzle"].iter().any(|it| text.to_lowercase().starts_with(it));
        if heads_rows && is_word {
            return Err(line.error("is this a title, or a row? Put a blank line under a title"));
        }
        if heads_rows || below.is_some_and(|it| heading(it).is_some()) {
            return Ok(false);
        }
        Ok(is_ornament || text == "..." || !self.has_floor(line))
    }

    fn could_be_prose(&self, line: &Line) -> bool {
        let text = row(line).unwrap_or_default();
        let is_word = text.chars().filter(|it| it.is_alphabetic()).count() > 3;
        let is_mark = text.chars().all(|it| "-=`*/[](){},;".contains(it));
        is_mark || is_word && !self.has_floor(line)
    }

    fn has_floor(&self, line: &Line) -> bool {
        row(line).is_some_and(|text| text.contains(|it| self.floor.contains(it)))
    }
}

/// Those that any puzzle on a grid may have. None of them is a row.
fn heading(line: &Line) -> Option<&'static str> {
    let text = Vec::from_iter(words(line.text().trim_end_matches(':'))).join(" ");
    let known = ["floor", "goal anywhere", "edge open"]
        .into_iter()
        .find(|it| it.eq_ignore_ascii_case(&text));
    known.or(line.is_goal_label().then_some("goal"))
}

/// The part of `line` that holds cells, if it is one word, or cells that stand apart.
fn row<'a>(line: &'a Line) -> Option<&'a str> {
    // Where there is no space, `>`, `:` and `=` may be pieces.
    let whole = line.raw().trim();
    let text = if whole.contains(' ') { line.body() } else { whole };
    let is_row = !text.contains(' ') || words(text).count() == 1 || words(text).all(is_one_symbol);
    let is_fence = text.starts_with("```");
    (is_row && !text.is_empty() && !is_fence && heading(line).is_none()).then_some(text)
}

fn is_one_symbol(word: &str) -> bool {
    word.chars().nth(1).is_none()
}

fn are_as_wide(one: &Line, other: &Line) -> bool {
    let style = Style::of([one, other]);
    style.cells(one).len() == style.cells(other).len()
}

/// Commas, bars and quotes may be pieces. They only part cells if they do so in every row.
#[derive(Clone, Copy)]
enum Style {
    Bare,
    Separated,
}

impl Style {
    fn of<'a, 'b: 'a>(lines: impl IntoIterator<Item = &'a Line<'b>>) -> Self {
        let are_separated = lines.into_iter().filter_map(row).all(is_separated);
        if are_separated { Self::Separated } else { Self::Bare }
    }

    /// Each after its offset in the line's raw text.
    fn cells(self, line: &Line) -> Vec<(usize, char)> {
        let text = row(line).unwrap_or_default();
        let is_cell = |symbol| match self {
            Self::Bare => symbol != ' ',
            Self::Separated => !is_separator(symbol),
        };
        let cells = text.char_indices().filter(|&(_, symbol)| is_cell(symbol));
        cells.map(|(offset, symbol)| (line.offset_of(text) + offset, symbol)).collect()
    }
}

/// `A,B,.`, `"AB.",` or `| A | B | . |`
pub(super) fn is_separated(row: &str) -> bool {
    if row.contains(' ') {
        return row.starts_with('|') || !row.split_whitespace().all(is_one_symbol);
    }
    let is_quoted = row.starts_with(is_separator) && row.matches(['"', '\'', '`']).count() > 1;
    let inner = row.strip_prefix('|').unwrap_or(row);
    let gap = inner.chars().nth(1).filter(|&it| ",;|".contains(it) && inner.len() > 2);
    let is_in_place = |(nth, it)| if nth % 2 == 1 { Some(it) == gap } else { !is_separator(it) };
    is_quoted || gap.is_some() && inner.chars().enumerate().all(is_in_place)
}
