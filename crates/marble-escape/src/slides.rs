//! Where a lone marble stops, for every cell and tilt, so that a tilt costs a lookup.

use std::sync::Arc;

use state_search::{Allotment, Limits, StopReason};

use crate::board::Place;
use crate::{Board, Cell, Position, Tilt};

/// The stop of a marble that falls. The cell is a corner, where no marble can be.
pub(crate) const FALLEN: Place = 0;

pub(crate) struct Slides {
    cells: Arc<[Cell]>,
    stops: Allotment<[Place; 4]>,
    strides: [i32; 4],
}

impl Slides {
    /// A cell's stop is that of the next cell, if walls and holes are given stops as well: a wall
    /// the cell before it, and a hole `FALLEN`. So one sweep each way fills the table.
    pub(crate) fn new(board: &Board, limits: &Limits) -> Result<Self, StopReason> {
        let cells = Arc::clone(&board.cells);
        let strides = Tilt::ALL.map(|tilt| tilt.stride(board.columns()));
        let mut table = Allotment::filled(cells.len(), [FALLEN; 4], limits)?;
        let stops = &mut *table;
        let mut fill = |place: usize, tilt: Tilt| {
            let stride = strides[tilt as usize];
            let onward = stops.get(place.wrapping_add_signed(stride as isize));
            let choices = [
                onward.map_or(FALLEN, |stops| stops[tilt as usize]),
                (place as Place).wrapping_add_signed(-stride),
                FALLEN,
            ];
            stops[place][tilt as usize] = choices[cells[place] as usize];
        };
        for (early, late) in (0..cells.len()).zip((0..cells.len()).rev()) {
            fill(early, Tilt::Up);
            fill(early, Tilt::Left);
            fill(late, Tilt::Down);
            fill(late, Tilt::Right);
        }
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
