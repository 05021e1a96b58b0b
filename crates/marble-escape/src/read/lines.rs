//! Telling headers and rows from prose.

use puzzle_kit::{Size, is_separator, words};

pub(super) const fn is_cell(character: char) -> bool {
    matches!(character, '#' | '.' | 'O' | 'o' | '0' | 'R' | 'r' | 'B' | 'b')
}

#[inline]
pub(super) fn is_all_cells(text: &str) -> bool {
    const IS_CELL: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < 128_u8 {
            table[byte as usize] = is_cell(byte as char);
            byte += 1;
        }
        table
    };
    text.bytes().all(|byte| IS_CELL[usize::from(byte)])
}

pub(super) fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&character| !is_separator(character))
}

/// The size in `7 7`, `7x7` or `7,7`, and the rows that follow it on the same line.
#[inline]
pub(super) fn header(text: &str) -> Option<(Size, &str)> {
    let (rows, rest) = number(text)?;
    let (columns, rest) = number(rest.trim_start_matches([' ', ',', ';', 'x', 'X', '×']))?;
    (rest.is_empty() || symbols(rest).next().is_none_or(|first| first == '#'))
        .then_some((Size::new(rows, columns), rest))
}

#[inline]
fn number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let append =
        |sum: usize, digit| sum.saturating_mul(10).saturating_add(usize::from(digit - b'0'));
    (!digits.is_empty()).then(|| (digits.bytes().fold(0, append), rest))
}

/// Whether a line outside a board is a row, sound or not. A Markdown heading is not.
pub(super) fn is_row(text: &str) -> bool {
    if !text.bytes().any(|byte| byte == b'#') {
        return false;
    }
    let is_walled = text.starts_with('#') && text.ends_with('#') && !text.contains(' ');
    let is_cells = || symbols(text).all(is_cell);
    (is_walled || is_cells()) && symbols(text).count() >= 3
}

/// Whether somewhere in `text` there are cells between two walls, and not just a word.
pub(super) fn holds_row(text: &str) -> bool {
    let symbols: String = symbols(text).collect();
    let between_walls =
        symbols.split('#').skip(1).take(symbols.matches('#').count().saturating_sub(1));
    between_walls.into_iter().any(|it| is_all_cells(it) && it.contains(['.', 'R']))
}

pub(super) fn is_rule(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte == b'#')
}

/// A line of a banner: `# my boards #`, or nothing but spaces between its ends.
pub(super) fn is_title(text: &str) -> bool {
    let inside = text.trim_matches('#');
    let words = symbols(inside).filter(|&it| !is_cell(it)).count();
    text.starts_with('#')
        && !inside.is_empty()
        && 2 * words >= symbols(inside).count()
        && inside.contains(' ')
        && !holds_row(text)
}

/// Whether a line where a row is due was meant as one: most of it is walls and floor.
pub(super) fn resembles_row(text: &str) -> bool {
    let plain = symbols(text).filter(|symbol| matches!(symbol, '#' | '.')).count();
    is_row(text)
        || text.starts_with('#') && text.ends_with('#')
        || 2 * plain > symbols(text).count()
}

/// The rows on a line: one if its cells stand apart, and otherwise one for each run of cells.
pub(super) fn rows(text: &str) -> impl Iterator<Item = &str> {
    let runs = || words(text);
    let is_spaced = runs().all(|run| run.chars().nth(1).is_none());
    let whole = (is_spaced && runs().next().is_some()).then_some(text);
    whole.into_iter().chain(runs().filter(move |_| !is_spaced))
}
