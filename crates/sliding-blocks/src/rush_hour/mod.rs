//! Rush Hour: drive cars and lorries along their lanes until the red car, `A`, touches the right
//! edge. One move slides one vehicle any distance.

mod traffic;

use std::fmt;

use puzzle_kit::{
    Input, Offer, Picture, Puzzle, ReadError, Rng, SettingError, Settings, Setup, Size, Solver,
    Status,
};
use state_search::StopReason;

pub use self::traffic::{Jam, Traffic};
use crate::read::Notation;
use crate::tray::{DOWN, KEY, LEFT, Piece, RIGHT, Tray, UP};

const SIDE: usize = 6;
const EXIT_ROW: usize = 2;

const NOTATION: Notation = Notation {
    size: Size::new(SIDE, SIDE),
    empty: "o._",
    walls: "x#",
    piece: "vehicle",
    key: "red car",
    bent: "is bent or in two parts; a vehicle is one straight line",
};

/// The plugin. It reads 6×6 grids, 36-character lines, and rows of Fogleman's database.
#[derive(Debug, Clone, Copy)]
pub struct RushHour;

/// Vehicles and walls. It prints as a grid.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board(Tray);

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A move. It prints as `A+2`: plus is right or down, minus is left or up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Drive {
    letter: u8,
    cells: i8,
}

impl fmt::Display for Drive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:+}", char::from(self.letter), self.cells)
    }
}

fn is_across(vehicle: &Piece) -> bool {
    vehicle.size.rows == 1
}

impl Puzzle for RushHour {
    const NAME: &'static str = "rush-hour";

    type Board = Board;
    type Move = Drive;

    fn new(settings: &Settings) -> Result<Self, SettingError> {
        match settings.size() {
            Some(size) if size != NOTATION.size => {
                Err(SettingError::new("Rush Hour is always 6x6"))
            }
            _ => Ok(Self),
        }
    }

    fn read(&self, input: &mut Input) -> Result<Option<Board>, ReadError> {
        let Some((tray, grid)) = NOTATION.read(input)? else { return Ok(None) };
        let red = &tray.pieces[0];
        for vehicle @ &Piece { letter, size, .. } in &tray.pieces {
            let is_in_exit_row = is_across(vehicle) && vehicle.row == EXIT_ROW;
            let fault = match (size.rows, size.columns) {
                (1, 1) => "has one cell, but needs two or more; a wall is x",
                (2.., 2..) => NOTATION.bent,
                _ if vehicle == red && !is_across(red) => "is the red car, and must lie sideways",
                _ if letter == 'X' && is_in_exit_row && red.row != EXIT_ROW => {
                    "looks like the red car, which must be called A"
                }
                _ => continue,
            };
            return Err(grid.error_in(letter, format!("vehicle {letter} {fault}")));
        }
        Ok(Some(Board(tray)))
    }

    fn problem<O: Offer>(
        &self,
        board: &Board,
        _: &Setup,
        offer: O,
    ) -> Result<Solver<Drive>, StopReason> {
        Ok(offer.forward(Traffic::new(board)).not_reversible_because(crate::MANY_GOALS))
    }

    fn moves(&self, Board(tray): &Board) -> Vec<(Drive, Board)> {
        let mut moves = Vec::new();
        for vehicle in &tray.pieces {
            let ways = if is_across(vehicle) { [LEFT, RIGHT] } else { [UP, DOWN] };
            for (way, sign) in ways.into_iter().zip([-1, 1]) {
                let stops = std::iter::successors(tray.step(vehicle, way), |it| tray.step(it, way));
                moves.extend(stops.zip(1..).map(|(moved, cells)| {
                    (
                        Drive { letter: vehicle.letter as u8, cells: sign * cells },
                        Board(tray.with(moved)),
                    )
                }));
            }
        }
        moves
    }

    fn move_name(&self, _: &Board, drive: Drive) -> String {
        drive.to_string()
    }

    fn status(&self, Board(tray): &Board) -> Status {
        let red = tray.pieces[0];
        if red.column + red.size.columns == SIDE { Status::Won } else { Status::Playing }
    }

    fn random(&self, rng: &mut Rng) -> Board {
        let red = Piece { letter: KEY, row: EXIT_ROW, column: rng.below(3), size: Size::new(1, 2) };
        let mut tray = Tray::with_key(NOTATION.size, red);
        (0..40).for_each(|_| try_to_park(&mut tray, rng));
        Board(tray)
    }

    fn mutate(&self, board: &Board, rng: &mut Rng) -> Board {
        if rng.one_in(2) {
            return rng.pick(&self.moves(board)).map_or(board, |(_, after)| after).clone();
        }
        let mut tray = board.0.clone();
        for _ in 0..rng.below(3).min(tray.pieces.len() - 1) {
            tray.pieces.remove(1 + rng.below(tray.pieces.len() - 1));
        }
        (0..40).for_each(|_| try_to_park(&mut tray, rng));
        Board(tray)
    }

    fn draw(&self, board: &Board) -> Picture {
        board.0.picture()
    }
}

fn try_to_park(tray: &mut Tray, rng: &mut Rng) {
    let length = if rng.one_in(4) { 3 } else { 2 };
    let size = if rng.one_in(2) { Size::new(1, length) } else { Size::new(length, 1) };
    tray.add(rng.below(SIDE), rng.below(SIDE), size);
}
