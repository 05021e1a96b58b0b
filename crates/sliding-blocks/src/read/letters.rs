//! Grids of letters among prose, as Rush Hour and Klotski are written.

use std::ops::RangeInclusive;

use puzzle_kit::{Grid, Input, Line, Notation, ReadError, Size, words};

/// A symbol, after its offset in its line's raw text.
type Symbol = (usize, char);

/// More words than this are prose, and are not taken apart.
const MAX_WORDS: usize = 300;
/// Likewise for the characters of a word.
const MAX_SYMBOLS: usize = 400;

pub(crate) struct Letters {
    pub(crate) widths: RangeInclusive<usize>,
    /// A board's rows beyond its width.
    pub(crate) extra_rows: usize,
    /// The symbols of empty cells and walls.
    pub(crate) fixed: &'static str,
    pub(crate) allows_digits: bool,
}

impl Notation for Letters {
    fn begins(&self, line: &Line) -> bool {
        let symbols = self.symbols(line);
        let all = || symbols.iter().map(|&(_, symbol)| symbol);
        let count = |is_case: fn(char) -> bool| {
            all().filter(|&it| is_case(it) && !self.is_fixed(it)).count()
        };
        let (lower, upper) = (count(char::is_lowercase), count(char::is_uppercase));
        // Letters of both cases suggest a word, unless there are empty cells or walls among them.
        let is_drawn = is_drawn(&String::from_iter(all()));
        let mixed = if is_drawn { 0 } else { lower.min(upper) };
        let slips = self.slips(&symbols) + mixed;
        let lengths = Vec::from_iter(self.words(line).iter().map(|word| word.len()));
        let is_spaced = lengths.iter().all(|&length| length == 1);
        if symbols.len() <= *self.widths.end() + 1 {
            // Pieces are runs of one letter, which words seldom have.
            let is_word =
                lower > upper && doubles(all()) == 0 && !all().any(|it| ".-_".contains(it));
            // A row that is plainly drawn may have a slip, which is then pointed out.
            symbols.len() + 1 >= *self.widths.start()
                && slips <= usize::from(is_drawn && lower == 0)
                && !is_word
                && (is_spaced || lengths.len() == 1)
        } else {
            let is_even = is_spaced
                || lengths.iter().all(|&length| length.abs_diff(lengths[0]) <= 1 && length > 3);
            let is_near = |width| symbols.len().abs_diff(self.size(width).cells()) <= 2;
            let has_pieces = doubles(all()) > 2 || upper > lower || is_drawn && lengths.len() == 1;
            is_even
                && self.widths.clone().any(is_near)
                && has_pieces
                && (slips <= 2 || doubles(all()) > 8)
        }
    }

    /// Every board has a row with its key piece, or is a long word full of pieces.
    fn resembles(&self, text: &str) -> bool {
        let spaced: String = words(text).filter(|word| word.len() == 1).collect();
        let pieces = words(text).flat_map(|word| word.split([':', '='])).chain([&*spaced]);
        pieces
            .filter(|word| {
                word.len() >= 4
                    && word.chars().filter(|&it| !self.is_cell(it)).count() <= word.len() / 10
            })
            .any(|word| {
                let letters =
                    || word.chars().filter(|&it| it.is_alphabetic() && !self.is_fixed(it));
                let has_key = ["AA", "XX"].iter().any(|key| word.contains(key))
                    && letters().all(char::is_uppercase)
                    || ["aa", "xx", "rr", "RR"].iter().any(|key| word.contains(key))
                        && word.trim_end_matches('.').contains('.');
                let is_varied = word.chars().any(|it| !word.starts_with(it));
                is_varied
                    && (has_key
                        || word.contains("..") && doubles(word.chars()) > 0 && is_drawn(word)
                        || word.len() >= 16 && doubles(word.chars()) >= 4 && letters().count() > 1)
            })
    }

    fn expects_goals(&self) -> bool {
        true
    }
}

impl Letters {
    /// The board that begins on the next line, or `None` if that turns out to be a title.
    pub(crate) fn grid(&self, input: &mut Input, is_goal: bool) -> Result<Option<Grid>, ReadError> {
        let Some(line) = input.next_line()? else { return Ok(None) };
        let first = self.symbols(&line);
        let is_whole = |width: &usize| {
            first.len() > *self.widths.end() + 1 && first.len() == self.size(*width).cells()
        };
        let width = self.widths.clone().find(is_whole).unwrap_or(first.len());
        if !is_goal && first.len() <= *self.widths.end() + 1 && self.is_title(&first, input) {
            return match self.resembles(line.text()) {
                true => {
                    Err(line.error("this looks like a row, but no others of its length follow"))
                }
                false => Ok(None),
            };
        } else if !self.widths.contains(&width) {
            return Err(line.error(format!("this line has {width} cells; {}", self.sizes())));
        }
        let mut grid = Grid::empty(self.size(width));
        self.add(&mut grid, line, first)?;
        while grid.symbols().len() < grid.size().cells() {
            let (rows, found) = (grid.size().rows, grid.lines().len());
            let missing = || {
                grid.error(format!("a row is missing: this board needs {rows}, and has {found}"))
            };
            let is_row = |(row, line): &(Vec<Symbol>, Line)| {
                let is_like_one = row.len().abs_diff(width) <= 3 && self.slips(row) <= 2;
                (is_like_one || row.len() == width) && !line.is_goal_label()
            };
            let next = input.next_line()?.map(|line| (self.symbols(&line), line));
            let Some((row, line)) = next.filter(is_row) else {
                // A row with unknown cells may have been passed over as a title.
                return Err(self.check_cells(&grid).err().unwrap_or_else(missing));
            };
            self.add(&mut grid, line, row)?;
        }
        self.check_cells(&grid)?;
        let stray = self.stray_for_empty(grid.symbols());
        let grid = grid.map(|symbol| if Some(symbol) == stray { '.' } else { symbol });
        if grid.lines().len() > 1
            && let Some(line) = input.look_past()
            && self.begins(&line)
            && !line.is_goal_label()
            && line.body() == line.text()
            && let extra = Vec::from_iter(self.symbols(&line).into_iter().map(|(_, it)| it))
            && extra.len().abs_diff(width) <= 1
            && !is_ornament(&extra, grid.symbols())
        {
            let rows = grid.size().rows;
            let cause = format!(
                "one row too many: this board has {rows}, and a blank line comes before the next"
            );
            return Err(line.error(cause));
        }
        Ok(Some(grid))
    }

    fn check_cells(&self, grid: &Grid) -> Result<(), ReadError> {
        grid.check_text()?;
        let stray = self.stray_for_empty(grid.symbols());
        let is_unknown = |symbol| !self.is_cell(symbol) && Some(symbol) != stray;
        grid.points().find(|&it| is_unknown(grid[it])).map_or(Ok(()), |point| {
            let cause =
                format!("unknown cell {:?}; write a letter, or . for an empty cell", grid[point]);
            Err(grid.error_at(point, cause))
        })
    }

    fn add(&self, grid: &mut Grid, line: Line<'static>, row: Vec<Symbol>) -> Result<(), ReadError> {
        let (found, width) = (row.len(), grid.size().columns);
        if found != width && !grid.lines().is_empty() {
            return Err(
                line.error(format!("this line has {found} cells, but the first row has {width}"))
            );
        }
        grid.push(line, row);
        Ok(())
    }

    /// `EXPERT`, `2024` and `------` could be rows. They are, if they go on like rows.
    fn is_title(&self, first: &[Symbol], input: &mut Input) -> bool {
        let first: Vec<_> = first.iter().map(|&(_, symbol)| symbol).collect();
        let mut below = |nth| {
            let line = input.peek_further(nth)?;
            let row = Vec::from_iter(self.symbols(&line).into_iter().map(|(_, symbol)| symbol));
            (line.text().is_empty() || row.len().abs_diff(first.len()) <= 1).then_some(row)
        };
        let (next, after) = match below(0) {
            Some(blank) if blank.is_empty() => match (below(1), below(2)) {
                // With a blank line after each row.
                (Some(next), Some(blank)) if blank.is_empty() => (next, below(3)),
                _ => (Vec::new(), None),
            },
            next => (next.unwrap_or_default(), below(1)),
        };
        let is_split = |at: usize| {
            first[at].is_alphabetic()
                && !self.is_fixed(first[at])
                && first[at] != first[at - 1]
                && first[..at].contains(&first[at])
        };
        let is_word =
            first.iter().all(|it| it.is_alphanumeric()) && doubles(first.iter().copied()) == 0;
        // The big piece of Klotski is two cells wide, so `HARD` is no row of it.
        let cannot_be_row = (1..first.len()).any(is_split)
            || self.allows_digits
                && first.contains(&'A')
                && first.iter().any(|it| !next.contains(it))
                && !next.contains(&'A');
        let neighbours = [next.clone(), after.unwrap_or_default()].concat();
        next.is_empty()
            || is_word && (next.len() != first.len() || cannot_be_row)
            || is_ornament(&first, &neighbours)
    }

    /// A line's words, less the numbers that a database puts around a board and any note after it.
    fn words<'a>(&self, line: &'a Line) -> Vec<&'a str> {
        let all: Vec<_> = words(line.body()).take(MAX_WORDS).collect();
        let is_sized =
            |length| self.widths.clone().any(|it| length == it || length == self.size(it).cells());
        let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
        let mut lettered: Vec<_> = all.iter().copied().filter(|word| !is_number(word)).collect();
        if let [board, note @ ..] = &lettered[..]
            && !note.is_empty()
            && board.len() > *self.widths.end() + 1
            && !self.resembles(&note.join(" "))
        {
            lettered.truncate(1);
        }
        let length = |words: &[&str]| words.iter().map(|word| word.len()).sum::<usize>();
        // One digit alone may stand for the empty cells.
        let digits = || all.iter().copied().filter(is_number).flat_map(str::chars);
        let are_cells = self.allows_digits || digits().min() == digits().max();
        if are_cells && !is_sized(length(&lettered)) && is_sized(length(&all)) {
            all
        } else {
            lettered
        }
    }

    fn symbols(&self, line: &Line) -> Vec<Symbol> {
        let mut symbols = Vec::with_capacity(line.text().len().min(MAX_SYMBOLS));
        for word in self.words(line) {
            let start = line.offset_of(word);
            let of_word = word.char_indices().map(|(offset, symbol)| (start + offset, symbol));
            symbols.extend(of_word.take(MAX_SYMBOLS));
        }
        symbols
    }

    /// Where no cell is empty by custom, the first symbol that is no cell stands for one, as `0` may.
    fn stray_for_empty(&self, symbols: &[char]) -> Option<char> {
        let has_empty = symbols.iter().any(|it| matches!(it, '.' | '_' | '-'));
        symbols.iter().copied().find(|&it| !has_empty && !self.is_cell(it) && !self.allows_digits)
    }

    /// The symbols that can be no cell.
    fn slips(&self, row: &[Symbol]) -> usize {
        let row = Vec::from_iter(row.iter().map(|&(_, symbol)| symbol));
        // A row with one such symbol in it is more likely a word with its punctuation.
        let is_drawn = row.iter().all(|it| !it.is_lowercase()) || doubles(row.iter().copied()) > 0;
        let stray = self.stray_for_empty(&row).filter(|_| is_drawn);
        row.iter().filter(|&&it| !self.is_cell(it) && Some(it) != stray).count()
    }

    fn is_fixed(&self, symbol: char) -> bool {
        self.fixed.chars().any(|fixed| fixed == symbol)
    }

    fn is_cell(&self, symbol: char) -> bool {
        symbol.is_ascii_alphabetic()
            || self.is_fixed(symbol)
            || self.allows_digits && symbol.is_ascii_digit()
    }

    fn size(&self, width: usize) -> Size {
        Size::new(width + self.extra_rows, width)
    }

    fn sizes(&self) -> String {
        match [self.widths.start(), self.widths.end()].map(|&width| self.size(width)) {
            [only, same] if only == same => {
                format!("a row has {}, and a board {}", only.columns, only.cells())
            }
            [least, most] => {
                format!("a board is a square of {least} to {most}, as a grid or on one line")
            }
        }
    }
}

/// Whether there is a `.` or `#` in `word` that is no punctuation.
fn is_drawn(word: &str) -> bool {
    let inner = word.strip_suffix('.').unwrap_or(word);
    let has_pieces = doubles(word.chars()) > 0 || word.starts_with('.');
    inner.contains('#') && word.contains('.') || inner.contains('.') && has_pieces
}

/// A rule of dashes or a number, beside rows that have no such symbols.
fn is_ornament(line: &[char], rows: &[char]) -> bool {
    let kinds: [fn(&char) -> bool; 2] = [|&it| it == '-', char::is_ascii_digit];
    kinds.iter().any(|is_kind| line.iter().all(is_kind) && !rows.iter().any(is_kind))
}

/// How many symbols repeat the one before.
fn doubles(symbols: impl Iterator<Item = char> + Clone) -> usize {
    let pairs = symbols.clone().zip(symbols.skip(1));
    pairs.filter(|(one, next)| one == next && one.is_alphanumeric()).count()
}
