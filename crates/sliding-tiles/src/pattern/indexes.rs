//! Where a board's tiles are looked up in the tables.

use super::partition::MAX_GROUPS;
use super::{Partition, Tables};
use crate::Board;
use crate::board::{BLANK, MAX_CELLS};

/// A place in each table for the board as it is, and then for its reflection.
pub(super) type Indexes = [u32; 2 * MAX_GROUPS];

/// The tables for one goal, and what each tile in each cell adds to the indexes.
pub(crate) struct Lookup {
    tables: Tables,
    pub(super) shares: Vec<[Indexes; MAX_CELLS]>,
}

impl Lookup {
    /// `tables` are those of the partition of `board`.
    pub(crate) fn new(board: &Board, tables: Tables) -> Self {
        let ((partition, flipped), solved) = (Partition::of(board), board.solved());
        let (groups, cells) = (partition.groups(), board.tiles.len());
        let mut shares = vec![[Indexes::default(); MAX_CELLS]; cells];
        for tile in (0..cells as u8).filter(|&tile| tile != BLANK) {
            for view in 0..2 {
                let seen =
                    |at| if view == 0 { flipped(at) } else { partition.reflected(flipped(at)) };
                let home = seen(solved.cell_of(tile)) as u8;
                for (nth, group) in groups.iter().enumerate() {
                    let Some(place) = group.iter().position(|&it| it == home) else { continue };
                    for (cell, share) in shares[usize::from(tile)][..cells].iter_mut().enumerate() {
                        share[view * MAX_GROUPS + nth] =
                            (seen(cell) * cells.pow(place as u32)) as u32;
                    }
                }
            }
        }
        Self { tables, shares }
    }

    /// `tiles` are row by row.
    pub(super) fn indexes(&self, tiles: impl Iterator<Item = u8>) -> Indexes {
        let shares = tiles.enumerate().map(|(cell, tile)| &self.shares[usize::from(tile)][cell]);
        shares.fold(Indexes::default(), added)
    }

    /// Fetches what [`bound`](Self::bound) will read, while the search makes other successors.
    #[inline(always)]
    pub(super) fn prefetch(&self, indexes: &Indexes) {
        for (nth, &index) in indexes.iter().enumerate() {
            self.tables[nth % MAX_GROUPS].prefetch(index as usize);
        }
    }

    #[inline(always)]
    pub(super) fn bound(&self, indexes: &Indexes) -> u32 {
        let (mut plain, mut reflected) = (0, 0);
        for (nth, table) in self.tables.iter().enumerate() {
            plain += u32::from(table[indexes[nth] as usize]);
            reflected += u32::from(table[indexes[MAX_GROUPS + nth] as usize]);
        }
        plain.max(reflected)
    }
}

#[inline(always)]
pub(super) fn added(indexes: Indexes, change: &Indexes) -> Indexes {
    std::array::from_fn(|at| indexes[at].wrapping_add(change[at]))
}
