//! A [`Puzzle`] of pieces on a floor that differs from board to board, with the rules written once.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::sync::Arc;

use state_search::{SearchProblem, StopReason};

use crate::{
    Colour, Grid, GridFormat, Input, Offer, Picture, Pieces, Puzzle, ReadError, Rng, SettingError,
    Settings, Setup, Size, Solver, Square, Status, read_one,
};

const MAX_SIDE: usize = 256;

/// The rules of such a puzzle. [`OnGrid`] makes a [`Puzzle`] of them.
///
/// A board is a picture. Where a piece stands on anything but plain floor, the line `floor` and the
/// same picture without its pieces follow.
pub trait GridRules: 'static {
    /// The name that selects it.
    const NAME: &'static str;

    /// A board.
    const EXAMPLE: &'static str;

    /// The characters of what never moves. The first is plain floor, and `#` is drawn as a wall.
    const FLOOR: &'static str;

    /// The characters of the pieces.
    const PIECES: &'static str;

    /// It prints as its name, which has no spaces or commas.
    type Move: Copy + PartialEq + Display + Send + Sync;

    /// Every legal move, with the pieces after it.
    fn moves(floor: &Grid, pieces: &Pieces) -> Vec<(Self::Move, Pieces)>;

    /// Whether the goal is reached.
    fn is_won(floor: &Grid, pieces: &Pieces) -> bool;

    /// As [`SearchProblem::lower_bound`].
    fn lower_bound(_floor: &Grid, _pieces: &Pieces) -> Option<u32> {
        Some(0)
    }

    /// How a kind of floor is drawn. `None` marks it as a goal, which is the default for all but
    /// plain floor and `#`.
    fn square(floor: char) -> Option<Square> {
        match floor {
            '#' => Some(Square::Wall),
            _ => Self::FLOOR.starts_with(floor).then_some(Square::Floor),
        }
    }

    /// Refuses a picture that the rules make no sense of.
    ///
    /// # Errors
    ///
    /// From [`Grid::error`] or [`Grid::error_at`].
    fn validate(_picture: &Grid) -> Result<(), ReadError> {
        Ok(())
    }

    /// Any picture of `size`, for `generate` and `check`. It need not be solvable.
    fn random(_size: Size, _rng: &mut Rng) -> Option<Grid> {
        None
    }
}

/// The [`Puzzle`] of some [`GridRules`].
pub struct OnGrid<R> {
    example: Option<Level<R>>,
    size: Size,
}

/// A board of [`OnGrid`], which is its own search problem.
pub struct Level<R> {
    floor: Arc<Grid>,
    pieces: Pieces,
    rules: PhantomData<fn() -> R>,
}

impl<R: GridRules> Level<R> {
    fn of(picture: &Grid) -> Self {
        let plain = R::FLOOR.chars().next().unwrap_or('.');
        let floor = picture.map(|it| if R::FLOOR.contains(it) { it } else { plain });
        Self { floor: floor.into(), pieces: Pieces::of(picture, R::FLOOR), rules: PhantomData }
    }

    fn with(&self, pieces: Pieces) -> Self {
        Self { floor: Arc::clone(&self.floor), pieces, rules: PhantomData }
    }
}

impl<R: GridRules> Clone for Level<R> {
    fn clone(&self) -> Self {
        self.with(self.pieces.clone())
    }
}

impl<R: GridRules> Display for Level<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pieces.on(&self.floor).fmt(f)?;
        let hides_floor = self.pieces.iter().any(|it| !R::FLOOR.starts_with(self.floor[it.point]));
        if hides_floor { write!(f, "\nfloor\n{}", self.floor) } else { Ok(()) }
    }
}

impl<R: GridRules> SearchProblem for Level<R> {
    type State = Pieces;
    type Move = R::Move;

    fn start(&self) -> Pieces {
        self.pieces.clone()
    }

    fn is_goal(&self, pieces: &Pieces) -> bool {
        R::is_won(&self.floor, pieces)
    }

    fn successors(
        &self,
        pieces: &Pieces,
        _: Option<R::Move>,
        mut visit: impl FnMut(R::Move, Pieces),
    ) {
        R::moves(&self.floor, pieces).into_iter().for_each(|(step, next)| visit(step, next));
    }

    fn lower_bound(&self, pieces: &Pieces) -> Option<u32> {
        R::lower_bound(&self.floor, pieces)
    }

    fn heap_bytes(&self, pieces: &Pieces) -> usize {
        pieces.heap_bytes()
    }

    fn check_state(&self, pieces: &Pieces) -> Result<(), String> {
        let mut taken = HashSet::new();
        match pieces.iter().find(|piece| !taken.insert(piece.point)) {
            Some(piece) => Err(format!("`moves` has put two pieces on {}", piece.point)),
            None => Ok(()),
        }
    }
}

impl<R: GridRules> Puzzle for OnGrid<R> {
    const NAME: &'static str = R::NAME;
    const EXAMPLE: &'static str = R::EXAMPLE;

    type Board = Level<R>;
    type Move = R::Move;

    fn new(settings: &Settings) -> Result<Self, SettingError> {
        let example = read_one(&Self { example: None, size: Size::new(0, 0) }, R::EXAMPLE)
            .map_err(|cause| SettingError::new(format!("its EXAMPLE is no board: {cause}")))?;
        let mut puzzle = Self { size: example.floor.size(), example: Some(example) };
        if puzzle.makes_random_boards()
            && let Some(size) = settings.size()
        {
            if ![size.rows, size.columns].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
                return Err(SettingError::new(format!("each side must be 1 to {MAX_SIDE} cells")));
            }
            puzzle.size = size;
        }
        Ok(puzzle)
    }

    fn read(&self, input: &mut Input) -> Result<Option<Level<R>>, ReadError> {
        let format = GridFormat { floor: R::FLOOR, max_side: MAX_SIDE };
        let Some(picture) = format.find(input)? else { return Ok(None) };
        picture.allow_only(&[R::FLOOR, R::PIECES].concat())?;
        R::validate(&picture)?;
        let mut level = Level::of(&picture);
        if let Some((_, heading)) = format.heading(input, &["floor"])? {
            level.floor = format.floor_under(&heading, input, &picture)?.into();
            format.end(input)?;
        }
        Ok(Some(level))
    }

    fn problem<O: Offer>(
        &self,
        level: &Level<R>,
        _: &Setup,
        offer: O,
    ) -> Result<Solver<R::Move>, StopReason> {
        Ok(offer.forward(level.clone()))
    }

    fn moves(&self, level: &Level<R>) -> Vec<(R::Move, Level<R>)> {
        let moves = R::moves(&level.floor, &level.pieces).into_iter();
        moves.map(|(step, pieces)| (step, level.with(pieces))).collect()
    }

    fn move_name(&self, _: &Level<R>, step: R::Move) -> String {
        step.to_string()
    }

    fn status(&self, level: &Level<R>) -> Status {
        if level.is_goal(&level.pieces) { Status::Won } else { Status::Playing }
    }

    fn random(&self, rng: &mut Rng) -> Level<R> {
        let picture = R::random(self.size, rng);
        picture
            .map_or_else(|| self.example.clone().expect("`new` has read it"), |it| Level::of(&it))
    }

    fn mutate(&self, level: &Level<R>, rng: &mut Rng) -> Level<R> {
        let moves = if rng.one_in(2) { self.moves(level) } else { Vec::new() };
        rng.pick(&moves).map_or_else(|| self.random(rng), |(_, after)| after.clone())
    }

    fn makes_random_boards(&self) -> bool {
        R::random(self.size, &mut Rng::new(0)).is_some()
    }

    fn draw(&self, Level { floor, pieces, .. }: &Level<R>) -> Picture {
        let square = |point| match pieces.at(point) {
            Some(symbol) => Square::Block(symbol, Colour::of_letter(symbol)),
            None => R::square(floor[point]).unwrap_or(Square::Floor),
        };
        let picture = Picture::new(floor.size().columns, floor.points().map(square));
        let marked = floor.points().filter(|&point| R::square(floor[point]).is_none());
        marked.fold(picture, |picture, point| picture.with_goal(point.row, point.column))
    }
}
