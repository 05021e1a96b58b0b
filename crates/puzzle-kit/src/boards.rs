//! The boards of one input, read as they are needed.

use crate::{Input, Puzzle, ReadError, ReadErrorKind};

/// Every board in `text`.
///
/// # Errors
///
/// At the first bad board, or if there is none at all.
pub fn read_all<P: Puzzle>(puzzle: &P, text: &str) -> Result<Vec<P::Board>, ReadError> {
    Boards::new(puzzle, Input::from_text(text)).collect()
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

    /// What the file calls the board that was read last, if it has a name there.
    pub fn name(&self) -> Option<&str> {
        self.input.board_name.as_deref()
    }

    #[inline]
    fn read(&mut self) -> Result<Option<P::Board>, ReadError> {
        self.input.board_name = None;
        let board = self.puzzle.read(&mut self.input).map_err(|it| it.in_board(self.read + 1))?;
        self.read += u64::from(board.is_some());
        match (self.input.promise(), &board) {
            (Some((count, line)), Some(_)) if self.read > *count => {
                Err(line
                    .error(format!("this line counts the boards, but there are more than {count}")))
            }
            (Some((count, line)), None) if self.read < *count => Err(line.error(format!(
                "this line promises {count} boards, but the input ends after {}",
                self.read
            ))),
            (_, None) if self.read == 0 => {
                let cause = match self.input.head().trim() {
                    "" => "no board found: the input is empty".into(),
                    _ => format!("no {} board found", P::NAME),
                };
                Err(ReadError::new(ReadErrorKind::NoBoard, cause))
            }
            _ => Ok(board),
        }
    }
}

impl<P: Puzzle> Iterator for Boards<'_, P> {
    type Item = Result<P::Board, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let next = self.read().map_err(|error| error.in_file(self.input.name())).transpose();
        self.ended = !matches!(next, Some(Ok(_)));
        next
    }
}
