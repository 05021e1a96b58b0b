//! Numbers only the positions that a tilt can end in, which shrinks the bit set many times.
//!
//! After a tilt, either both marbles touch a wall on that side, or they touch each other.

use state_search::{Limits, LookupTable, StopReason};

use super::Pair;
use crate::slides::{FALLEN, Slides};
use crate::{Cell, Tilt};

/// Stands for no number: the cell has no wall on that side.
const FREE: u32 = 1 << 31;

pub(super) struct RestIndex {
    /// For each tilt, a cell's number among those that have a wall in its way.
    ranks: LookupTable<[u32; 4]>,
    counts: [usize; 4],
    /// Where the indexes of each tilt begin, and then where they end.
    firsts: [usize; 5],
    start: Pair,
}

impl RestIndex {
    pub(super) fn new(slides: &Slides, start: Pair, limits: &Limits) -> Result<Self, StopReason> {
        let mut ranks = LookupTable::filled(slides.len(), [FREE; 4], limits)?;
        let mut counts = [0; 4];
        for place in slides.all(Cell::Floor) {
            ranks[place as usize] = Tilt::ALL.map(|tilt| {
                let (count, rests) =
                    (&mut counts[tilt as usize], slides.is_against_wall(place, tilt));
                *count += usize::from(rests);
                if rests { *count as u32 - 1 } else { FREE }
            });
        }
        let mut firsts = [4 * slides.len(); 5];
        for (tilt, count) in counts.into_iter().enumerate() {
            firsts[tilt + 1] = firsts[tilt].saturating_add(count.saturating_mul(count));
        }
        Ok(Self { ranks, counts, firsts, start })
    }

    pub(super) fn bound(&self) -> Option<usize> {
        Some(self.firsts[4]).filter(|&bound| bound < usize::MAX)
    }

    #[inline(always)]
    pub(super) fn of(&self, pair: Pair) -> usize {
        let (red, blue) = (&self.ranks[pair.red as usize], &self.ranks[pair.blue as usize]);
        // A position may rest against walls on two sides. It must have one index, so the first side
        // counts.
        let sides =
            (0..4).fold(0_u8, |sides, it| sides | u8::from(red[it] | blue[it] < FREE) << it);
        match sides.trailing_zeros() as usize {
            tilt @ 0..4 => {
                self.firsts[tilt] + red[tilt] as usize * self.counts[tilt] + blue[tilt] as usize
            }
            _ => self.of_touching(pair),
        }
    }

    /// Where the marbles touch, red's cell has an index for each side that blue may be on. No
    /// marble can be in the corner, so the start and the win borrow two of its indexes.
    #[cold]
    fn of_touching(&self, Pair { red, blue }: Pair) -> usize {
        let side = usize::from(red < blue) + 2 * usize::from(red.abs_diff(blue) == 1);
        match red {
            FALLEN => 0,
            _ if (Pair { red, blue }) == self.start => 1,
            _ => 4 * red as usize + side,
        }
    }
}
