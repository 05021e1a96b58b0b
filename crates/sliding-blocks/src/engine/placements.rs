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
                if all.find(from, &piece).is_none() {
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

/// In order, row by row. Nothing is in the way but walls, and the vehicles that share its lane.
fn reachable(tray: &Tray, piece: &Piece) -> Vec<Piece> {
    let mut places: Vec<_> =
        tray.routes_among(piece, &tray.walls).into_iter().map(|it| it.end).collect();
    places.sort_by_key(|place| (place.row, place.column));
    if tray.has_lanes {
        let span = |it: &Piece| (it.row, it.column);
        let (first, last) = (span(&places[0]), span(&places[places.len() - 1]));
        let is_in_lane = |it: &&Piece| {
            let is_in_line =
                if piece.is_across() { it.row == piece.row } else { it.column == piece.column };
            let end = (last.0 + piece.size.rows, last.1 + piece.size.columns);
            it.is_across() == piece.is_across()
                && is_in_line
                && span(it) >= first
                && it.row < end.0
                && it.column < end.1
        };
        let room = |is_on_side: &dyn Fn(&Piece) -> bool| -> usize {
            tray.pieces
                .iter()
                .filter(is_in_lane)
                .filter(|it| is_on_side(it))
                .map(|it| it.size.cells())
                .sum()
        };
        places.truncate(places.len() - room(&|it| span(it) > span(piece)));
        places.drain(..room(&|it| span(it) < span(piece)));
    }
    places
}
