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
            let ends = tray.routes_among(vehicle, &tray.walls).into_iter().map(|route| route.end);
            let places = ends.fold(0, |mask, end| mask | 1 << place_of(&end));
            let clashes = vec![Masks::NONE; highest(places) + 1];
            Self { vehicle: *vehicle, start: place_of(vehicle), places, clashes }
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

    pub(super) fn at(&self, place: usize) -> Piece {
        match self.vehicle.is_across() {
            true => Piece { column: place, ..self.vehicle },
            false => Piece { row: place, ..self.vehicle },
        }
    }

    /// The places of other vehicles that clash with every place of `mask`.
    pub(super) fn always_clashing(&self, mask: Mask) -> Masks {
        self.clashes[lowest(mask)] & self.clashes[highest(mask)]
    }

    /// Two vehicles clash where they overlap, and where one would have passed the other in its lane.
    fn clashes_with(&self, place: usize, other: &Self) -> Mask {
        let is_same_lane =
            self.vehicle.is_across() == other.vehicle.is_across() && self.line() == other.line();
        let clashes = |&theirs: &usize| {
            if is_same_lane && self.start < other.start {
                place + self.length() > theirs
            } else if is_same_lane {
                theirs + other.length() > place
            } else {
                self.vehicle.is_across() != other.vehicle.is_across()
                    && (place..place + self.length()).contains(&other.line())
                    && (theirs..theirs + other.length()).contains(&self.line())
            }
        };
        places(other.places).filter(clashes).fold(0, |mask, theirs| mask | 1 << theirs)
    }

    /// The row or column that it keeps to.
    fn line(&self) -> usize {
        if self.vehicle.is_across() { self.vehicle.row } else { self.vehicle.column }
    }

    pub(super) fn length(&self) -> usize {
        self.vehicle.size.cells()
    }
}

pub(super) fn place_of(vehicle: &Piece) -> usize {
    if vehicle.is_across() { vehicle.column } else { vehicle.row }
}
