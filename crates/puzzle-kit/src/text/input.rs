//! A cursor over the lines of a file.

use std::io::{Cursor, Read};

use super::blocks::Blocks;
use super::{Line, ReadError, ReadErrorKind};

/// How much of the beginning is kept.
const HEAD_BYTES: usize = 4096;

/// Lines of text, streamed.
///
/// UTF-8 and UTF-16, with or without a byte-order mark, and any line ends give the same lines.
/// Unusual spaces and full-width characters become plain ones. A line may be up to 5 MiB long.
pub struct Input {
    name: String,
    blocks: Blocks,
    is_terminal: bool,
    text: String,
    /// Where the next line begins in `text`, and where it ends once that is known.
    start: usize,
    end: Option<usize>,
    lines_taken: u64,
    head: String,
    /// A failure met while looking ahead, to be reported in its turn.
    failure: Option<ReadError>,
    promise: Option<(u64, Line<'static>)>,
    pub(crate) board_name: Option<String>,
}

impl Input {
    /// Reads from `reader`. Errors call it `name`.
    pub fn new(name: impl Into<String>, reader: impl Read + Send + 'static) -> Self {
        Self {
            name: name.into(),
            blocks: Blocks::new(reader),
            is_terminal: false,
            text: String::new(),
            start: 0,
            end: None,
            lines_taken: 0,
            head: String::new(),
            failure: None,
            promise: None,
            board_name: None,
        }
    }

    /// Reads from a copy of `text`.
    pub fn from_text(text: impl AsRef<[u8]>) -> Self {
        Self::new("<text>", Cursor::new(text.as_ref().to_vec()))
    }

    /// Says whether a person is typing, who must not be kept waiting for a line they never send.
    #[must_use]
    pub fn on_terminal(mut self, is_terminal: bool) -> Self {
        self.is_terminal = is_terminal;
        self
    }

    /// What errors call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The first few thousand bytes that were read, for guessing what kind of file it is.
    pub fn head(&self) -> &str {
        &self.head
    }

    /// The bytes that can be taken without waiting.
    pub fn buffered(&self) -> usize {
        self.text.len() - self.start
    }

    /// The next line, blank or not, without taking it.
    ///
    /// # Errors
    ///
    /// If reading fails, or the line is too long.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        let end = self.find_end()?;
        Ok(end.map(|end| Line::new(self.lines_taken + 1, &self.text[self.start..end])))
    }

    /// Takes the line that was peeked at.
    #[inline]
    pub fn advance(&mut self) {
        if let Some(end) = self.end.take() {
            self.start = end + 1;
            self.lines_taken += 1;
        }
    }

    /// Takes the next line that is not blank.
    ///
    /// # Errors
    ///
    /// As [`peek`](Self::peek).
    pub fn next_line(&mut self) -> Result<Option<Line<'static>>, ReadError> {
        self.skip_blank_lines()?;
        let line = self.peek()?.map(Line::into_owned);
        self.advance();
        Ok(line)
    }

    fn skip_blank_lines(&mut self) -> Result<(), ReadError> {
        while self.peek()?.is_some_and(|line| line.text().is_empty()) {
            self.advance();
        }
        Ok(())
    }

    /// The line after a finished board, to see whether it is a row too many. There is none on a
    /// terminal. A failure waits for the next call, so that it does not cost the board its answer.
    #[inline]
    pub fn look_past(&mut self) -> Option<Line<'_>> {
        if self.is_terminal { None } else { self.peek().ok()? }
    }

    /// At the very beginning, takes a lone integer as the number of boards, which
    /// [`Boards`](crate::Boards) then holds the input to. Later it does nothing.
    ///
    /// # Errors
    ///
    /// As [`peek`](Self::peek).
    #[inline]
    pub fn take_count(&mut self) -> Result<(), ReadError> {
        if self.lines_taken == 0 {
            self.skip_blank_lines()?;
            let counted = |line: Line| Some((line.text().parse().ok()?, line.into_owned()));
            self.promise = self.peek()?.and_then(counted);
            if self.promise.is_some() {
                self.advance();
            }
        }
        Ok(())
    }

    /// Notes what the file calls the board being read, such as its id in a table.
    pub fn name_board(&mut self, name: impl Into<String>) {
        self.board_name = Some(name.into());
    }

    pub(crate) fn promise(&self) -> Option<&(u64, Line<'static>)> {
        self.promise.as_ref()
    }

    #[inline]
    fn find_end(&mut self) -> Result<Option<usize>, ReadError> {
        if self.end.is_none() {
            if self.start == self.text.len() {
                self.refill()?;
            }
            let length = self.text.as_bytes()[self.start..].iter().position(|&it| it == b'\n');
            self.end = length.map(|length| self.start + length);
        }
        Ok(self.end)
    }

    #[cold]
    fn refill(&mut self) -> Result<(), ReadError> {
        if self.failure.is_none() {
            self.start = 0;
            self.failure =
                self.blocks.refill(&mut self.text).err().map(|error| match error.kind() {
                    ReadErrorKind::Io => error,
                    _ => error.on_line(self.lines_taken + 1),
                });
            let room = HEAD_BYTES.saturating_sub(self.head.len());
            self.head.push_str(&self.text[..self.text.floor_char_boundary(room)]);
        }
        self.failure.clone().map_or(Ok(()), Err)
    }
}
