//! The classic lower bounds, worked out afresh for each state.

use arrayvec::ArrayVec;

use crate::board::{BLANK, MAX_CELLS, MAX_SIDE};
use crate::{Arrangement, Board, Manhattan, Packing};

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    row: u8,
    column: u8,
}

/// Where each tile belongs.
pub(crate) struct Homes {
    by_tile: [Cell; MAX_CELLS],
    cells: ArrayVec<Cell, MAX_CELLS>,
}

impl Homes {
    pub(crate) fn new(board: &Board) -> Self {
        let columns = board.size.columns;
        let cell = |at: usize| Cell { row: (at / columns) as u8, column: (at % columns) as u8 };
        let cells: ArrayVec<_, MAX_CELLS> = (0..board.tiles.len()).map(cell).collect();
        let mut by_tile = [cell(0); MAX_CELLS];
        for (&tile, &home) in board.goal.iter().zip(&cells) {
            by_tile[usize::from(tile)] = home;
        }
        Self { by_tile, cells }
    }

    /// The rows and columns between `cell` and the home of `tile`. The blank does not count.
    pub(crate) fn distance(&self, tile: u8, cell: usize) -> u8 {
        let (cell, home) = (self.cells[cell], self.by_tile[usize::from(tile)]);
        if tile == BLANK {
            0
        } else {
            cell.row.abs_diff(home.row) + cell.column.abs_diff(home.column)
        }
    }

    /// The sum of those distances.
    pub(crate) fn manhattan<W: Packing>(
        &self,
        tiles: &Manhattan<W>,
        state: &Arrangement<W>,
    ) -> u32 {
        tiles
            .tiles(state)
            .enumerate()
            .map(|(cell, tile)| u32::from(self.distance(tile, cell)))
            .sum()
    }

    /// The tiles that are not at home.
    pub(crate) fn misplaced<W: Packing>(
        &self,
        tiles: &Manhattan<W>,
        state: &Arrangement<W>,
    ) -> u32 {
        self.places(tiles, state).filter(|(cell, home)| cell != home).count() as u32
    }

    /// What linear conflicts add to the Manhattan distance. Of the tiles in their own row, all but
    /// a longest run in the right order must leave it and come back. Likewise for columns.
    pub(crate) fn conflicts<W: Packing>(
        &self,
        tiles: &Manhattan<W>,
        state: &Arrangement<W>,
    ) -> u32 {
        let (mut rows, mut columns) = ([0; MAX_SIDE], [0; MAX_SIDE]);
        let mut leaving = 0;
        for (cell, home) in self.places(tiles, state) {
            if cell.row == home.row {
                leaving += displace(&mut rows[usize::from(cell.row)], home.column);
            }
            if cell.column == home.column {
                leaving += displace(&mut columns[usize::from(cell.column)], home.row);
            }
        }
        2 * leaving
    }

    /// Each tile's cell and its home.
    fn places<W: Packing>(
        &self,
        tiles: &Manhattan<W>,
        state: &Arrangement<W>,
    ) -> impl Iterator<Item = (Cell, Cell)> {
        let placed = self.cells.iter().zip(tiles.tiles(state)).filter(|(_, tile)| *tile != BLANK);
        placed.map(|(&cell, tile)| (cell, self.by_tile[usize::from(tile)]))
    }
}

/// One step of patience sorting, with a bit for the top of each pile. Returns 1 unless `place`
/// makes the longest rising run longer.
fn displace(tops: &mut u32, place: u8) -> u32 {
    let larger = *tops >> place << place;
    *tops ^= larger & larger.wrapping_neg() | 1 << place;
    u32::from(larger != 0)
}
