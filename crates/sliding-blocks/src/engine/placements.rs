//! Every place that each kind of piece could ever be in.

use std::ops::Range;

use crate::piece::Piece;
use crate::tray::Tray;

/// Every place that a piece may have, grouped by kind. Interchangeable pieces are of one kind.
pub(crate) struct Placements {
    /// Each has the letter of the first piece of its kind.
    pub(super) places: Vec<Piece>,
    pub(super) kinds: Vec<Range<usize>>,
    pub(super) start: Vec<usize>,
    /// `None` if walls keep some piece from its goal.
    pub(super) goal: Option<Vec<usize>>,
}

impl Placements {
    pub(crate) fn of(tray: &Tray) -> Self {
        let is_named = |piece: &Piece| tray.goal.iter().any(|it| it.letter == piece.letter);
        let are_alike = |one: &Piece, other: &Piece| {
            one == other
                || one.shape == other.shape && !tray.has_lanes && !is_named(one) && !is_named(other)
        };
        let mut all = Self {
            places: Vec::with_capacity(64),
            kinds: Vec::new(),
            start: Vec::new(),
            goal: None,
        };
        for (nth, first) in tray.pieces.iter().enumerate() {
            if tray.pieces[..nth].iter().any(|earlier| are_alike(earlier, first)) {
                continue;
            }
            let from = all.places.len();
            for piece in tray.pieces[nth..].iter().filter(|piece| are_alike(first, piece)) {
                let piece = Piece { letter: first.letter, ..*piece };
                if tray.has_lanes {
                    all.places.extend(along_lane(tray, &piece));
                } else if all.find(from, &piece).is_none() {
                    all.places.extend(reachable(tray, &piece));
                }
                all.start.extend(all.find(from, &piece));
            }
            all.kinds.push(from..all.places.len());
        }
        let of_its_kind = |place: &Piece| {
            let like = tray.pieces.iter().find(|it| it.shape == place.shape && !is_named(it));
            let letter = like.filter(|_| tray.is_wildcard(place.letter)).unwrap_or(place).letter;
            Piece { letter, ..*place }
        };
        all.goal = tray.goal.iter().map(|place| all.find(0, &of_its_kind(place))).collect();
        all
    }

    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    fn find(&self, from: usize, piece: &Piece) -> Option<usize> {
        let key = |it: &Piece| (it.letter, it.row, it.column);
        Some(from + self.places[from..].iter().position(|place| key(place) == key(piece))?)
    }
}

/// In order, row by row. Nothing is in the way but walls.
fn reachable(tray: &Tray, piece: &Piece) -> Vec<Piece> {
    let mut places: Vec<_> =
        tray.routes_among(piece, &tray.walls).into_iter().map(|it| it.end).collect();
    places.sort_by_key(|place| (place.row, place.column));
    places
}

/// The places of a vehicle, in order. It leaves room for the vehicles that share its lane, since it
/// can never pass them.
fn along_lane(tray: &Tray, vehicle: &Piece) -> impl Iterator<Item = Piece> {
    let (lane, own) = (tray.lane(vehicle), vehicle.place());
    let last_cell = lane.end - 1 + vehicle.size.cells() - 1;
    let (mut behind, mut ahead) = (0, 0);
    for other in &tray.pieces {
        if other.is_across() != vehicle.is_across() || other.line() != vehicle.line() {
            continue;
        }
        if (lane.start..own).contains(&other.place()) {
            behind += other.size.cells();
        } else if (own + 1..=last_cell).contains(&other.place()) {
            ahead += other.size.cells();
        }
    }
    (lane.start + behind..lane.end - ahead).map(|place| vehicle.at(place))
}
