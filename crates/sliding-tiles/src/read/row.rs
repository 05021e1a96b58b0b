//! A line of tiles, as opposed to a line of prose.

use std::ops::Range;

use puzzle_kit::{Line, ReadError};

use super::Fault;

/// More numbers than this on a line are not looked at: no board has that many.
const MAX_WORDS: usize = 100;

pub(super) struct Row {
    pub(super) line: Line<'static>,
    /// Each tile, after the bytes of the line that spell it.
    tiles: Vec<(Range<usize>, usize)>,
    /// The first word that is no tile.
    stray: Option<Range<usize>>,
}

impl Row {
    /// `None` for prose. A line that is mostly tiles was meant as a row.
    pub(super) fn of(line: Line<'static>) -> Option<Self> {
        let text = without_comment(line.text());
        let mut words = words(text);
        if let [word] = &words[..]
            && word.len() >= 3
            && text[word.clone()].bytes().any(|byte| byte.is_ascii_digit())
            && text[word.clone()].bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'_' | b'.'))
        {
            // Digits run together: 123456780.
            words = word.clone().take(MAX_WORDS).map(|at| at..at + 1).collect();
        }
        let tiles: Vec<_> =
            words.iter().filter_map(|it| Some((it.clone(), tile(&text[it.clone()])?))).collect();
        let has_number =
            tiles.iter().any(|(word, _)| text[word.clone()].contains(char::is_numeric));
        let stray = words.iter().find(|&word| tile(&text[word.clone()]).is_none()).cloned();
        // A spreadsheet's error with a slash in it is one cell, but two words.
        let cells = words.len() - usize::from(text.contains('#') && text.contains('/'));
        (has_number && 3 * tiles.len() >= 2 * cells).then_some(Self { line, tiles, stray })
    }

    pub(super) fn check_words(&self) -> Result<(), ReadError> {
        let error = |word| Err(self.line.error_at(&self.line.text()[word], Fault::NotATile));
        self.stray.clone().map_or(Ok(()), error)
    }

    /// A lone number is a count, a label or an answer.
    pub(super) fn can_begin_board(&self) -> bool {
        let is_short_number = self.len() == 3 && self.line.text().len() == 3;
        let tiles: Vec<_> = self.tiles().collect();
        let repeats = || (1..tiles.len()).any(|place| tiles[..place].contains(&tiles[place]));
        self.len() > 1 && !(is_short_number && repeats())
    }

    pub(super) fn len(&self) -> usize {
        self.tiles.len()
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = usize> {
        self.tiles.iter().map(|&(_, tile)| tile)
    }

    pub(super) fn drop_ends(&mut self) {
        self.tiles.pop();
        self.tiles.remove(0);
    }

    pub(super) fn error_at(&self, place: usize, fault: Fault) -> ReadError {
        self.line.error_at(&self.line.text()[self.tiles[place].0.clone()], fault)
    }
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

fn words(text: &str) -> Vec<Range<usize>> {
    let mut start = 0;
    let spans = text.split(|character| " ,;|/[](){}\"'`".contains(character)).map(|word| {
        let span = start..start + word.len();
        start = span.end + 1;
        span
    });
    spans.filter(|span| !span.is_empty()).take(MAX_WORDS).collect()
}

fn tile(word: &str) -> Option<usize> {
    match word {
        "_" | "__" | "." | ".." => Some(0),
        _ => word.strip_suffix(".0").unwrap_or(word).parse().ok(),
    }
}
