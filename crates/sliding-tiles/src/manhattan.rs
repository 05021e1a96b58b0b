//! The search problem, with the Manhattan distance kept up to date from move to move.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;
use state_search::{Reversible, SearchProblem, Tuning};

use crate::board::BLANK;
use crate::bounds::Homes;
use crate::{Board, Packing, Slide};

/// Tables have this many places for cells, a power of two, which spares bounds checks.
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
        for hop in self.hops(state, last) {
            visit(hop.slide, state.after(hop));
        }
    }

    #[inline(always)]
    fn lower_bound(&self, state: &Self::State) -> Option<u32> {
        Some(state.distance)
    }

    fn tuning(&self) -> &impl Tuning<Arrangement<W>, Slide> {
        self
    }
}

impl<W: Packing> Tuning<Arrangement<W>, Slide> for Manhattan<W> {
    #[inline(always)]
    fn lazy_successors(
        &self,
        state: &Arrangement<W>,
        last: Option<Slide>,
    ) -> Option<impl ExactSizeIterator<Item = (Slide, Arrangement<W>)> + DoubleEndedIterator> {
        Some(self.hops(state, last).iter().map(|hop| (hop.slide, state.after(hop))))
    }

    fn is_undirected(&self) -> bool {
        true
    }

    fn index_bound(&self) -> Option<usize> {
        let cells = usize::from(self.cells);
        (self.cells <= INDEXED_CELLS).then(|| (3..cells).product::<usize>() * cells)
    }

    /// The rank of the tiles' order, then the blank. Parity fixes the last two tiles.
    #[inline(always)]
    fn index(&self, state: &Arrangement<W>) -> usize {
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

    fn lower_bound_from_start(&self, state: &Self::State) -> Option<u32> {
        Some(self.origins.manhattan(self, state))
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
    /// Where each tile starts.
    pub(crate) origins: Homes,
    /// By the last slide, if any, and the blank's cell: the slides that do not undo that.
    hops: [[ArrayVec<Hop<W>, 4>; SLOTS]; 5],
}

#[derive(Clone, Copy)]
struct Hop<W> {
    slide: Slide,
    to: u8,
    /// A 1 in each of the two cells.
    route: W,
    /// Bit `tile + 1` for each tile that it takes a step nearer home. Any other goes a step further.
    nearer: u32,
}

/// The tiles, and two things that follow from them.
#[derive(Debug, Clone, Copy, Default, Eq)]
pub struct Arrangement<W> {
    pub(crate) tiles: W,
    pub(crate) blank: u8,
    distance: u32,
}

impl<W: Packing> Arrangement<W> {
    #[inline(always)]
    fn after(&self, hop: &Hop<W>) -> Self {
        let tile = self.tiles.tile(hop.to);
        let distance = self.distance + 1 - (hop.nearer >> tile & 2);
        Self { tiles: self.tiles.moved(hop.route, tile), blank: hop.to, distance }
    }
}

impl<W: PartialEq> PartialEq for Arrangement<W> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}

impl<W: Packing> Hash for Arrangement<W> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.tiles.hash(hasher);
    }
}

impl<W: Packing> Manhattan<W> {
    /// The tiles of `state` row by row, with 0 for the blank.
    #[inline]
    pub fn tiles(&self, state: &Arrangement<W>) -> impl Iterator<Item = u8> + use<W> {
        let tiles = state.tiles;
        (0..self.cells).map(move |cell| tiles.tile(cell))
    }

    #[inline(always)]
    fn hops(&self, state: &Arrangement<W>, last: Option<Slide>) -> &[Hop<W>] {
        let last = last.map_or(Slide::ALL.len(), |slide| slide as usize);
        &self.hops[last][usize::from(state.blank) % SLOTS]
    }

    /// The problem of `board`, unless it has more cells than `W` holds.
    #[inline(never)] // So other crates share this one's code.
    pub fn new(board: &Board) -> Option<Self> {
        let (size, cells) = (board.size, board.tiles.len());
        if cells > W::CELLS {
            return None;
        }
        let homes = Homes::new(board);
        let mut hops: [[ArrayVec<_, 4>; SLOTS]; 5] = Default::default();
        for cell in 0..cells {
            for slide in Slide::ALL {
                let Some(to) = slide.target(cell, size) else { continue };
                let is_nearer = |&tile: &u8| homes.distance(tile, cell) < homes.distance(tile, to);
                let nearer = (0..cells as u8).filter(is_nearer).map(|tile| 2_u32 << tile);
                let route = W::default().toggled(cell as u8, 1).toggled(to as u8, 1);
                let hop = Hop { slide, to: to as u8, route, nearer: nearer.sum() };
                for last in (0..hops.len()).filter(|&last| last != slide.opposite() as usize) {
                    hops[last][cell].push(hop);
                }
            }
        }
        let pack = |board: &Board| {
            let mut packed =
                Arrangement::<W> { blank: board.cell_of(BLANK) as u8, ..Default::default() };
            for (cell, &tile) in board.tiles.iter().enumerate() {
                packed.tiles = packed.tiles.toggled(cell as u8, tile);
                packed.distance += u32::from(homes.distance(tile, cell));
            }
            packed
        };
        let origins = Homes::new(&board.reversed());
        let goal = board.can_reach(&board.goal).then(|| pack(&board.solved()));
        Some(Self { cells: cells as u8, start: pack(board), goal, origins, hops })
    }
}
