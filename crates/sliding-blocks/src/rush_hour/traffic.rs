//! The search problem: each vehicle's place in its lane, three bits apiece.
//!
//! A lane's cells are the bits of a byte, so a table tells at once where a vehicle can go.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use puzzle_kit::Size;
use state_search::SearchProblem;

use super::{Board, Drive, SIDE, is_across};
use crate::Rectangle;
use crate::tray::Piece;

const MAX_VEHICLES: usize = SIDE * SIDE / 2;
/// The most places that a vehicle can drive to.
const OTHER_PLACES: u32 = SIDE as u32 - 2;
/// Hardly any board has more.
const VEHICLES_PER_WORD: usize = (Moves::BITS / OTHER_PLACES) as usize;
/// Every cell is in two lanes: the rows come first, and from here on the columns.
const FIRST_COLUMN: usize = 8;

/// A bit for every move of every vehicle, so that there is only one loop to mispredict.
type Moves = u64;
/// Cells, as a byte for each lane.
type Lanes = [u8; 2 * FIRST_COLUMN];
/// By a vehicle's place and the cells taken in its lane: a bit for each of its other places,
/// set if it can drive there.
type Reach = [[u8; 256]; 8];

/// By a vehicle's place and the bit of its move: how far that takes it. Here and below, a length
/// that is a power of two spares a bounds check.
const CELLS: [[i8; OTHER_PLACES as usize]; 8] = [
    [1, 2, 3, 4],
    [-1, 1, 2, 3],
    [-2, -1, 1, 2],
    [-3, -2, -1, 1],
    [-4, -3, -2, -1],
    [0; 4],
    [0; 4],
    [0; 4],
];

/// By the vehicle's length.
static REACH: LazyLock<[Reach; SIDE + 1]> = LazyLock::new(|| {
    use std::array::from_fn;
    from_fn(|length| from_fn(|place| from_fn(|taken| reach(length, place, taken))))
});

fn reach(length: usize, place: usize, taken: usize) -> u8 {
    let is_free = |cell: usize| cell < SIDE && taken >> cell & 1 == 0;
    let back = (0..place).rev().take_while(|&to| is_free(to));
    let forth = (place + 1..).take_while(|&to| is_free(to - 1 + length));
    back.chain(forth.map(|to| to - 1)).map(|other| 1 << other).sum()
}

impl SearchProblem for Traffic {
    type State = Jam;
    type Move = Drive;

    fn start(&self) -> Jam {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, jam: &Jam) -> bool {
        jam.place(0) == self.last_place
    }

    /// Two moves of one vehicle in a row could have been one.
    #[inline(always)]
    fn successors(&self, &jam: &Jam, last: Option<Drive>, mut visit: impl FnMut(Drive, Jam)) {
        let placed = self.vehicles.iter().zip(jam.places(0));
        let taken = placed.fold(self.walls, |taken, (it, place)| union(taken, it.cells[place]));
        let moves_of = |first: usize, vehicles: &[Vehicle]| {
            let moves = vehicles.iter().zip(jam.places(first)).fold(0, |moves, (it, place)| {
                let own = it.reach[place][usize::from(taken[it.lane % taken.len()])];
                (moves | Moves::from(own)).rotate_right(OTHER_PLACES)
            });
            moves.rotate_left(OTHER_PLACES * vehicles.len() as u32)
        };
        let (most, rest) = self.vehicles.split_at(self.vehicles.len().min(VEHICLES_PER_WORD));
        let repeats = last.map_or(0, |drive| self.moves_by_letter[usize::from(drive.letter)]);
        self.make(moves_of(0, most) & !repeats, 0, jam, &mut visit);
        if !rest.is_empty() {
            std::hint::cold_path();
            self.make(moves_of(most.len(), rest), most.len(), jam, &mut visit);
        }
    }

    /// The red car must move, and so must each vehicle in its way.
    fn lower_bound(&self, &jam: &Jam) -> Option<u32> {
        let lane = self.vehicles[0].lane;
        let cells = |(nth, it): (usize, &Vehicle)| it.cells[jam.place(nth)][lane];
        let red = cells((0, &self.vehicles[0]));
        let way_out = (1 << SIDE) - (2 << red.ilog2());
        let blockers = self.vehicles.iter().enumerate().filter(|&it| cells(it) & way_out != 0);
        (way_out & self.walls[lane] == 0).then(|| blockers.count() as u32 + u32::from(way_out != 0))
    }
}

/// The search problem of a Rush Hour board.
pub struct Traffic {
    /// The first is the red car.
    vehicles: ArrayVec<Vehicle, MAX_VEHICLES>,
    letters: [u8; MAX_VEHICLES.next_power_of_two()],
    moves_by_letter: [Moves; 256],
    walls: Lanes,
    /// Where the red car touches the right edge.
    last_place: usize,
    start: Jam,
}

/// Where the vehicles are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Jam(u64);

impl Jam {
    #[inline(always)]
    fn place(self, vehicle: usize) -> usize {
        (self.0 >> (3 * vehicle)) as usize % 8
    }

    #[inline(always)]
    fn places(self, first: usize) -> impl Iterator<Item = usize> {
        let mut rest = self.0 >> (3 * first);
        std::iter::repeat_with(move || {
            let place = rest as usize % 8;
            rest >>= 3;
            place
        })
    }
}

struct Vehicle {
    /// At each place in its lane.
    cells: [Lanes; 8],
    reach: &'static Reach,
    lane: usize,
}

impl Traffic {
    /// The problem of `board`.
    pub fn new(Board(tray): &Board) -> Self {
        let mut traffic = Self {
            vehicles: ArrayVec::new(),
            letters: [0; _],
            moves_by_letter: [0; _],
            walls: tray.walls.iter().map(lanes).fold(Lanes::default(), union),
            last_place: SIDE - tray.pieces[0].size.columns,
            start: Jam(0),
        };
        for (nth, &piece) in (0..).zip(&tray.pieces) {
            let (lane, place, length) = if is_across(&piece) {
                (piece.row, piece.column, piece.size.columns)
            } else {
                (FIRST_COLUMN + piece.column, piece.row, piece.size.rows)
            };
            let cells = std::array::from_fn(|place| match place.min(SIDE - length) {
                column if is_across(&piece) => lanes(&Piece { column, ..piece }),
                row => lanes(&Piece { row, ..piece }),
            });
            let letter = piece.letter as u8;
            traffic.vehicles.push(Vehicle { cells, reach: &REACH[length], lane });
            traffic.letters[nth as usize] = letter;
            traffic.moves_by_letter[usize::from(letter)] =
                Moves::unbounded_shl((1 << OTHER_PLACES) - 1, OTHER_PLACES * nth);
            traffic.start.0 |= (place as u64) << (3 * nth);
        }
        traffic
    }

    /// The vehicles of `jam`, the red car first, each after its letter.
    pub fn vehicles(&self, jam: &Jam) -> impl Iterator<Item = (char, Rectangle)> {
        self.vehicles.iter().zip(jam.places(0)).zip(self.letters).map(|((it, place), letter)| {
            let length = it.cells[0][it.lane].count_ones() as usize;
            let rectangle = match it.lane.checked_sub(FIRST_COLUMN) {
                Some(column) => Rectangle { row: place, column, size: Size::new(length, 1) },
                None => Rectangle { row: it.lane, column: place, size: Size::new(1, length) },
            };
            (letter.into(), rectangle)
        })
    }

    /// Visits `moves`, which are those of the vehicles from `first` on.
    #[inline(always)]
    fn make(&self, mut moves: Moves, first: usize, jam: Jam, visit: &mut impl FnMut(Drive, Jam)) {
        while moves != 0 {
            let bit = moves.trailing_zeros();
            moves &= moves - 1;
            let nth = first + (bit / OTHER_PLACES) as usize;
            let cells = CELLS[jam.place(nth)][(bit % OTHER_PLACES) as usize];
            let next = Jam(jam.0.wrapping_add_signed(i64::from(cells) << (3 * nth)));
            visit(Drive { letter: self.letters[nth % self.letters.len()], cells }, next);
        }
    }
}

fn lanes(&Piece { row, column, size, .. }: &Piece) -> Lanes {
    let mut lanes = Lanes::default();
    lanes[row..][..size.rows].fill(((1 << size.columns) - 1) << column);
    lanes[FIRST_COLUMN + column..][..size.columns].fill(((1 << size.rows) - 1) << row);
    lanes
}

#[inline(always)]
fn union(one: Lanes, other: Lanes) -> Lanes {
    std::array::from_fn(|lane| one[lane] | other[lane])
}
