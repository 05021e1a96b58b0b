//! Rush Hour: drive cars and lorries along their lanes until the red car touches the right edge.
//! One move slides one vehicle any distance.

use std::fmt;
use std::str::FromStr;

use puzzle_kit::{
    BuiltIn, Input, Offer, Picture, Puzzle, ReadError, Regression, Rng, Setting, SettingError,
    Settings, Setup, Size, Solver, Status, read_one,
};
use state_search::StopReason;

use crate::Rectangle;
use crate::engine::{self, Bits, Engine, Placements, Step, Words};
use crate::piece::Piece;
use crate::read::red_car::{self, exit_row};
use crate::read::vehicles::{self, MIN_SIDE};
use crate::regression::Backwards;
use crate::tray::{KEY, Tray};

const USUAL_SIDE: usize = 6;
const MAX_SIDE: usize = 12;

const RED: Setting = Setting::parsed::<char>(
    "red",
    "LETTER",
    "The red car [default: the A, X or R in the exit row]",
);

/// The plugin, for squares of up to 12×12. It reads grids, the same on one line, rows of Fogleman's
/// database, and CSV files of vehicles.
#[derive(Debug, Clone, Copy, Default)]
pub struct RushHour {
    side: Option<usize>,
    red: Option<char>,
}

/// Vehicles and walls. It prints as a grid, and names its red car where that is in doubt.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board(Tray);

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_one(&RushHour::default(), text)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tray, red) = (&self.0, self.0.pieces[0].letter);
        match red_car::by_custom(tray) {
            Ok(usual) if usual == red => tray.fmt(f),
            _ => write!(f, "{tray}\n{} {red}", red_car::LABEL),
        }
    }
}

/// A move. It prints as `A+2`: plus is right or down, minus is left or up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Drive {
    letter: u8,
    cells: i8,
}

impl Drive {
    /// From one place in a lane to another.
    pub(crate) fn new(letter: char, from: usize, to: usize) -> Self {
        Self { letter: letter as u8, cells: to as i8 - from as i8 }
    }

    /// A step of the backward search, which does not know yet where the vehicle is. So `cells` holds
    /// both places, of four bits each.
    pub(crate) fn backwards(letter: char, furthest_origin: usize, to: usize) -> Self {
        Self { letter: letter as u8, cells: (furthest_origin << 4 | to) as i8 }
    }

    /// The vehicle of such a step, and where it arrives.
    pub(crate) fn arrival(self) -> (char, usize) {
        (self.letter.into(), (self.cells & 0xf) as usize)
    }
}

impl fmt::Display for Drive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:+}", char::from(self.letter), self.cells)
    }
}

impl Step for Drive {
    const HAS_LANES: bool = true;

    /// As a drive from the top left corner.
    type Place = Self;

    fn place(vehicle: &Piece) -> Self {
        Self { letter: vehicle.letter as u8, cells: (vehicle.row + vehicle.column) as i8 }
    }

    #[inline(always)]
    fn between(from: Self, to: Self) -> Self {
        Self { letter: to.letter, cells: to.cells - from.cells }
    }

    #[inline(always)]
    fn mover(self) -> u8 {
        self.letter
    }
}

/// Backwards and then forwards, the shorter first.
fn drives(tray: &Tray, vehicle: &Piece) -> impl Iterator<Item = (Drive, Piece)> {
    let drive = |end: Piece| (Drive::between(Drive::place(vehicle), Drive::place(&end)), end);
    let mut drives: Vec<_> =
        tray.routes(vehicle)[1..].iter().map(|route| drive(route.end)).collect();
    drives.sort_by_key(|(drive, _)| drive.cells > 0);
    drives.into_iter()
}

impl Puzzle for RushHour {
    const NAME: &'static str = "rush-hour";
    const RULES: &'static str = "\
        The red car must reach the right edge. A move slides one vehicle along its length: A+2 \
        takes A two cells right or down, and C-1 takes C one cell left or up.";
    const SETTINGS: &'static [Setting] = &[RED];
    const COSTS: &'static [&'static str] = &["cells"];
    const EXAMPLE: &'static str = "BBB...\n..C..#\nAAC...\n..D...\n..D.EE\n......";

    type Board = Board;
    type Move = Drive;

    fn new(settings: &Settings) -> Result<Self, SettingError> {
        let fits =
            |size: &Size| size.rows == size.columns && (MIN_SIDE..=MAX_SIDE).contains(&size.rows);
        if settings.size().is_some_and(|size| !fits(&size)) {
            let cause =
                format!("Rush Hour is a square of {MIN_SIDE}x{MIN_SIDE} to {MAX_SIDE}x{MAX_SIDE}");
            return Err(SettingError::new(cause));
        }
        Ok(Self { side: settings.size().map(|size| size.rows), red: settings.value(&RED)? })
    }

    fn read(&self, input: &mut Input) -> Result<Option<Self::Board>, ReadError> {
        Ok(vehicles::tray(input, self.side, MAX_SIDE, self.red)?.map(Board))
    }

    fn problem<O: Offer>(
        &self,
        board: &Self::Board,
        setup: &Setup,
        offer: O,
    ) -> Result<Solver<Drive>, StopReason> {
        engine::offer(&board.0, setup, offer)
    }

    fn built_in(&self, board: &Board, setup: &Setup) -> Result<Solver<Drive>, StopReason> {
        self.problem(board, setup, BuiltIn)
    }

    fn regression(&self, Board(tray): &Board) -> Option<Regression<Drive>> {
        Some(Regression::new(Backwards::new(tray)))
    }

    /// On a 6×6, BFS is far the faster. On a larger board either may be, by any factor.
    fn rival(&self, Board(tray): &Board) -> Option<&'static str> {
        (tray.size.rows > USUAL_SIDE).then_some("regression")
    }

    fn moves(&self, Board(tray): &Self::Board) -> Vec<(Drive, Self::Board)> {
        let all = tray.pieces.iter().flat_map(|vehicle| drives(tray, vehicle));
        all.map(|(drive, end)| (drive, Board(tray.with(end)))).collect()
    }

    fn after(&self, Board(tray): &Self::Board, drive: Drive) -> Option<Self::Board> {
        let vehicle = tray.pieces.iter().find(|it| it.letter == char::from(drive.letter))?;
        let way = tray.directions(vehicle)[usize::from(drive.cells > 0)];
        let obstacles = tray.obstacles(|other| other.letter != vehicle.letter);
        let end = (0..drive.cells.abs())
            .try_fold(*vehicle, |it, _| it.step(way, tray.size, &obstacles))?;
        (drive.cells != 0).then(|| Board(tray.with(end)))
    }

    fn move_name(&self, _: &Self::Board, drive: Drive) -> String {
        drive.to_string()
    }

    fn cost(&self, _: &Self::Board, drive: Drive, _: &str) -> u64 {
        drive.cells.unsigned_abs().into()
    }

    fn status(&self, board: &Self::Board) -> Status {
        board.0.status()
    }

    fn random(&self, rng: &mut Rng) -> Self::Board {
        let side = self.side.unwrap_or(USUAL_SIDE);
        let red = Piece::rectangle(KEY, exit_row(side), rng.below(side - 3), Size::new(1, 2));
        let mut tray = Tray::new(Size::new(side, side), vec![red]);
        vehicles::set_rules(&mut tray);
        park(&mut tray, rng);
        Board(tray)
    }

    fn mutate(&self, board: &Self::Board, rng: &mut Rng) -> Self::Board {
        if rng.one_in(2) {
            return rng.pick(&self.moves(board)).map_or(board, |(_, after)| after).clone();
        }
        let mut tray = board.0.clone();
        for _ in 0..rng.below(3).min(tray.pieces.len() - 1) {
            tray.pieces.remove(1 + rng.below(tray.pieces.len() - 1));
        }
        park(&mut tray, rng);
        Board(tray)
    }

    fn draw(&self, board: &Self::Board) -> Picture {
        board.0.picture()
    }

    fn describe(&self, Board(tray): &Self::Board) -> Option<String> {
        Some(tray.pieces[0].letter).filter(|&red| red != KEY).map(|red| format!("red car: {red}"))
    }
}

/// Adds the vehicles of 40 tries that find room.
fn park(tray: &mut Tray, rng: &mut Rng) {
    for _ in 0..40 {
        let length = if rng.one_in(4) { 3 } else { 2 };
        let size = if rng.one_in(2) { Size::new(1, length) } else { Size::new(length, 1) };
        tray.add(rng.below(tray.size.rows), rng.below(tray.size.columns), size);
    }
}

/// The search problem of a Rush Hour board, with states that fit in `W`.
pub type Traffic<W = [u64; 2]> = Engine<W, Drive>;

/// Where the vehicles are.
pub type Jam<W = [u64; 2]> = Bits<W>;

impl Traffic {
    /// The problem of `board`, unless its vehicles have more than 128 places in all. Every board of
    /// up to 6×6 fits.
    pub fn new(Board(tray): &Board) -> Option<Self> {
        Self::fitting(tray)
    }
}

impl Traffic<Box<[u64]>> {
    /// The problem of any board. Its states are on the heap, which is slower.
    pub fn of_any_size(Board(tray): &Board) -> Self {
        Self::of(tray, Placements::of(tray))
    }
}

impl<W: Words> Traffic<W> {
    /// The vehicles of `jam`, the red car first, each after its letter.
    pub fn vehicles(&self, jam: &Jam<W>) -> impl Iterator<Item = (char, Rectangle)> {
        self.placed(jam).map(|vehicle| (vehicle.letter, vehicle.bounds()))
    }
}
