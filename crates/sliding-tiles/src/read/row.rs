//! A line of tiles, as opposed to a line of prose.

use std::ops::Range;

use puzzle_kit::{Line, ReadError};

use super::Fault;
use crate::board::MAX_CELLS;

/// More words than this on a line are not looked at: no board has that many.
const MAX_WORDS: usize = 200;
/// The sizes of the boards that tables list.
const TABLED_CELLS: [usize; 2] = [25, 16];

pub(super) struct Row {
    pub(super) line: Line<'static>,
    /// Each word's bytes in the line's body, and its tile if it is one.
    words: Vec<(Range<usize>, Option<usize>)>,
}

impl Row {
    /// `None` for prose. A line that is mostly tiles was meant as a row.
    pub(super) fn of(line: &Line) -> Option<Self> {
        let text = without_comment(line.body());
        let words = words(text);
        let has_number = words
            .iter()
            .any(|(at, tile)| tile.is_some() && text[at.clone()].contains(char::is_numeric));
        // A spreadsheet's error with a slash in it is one cell, but two words.
        let cells =
            words.len() - usize::from(has_number && text.contains('#') && text.contains('/'));
        let row = Self { line: line.clone().into_owned(), words };
        (has_number && 3 * row.len() >= 2 * cells).then_some(row)
    }

    pub(super) fn check_words(&self) -> Result<(), ReadError> {
        let stray = self.words.iter().position(|(_, tile)| tile.is_none());
        stray.map_or(Ok(()), |place| Err(self.error_at(place, Fault::NotATile)))
    }

    /// A lone number is a count, a label or an answer.
    pub(super) fn can_begin_board(&self) -> bool {
        let is_run_together = self.len() > 1 && self.len() == self.line.body().len();
        let is_labelled = self.line.text().starts_with(char::is_alphabetic);
        let tiles: Vec<_> = self.tiles().collect();
        match self.len() {
            _ if is_run_together && is_labelled => is_permutation(&tiles),
            3 if is_run_together => are_distinct(&tiles),
            length => length > 1,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.tiles().count()
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = usize> {
        self.words.iter().filter_map(|&(_, tile)| tile)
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
        let rest = self.words.split_off(cells + 1);
        if resembles_tiles(&rest, 9) {
            self.words.extend(rest);
            return None;
        }
        Some(self.line.body()[self.words.remove(0).0].into())
    }

    pub(super) fn error_at(&self, place: usize, fault: Fault) -> ReadError {
        self.line.error_at(&self.line.body()[self.words[place].0.clone()], fault)
    }
}

/// Whether `text` has tiles in it that could be a row of a board.
pub(super) fn holds_row(text: &str) -> bool {
    let is_run_together = |(at, _): &(Range<usize>, _)| {
        let digits = words(&text[at.clone()]);
        digits.len() >= 4 && is_permutation(&Vec::from_iter(digits.iter().filter_map(|it| it.1)))
    };
    let words = words(text);
    // A board two tiles wide has a row with the blank, and would still be a board without a row of
    // its two highest tiles.
    let is_short_row = |pair: &[(_, Option<usize>)]| match (pair[0].1, pair[1].1) {
        (Some(0), Some(1..10)) | (Some(1..10), Some(0)) => true,
        (Some(one @ 4..10), Some(other)) => one ^ other == 1,
        _ => false,
    };
    resembles_tiles(&words, 3)
        || words.iter().any(is_run_together)
        || words.windows(2).any(is_short_row)
}

fn resembles_tiles(words: &[(Range<usize>, Option<usize>)], at_least: usize) -> bool {
    words.windows(at_least).any(|run| {
        let tiles = run.iter().map(|(_, tile)| tile.filter(|&tile| tile < MAX_CELLS));
        tiles.collect::<Option<Vec<_>>>().is_some_and(|tiles| are_distinct(&tiles))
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
pub(super) fn without_comment(text: &str) -> &str {
    let is_error =
        |at: usize| matches!(text.as_bytes()[at..], [_, b'A'..=b'Z', b'A'..=b'Z' | b'/', ..]);
    text.match_indices('#').find(|&(at, _)| !is_error(at)).map_or(text, |(at, _)| &text[..at])
}

/// A lone word of three digits or more is tiles run together: `123456780`.
pub(super) fn words(text: &str) -> Vec<(Range<usize>, Option<usize>)> {
    let mut start = 0;
    let spans = text.split(|character| " ,;|/[](){}\"'`".contains(character)).map(|word| {
        let span = start..start + word.len();
        start = span.end + 1;
        span
    });
    let mut spans: Vec<_> = spans.filter(|span| !span.is_empty()).take(MAX_WORDS).collect();
    if let [span] = &spans[..]
        && span.len() >= 3
        && text[span.clone()].bytes().any(|byte| byte.is_ascii_digit())
        && text[span.clone()].bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'_' | b'.'))
    {
        spans = span.clone().take(MAX_WORDS).map(|at| at..at + 1).collect();
    }
    spans.into_iter().map(|span| (span.clone(), tile(&text[span]))).collect()
}

fn tile(word: &str) -> Option<usize> {
    match word {
        "_" | "__" | "." | ".." => Some(0),
        _ => word.strip_suffix(".0").unwrap_or(word).parse().ok(),
    }
}
