//! All the moves of vehicles at once, where there are at most 64 placements.
//!
//! A vehicle's placements are neighbouring bits, so driving is a shift. A move's number is the
//! placement in which it ends.

use super::bits::ByteMap;
use super::placements::Placements;
use crate::piece::Piece;

pub(super) struct Lanes<N> {
    /// From the vehicles to the placements that they leave no room for.
    blocked: ByteMap,
    /// The placements that have one before them in their lane, and those that have one after.
    has_previous: u64,
    has_next: u64,
    by_placement: [Lane<N>; 64],
}

#[derive(Clone, Copy, Default)]
struct Lane<N> {
    /// What a move has to know of this placement.
    name: N,
    own: u64,
    /// The placements of other vehicles that overlap this or an earlier one, and this or a later one.
    crossing_up_to: u64,
    crossing_from: u64,
}

impl<N: Copy + Default> Lanes<N> {
    /// `overlapping` includes a vehicle's own placements.
    pub(super) fn new(
        placements: &Placements,
        name: impl Fn(&Piece) -> N,
        overlapping: &[u64; 64],
    ) -> Self {
        let (mut by_placement, mut others) = ([Lane::default(); 64], [0; 64]);
        let (mut has_previous, mut has_next) = (0, 0);
        for kind in &placements.kinds {
            let own = kind.clone().fold(0, |own, place| own | 1_u64 << place);
            (has_previous, has_next) = (has_previous | own & own << 1, has_next | own & own >> 1);
            kind.clone().for_each(|place| others[place] = overlapping[place] & !own);
            let union = |places: &[u64]| places.iter().fold(0, |all, it| all | it);
            for place in kind.clone() {
                let (up_to, from) = (&others[kind.start..=place], &others[place..kind.end]);
                by_placement[place] = Lane {
                    name: name(&placements.places[place]),
                    own,
                    crossing_up_to: union(up_to),
                    crossing_from: union(from),
                };
            }
        }
        Self { blocked: ByteMap::new(&others), has_previous, has_next, by_placement }
    }

    /// Spreads each vehicle both ways through its free placements: forth as the carry of a sum, and
    /// back twice as far in each round.
    #[inline(always)]
    pub(super) fn moves(&self, state: u64) -> u64 {
        let free = !self.blocked.of(state) & !state;
        let open = free & self.has_previous;
        let forth = open & !open.wrapping_add(state << 1 & open);
        let (mut back, mut open) = (state, free & self.has_next);
        for cells in [1, 2, 4, 8] {
            (back, open) = (back | open & back >> cells, open & open >> cells);
        }
        forth | back ^ state
    }

    /// The placement that the move to `to` leaves.
    #[inline(always)]
    pub(super) fn origin(&self, state: u64, to: usize) -> usize {
        (state & self.by_placement[to % 64].own).trailing_zeros() as usize % 64
    }

    #[inline(always)]
    pub(super) fn name(&self, place: usize) -> N {
        self.by_placement[place % 64].name
    }

    /// The moves of other vehicles that do not end in its way.
    #[inline(always)]
    pub(super) fn commuting(&self, from: usize, to: usize) -> u64 {
        let (from, to) = (&self.by_placement[from % 64], &self.by_placement[to % 64]);
        !(to.own | from.crossing_from & to.crossing_up_to | to.crossing_from & from.crossing_up_to)
    }
}
