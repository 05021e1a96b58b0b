//! The plugin.

use std::any::Any;
use std::ops::Range;
use std::str::FromStr;

use puzzle_kit::{
    BuiltIn, Colour, Direction, Input, Offer, Picture, Point, Puzzle, ReadError, Reading, Rng,
    Setting, SettingError, Settings, Setup, Size, Solver, Square, Status, read_one,
};
use state_search::StopReason;

use crate::board::{MAX_SIDE, distance};
use crate::floor::{GROUND, WALL};
use crate::maze::{self, Rule};
use crate::{Board, Cell, Maze, Place, Slide, Slides, random, read};

/// With its bound, a state of this type takes 16 bytes.
type SmallSlides = Slides<u8, 16>;

const MOST_PLACINGS_FOR_ASTAR: f64 = 1e7;

const GOAL: Setting = Setting::new(
    "goal",
    &["stop", "pass"],
    "With stop, a maze's piece must stop on the target; with pass, the target catches it. Either \
     has generate make mazes [default: pass for a maze of S, F and 0, and otherwise stop]",
);

/// On a terminal, a larger maze is drawn only around its piece.
const MOST_SHOWN: usize = 40;
const CLOSE_UP: Size = Size::new(11, 23);

/// Boards of up to 32×32 with up to 20 pieces, and mazes of up to 4096×4096.
#[derive(Debug, Clone)]
pub struct Ice {
    random_size: Size,
    /// If one was chosen, random boards are mazes.
    rule: Option<Rule>,
}

impl Default for Ice {
    fn default() -> Self {
        Self { random_size: Size::new(7, 7), rule: None }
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
        column 5. In a maze, the way alone names the move.";
    const SETTINGS: &'static [Setting] = &[GOAL];
    const COSTS: &'static [&'static str] = &["cells"];
    const EXAMPLE: &'static str = "A..#\n.~..\n..B.\ngoal\n....\n....\n...A";

    type Board = Board;
    type Move = Slide;

    fn new(settings: &Settings) -> Result<Self, SettingError> {
        let size = settings.size().unwrap_or(Self::default().random_size);
        let rule = settings.choice(&GOAL)?.map(|nth| [Rule::Stop, Rule::Pass][nth]);
        let most = if rule.is_some() { maze::MAX_SIDE } else { MAX_SIDE };
        if ![size.rows, size.columns].iter().all(|side| (2..=most).contains(side)) {
            return Err(SettingError::new(format!(
                "boards are generated from 2x2 to {MAX_SIDE}x{MAX_SIDE}, and with --goal mazes up \
                 to {0}x{0}",
                maze::MAX_SIDE
            )));
        }
        Ok(Self { random_size: size, rule })
    }

    fn read(&self, input: &mut Input) -> Result<Option<Board>, ReadError> {
        read::board(input, self.rule)
    }

    /// A log knows a maze by the same text whether or not its file says `goal stop`.
    fn text_in_logs(&self, board: &Board) -> String {
        let text = board.to_string();
        text.strip_suffix(maze::STOP_LINE).map(String::from).unwrap_or(text)
    }

    fn problem<O: Offer>(
        &self,
        board: &Board,
        setup: &Setup,
        offer: O,
    ) -> Result<Solver<Slide>, StopReason> {
        if let Some(mut maze) = Maze::new(board, setup.limits)? {
            maze.counts_cells = setup.cost.is_some();
            return Ok(if maze.counts_cells { offer.costed(maze) } else { offer.reversible(maze) });
        }
        let solver = match SmallSlides::fitting(board, setup.limits)? {
            Some(small) => offered(small, setup, offer),
            None => offered(Slides::new(board, setup.limits)?, setup, offer),
        };
        Ok(solver.not_reversible_because("only a maze has just one goal position to search from"))
    }

    fn built_in(&self, board: &Board, setup: &Setup) -> Result<Solver<Slide>, StopReason> {
        self.problem(board, setup, BuiltIn)
    }

    fn moves(&self, board: &Board) -> Vec<(Slide, Board)> {
        let tries =
            board.pieces.iter().flat_map(|piece| Direction::ALL.map(|it| (piece.point, it)));
        tries.filter_map(|(from, direction)| board.slid(from, direction)).collect()
    }

    fn after(&self, board: &Board, slide: Slide) -> Option<Board> {
        let (legal, after) = board.slid(board.origin(slide), slide.direction)?;
        // In a maze the way is all of a move, whichever problem found it.
        (legal == slide || board.rink.is_maze).then_some(after)
    }

    fn cost(&self, board: &Board, slide: Slide, _: &str) -> u64 {
        let from = board.origin(slide);
        board.stop(from, slide.direction).map_or(0, |to| distance(from, to))
    }

    /// `R` in a maze. Otherwise `A:R`, or by the cell, as `r2c5:R`, for one of several like pieces and
    /// for punctuation.
    fn move_name(&self, board: &Board, Slide { from, direction, .. }: Slide) -> String {
        let is_unique =
            |symbol: &char| symbol.is_alphanumeric() && board.pieces.find(*symbol).count() == 1;
        match board.pieces.at(from.into()).filter(is_unique) {
            _ if board.rink.is_maze => direction.to_string(),
            Some(symbol) => format!("{symbol}:{direction}"),
            None => format!("{}:{direction}", Point::from(from)),
        }
    }

    fn status(&self, board: &Board) -> Status {
        if board.is_won() { Status::Won } else { Status::Playing }
    }

    fn random(&self, rng: &mut Rng) -> Board {
        match self.rule {
            Some(rule) => random::maze(self.random_size, rule, rng),
            None => random::board(self.random_size, rng),
        }
    }

    fn mutate(&self, board: &Board, rng: &mut Rng) -> Board {
        random::neighbour(board, rng)
    }

    fn draw(&self, board: &Board) -> Picture {
        let Size { rows, columns } = board.rink.floor.size;
        draw(board, 0..rows, 0..columns)
    }

    fn close_up(&self, board: &Board) -> Option<(Point, Picture)> {
        let Size { rows, columns } = board.rink.floor.size;
        let around = |middle: usize, shown: usize, side: usize| {
            let first = middle.saturating_sub(shown / 2).min(side.saturating_sub(shown));
            first..side.min(first + shown)
        };
        let piece = board.pieces.iter().next().filter(|_| rows.max(columns) > MOST_SHOWN)?.point;
        let rows = around(piece.row, CLOSE_UP.rows, rows);
        Some((piece, draw(board, rows, around(piece.column, CLOSE_UP.columns, columns))))
    }

    fn board_of(&self, start: &Board, state: &dyn Any) -> Option<Board> {
        let (&place, [from, _]) = (state.downcast_ref::<Place>()?, maze::ends(start));
        Some(Board { pieces: start.pieces.moved(from, place.into()), ..start.clone() })
    }

    /// A* is a little faster while its states fit, but keeps several times as many as IDA* does. A maze
    /// has no bound worth the work.
    fn fastest(&self, Board { rink, pieces }: &Board) -> &'static str {
        if rink.is_maze {
            return "pruned-bfs";
        }
        let cells = rink.floor.points().filter(|&it| rink.floor.at(it) != WALL).count();
        let placings = (cells as f64).powi(pieces.all().len() as i32);
        if placings <= MOST_PLACINGS_FOR_ASTAR { "astar" } else { "idastar:table=3G" }
    }

    fn other_reading(&self, board: &Board) -> Option<Reading<Board>> {
        let letter = board.rink.doubtful_target?;
        let [start, target] = maze::ends(board);
        Some(Reading {
            board: maze::board(board.rink.floor.clone(), start, target, Rule::Pass),
            rule: format!("if {letter} catches it"),
            instead_of: format!("if the piece must stop on {letter}"),
        })
    }

    fn describe(&self, board: &Board) -> Option<String> {
        let shape = || board.rink.goal_grid().to_string().replace('\n', "/");
        match board.rink.is_maze.then(|| maze::rule(board)) {
            Some(Rule::Stop) => Some("goal: stop (the piece must stop on the target)".into()),
            Some(Rule::Pass) => Some("goal: pass (the target catches the piece)".into()),
            None => board.rink.is_goal_anywhere.then(|| format!("goal, anywhere: {}", shape())),
        }
    }
}

fn offered<C: Cell, const N: usize>(
    mut slides: Slides<C, N>,
    setup: &Setup,
    offer: impl Offer,
) -> Solver<Slide> {
    slides.counts_cells = setup.cost.is_some();
    if slides.counts_cells { offer.costed(slides) } else { offer.forward(slides) }
}

/// That part of the board.
fn draw(Board { rink, pieces }: &Board, rows: Range<usize>, columns: Range<usize>) -> Picture {
    let points = || rows.clone().flat_map(|row| columns.clone().map(move |it| Point::new(row, it)));
    let square = |point| match (pieces.at(point), rink.floor.at(point)) {
        (Some(symbol), _) => Square::Ball(symbol, Colour::of_letter(symbol)),
        (_, WALL) => Square::Wall,
        (_, GROUND) if !(rink.is_maze && rink.is_target(point)) => Square::Ground,
        _ => Square::Floor,
    };
    let mut picture = Picture::new(columns.len(), points().map(square));
    for point in points() {
        let (row, column) = (point.row - rows.start, point.column - columns.start);
        if rink.is_target(point) {
            picture = picture.with_goal(row, column);
        }
    }
    // Only a maze is drawn in parts, and it has no thin walls.
    rink.fences.iter().fold(picture, Picture::with_thin_walls_of)
}
