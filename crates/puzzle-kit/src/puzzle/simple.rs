//! A [`Puzzle`] for a problem whose board is its state, with the rules written once.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use state_search::{Limits, MemoryBudget, StopReason};

use super::suggestion::Abilities;
use crate::{
    Entry, Input, Offer, Problem, Puzzle, ReadError, Rng, SettingError, Settings, Setup, Solver,
    Status,
};

/// Random boards are up to this many moves from the example.
const MAX_WALK: usize = 100;
/// What tables may take while it is only being found out whether there are any.
const PROBING_BYTES: usize = 1 << 20;

/// A search problem that can read and print its states. [`Plain`] makes a [`Puzzle`] of it.
pub trait Simple: Problem + Sized {
    /// The name that selects it.
    const NAME: &'static str;

    /// A board. Without [`random`](Self::random), others are random walks from it. If it has
    /// several lines, a blank line parts the boards in a file; otherwise each line is one.
    const EXAMPLE: &'static str;

    /// The problem that begins at `start`.
    fn new(start: Self::State) -> Self;

    /// The state that `text` shows. Several lines come with their indentation.
    ///
    /// # Errors
    ///
    /// What is wrong with it. The file and line are added.
    fn parse(text: &str) -> Result<Self::State, String>;

    /// What [`parse`](Self::parse) takes, with no final line end.
    fn print(state: &Self::State) -> String;

    /// What a person calls `step`: no spaces or commas.
    fn move_name(step: Self::Move) -> String;

    /// Any state, for `generate` and `check`. It need not be solvable.
    fn random(_rng: &mut Rng) -> Option<Self::State> {
        None
    }

    /// Override this to search backwards too, or to add a table such as an
    /// [abstraction](state_search::Abstracted).
    ///
    /// # Errors
    ///
    /// As [`Puzzle::problem`].
    fn offer(self, _setup: &Setup, offer: impl Offer) -> Result<Solver<Self::Move>, StopReason> {
        Ok(offer.forward(self))
    }
}

/// The [`Puzzle`] of a [`Simple`] problem.
pub struct Plain<S: Simple> {
    example: PlainBoard<S>,
    abilities: OnceLock<Abilities>,
}

impl<S: Simple> Plain<S> {
    /// The abilities of the problem that is offered for the example.
    fn abilities(&self) -> Abilities {
        *self.abilities.get_or_init(|| {
            let limits = Limits::new().with_memory(MemoryBudget::new(PROBING_BYTES));
            let moves = Arc::default();
            match Entry::new(self, "astar")
                .map(|it| it.prepare_erased(&self.example, &limits, &moves))
            {
                Ok(Ok((problem, _))) => Abilities::of(&problem, problem.is_reversible),
                // Only the tables of a bound take so much.
                _ => Abilities { has_bound: true, is_reversible: false },
            }
        })
    }
}

/// A state, which prints as its problem prints it.
pub struct PlainBoard<S: Simple>(S::State, PhantomData<fn() -> S>);

impl<S: Simple> PlainBoard<S> {
    fn new(state: S::State) -> Self {
        Self(state, PhantomData)
    }

    /// The state.
    pub fn state(&self) -> &S::State {
        &self.0
    }
}

impl<S: Simple> Clone for PlainBoard<S> {
    fn clone(&self) -> Self {
        Self::new(self.0.clone())
    }
}

impl<S: Simple> fmt::Display for PlainBoard<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&S::print(&self.0))
    }
}

impl<S: Simple> Puzzle for Plain<S> {
    const NAME: &'static str = S::NAME;
    const EXAMPLE: &'static str = S::EXAMPLE;

    type Board = PlainBoard<S>;
    type Move = S::Move;

    fn new(_: &Settings) -> Result<Self, SettingError> {
        let example = S::parse(S::EXAMPLE)
            .map_err(|cause| SettingError::new(format!("its EXAMPLE is no board: {cause}")))?;
        Ok(Self { example: PlainBoard::new(example), abilities: OnceLock::new() })
    }

    fn read(&self, input: &mut Input) -> Result<Option<Self::Board>, ReadError> {
        if input.stop_at_record()? {
            return Ok(None);
        }
        let Some(first) = input.next_line()? else { return Ok(None) };
        let has_lines = S::EXAMPLE.trim().contains('\n');
        let mut text =
            if has_lines { first.raw() } else { first.raw().trim_start() }.trim_end().to_owned();
        while has_lines
            && let Some(line) = input.peek()?.filter(|line| !line.raw().trim().is_empty())
        {
            text.extend(["\n", line.raw().trim_end()]);
            input.advance();
        }
        S::parse(&text)
            .map(|state| Some(PlainBoard::new(state)))
            .map_err(|cause| first.error(cause))
    }

    fn problem<O: Offer>(
        &self,
        board: &Self::Board,
        setup: &Setup,
        offer: O,
    ) -> Result<Solver<S::Move>, StopReason> {
        S::new(board.0.clone()).offer(setup, offer)
    }

    fn fastest(&self, _: &Self::Board) -> &'static str {
        self.abilities().fastest()
    }

    fn rival(&self, _: &Self::Board) -> Option<&'static str> {
        self.abilities().rival()
    }

    fn moves(&self, PlainBoard(state, _): &Self::Board) -> Vec<(S::Move, Self::Board)> {
        let mut moves = Vec::new();
        S::new(state.clone())
            .successors(state, None, |step, next| moves.push((step, PlainBoard::new(next))));
        moves
    }

    fn move_name(&self, _: &Self::Board, step: S::Move) -> String {
        S::move_name(step)
    }

    fn status(&self, PlainBoard(state, _): &Self::Board) -> Status {
        if S::new(state.clone()).is_goal(state) { Status::Won } else { Status::Playing }
    }

    fn random(&self, rng: &mut Rng) -> Self::Board {
        if let Some(state) = S::random(rng) {
            return PlainBoard::new(state);
        }
        (0..rng.below(MAX_WALK)).fold(self.example.clone(), |board, _| self.mutate(&board, rng))
    }

    fn board_of(&self, _: &Self::Board, state: &dyn Any) -> Option<Self::Board> {
        state.downcast_ref().cloned().map(PlainBoard::new)
    }

    fn makes_random_boards(&self) -> bool {
        S::random(&mut Rng::new(0)).is_some()
    }

    fn mutate(&self, board: &Self::Board, rng: &mut Rng) -> Self::Board {
        rng.pick(&self.moves(board)).map_or(board, |(_, after)| after).clone()
    }
}
