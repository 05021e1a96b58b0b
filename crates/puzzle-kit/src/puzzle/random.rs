//! Random choices that are the same on every platform: PCG, and integers only.

use crate::{Grid, Size};

/// A seeded source of random choices.
#[derive(Debug, Clone)]
pub struct Rng(oorandom::Rand32);

impl Rng {
    /// The choices that follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(oorandom::Rand32::new(seed))
    }

    /// An independent source, for one of several jobs.
    #[must_use]
    pub fn fork(&mut self) -> Self {
        let mut word = || u64::from(self.0.rand_u32()) << 32 | u64::from(self.0.rand_u32());
        Self(oorandom::Rand32::new_inc(word(), word()))
    }

    /// A number below `bound`, or 0 if there is none. Bounds are cut down to 32 bits.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.rand_range(0..u32::try_from(bound).unwrap_or(u32::MAX).max(1)) as usize
    }

    /// True once in `times`.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// A grid of `floor`, with each of `symbols` on a random cell of its own while there is room.
    pub fn scatter(&mut self, size: Size, floor: char, symbols: &str) -> Grid {
        let mut grid = Grid::filled(size, floor);
        let mut free = Vec::from_iter(grid.points());
        for symbol in symbols.chars().take(size.cells()) {
            grid[free.swap_remove(self.below(free.len()))] = symbol;
        }
        grid
    }

    /// One of `items`, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }
}
