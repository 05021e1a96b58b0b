//! The search problem: each vehicle's place in its lane, three bits apiece.

use arrayvec::ArrayVec;
use state_search::SearchProblem;

use super::{Board, Drive, SIDE, is_across};
use crate::tray::Piece;

/// Cells are bits, with a spare one after each row and a spare row on top, which count as walls.
const STRIDE: usize = SIDE + 1;
const MAX_VEHICLES: usize = SIDE * SIDE / 2;

impl SearchProblem for Traffic {
    type State = Jam;
    type Move = Drive;

    fn start(&self) -> Jam {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, jam: &Jam) -> bool {
        self.vehicles[0].cells(*jam) & self.exit != 0
    }

    /// Two moves of one vehicle in a row could have been one.
    #[inline(always)]
    fn successors(&self, &jam: &Jam, last: Option<Drive>, mut visit: impl FnMut(Drive, Jam)) {
        let taken = self.vehicles.iter().fold(self.walls, |taken, it| taken | it.cells(jam));
        let last = last.map_or(0, |drive| drive.letter);
        // Most vehicles are stuck. Sifting them without branches saves mispredictions.
        let mut free_ways = 0_u64;
        for vehicle in self.vehicles.iter().rev() {
            let (own, is_fresh) = (vehicle.cells(jam), vehicle.letter != last);
            let can_go = |cells: u64| u64::from((cells & taken & !own == 0) & is_fresh);
            free_ways =
                free_ways << 2 | can_go(own << vehicle.stride) << 1 | can_go(own >> vehicle.stride);
        }
        while free_ways != 0 {
            let way = free_ways.trailing_zeros();
            free_ways &= free_ways - 1;
            let (vehicle, sign) = (&self.vehicles[way as usize / 2], way as i8 % 2 * 2 - 1);
            let turn = (sign * vehicle.stride as i8) as u32;
            let mut own = vehicle.cells(jam);
            let others = taken ^ own;
            let mut cells = 0;
            own = own.rotate_left(turn);
            while own & others == 0 {
                cells += sign;
                let next = Jam(jam.0.wrapping_add_signed(i64::from(cells) << vehicle.shift));
                visit(Drive { letter: vehicle.letter, cells }, next);
                own = own.rotate_left(turn);
            }
        }
    }

    /// The red car must move, and so must each vehicle in its way.
    fn lower_bound(&self, &jam: &Jam) -> Option<u32> {
        let red = self.vehicles[0].cells(jam);
        let way_out = (self.exit << 1) - (1 << red.ilog2() << 1);
        let blockers = self.vehicles.iter().filter(|it| it.cells(jam) & way_out != 0).count();
        (way_out & self.walls == 0).then_some(blockers as u32 + u32::from(way_out != 0))
    }
}

/// The search problem of a Rush Hour board.
pub struct Traffic {
    /// The first is the red car.
    vehicles: ArrayVec<Vehicle, MAX_VEHICLES>,
    walls: u64,
    /// The last cell of the red car's lane.
    exit: u64,
    start: Jam,
}

/// Where the vehicles are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Jam(u64);

struct Vehicle {
    /// Its cells, at each place in its lane.
    cells: [u64; 8],
    letter: u8,
    stride: u8,
    /// Where a `Jam` keeps its place.
    shift: u8,
}

impl Vehicle {
    #[inline(always)]
    fn cells(&self, jam: Jam) -> u64 {
        self.cells[(jam.0 >> self.shift) as usize % 8]
    }
}

impl Traffic {
    /// The problem of `board`.
    pub fn new(Board(tray): &Board) -> Self {
        let bits = |piece: &Piece| piece.bits(STRIDE) << STRIDE;
        let (mut vehicles, mut start) = (ArrayVec::new(), Jam(0));
        for (piece, shift) in tray.pieces.iter().zip((0..).step_by(3)) {
            let (place, stride) =
                if is_across(piece) { (piece.column, 1) } else { (piece.row, STRIDE) };
            let first = bits(piece) >> (place * stride);
            let cells = std::array::from_fn(|place| first << (place * stride));
            vehicles.push(Vehicle {
                cells,
                letter: piece.letter as u8,
                stride: stride as u8,
                shift,
            });
            start.0 |= (place as u64) << shift;
        }
        let red = tray.pieces[0];
        let outside = !bits(&Piece { row: 0, column: 0, size: tray.size, ..red });
        let walls = tray.walls.iter().fold(outside, |walls, wall| walls | bits(wall));
        Self { vehicles, walls, exit: 1 << ((red.row + 1) * STRIDE + SIDE - 1), start }
    }
}
