//! The search problem of any tray.
//!
//! A placement is a kind of piece in one place, and a state has a bit for each. So like pieces are
//! interchangeable, and whether two placements overlap is a bit in a table: the search sees no cells.

mod bits;
mod lanes;
mod placements;
mod search;

use std::ops::Range;

use puzzle_kit::{Offer, Setup, Solver};
use state_search::{Reservation, StopReason};

use self::bits::ByteMap;
pub use self::bits::{Bits, Words};
use self::lanes::Lanes;
pub(crate) use self::placements::Placements;
use crate::piece::{MAX_SIDE, Piece};
use crate::tray::Tray;

/// A puzzle's own name for a move.
pub trait Step: Copy + PartialEq + Send + Sync + 'static {
    /// Whether it is the move of vehicles, which keep to their lanes.
    const HAS_LANES: bool;

    /// What a move has to know of a placement.
    type Place: Copy + Default + Send + Sync;

    fn place(piece: &Piece) -> Self::Place;

    fn between(from: Self::Place, to: Self::Place) -> Self;

    /// What tells the piece that has just moved from the others.
    fn mover(self) -> u8;
}

/// The search problem of a tray, with states that fit in `W` and moves `M`. Use it as
/// [`Traffic`](crate::rush_hour::Traffic) or [`Pieces`](crate::klotski::Pieces).
pub struct Engine<W, M: Step> {
    pieces: Vec<Piece>,
    places: Vec<Place<W, M>>,
    /// By [`Step::mover`], the placements in which it may be.
    movers: Box<[Bits<W>; 256]>,
    start: Bits<W>,
    goal: Option<Bits<W>>,
    /// The placements of each piece that the goal leaves free.
    free: Vec<Range<usize>>,
    lanes: Option<Lanes<M::Place>>,
    mirror: Option<ByteMap>,
    steps: Option<Steps>,
    /// Whether a move costs the cells that it travels.
    has_costs: bool,
    _reservation: Option<Reservation>,
}

struct Place<W, M: Step> {
    name: M::Place,
    /// Itself included.
    overlapping: Bits<W>,
    /// The placements of its kind that are one step away.
    adjacent: Bits<W>,
    /// If this is taken, the placements whose pieces have to move before the goal is reached.
    must_move: Bits<W>,
}

/// From placements to those of their kind that are one step away, where there are at most 64.
struct Steps {
    all: ByteMap,
    /// Only those that overlap where they came from.
    overlapping: ByteMap,
}

impl Steps {
    fn new(adjacent: &[u64; 64], overlapping: &[u64; 64]) -> Self {
        let both = std::array::from_fn(|place| adjacent[place] & overlapping[place]);
        Self { all: ByteMap::new(adjacent), overlapping: ByteMap::new(&both) }
    }
}

/// The problem of `tray` with the smallest states that hold it.
pub(crate) fn offer<M: Step>(
    tray: &Tray,
    setup: &Setup,
    offer: impl Offer,
) -> Result<Solver<M>, StopReason> {
    fn sized<W: Words, M: Step>(
        tray: &Tray,
        all: Placements,
        setup: &Setup,
        offer: impl Offer,
    ) -> Result<Solver<M>, StopReason> {
        let bytes = 3 * all.len() * W::zeros(all.len()).heap_bytes();
        let engine = Engine::<W, M> {
            _reservation: Some(Reservation::new(bytes, setup.limits)?),
            has_costs: setup.cost.is_some(),
            ..Engine::of(tray, all)
        };
        if setup.cost.is_some() {
            return Ok(offer.costed(engine));
        }
        // Tested as a constant, so that no backward search is compiled for vehicles.
        if const { M::HAS_LANES } {
            let reason =
                "it has too many goal positions to list; regression searches back from all at once";
            return Ok(offer.forward(engine).not_reversible_because(reason));
        }
        Ok(if tray.goal.len() == tray.pieces.len() {
            offer.reversible(engine)
        } else {
            offer.forward(engine).not_reversible_because(
                "its goal leaves pieces free, so it has too many goal positions to search back from",
            )
        })
    }
    let all = Placements::of(tray);
    match all.len() {
        ..=64 => sized::<[u64; 1], M>(tray, all, setup, offer),
        65..=256 => sized::<[u64; 4], M>(tray, all, setup, offer),
        _ => sized::<Box<[u64]>, M>(tray, all, setup, offer),
    }
}

impl<const WORDS: usize, M: Step> Engine<[u64; WORDS], M> {
    /// The problem of `tray`, if a state has a bit for each of its placements.
    pub(crate) fn fitting(tray: &Tray) -> Option<Self> {
        let all = Placements::of(tray);
        (all.len() <= 64 * WORDS).then(|| Self::of(tray, all))
    }
}

impl<W: Words, M: Step> Engine<W, M> {
    /// `W` has room for `all`.
    #[inline(never)]
    pub(crate) fn of(tray: &Tray, all: Placements) -> Self {
        let set = |members: &mut dyn Iterator<Item = usize>| Bits::<W>::of(all.len(), members);
        let none = set(&mut std::iter::empty());
        let mut covering = vec![none.clone(); MAX_SIDE * tray.size.rows];
        let mut movers: Box<[_; 256]> = Box::new(std::array::from_fn(|_| none.clone()));
        for (nth, piece) in all.places.iter().enumerate() {
            piece.for_each_cell(|cell| covering[cell].flip_if(true, nth));
            movers[usize::from(M::between(M::place(piece), M::place(piece)).mover())]
                .flip_if(true, nth);
        }

        let mut places = Vec::with_capacity(all.len());
        for kind in &all.kinds {
            for piece in &all.places[kind.clone()] {
                let mut overlapping = none.clone();
                piece.for_each_cell(|cell| overlapping.add(&covering[cell]));
                let away = |other: &Piece| {
                    other.row.abs_diff(piece.row) + other.column.abs_diff(piece.column)
                };
                let adjacent =
                    set(&mut kind.clone().filter(|&other| away(&all.places[other]) == 1));
                places.push(Place {
                    name: M::place(piece),
                    overlapping,
                    adjacent,
                    must_move: none.clone(),
                });
            }
        }
        for (&goal, place) in all.goal.iter().flatten().zip(&tray.goal) {
            if tray.is_wildcard(place.letter) {
                // It is not known which piece goes there, but any that is in the way must move.
                let mut in_the_way = places[goal].overlapping.clone();
                in_the_way.flip_if(true, goal);
                in_the_way.for_each(|at| places[at].must_move.add(&set(&mut std::iter::once(at))));
                continue;
            }
            let kind = all.kinds.iter().find(|kind| kind.contains(&goal)).expect("each has a kind");
            for at in kind.clone().filter(|&at| at != goal) {
                // A vehicle has to pass every placement on its way.
                let passed = if tray.has_lanes { at.min(goal)..=at.max(goal) } else { goal..=goal };
                let mut must_move = set(&mut std::iter::once(at));
                passed.for_each(|on_the_way| must_move.add(&places[on_the_way].overlapping));
                places[at].must_move.add(&must_move);
            }
        }

        let mut free = Vec::new();
        for kind in &all.kinds {
            let pieces = all.start.iter().filter(|it| kind.contains(it));
            let fixed = all.goal.iter().flatten().filter(|it| kind.contains(it)).count();
            free.extend(pieces.skip(fixed).map(|_| kind.clone()));
        }

        // The tables for a state of one word.
        let is_small = W::IS_NARROW && all.len() <= 64;
        let (mut overlapping, mut adjacent) = ([0; 64], [0; 64]);
        for (nth, place) in places.iter().take(64).enumerate() {
            overlapping[nth] = place.overlapping.word(0);
            adjacent[nth] = place.adjacent.word(0);
        }
        Self {
            steps: (is_small && !M::HAS_LANES).then(|| Steps::new(&adjacent, &overlapping)),
            lanes: (is_small && M::HAS_LANES).then(|| Lanes::new(&all, M::place, &overlapping)),
            mirror: (is_small && !M::HAS_LANES).then(|| mirror(tray, &all)).flatten(),
            start: set(&mut all.start.iter().copied()),
            goal: all.goal.as_ref().map(|goal| set(&mut goal.iter().copied())),
            free,
            places,
            movers,
            pieces: all.places,
            has_costs: false,
            _reservation: None,
        }
    }

    /// The pieces of `state`, each with the letter of the first of its kind.
    pub(crate) fn placed(&self, state: &Bits<W>) -> impl Iterator<Item = &Piece> {
        self.pieces
            .iter()
            .enumerate()
            .filter(|(nth, _)| state.contains(*nth))
            .map(|(_, piece)| piece)
    }
}

/// Left for right, if that takes each placement to one of its kind and keeps the goal.
fn mirror(tray: &Tray, all: &Placements) -> Option<ByteMap> {
    let mut images = [0; 64];
    for kind in &all.kinds {
        for place in kind.clone() {
            let cells = all.places[place].mirrored(tray.size.columns);
            images[place] = 1 << kind.clone().find(|&other| all.places[other].cells() == cells)?;
        }
    }
    let keeps_goal = all.goal.as_ref()?.iter().all(|&goal| images[goal] == 1 << goal);
    keeps_goal.then(|| ByteMap::new(&images))
}
