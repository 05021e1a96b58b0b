//! The boards of an input and of those that follow it, read as they are needed.

use crate::text::Record;
use crate::{Assumption, Input, Puzzle, ReadError, ReadErrorKind};

/// Every board in `text`.
///
/// # Errors
///
/// At the first bad board, or if there is none at all.
pub fn read_all<P: Puzzle>(puzzle: &P, text: &str) -> Result<Vec<P::Board>, ReadError> {
    Boards::new(puzzle, Input::from_text(text)).collect()
}

/// The one board in `text`.
///
/// # Errors
///
/// If it is malformed, or `text` has none or several.
pub fn read_one<P: Puzzle>(puzzle: &P, text: &str) -> Result<P::Board, ReadError> {
    match <[_; 1]>::try_from(read_all(puzzle, text)?) {
        Ok([board]) => Ok(board),
        Err(boards) => {
            let cause = format!("there are {} boards, where one was expected", boards.len());
            Err(ReadError::new(ReadErrorKind::BadBoard, cause).in_file("<text>"))
        }
    }
}

/// An iterator over boards that ends after the first error. An input with no board is an error.
pub struct Boards<'a, P> {
    puzzle: &'a P,
    input: Input,
    read: u64,
    ended: bool,
}

impl<'a, P: Puzzle> Boards<'a, P> {
    /// The boards that `puzzle` finds in `input`.
    pub fn new(puzzle: &'a P, input: Input) -> Self {
        Self { puzzle, input, read: 0, ended: false }
    }

    /// The input being read.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// How many boards that input has given so far.
    pub fn read_here(&self) -> u64 {
        self.read
    }

    /// What the file calls the board that was read last, if it has a name there.
    pub fn name(&self) -> Option<&str> {
        self.input.board_name.as_deref()
    }

    /// What the reader took for granted on its way to that board. People should be told.
    pub fn assumptions(&self) -> &[Assumption] {
        &self.input.assumptions
    }

    #[inline]
    fn read(&mut self) -> Result<Option<P::Board>, ReadError> {
        self.input.board_name = None;
        self.input.assumptions.clear();
        let board = match self.puzzle.read(&mut self.input) {
            Ok(None) if self.input.is_at_record => self.read_record(),
            read => read,
        };
        self.input.is_at_record = false;
        let board = board.map_err(|it| it.in_board(self.read + 1))?;
        self.read += u64::from(board.is_some());
        match (self.input.promise(), &board) {
            (Some((count, line)), Some(_)) if self.read > *count => {
                Err(line
                    .error(format!("this line counts the boards, but there are more than {count}")))
            }
            (_, None) if self.read == 0 && !self.input.has_given_a_goal => Err(self.no_board()),
            (Some((count, line)), None) if self.read < *count => Err(line.error(format!(
                "this line promises {count} boards, but the input ends after {}",
                self.read
            ))),
            _ => Ok(board),
        }
    }

    /// The board in the line of JSON that comes next.
    #[cold]
    fn read_record(&mut self) -> Result<Option<P::Board>, ReadError> {
        let Some(line) = self.input.next_line()? else { return Ok(None) };
        let Record { text, name } = Record::parse(&line)?;
        let mut inner = Input::from_text(text);
        let mut read = || self.puzzle.read(&mut inner).map_err(|it| it.on_line(line.number()));
        let (Some(board), None) = (read()?, read()?) else {
            return Err(line.error(format!("its field `board` must hold one {} board", P::NAME)));
        };
        self.input.board_name = name;
        inner.assumptions.into_iter().for_each(|it| self.input.assume(line.number(), it.text));
        Ok(Some(board))
    }

    fn no_board(&self) -> ReadError {
        let error = |cause| ReadError::new(ReadErrorKind::NoBoard, cause);
        match (1..).zip(self.input.head().lines()).find(|(_, text)| !text.trim().is_empty()) {
            None => error("no board found: the input is empty".into()),
            Some((number, text)) => {
                let cause =
                    format!("no {} board found: no line from here on is written as one", P::NAME);
                error(cause).on_line(number).quoting("", text)
            }
        }
    }
}

impl<P: Puzzle> Iterator for Boards<'_, P> {
    type Item = Result<P::Board, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        while !self.ended {
            let board = self.read().map_err(|error| error.in_file(self.input.name()));
            self.ended = board.is_err();
            if let Some(board) = board.transpose() {
                return Some(board);
            }
            match self.input.take_next() {
                Some(next) => (self.input, self.read) = (next, 0),
                None => self.ended = true,
            }
        }
        None
    }
}
