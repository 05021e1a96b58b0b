//! Klotski: slide pieces until the big one, `A`, is at the bottom centre. One move takes one piece
//! anywhere that it can get to, round corners too.

mod layout;

use std::fmt;

use puzzle_kit::{
    Input, Offer, Picture, Puzzle, ReadError, Rng, SettingError, Settings, Setup, Size, Solver,
    Status,
};
use state_search::StopReason;

pub use self::layout::{Layout, Pieces};
use crate::read::Notation;
use crate::tray::{DOWN, KEY, LEFT, Piece, RIGHT, Tray, UP};

const SIZE: Size = Size::new(5, 4);
const BIG: Size = Size::new(2, 2);
/// The top left cell of the big piece, once it is at the exit.
const EXIT: u8 = 13;

const NOTATION: Notation = Notation {
    size: SIZE,
    empty: "._",
    walls: "",
    piece: "piece",
    key: "big piece",
    bent: "is bent or in two parts; each piece is a rectangle with a letter of its own",
};

/// The plugin. It reads grids of 5 rows and 4 columns, with a letter for each piece.
#[derive(Debug, Clone, Copy)]
pub struct Klotski;

/// Lettered pieces. It prints as a grid.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board(Tray);

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A move, as the top left cell of a piece before and after. A search does not know the letters,
/// so its name, such as `N:DR` for "N down and right", comes from [`Puzzle::move_name`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shift {
    from: u8,
    to: u8,
}

fn corner(piece: &Piece) -> u8 {
    (piece.row * SIZE.columns + piece.column) as u8
}

/// Each place that `piece` can get to, with a shortest way there.
fn routes(tray: &Tray, piece: &Piece) -> Vec<(Piece, String)> {
    let mut routes = vec![(*piece, String::new())];
    let mut done = 0;
    while let Some((at, route)) = routes.get(done).cloned() {
        for way in [UP, DOWN, LEFT, RIGHT] {
            let next = tray.step(&at, way).filter(|next| routes.iter().all(|it| it.0 != *next));
            routes.extend(next.map(|next| (next, format!("{route}{}", way.initial))));
        }
        done += 1;
    }
    routes.split_off(1)
}

impl Puzzle for Klotski {
    const NAME: &'static str = "klotski";

    type Board = Board;
    type Move = Shift;

    fn new(settings: &Settings) -> Result<Self, SettingError> {
        match settings.size() {
            None | Some(SIZE | Size { rows: 4, columns: 5 }) => Ok(Self),
            Some(_) => Err(SettingError::new("Klotski always has 5 rows and 4 columns")),
        }
    }

    fn read(&self, input: &mut Input) -> Result<Option<Board>, ReadError> {
        let Some((tray, grid)) = NOTATION.read(input)? else { return Ok(None) };
        match tray.pieces[0] {
            Piece { size: BIG, .. } => Ok(Some(Board(tray))),
            Piece { letter, size, .. } => {
                Err(grid.error_in(letter, format!("{letter} is the big piece: 2x2, not {size}")))
            }
        }
    }

    fn problem<O: Offer>(
        &self,
        board: &Board,
        _: &Setup,
        offer: O,
    ) -> Result<Solver<Shift>, StopReason> {
        Ok(offer.forward(Pieces::new(board)).not_reversible_because(crate::MANY_GOALS))
    }

    fn moves(&self, Board(tray): &Board) -> Vec<(Shift, Board)> {
        let moves_of = |piece: &Piece| {
            let from = corner(piece);
            let shift =
                move |(moved, _)| (Shift { from, to: corner(&moved) }, Board(tray.with(moved)));
            routes(tray, piece).into_iter().map(shift)
        };
        tray.pieces.iter().flat_map(moves_of).collect()
    }

    fn move_name(&self, Board(tray): &Board, Shift { from, to }: Shift) -> String {
        let piece = tray.pieces.iter().filter(|piece| corner(piece) == from);
        let route = piece.flat_map(|it| routes(tray, it)).find(|(moved, _)| corner(moved) == to);
        route.map_or("?".into(), |(moved, route)| format!("{}:{route}", moved.letter))
    }

    fn status(&self, Board(tray): &Board) -> Status {
        if corner(&tray.pieces[0]) == EXIT { Status::Won } else { Status::Playing }
    }

    /// Pieces of one and two cells, with two cells left free.
    fn random(&self, rng: &mut Rng) -> Board {
        let big = Piece { letter: KEY, row: rng.below(3), column: rng.below(3), size: BIG };
        let mut tray = Tray::with_key(SIZE, big);
        let taken = |tray: &Tray| tray.pieces.iter().map(|it| it.size.cells()).sum::<usize>();
        for _ in 0..30 {
            let size = if rng.one_in(2) { Size::new(1, 2) } else { Size::new(2, 1) };
            if tray.pieces.len() <= 5 {
                tray.add(rng.below(SIZE.rows), rng.below(SIZE.columns), size);
            }
        }
        while taken(&tray) < SIZE.cells() - 2 {
            tray.add(rng.below(SIZE.rows), rng.below(SIZE.columns), Size::new(1, 1));
        }
        Board(tray)
    }

    fn mutate(&self, board: &Board, rng: &mut Rng) -> Board {
        if rng.one_in(3) {
            return self.random(rng);
        }
        (0..=rng.below(20)).fold(board.clone(), |board, _| {
            rng.pick(&self.moves(&board)).map_or(&board, |(_, after)| after).clone()
        })
    }

    fn draw(&self, board: &Board) -> Picture {
        board.0.picture()
    }
}
