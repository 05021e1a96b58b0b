//! One line, and errors that point into it.

use std::borrow::Cow;
use std::fmt::Display;

use super::list::QuotedList;
use super::{ReadError, ReadErrorKind, is_link};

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

    /// All of it, with its indentation and any `//` or `>`, for boards in which those matter.
    pub fn raw(&self) -> &str {
        &self.whole
    }

    /// Its [`text`](Self::text) without what people put around a row: a bullet, a label such as
    /// `Start:` or `board =`, a `//` comment and a link. In a line that has a list of quoted rows,
    /// it is that list.
    #[inline]
    pub fn body(&self) -> &str {
        self.parts().1
    }

    /// The rows, if its body is a whole list of quoted rows, as in `solve(["S..", "..G"])`.
    pub fn quoted_rows(&self) -> Option<Vec<&str>> {
        Some(QuotedList::find(self.body())?.rows)
    }

    /// What comes before the body, the body, and what comes after.
    #[inline]
    pub(super) fn parts(&self) -> (&str, &str, &str) {
        let text = self.text();
        // Most lines are bare rows, or numbers such as a size.
        if !text.bytes().any(|it| matches!(it, b' ' | b':' | b'=' | b'/' | b'(' | b'['))
            || text.bytes().all(|it| matches!(it, b' ' | b'0'..=b'9'))
        {
            return ("", text, "");
        }
        Self::take_apart(text)
    }

    fn take_apart(text: &str) -> (&str, &str, &str) {
        let is_remark = |start: &[u8]| matches!(start, b" //" | b" */" | b" /*");
        let comment = text.as_bytes().windows(3).position(is_remark).unwrap_or(text.len());
        if let Some(QuotedList { bytes, .. }) = QuotedList::find(&text[..comment]) {
            return (&text[..bytes.start], &text[bytes.clone()], &text[bytes.end..]);
        }
        let before_link = text.split_inclusive(' ').take_while(|word| !is_link(word));
        let (front, remark) = text.split_at(comment.min(before_link.map(str::len).sum()));
        let body = without_label(without_bullet(front)).trim_ascii_start();
        (&front[..front.len() - body.len()], body.trim_ascii_end(), remark)
    }

    /// Where `part`, a slice of its [`raw`](Self::raw) text, begins in that.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr().wrapping_sub(self.whole.as_ptr().addr())
    }

    /// A copy that outlives the next read.
    pub fn into_owned(self) -> Line<'static> {
        Line { number: self.number, whole: Cow::Owned(self.whole.into_owned()) }
    }

    /// An error that quotes this line.
    pub fn error(&self, cause: impl Display) -> ReadError {
        self.error_at(self.text(), cause)
    }

    /// An error that quotes this line and points at `part`, a slice of its [`raw`](Self::raw) text.
    #[cold]
    pub fn error_at(&self, part: &str, cause: impl Display) -> ReadError {
        let offset = self.offset_of(part);
        let (before, from) = self.whole.split_at_checked(offset).unwrap_or(("", &self.whole));
        let advice = match self.whole.contains(char::REPLACEMENT_CHARACTER) {
            true => "; this line has a byte that is not text, so save the file as UTF-8",
            false => "",
        };
        let error = ReadError::new(ReadErrorKind::BadBoard, format_args!("{cause}{advice}"));
        error.on_line(self.number).quoting(before, from)
    }
}

fn without_bullet(text: &str) -> &str {
    let Some((mark, rest)) = text.split_once(' ') else { return text };
    let number = mark.strip_suffix(['.', ')', ':']).filter(|it| it.parse::<u16>().is_ok());
    // In a row of cells that stand apart, a dash is one of them.
    let is_cell = mark == "-"
        && rest.split_ascii_whitespace().all(|word| word.len() == 1)
        && !rest.contains(|it: char| it.is_ascii_digit() || it == '#');
    if number.is_some() || ["*", "-", "•", "/*", "/**"].contains(&mark) && !is_cell {
        rest
    } else {
        text
    }
}

fn without_label(text: &str) -> &str {
    let is_named = text.trim_start_matches('"').starts_with(char::is_alphabetic);
    let Some((_, value)) = text.split_once('=').or(text.split_once(':')).filter(|_| is_named)
    else {
        return text;
    };
    // The name of a constructor, as in `np.array([` or `vec![`.
    let call = value
        .trim_ascii_start()
        .trim_start_matches(|it: char| it.is_ascii_alphabetic() || ".!_".contains(it));
    if call.starts_with(['(', '[']) { call } else { value }
}
