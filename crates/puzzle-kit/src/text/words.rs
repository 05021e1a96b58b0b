//! The one way in which readers take a line apart.

use std::borrow::Cow;

/// Whether people put `character` between cells or rows, in spreadsheets and in source code.
#[inline]
pub fn is_separator(character: char) -> bool {
    matches!(
        character,
        ' ' | ',' | ';' | '|' | '/' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '`'
    )
}

/// The parts of `text` between its [separators](is_separator).
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether `word` is a web address, whose dots, digits and words say nothing about a board.
pub(crate) fn is_link(word: &str) -> bool {
    let has_scheme = word.split_once("://").is_some_and(|(scheme, _)| {
        scheme.bytes().rev().take_while(u8::is_ascii_lowercase).count() > 2
    });
    has_scheme || word.starts_with("www.") && word.contains('/')
}

pub(super) fn without_links(text: &str) -> Cow<'_, str> {
    if text.contains('/') && text.split(' ').any(is_link) {
        Vec::from_iter(text.split(' ').filter(|word| !is_link(word))).join(" ").into()
    } else {
        text.into()
    }
}
