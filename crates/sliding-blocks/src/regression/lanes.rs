//! Where each vehicle can be, and whose way it is then in.

use super::masks::{Mask, Masks, highest, lowest, places};
use crate::piece::Piece;
use crate::tray::Tray;

#[derive(Clone)]
pub(super) struct Lane {
    pub(super) vehicle: Piece,
    pub(super) start: usize,
    /// The places that no wall keeps it from.
    pub(super) places: Mask,
    /// For each place, those of the other vehicles that cannot go with it.
    pub(super) clashes: Vec<Masks>,
}

impl Lane {
    pub(super) fn all(tray: &Tray) -> Vec<Self> {
        let lane = |vehicle: &Piece| {
            let places = tray.lane(vehicle).fold(0, |mask, place| mask | 1 << place);
            let clashes = vec![Masks::NONE; highest(places) + 1];
            Self { vehicle: *vehicle, start: vehicle.place(), places, clashes }
        };
        let mut lanes: Vec<_> = tray.pieces.iter().map(lane).collect();
        for own in 0..lanes.len() {
            for other in (0..lanes.len()).filter(|&other| other != own) {
                for place in places(lanes[own].places) {
                    lanes[own].clashes[place][other] =
                        lanes[own].clashes_with(place, &lanes[other]);
                }
            }
        }
        lanes
    }

    /// The places of other vehicles that clash with every place of `mask`.
    pub(super) fn always_clashing(&self, mask: Mask) -> Masks {
        self.clashes[lowest(mask)] & self.clashes[highest(mask)]
    }

    /// Two vehicles clash where they overlap, and where one would have passed the other in its lane.
    fn clashes_with(&self, place: usize, other: &Self) -> Mask {
        let is_same_lane = self.vehicle.is_across() == other.vehicle.is_across()
            && self.vehicle.line() == other.vehicle.line();
        let clashes = |&theirs: &usize| {
            if is_same_lane && self.start < other.start {
                place + self.length() > theirs
            } else if is_same_lane {
                theirs + other.length() > place
            } else {
                self.vehicle.is_across() != other.vehicle.is_across()
                    && (place..place + self.length()).contains(&other.vehicle.line())
                    && (theirs..theirs + other.length()).contains(&self.vehicle.line())
            }
        };
        places(other.places).filter(clashes).fold(0, |mask, theirs| mask | 1 << theirs)
    }

    pub(super) fn length(&self) -> usize {
        self.vehicle.size.cells()
    }
}
