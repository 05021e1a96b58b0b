//! Any sliding-block puzzle, from a picture of its start and its goal. One move takes one piece
//! anywhere that it can get to, round corners too.
//!
//! ```
//! use puzzle_kit::{Entry, Runner, read_all};
//! use sliding_blocks::blocks::Blocks;
//!
//! let puzzle = Blocks::default();
//! let boards = read_all(&puzzle, "AB.\nAC.\n...\ngoal\n..A\n..A\n...")?;
//! let run = Runner::new(&puzzle).run(&boards[0], &Entry::new(&puzzle, "bfs")?, &Default::default())?;
//! assert_eq!(run.report.outcome.length(), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;
use std::str::FromStr;

use puzzle_kit::{
    Input, Point, Puzzle, ReadError, Rng, SettingError, Settings, Size, is_separator, read_one,
};

use crate::Rectangle;
use crate::engine::{Bits, Engine, Placements, Step, Words};
use crate::piece::{Cells, MAX_SIDE, Piece};
use crate::read::any_shape;
use crate::tray::{KEY, Tray};

const USUAL_SIZE: Size = Size::new(4, 4);

/// The plugin.
#[derive(Debug, Clone, Copy, Default)]
pub struct Blocks {
    size: Option<Size>,
}

/// Pieces, walls and a goal. It prints as two grids, with the line `goal` between them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board(pub(crate) Tray);

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\ngoal\n{}", self.0, self.0.target())
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_one(&Blocks::default(), text)
    }
}

/// The search problem of any board. The plugin picks smaller states where they are enough.
pub type Shapes = Engine<Box<[u64]>, Shift>;

impl Shapes {
    /// The problem of `board`.
    pub fn of_any_size(Board(tray): &Board) -> Self {
        Self::of(tray, Placements::of(tray))
    }
}

impl<W: Words> Engine<W, Shift> {
    /// The rectangle around each piece of `state`. The first is one that the goal names.
    pub fn pieces(&self, state: &Bits<W>) -> impl Iterator<Item = Rectangle> {
        self.placed(state).map(Piece::bounds)
    }
}

/// A move, as the first cell of a piece before and after. A search does not know the letters, so
/// its name, such as `N:DR` for "N down and right", comes from [`Puzzle::move_name`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shift {
    from: u8,
    to: u8,
}

impl Step for Shift {
    const HAS_LANES: bool = false;

    type Place = u8;

    fn place(piece: &Piece) -> u8 {
        piece.first_cell()
    }

    #[inline(always)]
    fn between(from: u8, to: u8) -> Self {
        Self { from, to }
    }

    #[inline(always)]
    fn mover(self) -> u8 {
        self.to
    }
}

impl Shift {
    pub(crate) fn all(tray: &Tray) -> impl Iterator<Item = (Self, Tray)> {
        tray.pieces.iter().flat_map(move |piece| {
            let ends = tray.routes(piece).into_iter().skip(1).map(|route| route.end);
            ends.map(move |end| {
                (Self::between(piece.first_cell(), end.first_cell()), tray.with(end))
            })
        })
    }

    /// A piece whose character would cut a list of moves apart goes by its first cell.
    pub(crate) fn name(self, tray: &Tray) -> String {
        let Some((piece, way)) = self.way(tray) else { return "?".into() };
        let from = Point::new(usize::from(self.from) / MAX_SIDE, usize::from(self.from) % MAX_SIDE);
        if is_separator(piece.letter) {
            format!("{from}:{way}")
        } else {
            format!("{}:{way}", piece.letter)
        }
    }

    /// The piece afterwards, and the initials of its steps.
    pub(crate) fn way(self, tray: &Tray) -> Option<(Piece, String)> {
        let piece = tray.pieces.iter().find(|piece| piece.first_cell() == self.from)?;
        tray.way(piece, |end| end.first_cell() == self.to)
    }
}

/// The methods of [`Puzzle`] that follow from the rules, for a `Board(Tray)`.
macro_rules! rules {
    () => {
        const COSTS: &'static [&'static str] = &["cells"];

        type Move = $crate::blocks::Shift;

        fn problem<O: puzzle_kit::Offer>(
            &self,
            board: &Self::Board,
            setup: &puzzle_kit::Setup,
            offer: O,
        ) -> Result<puzzle_kit::Solver<Shift>, state_search::StopReason> {
            $crate::engine::offer(&board.0, setup, offer)
        }

        fn built_in(
            &self,
            board: &Self::Board,
            setup: &puzzle_kit::Setup,
        ) -> Result<puzzle_kit::Solver<Shift>, state_search::StopReason> {
            self.problem(board, setup, puzzle_kit::BuiltIn)
        }

        fn moves(&self, board: &Self::Board) -> Vec<(Shift, Self::Board)> {
            Shift::all(&board.0).map(|(shift, tray)| (shift, Board(tray))).collect()
        }

        fn after(&self, board: &Self::Board, shift: Shift) -> Option<Self::Board> {
            Some(Board(board.0.with(shift.way(&board.0)?.0)))
        }

        fn move_name(&self, board: &Self::Board, shift: Shift) -> String {
            shift.name(&board.0)
        }

        fn cost(&self, board: &Self::Board, shift: Shift, _: &str) -> u64 {
            shift.way(&board.0).map_or(0, |(_, way)| way.len() as u64)
        }

        fn status(&self, board: &Self::Board) -> puzzle_kit::Status {
            board.0.status()
        }

        fn mutate(&self, board: &Self::Board, rng: &mut Rng) -> Self::Board {
            if rng.one_in(3) {
                return self.random(rng);
            }
            (0..=rng.below(20)).fold(board.clone(), |board, _| {
                rng.pick(&self.moves(&board)).map_or(&board, |(_, after)| after).clone()
            })
        }

        fn draw(&self, board: &Self::Board) -> puzzle_kit::Picture {
            board.0.picture()
        }
    };
}

pub(crate) use rules;

/// There are letters for only as many pieces as fill a square of this side.
const PLAYED_SIDE: usize = 6;

impl Puzzle for Blocks {
    const NAME: &'static str = "blocks";
    const RULES: &'static str = "\
        Some pieces must reach the marked cells. A move takes one piece anywhere it can get to: \
        D:UL takes D up and then left.";
    const EXAMPLE: &'static str = "BB.#\nAC..\nAA.D\ngoal\n...#\n.A..\n.AA.";

    type Board = Board;

    rules!();

    fn new(settings: &Settings) -> Result<Self, SettingError> {
        let fits =
            |size: &Size| [size.rows, size.columns].iter().all(|it| (3..=MAX_SIDE).contains(it));
        match settings.size() {
            Some(size) if !fits(&size) => Err(SettingError::new(format!(
                "trays are generated from 3x3 to {MAX_SIDE}x{MAX_SIDE}"
            ))),
            size => Ok(Self { size }),
        }
    }

    fn read(&self, input: &mut Input) -> Result<Option<Board>, ReadError> {
        Ok(any_shape::tray(input)?.map(Board))
    }

    /// People who draw with arrows, such as `<>`, do not mean all the `<` to be one piece.
    fn describe(&self, Board(tray): &Board) -> Option<String> {
        let split = tray.pieces.iter().filter(|piece| piece.parts().len() > 1);
        let letters = Vec::from_iter(split.map(|piece| piece.letter.to_string())).join(" ");
        (!letters.is_empty()).then(|| format!("in separate parts, which move together: {letters}"))
    }

    /// A bent piece that is to go anywhere, among small rectangles that leave a quarter free. A large
    /// tray would then be too hard, so play is walled in to 6×6 cells of which few are free, and
    /// the goal is close by.
    fn random(&self, rng: &mut Rng) -> Board {
        let size = self.size.unwrap_or(USUAL_SIZE);
        let (mut bent, gap) = (Cells::default(), rng.below(4));
        (0..4).filter(|&cell| cell != gap).for_each(|cell| bent.insert(cell / 2, cell % 2));
        let mut anywhere = || Piece {
            row: rng.below(size.rows - 1),
            column: rng.below(size.columns - 1),
            ..Piece::of(KEY, bent)
        };
        let mut tray = Tray::new(size, vec![anywhere()]);
        tray.goal = vec![anywhere()];
        let is_large = size.cells() > PLAYED_SIDE * PLAYED_SIDE;
        if is_large {
            let (start, goal) = (&tray.pieces[0], &mut tray.goal[0]);
            goal.row = goal.row.clamp(start.row.saturating_sub(1), start.row + 1);
            goal.column = goal.column.clamp(start.column.saturating_sub(1), start.column + 1);
            let played = |at: usize, side: usize| {
                let first = at.saturating_sub(2).min(side.saturating_sub(PLAYED_SIDE));
                first..first + PLAYED_SIDE
            };
            let (rows, columns) =
                (played(start.row, size.rows), played(start.column, size.columns));
            for (row, column) in
                (0..size.cells()).map(|nth| (nth / size.columns, nth % size.columns))
            {
                if !rows.contains(&row) || !columns.contains(&column) {
                    tray.walls.insert(row, column);
                }
            }
        }
        let free = size.cells().min(PLAYED_SIDE * PLAYED_SIDE) / if is_large { 6 } else { 4 };
        for _ in 0..size.cells() * 4 {
            let shape = [Size::new(1, 1), Size::new(1, 2), Size::new(2, 1)][rng.below(3)];
            if tray.empty_cells() >= free + shape.cells() {
                tray.add(rng.below(size.rows), rng.below(size.columns), shape);
            }
        }
        Board(tray)
    }
}
