//! Every place that each kind of piece could ever be in.

use std::ops::Range;

use crate::piece::Piece;
use crate::tray::Tray;

/// Those of one kind stand together. Pieces are of one kind if they are interchangeable.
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
    let is_across = vehicle.is_across();
    let lane = |it: &Piece| if is_across { it.row } else { it.column };
    let place = |it: &Piece| if is_across { it.column } else { it.row };
    let at = move |to| {
        if is_across { Piece { column: to, ..*vehicle } } else { Piece { row: to, ..*vehicle } }
    };
    let fits = |&to: &usize| at(to).is_within(tray.size) && !at(to).overlaps(&tray.walls);
    let own = place(vehicle);
    let first = (0..own).rev().take_while(fits).last().unwrap_or(own);
    let last = (own + 1..).take_while(fits).last().unwrap_or(own);

    let (mut behind, mut ahead) = (0, 0);
    for other in &tray.pieces {
        if other.is_across() != is_across || lane(other) != lane(vehicle) {
            continue;
        }
        if (first..own).contains(&place(other)) {
            behind += other.size.cells();
        } else if (own + 1..last + vehicle.size.cells()).contains(&place(other)) {
            ahead += other.size.cells();
        }
    }
    (first + behind..=last - ahead).map(at)
}
