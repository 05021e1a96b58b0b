//! Heavy tiles: sliding a tile costs its number.

use state_search::SearchProblem;

use crate::bounds::Homes;
use crate::{Arrangement, Board, Manhattan, Packing, Slide};

/// The search problem for a board whose tiles fit in `W`, with costs. Its bound is each tile's
/// distance from home, times its number.
pub struct Heavy<W> {
    slides: Manhattan<W>,
    /// By cell and tile.
    costs_home: [[u8; 32]; 32],
}

impl<W: Packing> Heavy<W> {
    /// The problem of `board`, unless it has more cells than `W` holds.
    pub fn new(board: &Board) -> Option<Self> {
        let (homes, cells, mut costs_home) = (Homes::new(board), board.tiles.len(), [[0; 32]; 32]);
        for (cell, costs) in costs_home[..cells].iter_mut().enumerate() {
            for &tile in &board.tiles {
                costs[usize::from(tile)] = tile * homes.distance(tile, cell);
            }
        }
        Some(Self { slides: Manhattan::new(board)?, costs_home })
    }
}

impl<W: Packing> SearchProblem for Heavy<W> {
    type State = Arrangement<W>;
    type Move = Slide;

    fn start(&self) -> Self::State {
        self.slides.start()
    }

    #[inline(always)]
    fn is_goal(&self, state: &Self::State) -> bool {
        self.slides.is_goal(state)
    }

    #[inline(always)]
    fn successors(
        &self,
        state: &Self::State,
        last: Option<Slide>,
        visit: impl FnMut(Slide, Self::State),
    ) {
        self.slides.successors(state, last, visit);
    }

    #[inline(always)]
    fn cost(&self, state: &Self::State, _: Slide, next: &Self::State) -> Option<u64> {
        Some(state.tiles.tile(next.blank).into())
    }

    #[inline]
    fn cost_bound(&self, state: &Self::State) -> Option<u64> {
        let costs = self.costs_home.iter().zip(self.slides.tiles(state));
        Some(costs.map(|(costs, tile)| u64::from(costs[usize::from(tile) % 32])).sum())
    }
}
