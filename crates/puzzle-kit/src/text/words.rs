//! The one way in which readers take a line apart.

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
