//! Playing moves on a board, by the puzzle's plain rules and not by its search problem.

use crate::{Puzzle, Status};

/// A game played from a board.
pub struct Replay<'a, P: Puzzle> {
    puzzle: &'a P,
    start: &'a P::Board,
    steps: Vec<Step<P::Board>>,
    moves: Vec<P::Move>,
}

/// A move that was played.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Step<B> {
    /// Its name.
    pub name: String,
    /// The board after it.
    pub board: B,
}

/// A move that cannot be played.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("it is not legal here; the legal moves are: {}", legal.join(" "))]
#[non_exhaustive]
pub struct IllegalMove {
    /// The names of those that can.
    pub legal: Vec<String>,
}

impl<'a, P: Puzzle> Replay<'a, P> {
    /// A game with no moves yet.
    pub fn new(puzzle: &'a P, start: &'a P::Board) -> Self {
        Self { puzzle, start, steps: Vec::new(), moves: Vec::new() }
    }

    /// The game that `moves` make, if they are legal and win.
    pub fn of_solution(puzzle: &'a P, start: &'a P::Board, moves: &[P::Move]) -> Option<Self> {
        let mut replay = Self { moves: moves.into(), ..Self::new(puzzle, start) };
        replay.steps.reserve(moves.len());
        for &step in moves {
            let board = puzzle.after(replay.board(), step)?;
            let name = puzzle.move_name(replay.board(), step);
            replay.steps.push(Step { name, board });
        }
        (replay.status() == Status::Won).then_some(replay)
    }

    /// What the moves so far cost, by one of the puzzle's [`COSTS`](Puzzle::COSTS). `None` if that
    /// overflows.
    pub fn cost(&self, metric: &str) -> Option<u64> {
        let boards = [self.start].into_iter().chain(self.steps.iter().map(|step| &step.board));
        boards.zip(&self.moves).try_fold(0_u64, |sum, (board, &step)| {
            sum.checked_add(self.puzzle.cost(board, step, metric))
        })
    }

    /// Plays the move called `name`. Letter case matters only where it tells moves apart.
    ///
    /// # Errors
    ///
    /// If no legal move has that name.
    pub fn play(&mut self, name: &str) -> Result<(), IllegalMove> {
        let mut legal = self.legal_steps();
        let exact = legal.iter().position(|step| step.name == name);
        match exact.or_else(|| legal.iter().position(|it| it.name.eq_ignore_ascii_case(name))) {
            Some(place) => {
                self.moves.push(self.puzzle.moves(self.board())[place].0);
                self.steps.push(legal.swap_remove(place));
            }
            None => {
                return Err(IllegalMove { legal: legal.into_iter().map(|it| it.name).collect() });
            }
        }
        Ok(())
    }

    /// The moves that could be played next.
    pub fn legal_steps(&self) -> Vec<Step<P::Board>> {
        let named = |(step, board)| Step { name: self.puzzle.move_name(self.board(), step), board };
        self.puzzle.moves(self.board()).into_iter().map(named).collect()
    }

    /// The moves played so far.
    pub fn moves(&self) -> &[P::Move] {
        &self.moves
    }

    /// The moves played so far, each by its name and with the board after it.
    pub fn steps(&self) -> &[Step<P::Board>] {
        &self.steps
    }

    /// Ends the game, keeping its moves.
    pub fn into_steps(self) -> Vec<Step<P::Board>> {
        self.steps
    }

    /// The board as it stands.
    pub fn board(&self) -> &P::Board {
        self.steps.last().map_or(self.start, |step| &step.board)
    }

    /// How the game stands.
    pub fn status(&self) -> Status {
        self.puzzle.status(self.board())
    }
}
