//! The plugin.

use std::any::Any;
use std::str::FromStr;

use puzzle_kit::{
    BuiltIn, Input, Offer, Picture, Puzzle, ReadError, Rng, SettingError, Settings, Setup, Size,
    Solver, Square, Status, read_one,
};
use state_search::StopReason;

use crate::board::SIDES;
use crate::{Board, ManyMarbles, Pair, SetupError, Tilt, TwoMarbles, random, read};

/// From this many cells on, the lower bound saves A* more than its table costs.
const A_STAR_FROM_CELLS: usize = 1600;

/// Marble boards, with sides of 3 to 2048.
#[derive(Debug, Clone)]
pub struct MarbleEscape {
    random_size: Size,
    is_classic: bool,
}

impl MarbleEscape {
    /// Reads only boards with exactly one red marble, one blue and one hole, as the judge has.
    pub fn classic() -> Self {
        Self { is_classic: true, ..Self::default() }
    }
}

impl Default for MarbleEscape {
    /// Reads boards with any number of holes and up to 64 marbles, at least one of them red.
    fn default() -> Self {
        Self { random_size: Size::new(10, 10), is_classic: false }
    }
}

impl FromStr for Board {
    type Err = ReadError;

    /// Reads one board, as [`MarbleEscape::default`] does.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_one(&MarbleEscape::default(), text)
    }
}

impl Puzzle for MarbleEscape {
    const NAME: &'static str = "marble";
    const RULES: &'static str = "\
        A move tilts the board up (U), down (D), left (L) or right (R), and all marbles roll as \
        far as they can. Every red one must fall into a hole, and no blue one.";
    const EXAMPLE: &'static str = "4 5\n#####\n#...#\n#BRO#\n#####";

    type Board = Board;
    type Move = Tilt;

    fn new(settings: &Settings) -> Result<Self, SettingError> {
        let size = settings.size().unwrap_or(Self::default().random_size);
        if !SIDES.contains(&size.rows) || !SIDES.contains(&size.columns) {
            return Err(SettingError::new(read::Fault::Side.to_string()));
        }
        if (size.rows - 2) * (size.columns - 2) < 3 {
            return Err(SettingError::new(format!(
                "{size} has no room for two marbles and a hole"
            )));
        }
        Ok(Self { random_size: size, is_classic: false })
    }

    #[inline]
    fn read(&self, input: &mut Input) -> Result<Option<Board>, ReadError> {
        read::board(input, self.is_classic)
    }

    fn problem<O: Offer>(
        &self,
        board: &Board,
        setup: &Setup,
        offer: O,
    ) -> Result<Solver<Tilt>, StopReason> {
        let two = if setup.uses_bound { TwoMarbles::new } else { TwoMarbles::without_bound };
        let many = if setup.uses_bound { ManyMarbles::new } else { ManyMarbles::without_bound };
        match two(board, setup.limits) {
            Ok(problem) => Ok(offer.reversible(problem)),
            Err(SetupError::NotAPair) => {
                Ok(offer.forward(many(board, setup.limits)?).not_reversible_because(
                    "only boards with one red and one blue marble can be searched backwards",
                ))
            }
            Err(SetupError::Stopped(reason)) => Err(reason),
        }
    }

    fn built_in(&self, board: &Board, setup: &Setup) -> Result<Solver<Tilt>, StopReason> {
        self.problem(board, setup, BuiltIn)
    }

    fn moves(&self, board: &Board) -> Vec<(Tilt, Board)> {
        Tilt::ALL.into_iter().filter_map(|tilt| Some((tilt, self.after(board, tilt)?))).collect()
    }

    fn after(&self, board: &Board, tilt: Tilt) -> Option<Board> {
        (board.status() == Status::Playing).then(|| board.tilted(tilt))
    }

    fn move_name(&self, _: &Board, tilt: Tilt) -> String {
        tilt.letter().into()
    }

    fn status(&self, board: &Board) -> Status {
        board.status()
    }

    fn random(&self, rng: &mut Rng) -> Board {
        random::board(self.random_size, rng)
    }

    fn mutate(&self, board: &Board, rng: &mut Rng) -> Board {
        random::neighbour(board, rng)
    }

    fn draw(&self, board: &Board) -> Picture {
        let square = |place| match board.symbol(place as u32) {
            'R' => Square::Ball('R', puzzle_kit::Colour::Red),
            'B' => Square::Ball('B', puzzle_kit::Colour::Blue),
            'O' => Square::Hole,
            '#' => Square::Wall,
            _ => Square::Floor,
        };
        Picture::new(board.size.columns, (0..board.cells.len()).map(square))
    }

    fn board_of(&self, start: &Board, state: &dyn Any) -> Option<Board> {
        state.downcast_ref::<Pair>()?.on(start)
    }

    fn fastest(&self, board: &Board) -> &'static str {
        if board.cells.len() < A_STAR_FROM_CELLS { "pruned-bfs" } else { "astar" }
    }
}
