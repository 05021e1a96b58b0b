//! One red marble and one blue: the fast path.

mod backward;
mod index;

use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;

use state_search::{Limits, SearchProblem, StopReason, Tuning};

use self::index::RestIndex;
use crate::board::{Marble, Place};
use crate::bound::Bound;
use crate::slides::{FALLEN, Slides};
use crate::{Board, Colour, Position, Tilt};

impl SearchProblem for TwoMarbles {
    type State = Pair;
    type Move = Tilt;

    fn start(&self) -> Pair {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, pair: &Pair) -> bool {
        pair.red == FALLEN
    }

    #[inline(always)]
    fn successors(&self, pair: &Pair, last: Option<Tilt>, mut visit: impl FnMut(Tilt, Pair)) {
        self.candidates(
            pair,
            last,
            #[inline(always)]
            |tilt, next, is_legal| {
                if is_legal {
                    visit(tilt, next);
                }
            },
        );
    }

    #[inline(always)]
    fn lower_bound(&self, pair: &Pair) -> Option<u32> {
        self.bound.as_ref().map_or(Some(0), |bound| bound.of(pair.red))
    }

    fn tuning(&self) -> &impl Tuning<Pair, Tilt> {
        self
    }
}

impl Tuning<Pair, Tilt> for TwoMarbles {
    /// After a tilt, the same again does nothing, and the opposite one does what it would have
    /// done a move earlier. So only the two across its axis are tried.
    #[inline(always)]
    fn candidates(
        &self,
        &pair: &Pair,
        last: Option<Tilt>,
        mut visit: impl FnMut(Tilt, Pair, bool),
    ) -> bool {
        if pair.red == FALLEN {
            return true;
        }
        let (first, second) = match last {
            Some(last) => (last.across(), None),
            None => ([Tilt::Up, Tilt::Down], Some([Tilt::Left, Tilt::Right])),
        };
        self.both_ways(pair, first, &mut visit);
        if let Some(second) = second {
            self.both_ways(pair, second, &mut visit);
        }
        true
    }

    #[inline]
    fn index_bound(&self) -> Option<usize> {
        match &self.rest_index {
            Some(index) => index.bound(),
            None => self.slides.len().checked_pow(2),
        }
    }

    #[inline(always)]
    fn index(&self, &pair: &Pair) -> usize {
        match &self.rest_index {
            Some(index) => index.of(pair),
            None => pair.red as usize * self.slides.len() + pair.blue as usize,
        }
    }
}

/// The search problem for a board with one red and one blue marble.
pub struct TwoMarbles {
    slides: Slides,
    start: Pair,
    bound: Option<Bound>,
    rest_index: Option<RestIndex>,
}

/// Where the two marbles are. Every way of winning is one and the same state.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pair {
    red: Place,
    blue: Place,
}

impl Pair {
    const ESCAPED: Self = Self { red: FALLEN, blue: FALLEN };

    /// A pair as one number, so that comparing two takes no branch.
    #[inline(always)]
    fn packed(self) -> u64 {
        u64::from(self.blue) << 32 | u64::from(self.red)
    }

    /// `board` with its marbles here, unless they have escaped.
    pub(crate) fn on(self, board: &Board) -> Option<Board> {
        let marbles = [(self.red, Colour::Red), (self.blue, Colour::Blue)];
        let marbles = marbles.into_iter().map(|(place, colour)| Marble { place, colour }).collect();
        (self != Self::ESCAPED).then(|| Board { marbles, ..board.clone() })
    }
}

impl Hash for Pair {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.packed());
    }
}

/// Why there is no [`TwoMarbles`] for a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The board calls for [`ManyMarbles`](crate::ManyMarbles).
    #[error("the board does not have exactly one red and one blue marble")]
    NotAPair,
    /// The limits left no time or room for the tables.
    #[error("stopped by the {0}")]
    Stopped(#[from] StopReason),
}

impl TwoMarbles {
    /// Up to this many cells, a bit for each pair of them is quicker than a smaller index.
    const SMALL_CELLS: usize = 512;

    /// The problem of `board`, with the lower bound that A* and IDA* prune by.
    ///
    /// # Errors
    ///
    /// If the marbles are not one of each colour, or `limits` stop the building of tables.
    pub fn new(board: &Board, limits: &Limits) -> Result<Self, SetupError> {
        let mut problem = Self::without_bound(board, limits)?;
        problem.bound = Some(Bound::new(&problem.slides, 1, limits)?);
        Ok(problem)
    }

    /// The same without the table for the lower bound, which breadth-first searches never read.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    #[inline]
    pub fn without_bound(board: &Board, limits: &Limits) -> Result<Self, SetupError> {
        let first = |colour| board.places(colour).next();
        let (Some(red), Some(blue), 2, false) =
            (first(Colour::Red), first(Colour::Blue), board.marbles.len(), board.blue_fell)
        else {
            return Err(SetupError::NotAPair);
        };
        let (slides, start) = (Slides::new(board, limits)?, Pair { red, blue });
        let is_large = slides.len() > Self::SMALL_CELLS;
        let rest_index = is_large.then(|| RestIndex::new(&slides, start, limits)).transpose()?;
        Ok(Self { slides, start, bound: None, rest_index })
    }

    /// Where the marble of `colour` is in `pair`, or `None` once the game is won.
    pub fn marble(&self, pair: &Pair, colour: Colour) -> Option<Position> {
        let place = if colour == Colour::Red { pair.red } else { pair.blue };
        (place != FALLEN).then(|| self.slides.position(place))
    }

    /// The tilts are written out and not looped over, so that the compiler knows which way each
    /// goes.
    #[inline(always)]
    fn both_ways(
        &self,
        from: Pair,
        [back, forth]: [Tilt; 2],
        visit: &mut impl FnMut(Tilt, Pair, bool),
    ) {
        let (next, blue_stays) = self.roll(from, back, false);
        visit(back, next, blue_stays & (next.packed() != from.packed()));
        let (next, blue_stays) = self.roll(from, forth, true);
        visit(forth, next, blue_stays & (next.packed() != from.packed()));
    }

    /// `None` if blue falls.
    #[inline(always)]
    fn tilt(&self, from: Pair, tilt: Tilt) -> Option<Pair> {
        let (next, blue_stays) = self.roll(from, tilt, tilt.is_ascending());
        blue_stays.then_some(next)
    }

    /// Where the marbles stop, and whether blue stays on the board. It has no branch.
    #[inline(always)]
    fn roll(&self, from: Pair, tilt: Tilt, is_ascending: bool) -> (Pair, bool) {
        let (red, blue) = (self.slides.stop(from.red, tilt), self.slides.stop(from.blue, tilt));
        // Of two marbles in one lane, the one that started behind stops a cell short.
        let short = select_unpredictable(red == blue, self.slides.step(0, tilt, -1), 0);
        let red_leads = (from.red > from.blue) == is_ascending;
        let (red_short, blue_short) = select_unpredictable(red_leads, (0, short), (short, 0));
        let next = Pair { red: red.wrapping_add(red_short), blue: blue.wrapping_add(blue_short) };
        // Once red has fallen, it does not matter where blue is.
        (
            Pair { blue: select_unpredictable(red == FALLEN, FALLEN, next.blue), ..next },
            blue != FALLEN,
        )
    }
}
