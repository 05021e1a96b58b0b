//! Fills one table, by spreading out from the goal a slide at a time.
//!
//! Other tiles move for free, so the blank is not a cell but a region: all that it can reach
//! without moving one of the group. Each layer is a sweep through the table, which needs no queue,
//! is kind to the cache, and can be put down and taken up again anywhere.

use state_search::{Allotment, Limits, StopReason};

/// A set of cells of the 4×4 board.
type Region = u16;

const UNREACHED: u8 = u8::MAX;
const PLACEMENTS_PER_SLICE: usize = 1 << 18;

/// Where the blank has been, for one placement of the group.
#[derive(Clone, Copy, Default)]
struct Blanks {
    done: Region,
    waiting: Region,
}

pub(super) struct Builder {
    tiles: usize,
    pub(super) slides: Allotment<u8>,
    blanks: Allotment<Blanks>,
    goal: usize,
    depth: u8,
    cursor: usize,
    /// Placements given their distance.
    pub(super) filled: u64,
}

impl Builder {
    pub(super) fn new(group: &[u8], limits: &Limits) -> Result<Self, StopReason> {
        let (tiles, entries) = (group.len(), 1 << (4 * group.len()));
        let slides = Allotment::filled(entries, UNREACHED, limits)?;
        let mut blanks = Allotment::filled(entries, Blanks::default(), limits)?;
        let goal = group.iter().rev().fold(0, |digits, &home| digits << 4 | usize::from(home));
        blanks[goal].waiting = 1;
        Ok(Self { tiles, slides, blanks, goal, depth: 0, cursor: 0, filled: 0 })
    }

    /// The ways to place `tiles` on the board.
    pub(super) fn placements(tiles: usize) -> u64 {
        (17 - tiles as u64..=16).product()
    }

    pub(super) fn is_done(&self) -> bool {
        self.filled == Self::placements(self.tiles)
    }

    /// Does a few milliseconds of work.
    pub(super) fn advance(&mut self) {
        let end = self.blanks.len().min(self.cursor + PLACEMENTS_PER_SLICE);
        for placement in self.cursor..end {
            if self.blanks[placement].waiting != 0 && self.is_in_this_layer(placement) {
                self.expand(placement);
            }
        }
        self.cursor = end % self.blanks.len();
        self.depth += u8::from(self.cursor == 0);
    }

    /// A slide flips the lowest bit of one row or column. So two layers in a row share no
    /// placement, and one field can hold what waits in both.
    fn is_in_this_layer(&self, placement: usize) -> bool {
        ((placement ^ self.goal) & 0x55_5555).count_ones() % 2 == u32::from(self.depth % 2)
    }

    fn expand(&mut self, placement: usize) {
        let cells = (0..self.tiles).map(|digit| placement >> (4 * digit) & 15);
        let taken = cells.clone().fold(0, |taken: Region, cell| taken | 1 << cell);
        let blanks = &mut *self.blanks;
        let region = flood(std::mem::take(&mut blanks[placement].waiting), !taken);
        blanks[placement].done |= region;
        self.filled += u64::from(self.slides[placement] == UNREACHED);
        self.slides[placement] = self.slides[placement].min(self.depth);

        for (digit, cell) in cells.enumerate() {
            let mut targets = neighbours(1 << cell) & region;
            while targets != 0 {
                let target = targets.trailing_zeros() as usize;
                targets &= targets - 1;
                let next = &mut blanks[placement ^ (cell ^ target) << (4 * digit)];
                next.waiting |= 1 << cell & !next.done;
            }
        }
    }
}

fn neighbours(cells: Region) -> Region {
    cells << 4 | cells >> 4 | (cells & 0x7777) << 1 | (cells & 0xeeee) >> 1
}

fn flood(mut region: Region, free: Region) -> Region {
    loop {
        let grown = region | neighbours(region) & free;
        if grown == region {
            return region;
        }
        region = grown;
    }
}
