//! A cursor over the lines of a file.

use std::fs::File;
use std::io::{Cursor, Read, empty};
use std::path::Path;

use super::decode::Decoder;
use super::{Line, ReadError, ReadErrorKind};

/// How much of the beginning is kept.
const HEAD_BYTES: usize = 4096;
/// Room for the largest marble board on one line.
const MAX_LINE_MIB: usize = 5;
/// For one board.
const MAX_ASSUMPTIONS: usize = 16;

/// Something that a reader took for granted.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assumption {
    /// The line that called for it.
    pub line: u64,
    /// What it is.
    pub text: String,
}

/// Lines of text, streamed.
///
/// UTF-8, UTF-16 with its byte-order mark, and any line ends give the same lines.
/// Text is normalised (NFKC), and any kind of space becomes a plain one. A line may be up to 5 MiB long.
pub struct Input {
    name: String,
    /// `None` after the end.
    decoder: Option<Decoder>,
    is_terminal: bool,
    text: String,
    /// Where the next line begins in `text`, and its length once that is known.
    start: usize,
    length: Option<usize>,
    lines_taken: u64,
    /// While it is, the text before `start` is kept, to be read again.
    is_rehearsing: bool,
    head: String,
    /// A failure met while looking ahead, to be reported in its turn.
    failure: Option<ReadError>,
    promise: Option<(u64, Line<'static>)>,
    pub(crate) board_name: Option<String>,
    pub(crate) assumptions: Vec<Assumption>,
    /// Whether the search for a board ended at a line of JSON.
    pub(crate) is_at_record: bool,
    /// The letters of the last prose that was passed over.
    pub(super) label: String,
    /// Whether a board before this input has had its goal from it.
    pub(crate) has_given_a_goal: bool,
    is_first: bool,
    bytes_taken: usize,
    /// The next input, once it has been opened. It then holds the `later` ones.
    next: Option<Box<Self>>,
    later: Option<Box<dyn Iterator<Item = Self> + Send>>,
}

impl Input {
    /// Reads from `reader`. Errors call it `name`.
    pub fn new(name: impl Into<String>, reader: impl Read + Send + 'static) -> Self {
        Self::boxed(name.into(), Box::new(reader))
    }

    fn boxed(name: String, reader: Box<dyn Read + Send>) -> Self {
        Self {
            name,
            decoder: Some(Decoder::new(reader)),
            is_terminal: false,
            text: String::new(),
            start: 0,
            length: None,
            lines_taken: 0,
            is_rehearsing: false,
            head: String::new(),
            failure: None,
            promise: None,
            board_name: None,
            assumptions: Vec::new(),
            is_at_record: false,
            label: String::new(),
            has_given_a_goal: false,
            is_first: true,
            bytes_taken: 0,
            next: None,
            later: None,
        }
    }

    /// Reads the file at `path`. If that cannot be opened, the first read fails.
    pub fn open(path: &Path) -> Self {
        let name = path.display().to_string();
        File::open(path).map(|file| Self::new(&name, file)).unwrap_or_else(|error| {
            let failure = Some(ReadError::new(ReadErrorKind::Io, error));
            Self { decoder: None, failure, ..Self::new(name, empty()) }
        })
    }

    /// Says which inputs were given together with this one. [`Boards`](crate::Boards) goes on to
    /// them, and a reader may look there for a goal.
    #[must_use]
    pub fn followed_by(mut self, later: impl Iterator<Item = Self> + Send + 'static) -> Self {
        self.later = Some(Box::new(later));
        self
    }

    /// Whether no input comes before this one.
    pub fn is_first(&self) -> bool {
        self.is_first
    }

    /// The next input, if there is one and nothing is left of this one.
    pub fn next_input(&mut self) -> Option<&mut Self> {
        if self.is_terminal || !matches!(self.peek(), Ok(None)) {
            return None;
        }
        self.next = self.take_next().map(Box::new);
        self.next.as_deref_mut()
    }

    pub(crate) fn take_next(&mut self) -> Option<Self> {
        self.next.take().map(|next| *next).or_else(|| {
            let mut later = self.later.take()?;
            let next = later.next()?;
            Some(Self { is_first: false, later: Some(later), ..next })
        })
    }

    /// Lets `read` take a board's goal from here, or from the [next input](Self::next_input) if
    /// there is one.
    ///
    /// # Errors
    ///
    /// Whatever `read` fails with.
    pub fn read_goal<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        let Some(next) = self.next_input() else { return read(self) };
        next.has_given_a_goal = true;
        read(next).map_err(|error| error.in_file(&next.name))
    }

    /// Takes the letters of the last prose that was passed over: `Start` of `Start 12:`.
    pub fn take_label(&mut self) -> String {
        std::mem::take(&mut self.label)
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

    /// Whether a person is typing.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// The length of the lines that have been taken.
    pub fn bytes_taken(&self) -> usize {
        self.bytes_taken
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
        if self.length.is_none() {
            self.length = self.line_end(0)?;
        }
        Ok(self.length.map(|end| Line::new(self.lines_taken + 1, &self.text[self.start..][..end])))
    }

    /// The line that comes `skipped` lines after the next, without taking any. A failure waits
    /// for its turn.
    pub fn peek_further(&mut self, skipped: usize) -> Option<Line<'_>> {
        let mut from = 0;
        for _ in 0..skipped {
            from = self.line_end(from).ok()?? + 1;
        }
        let end = self.line_end(from).ok()??;
        let number = self.lines_taken + 1 + skipped as u64;
        Some(Line::new(number, &self.text[self.start..][from..end]))
    }

    /// Takes the line that was peeked at.
    #[inline]
    pub fn advance(&mut self) {
        if let Some(length) = self.length.take() {
            self.start += length + 1;
            self.lines_taken += 1;
            self.bytes_taken += if self.is_rehearsing { 0 } else { length + 1 };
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

    /// What `read` gives from here on. Afterwards all is as if nothing had been read. It is `None` on
    /// a terminal, where the lines have not been typed yet.
    pub fn rehearse<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.is_terminal {
            return None;
        }
        let place = (self.start, self.length, self.lines_taken, self.is_at_record);
        let (name, notes) = (self.board_name.take(), self.assumptions.len());
        let label = self.label.clone();
        let was_rehearsing = std::mem::replace(&mut self.is_rehearsing, true);
        let result = read(self);
        (self.start, self.length, self.lines_taken, self.is_at_record) = place;
        self.is_rehearsing = was_rehearsing;
        (self.board_name, self.label) = (name, label);
        self.assumptions.truncate(notes);
        Some(result)
    }

    /// Whether no line has been taken yet.
    pub fn is_at_start(&self) -> bool {
        self.lines_taken == 0
    }

    /// At the very beginning, takes a lone integer as the number of boards, which
    /// [`Boards`](crate::Boards) then holds the input to. Later it does nothing.
    ///
    /// # Errors
    ///
    /// As [`peek`](Self::peek).
    #[inline]
    pub fn take_count(&mut self) -> Result<(), ReadError> {
        if self.is_at_start() {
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

    /// Notes something that the reader takes for granted because of `line`, for people to be told.
    pub fn assume(&mut self, line: u64, text: impl Into<String>) {
        if self.assumptions.len() < MAX_ASSUMPTIONS {
            self.assumptions.push(Assumption { line, text: text.into() });
        }
    }

    pub(crate) fn promise(&self) -> Option<&(u64, Line<'static>)> {
        self.promise.as_ref()
    }

    /// Where the line that begins at `from` ends. Both count from `start`.
    #[inline]
    fn line_end(&mut self, from: usize) -> Result<Option<usize>, ReadError> {
        let mut searched = from;
        loop {
            let unread = &self.text.as_bytes()[self.start..];
            if let Some(length) = unread[searched..].iter().position(|&it| it == b'\n') {
                return Ok(Some(searched + length));
            }
            searched = unread.len();
            if !self.refill(from)? {
                return Ok(None);
            }
        }
    }

    /// Reads on in the line that begins at `from`. Returns `false` if there is no more.
    #[cold]
    fn refill(&mut self, from: usize) -> Result<bool, ReadError> {
        if !self.is_rehearsing {
            self.text.drain(..std::mem::take(&mut self.start));
        }
        let known = self.text.len();
        let line_length = known - self.start - from;
        if line_length > MAX_LINE_MIB << 20 {
            let cause = format!("the line is longer than {MAX_LINE_MIB} MiB");
            return Err(
                ReadError::new(ReadErrorKind::LineTooLong, cause).on_line(self.lines_taken + 1)
            );
        }
        let Some(decoder) = &mut self.decoder else {
            return self.failure.clone().map_or(Ok(false), Err);
        };
        match decoder.read(&mut self.text) {
            Ok(true) => {}
            Ok(false) => {
                self.decoder = None;
                self.text.extend((line_length > 0).then_some('\n'));
            }
            Err(error) => {
                (self.decoder, self.failure) =
                    (None, Some(ReadError::new(ReadErrorKind::Io, error)));
            }
        }
        let (fresh, room) = (&self.text[known..], HEAD_BYTES.saturating_sub(self.head.len()));
        self.head.push_str(&fresh[..fresh.floor_char_boundary(room)]);
        Ok(true)
    }
}
