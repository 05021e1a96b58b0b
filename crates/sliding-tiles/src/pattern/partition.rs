//! Which tiles share a table.
//!
//! A tile goes by its home cell, on a board that is flipped to bring the blank's home as near to the
//! top left corner as it can get. So all goals with the blank in a corner share their tables.

use puzzle_kit::Size;

use crate::Board;
use crate::board::BLANK;

pub(super) const MAX_GROUP: usize = 6;
pub(super) const MAX_GROUPS: usize = 4;

const FIFTEEN: [&[u8]; 3] = [&[1, 4, 5, 8, 9, 12], &[2, 3, 6, 7, 10, 11], &[13, 14, 15]];
/// Korf and Felner's.
const TWENTY_FOUR: [&[u8]; 4] = [
    &[1, 2, 5, 6, 7, 12],
    &[3, 4, 8, 9, 13, 14],
    &[10, 11, 15, 16, 20, 21],
    &[17, 18, 19, 22, 23, 24],
];

/// All that the tables depend on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Partition {
    pub(super) size: Size,
    pub(super) blank_home: u8,
}

impl Partition {
    /// With the place of each of the board's cells after flipping.
    pub(crate) fn of(board: &Board) -> (Self, impl Fn(usize) -> usize + Copy + use<>) {
        let size @ Size { rows, columns } = board.size;
        let blank = board.solved().cell_of(BLANK);
        let flip = |at: usize, blank: usize, side: usize| {
            if 2 * blank >= side { side - 1 - at } else { at }
        };
        let flipped = move |cell: usize| {
            flip(cell / columns, blank / columns, rows) * columns
                + flip(cell % columns, blank % columns, columns)
        };
        (Self { size, blank_home: flipped(blank) as u8 }, flipped)
    }

    /// The home cells of each group, rising.
    pub(super) fn groups(self) -> Vec<Vec<u8>> {
        let Size { rows, columns } = self.size;
        let mut groups: Vec<Vec<u8>> = match (rows, columns) {
            (4, 4) => FIFTEEN.map(Vec::from).into(),
            (5, 5) => TWENTY_FOUR.map(Vec::from).into(),
            // Along the longer side, so that each group is compact.
            _ => {
                let mut cells: Vec<_> = (1..self.size.cells() as u8).collect();
                cells.sort_by_key(|&cell| if columns > rows { cell % columns as u8 } else { 0 });
                cells.rchunks(MAX_GROUP).map(Vec::from).collect()
            }
        };
        for group in &mut groups {
            group.iter_mut().filter(|home| **home == self.blank_home).for_each(|home| *home = 0);
            group.sort_unstable();
        }
        groups
    }

    /// The cell across the main diagonal, if the goal looks the same from there. Otherwise itself.
    pub(super) fn reflected(self, cell: usize) -> usize {
        let Size { rows, columns } = self.size;
        let is_symmetric = rows == columns && usize::from(self.blank_home) % (columns + 1) == 0;
        if is_symmetric { cell % columns * columns + cell / columns } else { cell }
    }

    /// The entries that the tables fill.
    pub(crate) fn placements(self) -> u64 {
        let cells = self.size.cells() as u64;
        self.groups()
            .iter()
            .map(|group| (cells + 1 - group.len() as u64..=cells).product::<u64>())
            .sum()
    }
}
