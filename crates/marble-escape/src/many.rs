//! Any number of marbles, of any colours.

use state_search::{Limits, SearchProblem, StopReason};

use crate::board::{PerMarble, Place};
use crate::bound::Bound;
use crate::slides::{FALLEN, Slides};
use crate::{Board, Colour, Position, Tilt};

impl SearchProblem for ManyMarbles {
    type State = Swarm;
    type Move = Tilt;

    fn start(&self) -> Swarm {
        self.start.clone()
    }

    fn is_goal(&self, swarm: &Swarm) -> bool {
        swarm.0.is_empty()
    }

    /// Tilting back is redundant only while no red has fallen: one that fell would have rolled
    /// the other way a move earlier.
    fn successors(&self, swarm: &Swarm, last: Option<Tilt>, mut visit: impl FnMut(Tilt, Swarm)) {
        let is_whole = swarm.0.len() == self.marbles;
        let is_redundant = |tilt: Tilt| {
            last.is_some_and(|last| last == tilt || is_whole && !last.across().contains(&tilt))
        };
        for tilt in Tilt::ALL.into_iter().filter(|&tilt| !is_redundant(tilt)) {
            if let Some(next) = self.tilt(swarm, tilt).filter(|next| next != swarm) {
                visit(tilt, next);
            }
        }
    }

    fn lower_bound(&self, swarm: &Swarm) -> Option<u32> {
        let Some(bound) = &self.bound else { return Some(0) };
        let mut reds = swarm.marbles().filter(|marble| !marble.is_blue());
        reds.try_fold(0, |most, red| Some(bound.of(red.place())?.max(most)))
    }

    fn heap_bytes(&self, Swarm(marbles): &Swarm) -> usize {
        if marbles.spilled() { marbles.capacity() * size_of::<Packed>() } else { 0 }
    }
}

/// The search problem for any board. [`TwoMarbles`](crate::TwoMarbles) is faster where it fits.
pub struct ManyMarbles {
    slides: Slides,
    start: Swarm,
    marbles: usize,
    bound: Option<Bound>,
}

impl ManyMarbles {
    /// The problem of `board`, with the lower bound that IDDFS, A* and IDA* prune by.
    ///
    /// # Errors
    ///
    /// If `limits` stop the building of tables.
    pub fn new(board: &Board, limits: &Limits) -> Result<Self, StopReason> {
        let mut problem = Self::without_bound(board, limits)?;
        let others = problem.marbles.saturating_sub(1);
        problem.bound = Some(Bound::new(&problem.slides, others, limits)?);
        Ok(problem)
    }

    /// The same without the table for the lower bound, which breadth-first searches never read.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn without_bound(board: &Board, limits: &Limits) -> Result<Self, StopReason> {
        let packed =
            board.marbles.iter().map(|it| Packed::new(it.place, it.colour == Colour::Blue));
        let start = if board.blue_fell { Swarm::lost() } else { Swarm::of(packed) };
        let slides = Slides::new(board, limits)?;
        Ok(Self { slides, start, marbles: board.marbles.len(), bound: None })
    }

    /// Where the marbles of `colour` are in `swarm`. There are none once the game is over.
    pub fn marbles(&self, swarm: &Swarm, colour: Colour) -> impl Iterator<Item = Position> {
        let is_wanted = move |it: &Packed| it.is_blue() == (colour == Colour::Blue);
        let places = swarm.marbles().filter(is_wanted).map(Packed::place);
        places.filter(|&place| place != FALLEN).map(|place| self.slides.position(place))
    }

    /// `None` if a blue falls.
    fn tilt(&self, swarm: &Swarm, tilt: Tilt) -> Option<Swarm> {
        let mut stops = PerMarble::new();
        for marble in swarm.marbles() {
            let stop = self.slides.stop(marble.place(), tilt);
            if marble.is_blue() && (stop == FALLEN || marble.place() == FALLEN) {
                return None;
            }
            stops.push(stop);
        }
        let staying = swarm.marbles().enumerate().filter(|&(order, _)| stops[order] != FALLEN);
        Some(Swarm::of(staying.map(|(order, marble)| {
            let ahead = if tilt.is_ascending() { &stops[order + 1..] } else { &stops[..order] };
            let queue = ahead.iter().filter(|&&stop| stop == stops[order]).count();
            Packed::new(self.slides.step(stops[order], tilt, -(queue as i32)), marble.is_blue())
        })))
    }
}

/// Where the marbles are, sorted, so that like marbles are interchangeable. Every way of winning
/// is one and the same state.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Swarm(PerMarble<Packed>);

impl Swarm {
    fn of(marbles: impl Iterator<Item = Packed>) -> Self {
        let mut marbles: PerMarble<_> = marbles.collect();
        marbles.sort_unstable();
        if marbles.iter().all(|marble| marble.is_blue()) {
            marbles.clear();
        }
        Self(marbles)
    }

    /// A blue marble that has fallen, from which no tilt leads anywhere.
    fn lost() -> Self {
        Self(PerMarble::from_slice(&[Packed::new(FALLEN, true)]))
    }

    fn marbles(&self) -> impl Iterator<Item = Packed> {
        self.0.iter().copied()
    }
}

/// A marble's place, with its colour in the lowest bit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Packed(u32);

impl Packed {
    const fn new(place: Place, is_blue: bool) -> Self {
        Self(place << 1 | is_blue as u32)
    }

    fn place(self) -> Place {
        self.0 >> 1
    }

    fn is_blue(self) -> bool {
        self.0 & 1 == 1
    }
}
