//! A list of quoted rows, as source code has it.

use std::ops::Range;

/// Brackets that hold at least two rows and nothing else. A row is a quoted text of several
/// characters, or a list of quoted cells.
pub(super) struct QuotedList<'a> {
    /// Where it stands in the text that was searched.
    pub(super) bytes: Range<usize>,
    pub(super) rows: Vec<&'a str>,
}

impl<'a> QuotedList<'a> {
    /// The first in `text` that is part of no other.
    pub(super) fn find(text: &'a str) -> Option<Self> {
        text.match_indices(['[', '{', '(']).find_map(|(start, _)| {
            let (rows, rest) = items(&text[start..], true)?;
            let is_list = rows.len() > 1 && rows.iter().all(|row| row.chars().nth(1).is_some());
            is_list.then(|| Self { bytes: start..text.len() - rest.len(), rows })
        })
    }
}

/// The items of the list that `text` begins with, without their quotes, and the text after it.
fn items(text: &str, is_outermost: bool) -> Option<(Vec<&str>, &str)> {
    let (mut found, mut rest) = (Vec::new(), &text[1..]);
    loop {
        rest = rest.trim_start_matches([' ', ',']);
        match rest.chars().next()? {
            ']' | '}' | ')' => return Some((found, &rest[1..])),
            quote @ ('"' | '\'') => {
                let (item, after) = rest[1..].split_once(quote)?;
                found.push(item);
                rest = after;
            }
            '[' | '{' | '(' if is_outermost => {
                let is_cell = |it: &&str| it.chars().count() == 1 || it.parse::<u8>().is_ok();
                let (_, after) =
                    items(rest, false).filter(|(cells, _)| cells.iter().all(is_cell))?;
                found.push(&rest[..rest.len() - after.len()]);
                rest = after;
            }
            _ => return None,
        }
    }
}
