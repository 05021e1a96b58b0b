//! Klotski: [`blocks`](crate::blocks) in five rows of four, where the big piece is to reach the
//! bottom centre unless a target says otherwise.

use std::fmt;
use std::str::FromStr;

use puzzle_kit::{Grid, Input, Puzzle, ReadError, Rng, SettingError, Settings, Size, read_one};

pub use crate::blocks::Shift;
use crate::blocks::rules;
use crate::engine::Engine;
use crate::piece::Piece;
use crate::read::letters::Letters;
use crate::read::{self, check_room, put_first, set_goal};
use crate::tray::{KEY, Tray};

const SIZE: Size = Size::new(5, 4);
const BIG: Size = Size::new(2, 2);
/// Some files give all pieces of one shape the same digit. The classic boards have so many shapes.
const KINDS: usize = 4;
const LETTERS: Letters =
    Letters { widths: 4..=4, extra_rows: 1, fixed: "._-", allows_digits: true };

/// The plugin. It reads grids of 5 rows and 4 columns, with a letter for each piece, and perhaps a
/// second grid that is labelled as the goal.
#[derive(Debug, Clone, Copy, Default)]
pub struct Klotski;

/// Lettered pieces. It prints as a grid, followed by its target if it has one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board(Tray);

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_one(&Klotski, text)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            tray if big_piece(tray).is_some_and(|big| tray.goal == [at_exit(big)]) => tray.fmt(f),
            tray => write!(f, "{tray}\ngoal\n{}", tray.target()),
        }
    }
}

/// The only piece of its size, or `A` where there are several.
fn big_piece(tray: &Tray) -> Option<&Piece> {
    let big = || tray.pieces.iter().filter(|piece| piece.size == BIG);
    big().find(|piece| big().count() == 1 || piece.letter.eq_ignore_ascii_case(&KEY))
}

fn at_exit(piece: &Piece) -> Piece {
    Piece::rectangle(piece.letter, 3, 1, BIG)
}

/// Among digits, 0 is an empty cell unless another symbol is.
fn empty_symbols(grid: &Grid) -> &'static str {
    if grid.symbols().iter().any(|&symbol| LETTERS.fixed.contains(symbol)) {
        LETTERS.fixed
    } else {
        "._-0"
    }
}

impl Puzzle for Klotski {
    const NAME: &'static str = "klotski";
    const RULES: &'static str = "\
        The large piece must reach the marked cells. A move takes one piece anywhere it can get \
        to: D:UL takes D up and then left.";
    const EXAMPLE: &'static str = "HAAI\nHAAI\nJBBK\nJNOK\nP..Q";

    type Board = Board;

    rules!();

    fn new(settings: &Settings) -> Result<Self, SettingError> {
        match settings.size() {
            None | Some(SIZE | Size { rows: 4, columns: 5 }) => Ok(Self),
            Some(_) => {
                Err(SettingError::new("Klotski has 5 rows and 4 columns; try --puzzle blocks"))
            }
        }
    }

    fn read(&self, input: &mut Input) -> Result<Option<Self::Board>, ReadError> {
        let grid = loop {
            if !input.find_board(&LETTERS)? {
                return Ok(None);
            } else if let Some(grid) = LETTERS.grid(input, false)? {
                break grid;
            }
        };
        let bent = |letter| {
            format!(
                "piece {letter} is bent or in two parts; each piece is a rectangle with a symbol \
                 of its own, and for other shapes there is --puzzle blocks"
            )
        };
        let check = |piece: &Piece| (!piece.is_rectangle()).then(|| bent(piece.letter));
        let mut tray = read::tray(&grid, (empty_symbols(&grid), ""), check)?;
        if tray.pieces.len() <= KINDS && tray.pieces.iter().all(|it| it.letter.is_ascii_digit()) {
            let cause = "does each digit name one piece, or a kind of piece? \
                         Give each piece a letter of its own";
            return Err(grid.error(cause));
        }

        if input.find_goal(&LETTERS)?
            && let Some(target) = LETTERS.grid(input, true)?
        {
            set_goal(&target, &mut tray, empty_symbols(&grid))?;
        } else {
            let cause =
                "no big piece: one piece must be 2x2, and of several it is the one called A";
            let big = *big_piece(&tray).ok_or_else(|| grid.error(cause))?;
            tray.goal = vec![at_exit(&big)];
            put_first(&mut tray, big.letter);
        }
        check_room(&grid, &tray)?;
        Ok(Some(Board(tray)))
    }

    /// Pieces of one and two cells, with two cells left free.
    fn random(&self, rng: &mut Rng) -> Self::Board {
        let big = Piece::rectangle(KEY, rng.below(3), rng.below(3), BIG);
        let mut tray = Tray { goal: vec![at_exit(&big)], ..Tray::new(SIZE, vec![big]) };
        for _ in 0..30 {
            let size = if rng.one_in(2) { Size::new(1, 2) } else { Size::new(2, 1) };
            if tray.pieces.len() <= 5 {
                tray.add(rng.below(SIZE.rows), rng.below(SIZE.columns), size);
            }
        }
        while tray.empty_cells() > 2 {
            tray.add(rng.below(SIZE.rows), rng.below(SIZE.columns), Size::new(1, 1));
        }
        Board(tray)
    }
}

/// The search problem of a Klotski board. Its method `pieces` reads a state.
pub type Pieces = Engine<[u64; 2], Shift>;

impl Pieces {
    /// The problem of `board`, unless its goal names so many pieces that a state has no room for
    /// all their places. That never happens with the classic goal.
    pub fn new(Board(tray): &Board) -> Option<Self> {
        Self::fitting(tray)
    }
}

impl From<Board> for crate::blocks::Board {
    /// The same board, for [`Shapes`](crate::blocks::Shapes), which has room for any goal.
    fn from(Board(tray): Board) -> Self {
        Self(tray)
    }
}
