//! The trait that a plugin implements.

mod boards;
mod level;
mod on_grid;
mod picture;
mod random;
mod regression;
mod replay;
pub(crate) mod rules;
mod simple;
mod suggestion;

use std::any::Any;
use std::fmt::Display;

use state_search::StopReason;

pub use self::boards::{Boards, read_all, read_one};
pub use self::level::Level;
pub use self::on_grid::{GridRules, OnGrid};
pub use self::picture::{Colour, Edge, Picture, Reach, Square};
pub use self::random::Rng;
pub use self::regression::{Regression, Sets};
pub use self::replay::{IllegalMove, Replay, Step};
pub use self::simple::{Plain, PlainBoard, Simple};
use crate::{
    BuiltIn, Input, Offer, Point, ReadError, Setting, SettingError, Settings, Setup, Solver,
};

/// A kind of puzzle, as people meet it: text, pictures and named moves.
///
/// One value serves a whole run, so it can hold settings, and tables that all boards share.
pub trait Puzzle: Sized + Send + Sync + 'static {
    /// The name that selects it.
    const NAME: &'static str;

    /// Its own options.
    const SETTINGS: &'static [Setting] = &[];

    /// The ways of counting cost that it has beside moves, by the names that `--cost` takes.
    const COSTS: &'static [&'static str] = &[];

    /// A small board as [`read`](Self::read) takes it, shown to someone whose file is refused.
    const EXAMPLE: &'static str = "";

    /// The rules and the names of moves, in a few sentences for the pages of `compare` and `trace`.
    const RULES: &'static str = "";

    /// Whether IDA* is faster with a transposition table. It is where many paths meet.
    const TABLE_PAYS: bool = true;

    /// A position. `Display` writes it as [`read`](Self::read) takes it, with no final line end.
    type Board: Clone + Display + Send + Sync;

    /// A move, the same type for every board.
    type Move: Copy + PartialEq + Send + Sync + 'static;

    /// The puzzle as `settings` ask for it.
    ///
    /// # Errors
    ///
    /// If it cannot honour them, as with a size that it does not have.
    fn new(settings: &Settings) -> Result<Self, SettingError>;

    /// The next board, or `None` at the end of the input.
    ///
    /// # Errors
    ///
    /// If the text is not a board. [`Line::error`](crate::Line::error) says where.
    /// To allow titles and notes between boards, begin with [`Input::find_board`].
    fn read(&self, input: &mut Input) -> Result<Option<Self::Board>, ReadError>;

    /// All of `board`, as [`read`](Self::read) takes it. Override it if `Display` leaves something
    /// to a default, such as the usual goal.
    fn write(&self, board: &Self::Board) -> String {
        board.to_string()
    }

    /// The text by which logs know `board`. If it changes, older logs no longer know the board.
    fn text_in_logs(&self, board: &Self::Board) -> String {
        self.write(board)
    }

    /// Picks the search problem for `board`, builds its tables, and hands it to `offer`.
    ///
    /// # Errors
    ///
    /// If [`Setup::limits`] leave no time or room for the tables.
    fn problem<O: Offer>(
        &self,
        board: &Self::Board,
        setup: &Setup,
        offer: O,
    ) -> Result<Solver<Self::Move>, StopReason>;

    /// [`problem`](Self::problem) for the built-in strategies.
    ///
    /// Repeat this method, just as it is, to have them compiled once in your puzzle's crate.
    /// Otherwise each program that uses the puzzle compiles them again.
    ///
    /// # Errors
    ///
    /// As [`problem`](Self::problem).
    fn built_in(
        &self,
        board: &Self::Board,
        setup: &Setup,
    ) -> Result<Solver<Self::Move>, StopReason> {
        self.problem(board, setup, BuiltIn)
    }

    /// The problem that the strategy `regression` searches, if the puzzle has one.
    fn regression(&self, _board: &Self::Board) -> Option<Regression<Self::Move>> {
        None
    }

    /// Every legal move, with the board after it. Solutions are replayed with this, so write it
    /// for clarity and not for speed.
    fn moves(&self, board: &Self::Board) -> Vec<(Self::Move, Self::Board)>;

    /// The board after `step`, if that is legal. By default it is picked from all the moves.
    fn after(&self, board: &Self::Board, step: Self::Move) -> Option<Self::Board> {
        self.moves(board).into_iter().find(|(legal, _)| *legal == step).map(|(_, board)| board)
    }

    /// What a person calls `step` on `board`: no spaces or commas, and unlike other legal moves.
    fn move_name(&self, board: &Self::Board, step: Self::Move) -> String;

    /// The names in a list of moves as a person typed it, if the puzzle has a notation of its own.
    /// Otherwise spaces and commas part them, and one-letter names may be run together.
    fn split_moves(&self, _board: &Self::Board, _text: &str) -> Option<Vec<String>> {
        None
    }

    /// What the legal move `step` costs on `board`, by one of the puzzle's [`COSTS`](Self::COSTS).
    fn cost(&self, _board: &Self::Board, _step: Self::Move, _metric: &str) -> u64 {
        1
    }

    /// Whether `board` is won, lost or neither.
    fn status(&self, board: &Self::Board) -> Status;

    /// Any board that is not too hard. It need not be solvable.
    fn random(&self, rng: &mut Rng) -> Self::Board;

    /// A board much like `board`. Small changes let a [`Generator`](crate::Generator) climb to
    /// lengths that random boards never have.
    fn mutate(&self, _board: &Self::Board, rng: &mut Rng) -> Self::Board {
        self.random(rng)
    }

    /// Whether [`random`](Self::random) makes new boards. By default it is tried a few times.
    fn makes_random_boards(&self) -> bool {
        let text = |seed| self.write(&self.random(&mut Rng::new(seed)));
        (1..20).any(|seed| text(seed) != text(0))
    }

    /// A drawing of `board`. By default each character of its text is a square.
    fn draw(&self, board: &Self::Board) -> Picture {
        Picture::of_text(&board.to_string())
    }

    /// For a board too large for a terminal: the cell where the play is, and a drawing of the part
    /// around that.
    fn close_up(&self, _board: &Self::Board) -> Option<(Point, Picture)> {
        None
    }

    /// The board that `state` stands for, if that is a state of one of the problems of `start`.
    /// `trace` needs it for the states that are only reached backwards.
    fn board_of(&self, _start: &Self::Board, _state: &dyn Any) -> Option<Self::Board> {
        None
    }

    /// The [entry](crate::Entry::new) to use when none is named, such as `astar`. It is a built-in
    /// strategy that finds a shortest solution.
    fn fastest(&self, _board: &Self::Board) -> &'static str {
        "pruned-bfs"
    }

    /// Another such entry, if only a search can tell which of the two suits `board`. `solve` then
    /// [races](crate::Runner::race) them.
    fn rival(&self, _board: &Self::Board) -> Option<&'static str> {
        None
    }

    /// What `solve` should say of `board` beside its answer, such as the goal that was used.
    fn describe(&self, _board: &Self::Board) -> Option<String> {
        None
    }

    /// The other way to read `board`, if its file has left a rule open. `solve` searches both.
    fn other_reading(&self, _board: &Self::Board) -> Option<Reading<Self::Board>> {
        None
    }

    /// Why `board` is unsolvable, if that can be told without a search.
    fn why_unsolvable(&self, _board: &Self::Board) -> Option<String> {
        None
    }
}

/// A board as it would be under another rule.
#[derive(Debug, Clone)]
pub struct Reading<B> {
    /// The board under that rule.
    pub board: B,
    /// The rule, as in "if G catches it".
    pub rule: String,
    /// The rule that was taken in its place, in the same form.
    pub instead_of: String,
}

/// How a game stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// Neither won nor lost.
    Playing,
    /// The goal is reached.
    Won,
    /// Lost, for the reason given: "blue fell into the hole".
    Lost(&'static str),
}
