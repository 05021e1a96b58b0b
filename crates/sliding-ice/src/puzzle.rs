//! The plugin.

use std::str::FromStr;

use puzzle_kit::{
    BuiltIn, Colour, Direction, Edge, Input, Offer, Picture, Point, Puzzle, ReadError, Rng,
    SettingError, Settings, Setup, Size, Solver, Square, Status, read_one,
};
use state_search::StopReason;

use crate::board::{GROUND, ICE, MAX_SIDE, WALL};
use crate::{Board, Slide, Slides, random, read};

/// With its bound, a state of this type takes 16 bytes.
type SmallSlides = Slides<u8, 15>;

const MOST_PLACINGS_FOR_ASTAR: f64 = 1e7;

/// Boards of up to 32×32, with up to 20 pieces.
#[derive(Debug, Clone)]
pub struct Ice {
    random_size: Size,
}

impl Default for Ice {
    fn default() -> Self {
        Self { random_size: Size::new(7, 7) }
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_one(&Ice::default(), text)
    }
}

impl Puzzle for Ice {
    const NAME: &'static str = "ice";
    const RULES: &'static str = "\
        A piece slides up (U), down (D), left (L) or right (R) until something stops it, and the \
        pieces must reach their goal. A:R slides A to the right, and r2c5:R the piece in row 2, \
        column 5.";
    const EXAMPLE: &'static str = "A..#\n.~..\n..B.\ngoal\n....\n....\n...A";

    type Board = Board;
    type Move = Slide;

    fn new(settings: &Settings) -> Result<Self, SettingError> {
        let size = settings.size().unwrap_or(Self::default().random_size);
        if ![size.rows, size.columns].iter().all(|side| (2..=MAX_SIDE).contains(side)) {
            return Err(SettingError::new(format!(
                "boards are generated from 2x2 to {MAX_SIDE}x{MAX_SIDE}"
            )));
        }
        Ok(Self { random_size: size })
    }

    fn read(&self, input: &mut Input) -> Result<Option<Board>, ReadError> {
        read::board(input)
    }

    fn problem<O: Offer>(
        &self,
        board: &Board,
        setup: &Setup,
        offer: O,
    ) -> Result<Solver<Slide>, StopReason> {
        let solver = match SmallSlides::fitting(board, setup.limits)? {
            Some(small) => offer.forward(small),
            None => offer.forward(Slides::new(board, setup.limits)?),
        };
        Ok(solver.not_reversible_because("a slide has too many origins to search back through"))
    }

    fn built_in(&self, board: &Board, setup: &Setup) -> Result<Solver<Slide>, StopReason> {
        self.problem(board, setup, BuiltIn)
    }

    fn moves(&self, board: &Board) -> Vec<(Slide, Board)> {
        let tries =
            board.pieces.iter().flat_map(|piece| Direction::ALL.map(|it| (piece.point, it)));
        tries.filter_map(|(from, direction)| board.slid(from, direction)).collect()
    }

    /// `A:R`, or by the cell, as `r2c5:R`, for one of several like pieces and for punctuation.
    fn move_name(&self, board: &Board, Slide { from, direction, .. }: Slide) -> String {
        let is_unique =
            |symbol: &char| symbol.is_alphanumeric() && board.pieces.find(*symbol).count() == 1;
        match board.pieces.at(from.into()).filter(is_unique) {
            Some(symbol) => format!("{symbol}:{direction}"),
            None => format!("{}:{direction}", Point::from(from)),
        }
    }

    fn status(&self, board: &Board) -> Status {
        if board.is_won() { Status::Won } else { Status::Playing }
    }

    fn random(&self, rng: &mut Rng) -> Board {
        random::board(self.random_size, rng)
    }

    fn mutate(&self, board: &Board, rng: &mut Rng) -> Board {
        random::neighbour(board, rng)
    }

    fn draw(&self, Board { rink, pieces }: &Board) -> Picture {
        let cells = pieces.on(&rink.floor);
        let square = |&symbol: &char| match symbol {
            ICE => Square::Floor,
            WALL => Square::Wall,
            GROUND => Square::Ground,
            _ => Square::Ball(symbol, Colour::of_letter(symbol)),
        };
        let mut picture = Picture::new(cells.size().columns, cells.symbols().iter().map(square));
        for point @ Point { row, column } in cells.points() {
            if !rink.is_goal_anywhere && rink.goal[point] != ICE {
                picture = picture.with_goal(row, column);
            }
            for (side, edge) in [(Direction::Right, Edge::Right), (Direction::Down, Edge::Bottom)] {
                if rink.has_fence(point, side) && cells.step(point, side).is_some() {
                    picture = picture.with_wall(row, column, edge);
                }
            }
        }
        picture
    }

    /// A* is a little faster while its states fit, but keeps six times as many as IDA* does.
    fn fastest(&self, Board { rink, pieces }: &Board) -> &'static str {
        let cells = rink.floor.symbols().iter().filter(|&&it| it != WALL).count();
        let placings = (cells as f64).powi(pieces.all().len() as i32);
        if placings <= MOST_PLACINGS_FOR_ASTAR { "astar" } else { "idastar:table=3G" }
    }

    fn describe(&self, Board { rink, .. }: &Board) -> Option<String> {
        let shape = rink.goal.to_string().replace('\n', "/");
        rink.is_goal_anywhere.then(|| format!("goal, anywhere: {shape}"))
    }
}
