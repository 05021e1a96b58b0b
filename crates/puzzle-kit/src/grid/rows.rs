//! Which part of a line holds cells, and how it comes apart into them.

use crate::text::{is_link, is_separator};
use crate::{Line, words};

/// A line of a grid, and the part of it that holds cells.
pub(super) struct Row {
    pub(super) line: Line<'static>,
    start: usize,
    end: usize,
}

impl Row {
    /// `text` is a slice of `line`.
    pub(super) fn new(line: &Line, text: &str) -> Self {
        let start = line.offset_of(text);
        Self { line: line.clone().into_owned(), start, end: start + text.len() }
    }

    pub(super) fn text(&self) -> &str {
        &self.line.raw()[self.start..self.end]
    }

    /// Its numbers, if it has several and nothing else.
    pub(super) fn numbers(&self) -> Option<Vec<usize>> {
        let numbers = self.text().split_whitespace().map(|word| word.parse().ok());
        numbers.collect::<Option<Vec<_>>>().filter(|numbers| numbers.len() > 1)
    }

    /// Gives each row back the indentation that it has over the others, unless they have labels.
    pub(super) fn align(rows: &mut [Self]) {
        if rows.iter().all(|row| row.text() == row.line.raw().trim()) {
            let shared = rows.iter().map(|row| row.start).min().unwrap_or(0);
            rows.iter_mut().for_each(|row| row.start = shared);
        }
    }

    /// Each after its offset in the line's raw text.
    pub(super) fn cells(&self, style: Style) -> Vec<(usize, char)> {
        let all = self.text().char_indices().map(|(offset, symbol)| (self.start + offset, symbol));
        match style {
            Style::Separated => all.filter(|&(_, symbol)| !is_separator(symbol)).collect(),
            Style::Apart => all.filter(|&(_, symbol)| symbol != ' ').collect(),
            Style::EverySecond => all.step_by(2).collect(),
            Style::Bare => all.collect(),
        }
    }
}

/// Commas, bars and quotes may be pieces, and spaces may be cells. They only part cells if they do
/// so in every row.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Separated,
    Apart,
    /// Apart, where a space may be a cell too.
    EverySecond,
    Bare,
}

impl Style {
    pub(super) fn of<'a>(mut texts: impl Iterator<Item = &'a str> + Clone) -> Self {
        if texts.clone().all(|text| is_separated(text.trim_start())) {
            Self::Separated
        } else if texts.all(|text| is_apart(text) && !text.starts_with(' ')) {
            Self::Apart
        } else {
            Self::Bare
        }
    }
}

/// The part of `line` that holds cells, if it can be a row. Any character may be a cell, so bullets
/// and labels come off only if it is no row as it stands.
pub(super) fn row<'a>(line: &'a Line) -> Option<&'a str> {
    let whole = line.raw().trim();
    let stands = !whole.contains(' ') || is_apart(whole) || is_walled(whole);
    let text = if stands { whole } else { line.body() };
    let is_row = stands || words(text).count() <= 1 || words(text).all(is_one_symbol);
    let is_prose = text.starts_with("```") || is_link(text);
    (is_row && !text.is_empty() && !is_prose && line.heading().is_none()).then_some(text)
}

pub(super) fn are_as_wide(one: &Line, other: &Line) -> bool {
    let [Some(one), Some(other)] = [one, other].map(|line| Some(Row::new(line, row(line)?))) else {
        return false;
    };
    let style = Style::of([one.text(), other.text()].into_iter());
    one.cells(style).len() == other.cells(style).len()
}

pub(super) fn is_walled(text: &str) -> bool {
    text.starts_with('#') && text.ends_with('#')
}

pub(super) fn is_apart(text: &str) -> bool {
    text.split_whitespace().all(is_one_symbol)
}

fn is_one_symbol(word: &str) -> bool {
    word.chars().nth(1).is_none()
}

/// `A,B,.`, `"AB.",` or `| A | B | . |`
pub(super) fn is_separated(row: &str) -> bool {
    if row.contains(' ') {
        return row.starts_with('|')
            || !is_apart(row) && row.contains(|it| it != ' ' && is_separator(it));
    }
    let is_quoted = row.starts_with(is_separator) && row.matches(['"', '\'', '`']).count() > 1;
    let inner = row.strip_prefix('|').unwrap_or(row);
    let gap = inner.chars().nth(1).filter(|&it| ",;|".contains(it) && inner.len() > 2);
    let is_in_place = |(nth, it)| if nth % 2 == 1 { Some(it) == gap } else { !is_separator(it) };
    is_quoted || gap.is_some() && inner.chars().enumerate().all(is_in_place)
}
