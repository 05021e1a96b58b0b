//! Where a lone marble stops, for every cell and tilt, so that a tilt costs a lookup.

use std::hint::select_unpredictable;
use std::sync::Arc;

use state_search::{Limits, LookupTable, StopReason};

use crate::board::Place;
use crate::{Board, Cell, Position, Tilt};

/// Stands for the stop of a marble that falls. It is the number of a corner, where no marble can
/// be.
pub(crate) const FALLEN: Place = 0;

pub(crate) struct Slides {
    cells: Arc<[Cell]>,
    stops: LookupTable<[Place; 4]>,
    strides: [i32; 4],
}

impl Slides {
    /// A marble stops where one on the next cell would. To start this off, a wall's stop is the
    /// cell before it, and a hole's is `FALLEN`. So one sweep each way fills the table.
    pub(crate) fn new(board: &Board, limits: &Limits) -> Result<Self, StopReason> {
        let cells = Arc::clone(&board.cells);
        let strides = Tilt::ALL.map(|tilt| tilt.stride(board.columns()));
        let mut table = LookupTable::filled(cells.len(), [FALLEN; 4], limits)?;
        let (stops, cells_of) = (&mut *table, &*cells);
        let stop = |place: usize, tilt: Tilt, onward: Place| {
            let before = (place as Place).wrapping_add_signed(-strides[tilt as usize]);
            let off_floor = select_unpredictable(cells_of[place] == Cell::Wall, before, FALLEN);
            select_unpredictable(cells_of[place] == Cell::Floor, onward, off_floor)
        };
        let mut sweep = |place: usize, along: Tilt, across: Tilt, onward: Place| {
            let next_row = stops.get(place.wrapping_add_signed(strides[across as usize] as isize));
            stops[place][across as usize] =
                stop(place, across, next_row.map_or(FALLEN, |it| it[across as usize]));
            stops[place][along as usize] = stop(place, along, onward);
            stops[place][along as usize]
        };
        (0..cells.len()).fold(FALLEN, |onward, place| sweep(place, Tilt::Left, Tilt::Up, onward));
        (0..cells.len())
            .rfold(FALLEN, |onward, place| sweep(place, Tilt::Right, Tilt::Down, onward));
        Ok(Self { cells, stops: table, strides })
    }

    pub(crate) fn position(&self, place: Place) -> Position {
        let (place, columns) = (place as usize, self.strides[Tilt::Down as usize] as usize);
        Position { row: place / columns, column: place % columns }
    }

    /// The number of cells.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.stops.len()
    }

    #[inline(always)]
    pub(crate) fn stop(&self, place: Place, tilt: Tilt) -> Place {
        self.stops[place as usize][tilt as usize]
    }

    /// The cell `steps` along `tilt` from `place`.
    #[inline(always)]
    pub(crate) fn step(&self, place: Place, tilt: Tilt, steps: i32) -> Place {
        place.wrapping_add_signed(steps * self.strides[tilt as usize])
    }

    /// Whether a marble at `place` has a wall in its way.
    #[inline(always)]
    pub(crate) fn is_against_wall(&self, place: Place, tilt: Tilt) -> bool {
        self.stop(place, tilt) == place
    }

    /// A bit for each side across `tilt` on which `place` has a wall.
    #[inline(always)]
    pub(crate) fn walls_beside(&self, place: Place, tilt: Tilt) -> u8 {
        let is_wall = |side| self.cells[self.step(place, side, 1) as usize] == Cell::Wall;
        let [one, other] = tilt.across();
        u8::from(is_wall(one)) | u8::from(is_wall(other)) << 1
    }

    /// How far apart two cells are, across `tilt`.
    #[inline(always)]
    pub(crate) fn lanes_between(&self, one: Place, other: Place, tilt: Tilt) -> u32 {
        let columns = self.strides[Tilt::Down as usize] as u32;
        let lane = |place| if tilt.is_vertical() { place % columns } else { place / columns };
        lane(one).abs_diff(lane(other))
    }

    #[inline(always)]
    pub(crate) fn is_floor(&self, place: Place) -> bool {
        self.cells[place as usize] == Cell::Floor
    }

    pub(crate) fn all(&self, kind: Cell) -> impl Iterator<Item = Place> {
        (0..).zip(self.cells.iter()).filter(move |(_, cell)| **cell == kind).map(|(place, _)| place)
    }

    /// The cells from which `tilt` rolls a marble onto `place`, nearest first.
    #[inline]
    pub(crate) fn behind(&self, place: Place, tilt: Tilt) -> impl Iterator<Item = Place> {
        (1..).map(move |steps| self.step(place, tilt, -steps)).take_while(|&it| self.is_floor(it))
    }
}
