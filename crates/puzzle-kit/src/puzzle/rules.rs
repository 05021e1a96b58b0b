//! A puzzle's plain rules as a trait object.

use std::any::Any;
use std::fmt::Display;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use crate::solver::values::{Move, Moves, State};
use crate::{Puzzle, ReadError, Status, read_all};

/// A board of some puzzle.
pub(crate) type Board = Arc<dyn AnyBoard>;

pub(crate) trait AnyBoard: Any + Display + Send + Sync {}

impl<B: Any + Display + Send + Sync> AnyBoard for B {}

/// A hash of the board's text, which stands for the board where that would be too large to keep.
pub(crate) fn fingerprint(board: &impl Display) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(board.to_string())
}

/// The methods of [`Puzzle`] that say how a game is played and written.
pub(crate) trait Rules {
    fn read_all(&self, text: &str) -> Result<Vec<Board>, ReadError>;
    fn write(&self, board: &Board) -> String;
    fn moves(&self, board: &Board) -> Vec<(Move, Board)>;
    fn after(&self, board: &Board, step: Move) -> Option<Board>;
    fn move_name(&self, board: &Board, step: Move) -> String;
    fn cost(&self, board: &Board, step: Move, metric: &str) -> u64;
    fn status(&self, board: &Board) -> Status;
    fn why_unsolvable(&self, board: &Board) -> Option<String>;
    fn board_of(&self, start: &Board, state: &State) -> Option<Board>;
    /// Each move that has been met, on any board.
    fn known_moves(&self) -> Vec<Move>;
}

pub(crate) struct TypedRules<'a, P: Puzzle> {
    puzzle: &'a P,
    /// The puzzle's problems share it, so that both know a move by the same number.
    pub(crate) moves: Arc<Moves<P::Move>>,
}

impl<'a, P: Puzzle> TypedRules<'a, P> {
    pub(crate) fn new(puzzle: &'a P) -> Self {
        Self { puzzle, moves: Arc::default() }
    }

    pub(crate) fn restore(board: &Board) -> &P::Board {
        (&**board as &dyn Any).downcast_ref().expect("a puzzle is given its own boards")
    }
}

impl<P: Puzzle> Rules for TypedRules<'_, P> {
    fn read_all(&self, text: &str) -> Result<Vec<Board>, ReadError> {
        let mut boards = Vec::<Board>::new();
        for board in read_all(self.puzzle, text)? {
            boards.push(Arc::new(board));
        }
        Ok(boards)
    }

    fn write(&self, board: &Board) -> String {
        self.puzzle.write(Self::restore(board))
    }

    fn moves(&self, board: &Board) -> Vec<(Move, Board)> {
        let mut moves = Vec::<(Move, Board)>::new();
        for (step, after) in self.puzzle.moves(Self::restore(board)) {
            moves.push((self.moves.erase(step), Arc::new(after)));
        }
        moves
    }

    fn after(&self, board: &Board, step: Move) -> Option<Board> {
        Some(Arc::new(self.puzzle.after(Self::restore(board), self.moves.restore(step))?))
    }

    fn move_name(&self, board: &Board, step: Move) -> String {
        self.puzzle.move_name(Self::restore(board), self.moves.restore(step))
    }

    fn cost(&self, board: &Board, step: Move, metric: &str) -> u64 {
        self.puzzle.cost(Self::restore(board), self.moves.restore(step), metric)
    }

    fn status(&self, board: &Board) -> Status {
        self.puzzle.status(Self::restore(board))
    }

    fn why_unsolvable(&self, board: &Board) -> Option<String> {
        self.puzzle.why_unsolvable(Self::restore(board))
    }

    fn board_of(&self, start: &Board, state: &State) -> Option<Board> {
        Some(Arc::new(self.puzzle.board_of(Self::restore(start), state.as_any())?))
    }

    fn known_moves(&self) -> Vec<Move> {
        self.moves.all()
    }
}
