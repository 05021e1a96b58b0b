//! The 15-puzzle with additive pattern databases.
//!
//! The tiles are split into groups of 6, 6 and 3. A table for each group holds the slides *of its
//! own tiles* that bring it home, so the three add up to a lower bound. The board mirrored in its
//! diagonal is just as far from the goal, which gives a second bound from the same tables.
//!
//! The tables are for the blank-first goal. The other goal is that one turned half way round.

mod build;
mod databases;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use state_search::{Allotment, SearchProblem};

pub(crate) use self::databases::Databases;
use crate::board::BLANK;
use crate::packing::sealed::Cells;
use crate::{Arrangement, Board, Goal, Manhattan, Slide};

const GROUPS: [&[u8]; 3] = [&[4, 5, 8, 9, 12, 13], &[6, 7, 10, 11, 14, 15], &[1, 2, 3]];

/// The slides that a group needs, by the cells of its tiles at four bits each.
pub(crate) type Table = Arc<Allotment<u8>>;

pub(crate) struct Patterned {
    slides: Manhattan<u64>,
    tables: [Table; 3],
    /// For each tile, its digit in each view.
    digits: [[u8; 2]; 16],
    start_views: [u64; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Viewed {
    arrangement: Arrangement<u64>,
    /// The cell of each tile, in the order of `GROUPS`: as it is, and mirrored.
    views: [u64; 2],
}

impl Hash for Viewed {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.arrangement.hash(hasher);
    }
}

impl Patterned {
    /// `slides` is the problem of `board`, which is 4×4.
    pub(crate) fn new(board: &Board, slides: Manhattan<u64>, tables: [Table; 3]) -> Self {
        let digit = |home| GROUPS.iter().copied().flatten().take_while(|&&it| it != home).count();
        let (mut digits, mut views) = ([[0; 2]; 16], [0; 2]);
        for (cell, &tile) in (0..).zip(&board.tiles).filter(|(_, tile)| **tile != BLANK) {
            let (cell, home) = match board.goal {
                Goal::BlankFirst => (cell, tile),
                Goal::BlankLast => (15 - cell, 16 - tile),
            };
            let own = [digit(home) as u8, digit(mirrored(home)) as u8];
            digits[usize::from(tile)] = own;
            views = toggled(views, own, cell);
        }
        Self { slides, tables, digits, start_views: views }
    }

    #[inline(always)]
    fn look_up(&self, view: u64) -> u8 {
        let [first, second, third] = &self.tables;
        first[view as usize % (1 << 24)]
            + second[(view >> 24) as usize % (1 << 24)]
            + third[(view >> 48) as usize]
    }
}

impl SearchProblem for Patterned {
    type State = Viewed;
    type Move = Slide;

    fn start(&self) -> Viewed {
        Viewed { arrangement: self.slides.start(), views: self.start_views }
    }

    #[inline(always)]
    fn is_goal(&self, state: &Viewed) -> bool {
        self.slides.is_goal(&state.arrangement)
    }

    #[inline(always)]
    fn successors(
        &self,
        state: &Viewed,
        last: Option<Slide>,
        mut visit: impl FnMut(Slide, Viewed),
    ) {
        let blank = state.arrangement.blank;
        self.slides.successors(&state.arrangement, last, |slide, arrangement| {
            let digits = self.digits[usize::from(arrangement.tiles.tile(blank))];
            // Turning and mirroring only flip and swap bits, so they can be applied to a change.
            let views = toggled(state.views, digits, blank ^ arrangement.blank);
            visit(slide, Viewed { arrangement, views });
        });
    }

    #[inline(always)]
    fn lower_bound(&self, state: &Viewed) -> Option<u32> {
        Some(self.look_up(state.views[0]).max(self.look_up(state.views[1])).into())
    }
}

#[inline(always)]
fn toggled([plain, mirror]: [u64; 2], digits: [u8; 2], cell: u8) -> [u64; 2] {
    [plain.toggled(digits[0], cell), mirror.toggled(digits[1], mirrored(cell))]
}

#[inline(always)]
fn mirrored(cell: u8) -> u8 {
    cell % 4 * 4 + cell / 4
}

#[cfg(test)]
mod tests {
    use puzzle_kit::{Puzzle, Rng, Settings};
    use state_search::{IdaStar, Limits, Pruning, Strategy, laws};

    use super::*;
    use crate::Tiles;

    fn search(problem: &impl SearchProblem) -> (Option<usize>, u64) {
        let mut idastar = IdaStar::new().with_pruning(Pruning::ALL.with_table(None));
        let report = idastar.search(problem, &Limits::new());
        (report.outcome.length(), report.stats.generated)
    }

    #[test]
    fn the_tables_keep_the_laws_and_the_lengths_and_save_work() {
        let tables = Databases::default().build(&Limits::new()).unwrap();
        for goal in ["blank-first", "blank-last"] {
            let puzzle = Tiles::new(&Settings::new().with("goal", goal)).unwrap();
            let boards = (0..40).map(|seed| puzzle.random(&mut Rng::new(seed)));
            let (mut plain_work, mut patterned_work) = (0, 0);
            for board in boards.filter(|board| board.can_reach(board.goal)) {
                let plain = || Manhattan::new(&board).unwrap();
                let patterned = Patterned::new(&board, plain(), tables.clone());
                laws::check(&patterned, 1000).unwrap();
                let (without, with) = (search(&plain()), search(&patterned));
                assert_eq!(with.0, without.0, "{board}");
                plain_work += without.1;
                patterned_work += with.1;
            }
            assert!(patterned_work * 5 < plain_work, "{patterned_work} and {plain_work}");
        }
    }
}
