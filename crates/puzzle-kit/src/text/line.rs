//! One line, and errors that point into it.

use std::borrow::Cow;
use std::fmt::Display;

use super::{ReadError, ReadErrorKind};

/// A numbered line of an [`Input`](super::Input).
#[derive(Debug, Clone)]
pub struct Line<'a> {
    number: u64,
    whole: Cow<'a, str>,
}

impl<'a> Line<'a> {
    #[inline]
    pub(super) fn new(number: u64, whole: &'a str) -> Self {
        Self { number, whole: Cow::Borrowed(whole) }
    }

    /// Its number, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Its text, without the spaces around it and the `//` or `>` of a comment or quotation.
    #[inline]
    pub fn text(&self) -> &str {
        let mut text = self.whole.trim_ascii();
        while let Some(rest) = text.strip_prefix("//").or_else(|| text.strip_prefix('>')) {
            text = rest.trim_ascii_start();
        }
        text
    }

    /// A copy that outlives the next read.
    pub fn into_owned(self) -> Line<'static> {
        Line { number: self.number, whole: Cow::Owned(self.whole.into_owned()) }
    }

    /// An error that quotes this line.
    pub fn error(&self, cause: impl Display) -> ReadError {
        self.error_at(self.text(), cause)
    }

    /// An error that quotes this line and points at `part`, a slice of its [`text`](Self::text).
    #[cold]
    pub fn error_at(&self, part: &str, cause: impl Display) -> ReadError {
        let offset = part.as_ptr().addr().wrapping_sub(self.whole.as_ptr().addr());
        let (before, from) = self.whole.split_at_checked(offset).unwrap_or(("", &self.whole));
        ReadError::new(ReadErrorKind::BadBoard, cause).on_line(self.number).quoting(before, from)
    }
}
