//! Which vehicle is the red car.

use puzzle_kit::Line;

use crate::piece::Piece;
use crate::tray::{KEY, Tray};

/// A line that begins so, straight after a board, names its red car.
pub(crate) const LABEL: &str = "red car:";

/// The middle one, or the upper of two.
pub(crate) fn exit_row(side: usize) -> usize {
    (side - 1) / 2
}

pub(super) fn named_by(line: &Line) -> Option<char> {
    line.text().strip_prefix(LABEL)?.trim().parse().ok()
}

/// The red car where nothing names it, or why that cannot be told.
pub(crate) fn by_custom(tray: &Tray) -> Result<char, String> {
    let has = |letter: char| tray.pieces.iter().any(|it| it.letter.eq_ignore_ascii_case(&letter));
    if tray.empty_cells() == 0 && has('O') {
        return Err("the board has no empty cell; write . for one, or name the red car".into());
    }
    let is_in_exit_row = |it: &&Piece| it.is_across() && it.row == exit_row(tray.size.rows);
    let in_exit_row: Vec<_> =
        tray.pieces.iter().filter(is_in_exit_row).map(|it| it.letter).collect();
    let called = |names: &str| {
        Vec::from_iter(in_exit_row.iter().copied().filter(|&letter| names.contains(letter)))
    };
    // After `Q`, an `R` is just the next letter.
    let usual =
        if has('Q') && !called("AaXx").is_empty() { called("AaXx") } else { called("AaXxRr") };
    let key = tray.pieces.iter().map(|it| it.letter).find(|it| it.eq_ignore_ascii_case(&KEY));
    let either = |one, other| Err(format!("is the red car {one} or {other}? Name it with --red"));
    match (&usual[..], key, in_exit_row.first()) {
        (&[red], ..) => Ok(red),
        (&[one, other, ..], ..) | ([], Some(one), Some(&other)) => either(one, other),
        ([], Some(key), None) if has('X') => either(key, 'X'),
        ([], Some(key), None) => Ok(key),
        ([], None, _) => {
            Err(format!("no red car: no vehicle is called {KEY}; --red names another"))
        }
    }
}

/// Whether `text` seems to say where the exit is or which car is red, as `exit: 2 0` does, and a `K`
/// or an arrow beside the grid.
pub(super) fn is_spoken_of(text: &str) -> bool {
    let text = text.to_lowercase();
    ["k", "^", "v", "↑", "↓"].contains(&text.as_str())
        || ["exit", "red:", "red car", "red ="].iter().any(|it| text.starts_with(it))
}
