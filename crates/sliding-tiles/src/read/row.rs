//! A line of tiles, as opposed to a line of prose.

use std::ops::Range;

use puzzle_kit::{Line, ReadError, Size};

use super::Fault;
use crate::board::{MAX_CELLS, MAX_SIDE};

/// More words than this on a line are not looked at: no board has that many.
const MAX_WORDS: usize = 200;
/// The sizes of the boards that tables list.
const TABLED_CELLS: [usize; 2] = [25, 16];

pub(super) struct Row {
    line: Line<'static>,
    words: Vec<Word>,
}

struct Word {
    /// In the line's raw text.
    bytes: Range<usize>,
    tile: Option<usize>,
    is_stray: bool,
}

impl Row {
    /// `None` for prose. A line that is mostly tiles was meant as a row.
    pub(super) fn of(line: &Line) -> Option<Self> {
        let text = without_comment(line.body());
        let words = words(text);
        let has_number = words.iter().any(|it| tile(it).is_some() && it.contains(char::is_numeric));
        // A spreadsheet's error with a slash in it is one cell, but two words.
        let cells =
            words.len() - usize::from(has_number && text.contains('#') && text.contains('/'));
        let placed = |word: &str| {
            let start = line.offset_of(word);
            Word { bytes: start..start + word.len(), tile: tile(word), is_stray: false }
        };
        let words = words.into_iter().map(placed).collect();
        let mut row = Self { line: line.clone().into_owned(), words };
        let is_row = has_number && 3 * row.len() >= 2 * cells;
        row.take_stray_as_blank();
        is_row.then_some(row)
    }

    /// A lone mark or letter, or `-1`. If the board has another blank, it is refused later.
    fn take_stray_as_blank(&mut self) {
        let strays = Vec::from_iter(self.words.iter_mut().filter(|word| word.tile.is_none()));
        if let Ok([stray]) = <[_; 1]>::try_from(strays)
            && let text = &self.line.raw()[stray.bytes.clone()]
            && (text.chars().count() == 1 && text != "\u{fffd}" || text == "-1")
        {
            (stray.tile, stray.is_stray) = (Some(0), true);
        }
    }

    /// Refuses what was taken for the blank, once it is known to be none.
    pub(super) fn refuse_stray(&self) -> Result<(), ReadError> {
        let stray = self.words.iter().position(|word| word.is_stray);
        stray.map_or(Ok(()), |place| Err(self.error_at(place, Fault::NotATile)))
    }

    pub(super) fn check_words(&self) -> Result<(), ReadError> {
        let stray = self.words.iter().position(|word| word.tile.is_none());
        stray.map_or(Ok(()), |place| Err(self.error_at(place, Fault::NotATile)))
    }

    /// A number after a label, as in `Moves: 104`, is prose unless it is a whole board.
    pub(super) fn can_begin_board(&self) -> bool {
        let is_run_together = self.len() > 1 && self.len() == self.line.body().len();
        let tiles: Vec<_> = self.tiles().collect();
        match self.len() {
            _ if is_run_together && self.is_labelled() => is_permutation(&tiles),
            3 if is_run_together => are_distinct(&tiles),
            length => length > 1,
        }
    }

    pub(super) fn is_labelled(&self) -> bool {
        self.line.text().starts_with(char::is_alphabetic) && self.line.body() != self.line.text()
    }

    pub(super) fn len(&self) -> usize {
        self.tiles().count()
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = usize> {
        self.words.iter().filter_map(|word| word.tile)
    }

    /// The rows and columns, if this is a whole board whose rows are set apart, as in `1 2 / 3 0` and
    /// `[[1, 2], [3, 0]]`.
    pub(super) fn shape(&self) -> Result<Option<Size>, ReadError> {
        let body = self.line.body().replace(' ', "");
        let is_nested = body.starts_with("[[") && body.contains("]]");
        let gaps = self.words.windows(2).map(|it| it[0].bytes.end..it[1].bytes.start);
        let gaps: Vec<_> = gaps.map(|bytes| marks(&self.line.raw()[bytes])).collect();
        let ends_row = |gap: &String| if is_nested { gap.contains(']') } else { *gap != gaps[0] };
        let lengths: Vec<_> = gaps.split(ends_row).map(|within| within.len() + 1).collect();
        match lengths.iter().find(|&&length| length != lengths[0]) {
            // A row of a grid may have a stray comma.
            Some(_) if !is_nested && self.len() <= MAX_SIDE => Ok(None),
            Some(&found) => Err(self.line.error(Fault::RowLength { expected: lengths[0], found })),
            None if is_nested || lengths.len() > 1 => {
                Ok(Some(Size::new(lengths.len(), lengths[0])))
            }
            None => Ok(None),
        }
    }

    /// If this is a row of a table, with an id, the tiles and perhaps further columns: keeps only
    /// the tiles, and returns the id.
    pub(super) fn take_id(&mut self) -> Option<String> {
        let (all, length) = (Vec::from_iter(self.tiles()), self.words.len());
        if is_permutation(&all) && length == all.len() && length != 17 && length != 26 {
            return None;
        }
        let is_board = |cells: &usize| all.get(1..=*cells).is_some_and(is_permutation);
        // A slip is reported against the board that the row most likely holds.
        let likely = match length {
            17..=19 => Some(16),
            26..=28 => Some(25),
            _ => None,
        };
        let cells = TABLED_CELLS.into_iter().find(is_board).or(likely)?;
        let rest = Vec::from_iter(self.words[cells + 1..].iter().map(|word| word.tile));
        if resembles_tiles(&rest, 9) {
            return None;
        }
        self.words.truncate(cells + 1);
        Some(self.line.raw()[self.words.remove(0).bytes].into())
    }

    pub(super) fn error_at(&self, place: usize, fault: Fault) -> ReadError {
        self.line.error_at(&self.line.raw()[self.words[place].bytes.clone()], fault)
    }
}

/// What stands between two tiles, less spaces and the quotes around a lone tile such as `'_'`.
fn marks(gap: &str) -> String {
    let is_quote = |it| it == '"' || it == '\'';
    let are_quotes_paired = gap.matches(is_quote).count() > 1;
    gap.chars().filter(|&it| it != ' ' && (are_quotes_paired || !is_quote(it))).collect()
}

/// Whether `text` has tiles in it that could be a row of a board.
pub(super) fn holds_row(text: &str) -> bool {
    let tiles_in = |text: &str| Vec::from_iter(words(text).into_iter().map(tile));
    let is_run_together = |word| {
        let digits: Vec<_> = tiles_in(word).into_iter().flatten().collect();
        digits.len() >= 4 && is_permutation(&digits)
    };
    // A board two tiles wide has a row with the blank, and would still be a board without a row of
    // its two highest tiles.
    let is_short_row = |pair: &[Option<usize>]| match *pair {
        [Some(0), Some(1..10)] | [Some(1..10), Some(0)] => true,
        [Some(one @ 4..10), Some(other)] => one ^ other == 1,
        _ => false,
    };
    // In prose, an `x` is a times sign.
    let text = text.trim_start_matches('#');
    let tiles = tiles_in(&text.replace(" x ", " by "));
    resembles_tiles(&tiles, 3)
        || words(text).into_iter().any(is_run_together)
        || tiles.windows(2).any(is_short_row)
}

/// `blank: 4`
pub(super) fn places_the_blank(text: &str) -> bool {
    let text = text.to_lowercase();
    let Some((label, value)) = text.split_once([':', '=']) else { return false };
    ["blank", "zero", "empty"].iter().any(|it| label.contains(it))
        && value.contains(|it| ('1'..='9').contains(&it))
}

fn resembles_tiles(tiles: &[Option<usize>], at_least: usize) -> bool {
    tiles.windows(at_least).any(|run| {
        let run = run.iter().map(|tile| tile.filter(|&tile| tile <= MAX_CELLS));
        run.collect::<Option<Vec<_>>>().is_some_and(|tiles| are_distinct(&tiles))
    })
}

fn are_distinct(tiles: &[usize]) -> bool {
    (1..tiles.len()).all(|place| !tiles[..place].contains(&tiles[place]))
}

pub(super) fn is_permutation(tiles: &[usize]) -> bool {
    tiles.len() > 1 && tiles.iter().all(|&tile| tile < tiles.len()) && are_distinct(tiles)
}

/// A line drawn between rows.
pub(super) fn is_rule(text: &str) -> bool {
    text.contains("--") && text.chars().all(|character| "+-|: ".contains(character))
}

/// A spreadsheet's `#N/A` or `#REF!` is a damaged tile, and must not pass for a comment.
fn without_comment(text: &str) -> &str {
    let is_error =
        |at: usize| matches!(text.as_bytes()[at..], [_, b'A'..=b'Z', b'A'..=b'Z' | b'/', ..]);
    text.match_indices('#').find(|&(at, _)| !is_error(at)).map_or(text, |(at, _)| &text[..at])
}

/// A lone word of three digits or more is tiles run together: `123456780`. Dashes may part them.
pub(super) fn words(text: &str) -> Vec<&str> {
    let words: Vec<_> = puzzle_kit::words(text).take(MAX_WORDS).collect();
    match words[..] {
        [word]
            if word.len() >= 3
                && word.contains(|it: char| it.is_ascii_digit())
                && word.chars().all(|it| it.is_ascii_digit() || "_.xX".contains(it)) =>
        {
            word.split_inclusive(|_| true).take(MAX_WORDS).collect()
        }
        [word] if word.split('-').count() > 3 && word.split('-').all(|it| tile(it).is_some()) => {
            word.split('-').take(MAX_WORDS).collect()
        }
        _ => words,
    }
}

pub(super) fn tile(word: &str) -> Option<usize> {
    match word {
        "_" | "__" | "." | ".." | "x" | "X" => Some(0),
        _ => word.strip_suffix(".0").unwrap_or(word).parse().ok(),
    }
}
