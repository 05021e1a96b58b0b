//! All the tiles in one integer.

use std::fmt::Debug;
use std::hash::Hash;

/// An integer that holds a tile for each cell: `u64` for up to 16 cells, `u128` for up to 25.
pub trait Packing: sealed::Cells + Copy + Default + Eq + Hash + Debug + Send + Sync {}

impl Packing for u64 {}

impl Packing for u128 {}

pub(crate) mod sealed {
    pub trait Cells {
        const CELLS: usize;

        fn tile(self, cell: u8) -> u8;

        /// Puts `tile` into an empty `cell`, or takes it out again.
        fn toggled(self, cell: u8, tile: u8) -> Self;

        /// Moves `tile` between the two cells in which `route` has a 1.
        fn moved(self, route: Self, tile: u8) -> Self;
    }

    macro_rules! cells {
        ($integer:ty, bits = $bits:literal) => {
            impl Cells for $integer {
                const CELLS: usize = Self::BITS as usize / $bits;

                #[inline(always)]
                fn tile(self, cell: u8) -> u8 {
                    (self >> (cell * $bits)) as u8 % (1 << $bits)
                }

                #[inline(always)]
                fn toggled(self, cell: u8, tile: u8) -> Self {
                    self ^ Self::from(tile) << (cell * $bits)
                }

                #[inline(always)]
                fn moved(self, route: Self, tile: u8) -> Self {
                    self ^ (route * Self::from(tile))
                }
            }
        };
    }

    cells!(u64, bits = 4);
    cells!(u128, bits = 5);
}
