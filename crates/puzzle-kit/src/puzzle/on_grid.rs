//! A [`Puzzle`] of pieces on a floor that differs from board to board, with the rules written once.

use std::any::Any;
use std::fmt::Display;

use state_search::{SearchProblem, StopReason};

use super::suggestion::Abilities;
use crate::{
    Colour, Grid, GridFormat, Input, Level, Line, Offer, Picture, Pieces, Puzzle, ReadError, Rng,
    SettingError, Settings, Setup, Size, Solver, Square, Status, read_one,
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

    /// Whether a picture that begins with `+` is one with thin walls between its cells.
    /// [`Grid::step`] honours them, and so does every slide.
    const HAS_THIN_WALLS: bool = false;

    /// Whether the line `goal` and a second grid follow each picture. [`Grid::goal`] has its pieces.
    const HAS_GOAL: bool = false;

    /// Whether every move can be undone by one move. With [`goals`](Self::goals), that gives
    /// bidirectional BFS.
    const IS_UNDIRECTED: bool = false;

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

    /// Every winning position that can be reached from `start`. A search needs these to go
    /// backwards, and either [`IS_UNDIRECTED`](Self::IS_UNDIRECTED) or [`before`](Self::before).
    fn goals(_floor: &Grid, _start: &Pieces) -> Option<Vec<Pieces>> {
        None
    }

    /// Every position from which one move leads to `pieces`. Any from which none does is passed over.
    /// Return `Some` for all positions, or for none.
    fn before(_floor: &Grid, _pieces: &Pieces) -> Option<Vec<Pieces>> {
        None
    }

    /// How a kind of floor is drawn. `None` marks it as a goal, with its own letter. That is the
    /// default for all but plain floor and `#`.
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

    /// Any picture of `size`, for `generate` and `check`. It need not be solvable. If the rules
    /// have a goal grid, add one by [`Grid::with_goal`].
    fn random(_size: Size, _rng: &mut Rng) -> Option<Grid> {
        None
    }
}

/// The [`Puzzle`] of some [`GridRules`].
pub struct OnGrid<R> {
    example: Option<Level<R>>,
    size: Size,
}

impl<R: GridRules> OnGrid<R> {
    pub(super) const FORMAT: GridFormat = GridFormat { floor: R::FLOOR, max_side: MAX_SIDE };

    /// The floor of `picture`, which is plain under the pieces.
    fn floor_of(picture: &Grid) -> Grid {
        picture.map(|it| if R::FLOOR.contains(it) { it } else { Self::FORMAT.plain_floor() })
    }

    fn read_picture(input: &mut Input) -> Result<Option<Grid>, ReadError> {
        if !R::HAS_THIN_WALLS {
            return Self::FORMAT.find(input);
        }
        Self::FORMAT.find_with_thin_walls(input)
    }

    fn read_goal(heading: &Line, input: &mut Input, picture: &Grid) -> Result<Pieces, ReadError> {
        let grid = Self::FORMAT.under(heading, input, picture)?;
        grid.allow_only(&[R::FLOOR, R::PIECES].concat())?;
        let goal = Pieces::of(&grid, R::FLOOR);
        if goal.iter().next().is_none() {
            return Err(grid.error("this goal has no piece"));
        }
        let on_a_wall = goal.iter().find(|piece| picture[piece.point] == '#');
        on_a_wall.map_or(Ok(goal), |it| Err(grid.error_at(it.point, "the picture has a wall here")))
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
        let Some(picture) = Self::read_picture(input)? else { return Ok(None) };
        picture.allow_only(&[R::FLOOR, R::PIECES].concat())?;
        let (mut floor, mut goal) = (None, None);
        let headings: &[_] = if R::HAS_GOAL { &["floor", "goal"] } else { &["floor"] };
        while let Some((heading, line)) = Self::FORMAT.heading(input, headings)? {
            let is_second = match heading {
                "floor" => {
                    floor.replace(Self::FORMAT.floor_under(&line, input, &picture)?).is_some()
                }
                _ => goal.replace(Self::read_goal(&line, input, &picture)?).is_some(),
            };
            if is_second {
                return Err(line.error("this board has such a line already"));
            }
        }
        if R::HAS_GOAL && goal.is_none() {
            return Err(picture.error("no line `goal`, with a grid under it, follows this picture"));
        }
        let picture = picture.with_goal(goal.unwrap_or_default());
        R::validate(&picture)?;
        let mut whole_floor = Self::floor_of(&picture);
        if let Some(floor) = floor {
            floor.points().for_each(|point| whole_floor[point] = floor[point]);
        }
        Ok(Some(Level::new(whole_floor, Pieces::of(&picture, R::FLOOR))))
    }

    fn problem<O: Offer>(
        &self,
        level: &Level<R>,
        _: &Setup,
        offer: O,
    ) -> Result<Solver<R::Move>, StopReason> {
        let problem = level.with::<true>(level.pieces.clone());
        Ok(if level.is_reversible() { offer.reversible(problem) } else { offer.forward(problem) })
    }

    fn fastest(&self, level: &Level<R>) -> &'static str {
        Abilities::of(level, level.is_reversible()).fastest()
    }

    fn rival(&self, level: &Level<R>) -> Option<&'static str> {
        Abilities::of(level, level.is_reversible()).rival()
    }

    fn board_of(&self, start: &Level<R>, state: &dyn Any) -> Option<Level<R>> {
        Some(start.with(state.downcast_ref::<Pieces>()?.clone()))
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
        match R::random(self.size, rng) {
            Some(picture) => Level::new(Self::floor_of(&picture), Pieces::of(&picture, R::FLOOR)),
            None => self.example.clone().expect("`new` has read it"),
        }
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
            None => R::square(floor[point]).unwrap_or(match floor[point] {
                '+' => Square::Floor,
                letter => Square::Letter(letter),
            }),
        };
        let mut picture = Picture::new(floor.size().columns, floor.points().map(square));
        for point in floor.points() {
            if R::square(floor[point]).is_none() || floor.goal().at(point).is_some() {
                picture = picture.with_goal(point.row, point.column);
            }
        }
        picture.with_thin_walls_of(floor)
    }
}
