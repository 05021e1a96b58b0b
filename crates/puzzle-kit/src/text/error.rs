//! What is wrong with an input, and where.

use std::fmt;

/// Characters quoted on each side of the place.
const CONTEXT: usize = 40;

/// Text that could not be read. It prints as `file:line:column: board 3: cause`, then the line
/// with a caret under the place. `Debug` prints the same, so that `unwrap` reads well.
#[derive(Clone, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ReadErrorKind,
    cause: String,
    file: Option<String>,
    board: Option<u64>,
    line: Option<u64>,
    quote: Option<Quote>,
}

#[derive(Clone, PartialEq, Eq)]
struct Quote {
    column: usize,
    before: String,
    from: String,
}

/// The kinds of [`ReadError`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The system could not read the input.
    Io,
    /// A line is over the limit.
    LineTooLong,
    /// The input holds no board.
    NoBoard,
    /// A board is malformed.
    BadBoard,
    /// A board is plainly meant for this puzzle, but under rules that it does not have.
    OtherRules,
}

impl ReadError {
    pub(crate) fn new(kind: ReadErrorKind, cause: impl fmt::Display) -> Self {
        let cause = cause.to_string();
        Self(Box::new(Details { kind, cause, file: None, board: None, line: None, quote: None }))
    }

    /// A fault of the whole board that begins on `line`, such as a missing piece.
    pub fn in_board_from(line: u64, cause: impl fmt::Display) -> Self {
        Self::new(ReadErrorKind::BadBoard, cause).on_line(line)
    }

    /// The same place, with `cause` and the kind [`OtherRules`](ReadErrorKind::OtherRules).
    #[must_use]
    pub fn for_other_rules(mut self, cause: impl fmt::Display) -> Self {
        (self.0.kind, self.0.cause) = (ReadErrorKind::OtherRules, cause.to_string());
        self
    }

    /// Its kind.
    pub fn kind(&self) -> ReadErrorKind {
        self.0.kind
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The number of the line at fault, if one is.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    pub(crate) fn on_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    pub(crate) fn in_board(mut self, board: u64) -> Self {
        self.0.board = (self.0.kind == ReadErrorKind::BadBoard).then_some(board);
        self
    }

    /// Names the file, unless the error has come from a later one.
    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.0.file.get_or_insert_with(|| file.into());
        self
    }

    pub(crate) fn quoting(mut self, before: &str, from: &str) -> Self {
        let skipped = before.chars().count().saturating_sub(CONTEXT);
        self.0.quote = Some(Quote {
            column: before.chars().count() + 1,
            before: before.chars().skip(skipped).collect(),
            from: from.trim_end().chars().take(2 * CONTEXT).collect(),
        });
        self
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { cause, file, board, line, quote, .. } = &*self.0;
        let place = [
            file.clone(),
            line.map(|line| line.to_string()),
            quote.as_ref().map(|quote| quote.column.to_string()),
        ];
        write!(f, "{}: ", place.into_iter().flatten().collect::<Vec<_>>().join(":"))?;
        if let Some(board) = board {
            write!(f, "board {board}: ")?;
        }
        f.write_str(cause)?;
        if let Some(Quote { before, from, .. }) = quote {
            write!(f, "\n  {before}{from}\n  {:indent$}^", "", indent = before.chars().count())?;
        }
        Ok(())
    }
}

impl fmt::Debug for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for ReadError {}
