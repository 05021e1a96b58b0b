//! A set of places for each vehicle.

use std::ops::{BitAnd, BitOr, Index, IndexMut, Not};

/// A bit for each place in a vehicle's lane, from the top or the left.
pub(super) type Mask = u16;

/// There is a letter for each vehicle, so no board has more.
const VEHICLES: usize = 56;

/// Its size is fixed, so that each operation is a few vector instructions.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Masks([Mask; VEHICLES]);

impl Masks {
    pub(super) const NONE: Self = Self([0; VEHICLES]);
    pub(super) const ALL: Self = Self([Mask::MAX; VEHICLES]);

    pub(super) fn of(masks: &[Mask]) -> Self {
        let mut all = Self::NONE;
        all.0[..masks.len()].copy_from_slice(masks);
        all
    }

    pub(super) fn first(&self, vehicles: usize) -> Box<[Mask]> {
        self.0[..vehicles].into()
    }
}

impl BitAnd for Masks {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|nth| self.0[nth] & other.0[nth]))
    }
}

impl BitOr for Masks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|nth| self.0[nth] | other.0[nth]))
    }
}

impl Not for Masks {
    type Output = Self;

    fn not(self) -> Self {
        Self(std::array::from_fn(|nth| !self.0[nth]))
    }
}

impl Index<usize> for Masks {
    type Output = Mask;

    fn index(&self, vehicle: usize) -> &Mask {
        &self.0[vehicle]
    }
}

impl IndexMut<usize> for Masks {
    fn index_mut(&mut self, vehicle: usize) -> &mut Mask {
        &mut self.0[vehicle]
    }
}

/// `mask` is not empty.
pub(super) fn lowest(mask: Mask) -> usize {
    mask.trailing_zeros() as usize
}

/// `mask` is not empty.
pub(super) fn highest(mask: Mask) -> usize {
    mask.ilog2() as usize
}

pub(super) fn has(mask: Mask, place: usize) -> bool {
    place < Mask::BITS as usize && mask >> place & 1 == 1
}

pub(super) fn places(mask: Mask) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(lowest)
}
