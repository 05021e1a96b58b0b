//! Klotski: [`blocks`](crate::blocks) in five rows of four, where the big piece is to reach the
//! bottom centre unless a target says otherwise.

use std::fmt;

use puzzle_kit::{Input, Puzzle, ReadError, Rng, SettingError, Settings, Size};

use crate::Rectangle;
pub use crate::blocks::Shift;
use crate::blocks::rules;
use crate::engine::{Bits, Engine, Placements, public_problem};
use crate::piece::Piece;
use crate::read::letters::Letters;
use crate::read::{Grid, put_first};
use crate::tray::{KEY, Tray};

const SIZE: Size = Size::new(5, 4);
const BIG: Size = Size::new(2, 2);
const LETTERS: Letters =
    Letters { widths: 4..=4, extra_rows: 1, fixed: "._-", allows_digits: true };

/// The plugin. It reads grids of 5 rows and 4 columns, with a letter for each piece, and if it
/// `TAKES_TARGETS` then a second grid that is labelled as the goal.
#[derive(Debug, Clone, Copy)]
pub struct Plugin<const TAKES_TARGETS: bool> {
    _private: (),
}

/// The plugin for the classic goal alone. [`Pieces`] holds any of its boards.
pub type Klotski = Plugin<false>;

/// The plugin for any goal, which `slide` has.
pub type AnyKlotski = Plugin<true>;

/// [`Klotski`](type@Klotski) with no settings.
#[expect(non_upper_case_globals, reason = "it is used like a unit struct")]
pub const Klotski: Klotski = Plugin { _private: () };

/// Lettered pieces. It prints as a grid, followed by its target if it has one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board<const MAY_HAVE_TARGET: bool = false>(Tray);

impl<const T: bool> fmt::Display for Board<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            tray if big_piece(tray).is_some_and(|big| tray.goal == [at_exit(big)]) => tray.fmt(f),
            tray => write!(f, "{tray}\ngoal\n{}", tray.target()),
        }
    }
}

/// `A`, or else the only piece of its size.
fn big_piece(tray: &Tray) -> Option<&Piece> {
    let named = |letter| tray.pieces.iter().find(|piece| piece.letter == letter);
    let mut big = tray.pieces.iter().filter(|piece| piece.size == BIG);
    named(KEY).or(named('a')).or(big.next().filter(|_| big.next().is_none()))
}

fn at_exit(piece: &Piece) -> Piece {
    Piece::rectangle(piece.letter, 3, 1, BIG)
}

/// Among digits, 0 is an empty cell unless another symbol is.
fn empty_symbols(grid: &Grid) -> &'static str {
    if grid.symbols().any(|symbol| LETTERS.fixed.contains(symbol)) { LETTERS.fixed } else { "._-0" }
}

impl<const TAKES_TARGETS: bool> Puzzle for Plugin<TAKES_TARGETS> {
    const NAME: &'static str = "klotski";
    const EXAMPLE: &'static str = "HAAI\nHAAI\nJBBK\nJNOK\nP..Q";

    type Board = Board<TAKES_TARGETS>;

    rules!();

    fn new(settings: &Settings) -> Result<Self, SettingError> {
        match settings.size() {
            None | Some(SIZE | Size { rows: 4, columns: 5 }) => Ok(Self { _private: () }),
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
        let mut tray = grid.tray((empty_symbols(&grid), ""), bent, check)?;
        grid.check_room(&tray)?;
        if tray.pieces.iter().any(|piece| piece.letter.is_ascii_digit()) {
            input.assume(
                grid.first_line(),
                "each digit is taken to name one piece, and not a kind of piece",
            );
        }

        if input.find_goal(&LETTERS)?
            && let Some(target) = LETTERS.grid(input, true)?
        {
            if !TAKES_TARGETS {
                return Err(target.error_at(0, "a target needs the plugin `AnyKlotski`"));
            }
            target.as_goal_of(&mut tray, empty_symbols(&grid))?;
            return Ok(Some(Board(tray)));
        }
        let big = *big_piece(&tray)
            .ok_or_else(|| grid.error_at(0, format!("no big piece: call it {KEY}")))?;
        let Piece { letter, size, .. } = big;
        if size != BIG {
            return Err(
                grid.error_in(letter, format!("{letter} is the big piece: 2x2, not {size}"))
            );
        } else if !letter.eq_ignore_ascii_case(&KEY) {
            input.assume(grid.first_line(), format!("{letter} is taken as the big piece"));
        }
        tray.goal = vec![at_exit(&big)];
        put_first(&mut tray, letter);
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

/// The search problem of a Klotski board. No set of rectangles that fits has over 128 placements.
pub struct Pieces(Engine<[u64; 2], Shift>);

/// Where the pieces are. Like pieces are interchangeable.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Layout(Bits<[u64; 2]>);

impl Pieces {
    /// The problem of `board`.
    pub fn new(Board(tray): &Board) -> Self {
        Self(Engine::new(tray, Placements::of(tray)))
    }

    /// The pieces of `layout`, the big one first.
    pub fn pieces(&self, layout: &Layout) -> impl Iterator<Item = Rectangle> {
        self.0.pieces(&layout.0).map(Piece::bounds)
    }
}

public_problem!(Pieces, Layout, Shift);
