//! The search problem, with the Manhattan distance kept up to date from move to move.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;
use state_search::{Reversible, SearchProblem};

use crate::board::BLANK;
use crate::{Board, Packing, Slide};

/// Tables have this many places for cells and tiles, a power of two, which spares bounds checks.
const SLOTS: usize = 32;
/// With more cells, a bit for each state would not fit in memory.
const INDEXED_CELLS: u8 = 12;

impl<W: Packing> SearchProblem for Manhattan<W> {
    type State = Arrangement<W>;
    type Move = Slide;

    fn start(&self) -> Self::State {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, state: &Self::State) -> bool {
        state.distance == 0
    }

    #[inline(always)]
    fn successors(
        &self,
        state: &Self::State,
        last: Option<Slide>,
        mut visit: impl FnMut(Slide, Self::State),
    ) {
        let Arrangement { tiles, blank, distance } = *state;
        let last = last.map_or(Slide::ALL.len(), |slide| slide as usize);
        for &Hop { slide, to } in &self.hops[usize::from(blank) % SLOTS][last] {
            let tile = tiles.tile(to);
            let tiles = tiles.toggled(to, tile).toggled(blank, tile);
            let distance = distance + self.distance(tile, blank) - self.distance(tile, to);
            visit(slide, Arrangement { tiles, blank: to, distance });
        }
    }

    #[inline(always)]
    fn lower_bound(&self, state: &Self::State) -> Option<u32> {
        Some(state.distance.into())
    }

    fn index_bound(&self) -> Option<usize> {
        let cells = usize::from(self.cells);
        (self.cells <= INDEXED_CELLS).then(|| (3..cells).product::<usize>() * cells)
    }

    /// The rank of the tiles' order, then the blank. Parity fixes the last two tiles.
    #[inline(always)]
    fn index(&self, state: &Self::State) -> usize {
        // Digit `tile` holds the number of smaller tiles that have not come yet.
        let mut smaller = 0xedcb_a987_6543_2100_u64;
        let mut rank = 0;
        for place in 0..self.cells.saturating_sub(3) {
            let digit = 4 * state.tiles.tile(place + u8::from(place >= state.blank));
            rank = rank * usize::from(self.cells - 1 - place) + (smaller >> digit) as usize % 16;
            smaller -= 0x1111_1111_1111_1110 << digit;
        }
        rank * usize::from(self.cells) + usize::from(state.blank)
    }
}

impl<W: Packing> Reversible for Manhattan<W> {
    fn goals(&self, visit: impl FnMut(Self::State)) {
        self.goal.into_iter().for_each(visit);
    }

    #[inline(always)]
    fn predecessors(&self, state: &Self::State, mut visit: impl FnMut(Slide, Self::State)) {
        self.successors(state, None, |slide, previous| visit(slide.opposite(), previous));
    }
}

/// The search problem for a board whose tiles fit in `W`.
///
/// It does not look at parity: an unsolvable board is searched like any other.
pub struct Manhattan<W> {
    cells: u8,
    start: Arrangement<W>,
    /// `None` if it cannot be reached, since its index could then be that of another state.
    goal: Option<Arrangement<W>>,
    /// By the blank's cell and the last slide, if any: the slides that do not undo that.
    hops: [[ArrayVec<Hop, 4>; 5]; SLOTS],
    /// By tile and cell: the steps from there to the tile's home.
    distances: [[u8; SLOTS]; SLOTS],
}

#[derive(Clone, Copy)]
struct Hop {
    slide: Slide,
    to: u8,
}

/// The tiles, and two things that follow from them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Arrangement<W> {
    pub(crate) tiles: W,
    pub(crate) blank: u8,
    distance: u8,
}

impl<W: Packing> Hash for Arrangement<W> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.tiles.hash(hasher);
    }
}

impl<W: Packing> Manhattan<W> {
    /// The problem of `board`, unless it has more cells than `W` holds.
    pub fn new(board: &Board) -> Option<Self> {
        let (size, cells) = (board.size, board.tiles.len());
        if cells > W::CELLS {
            return None;
        }
        let solved = Board::solved(size, board.goal);
        let (start, hops, distances) = Default::default();
        let mut problem = Self { cells: cells as u8, start, goal: None, hops, distances };
        for cell in 0..cells {
            let hop = |slide: Slide| Some(Hop { slide, to: slide.target(cell, size)? as u8 });
            for (last, hops) in problem.hops[cell].iter_mut().enumerate() {
                let onward = Slide::ALL.into_iter().filter(|it| it.opposite() as usize != last);
                hops.extend(onward.filter_map(hop));
            }
            for (home, &tile) in solved.tiles.iter().enumerate().filter(|(_, it)| **it != BLANK) {
                let rows = (cell / size.columns).abs_diff(home / size.columns);
                let columns = (cell % size.columns).abs_diff(home % size.columns);
                problem.distances[usize::from(tile)][cell] = (rows + columns) as u8;
            }
        }
        problem.start = problem.pack(board);
        problem.goal = board.can_reach(board.goal).then(|| problem.pack(&solved));
        Some(problem)
    }

    fn pack(&self, board: &Board) -> Arrangement<W> {
        let placed = || (0..).zip(board.tiles.iter().copied());
        Arrangement {
            tiles: placed().fold(W::default(), |tiles, (cell, tile)| tiles.toggled(cell, tile)),
            blank: board.cell_of(BLANK) as u8,
            distance: placed().map(|(cell, tile)| self.distance(tile, cell)).sum(),
        }
    }

    #[inline(always)]
    fn distance(&self, tile: u8, cell: u8) -> u8 {
        self.distances[usize::from(tile) % SLOTS][usize::from(cell) % SLOTS]
    }
}
