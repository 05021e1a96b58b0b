//! Additive pattern databases.
//!
//! The tiles are split into groups of up to six. A table for each group holds the slides *of its own
//! tiles* that bring it home, so they add up to a lower bound. A square board reflected in its
//! diagonal is just as far from the goal, which gives a second bound from the same tables.

mod build;
mod databases;
mod indexes;
mod partition;

use std::hash::{Hash, Hasher};

use state_search::{Reversible, SearchProblem};

pub(crate) use self::databases::{Databases, Tables};
pub(crate) use self::indexes::Lookup;
use self::indexes::{Indexes, added};
pub(crate) use self::partition::Partition;
use crate::{Arrangement, Board, Manhattan, Packing, Slide};

pub(crate) struct Patterned<W> {
    slides: Manhattan<W>,
    to_goal: Lookup,
    /// Without it, the bound from the start is the Manhattan distance.
    to_start: Option<Lookup>,
    /// By tile and slide, what the indexes gain.
    changes: [[Indexes; 4]; 32],
    start: Indexes,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Indexed<W> {
    indexes: Indexes,
    pub(crate) arrangement: Arrangement<W>,
}

impl<W: Packing> PartialEq for Indexed<W> {
    fn eq(&self, other: &Self) -> bool {
        self.arrangement == other.arrangement
    }
}

impl<W: Packing> Eq for Indexed<W> {}

impl<W: Packing> Hash for Indexed<W> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.arrangement.hash(hasher);
    }
}

impl<W: Packing> Patterned<W> {
    /// `slides` is the problem of `board`.
    pub(crate) fn new(
        board: &Board,
        slides: Manhattan<W>,
        to_goal: Lookup,
        to_start: Option<Lookup>,
    ) -> Self {
        let cells = board.tiles.len();
        let mut changes = [[Indexes::default(); 4]; 32];
        for slide in Slide::ALL {
            // The tile goes where the blank was, and gains the same wherever that is.
            let step = (0..cells).find_map(|blank| Some((slide.target(blank, board.size)?, blank)));
            for (tile, (from, to)) in (0..cells).zip(step.into_iter().cycle()) {
                let (before, after) = (to_goal.shares[tile][from], to_goal.shares[tile][to]);
                changes[tile][slide as usize] =
                    std::array::from_fn(|at| after[at].wrapping_sub(before[at]));
            }
        }
        let start = to_goal.indexes(board.tiles.iter().copied());
        Self { slides, to_goal, to_start, changes, start }
    }
}

impl<W: Packing> SearchProblem for Patterned<W> {
    type State = Indexed<W>;
    type Move = Slide;

    fn start(&self) -> Indexed<W> {
        Indexed { arrangement: self.slides.start(), indexes: self.start }
    }

    #[inline(always)]
    fn is_goal(&self, state: &Indexed<W>) -> bool {
        self.slides.is_goal(&state.arrangement)
    }

    #[inline(always)]
    fn successors(
        &self,
        state: &Indexed<W>,
        last: Option<Slide>,
        mut visit: impl FnMut(Slide, Indexed<W>),
    ) {
        self.slides.successors(
            &state.arrangement,
            last,
            #[inline(always)]
            |slide, arrangement| {
                let tile = usize::from(state.arrangement.tiles.tile(arrangement.blank));
                let indexes = added(state.indexes, &self.changes[tile % 32][slide as usize]);
                self.to_goal.prefetch(&indexes);
                visit(slide, Indexed { arrangement, indexes });
            },
        );
    }

    #[inline(always)]
    fn lower_bound(&self, Indexed { indexes, .. }: &Indexed<W>) -> Option<u32> {
        Some(self.to_goal.bound(indexes))
    }
}

impl<W: Packing> Reversible for Patterned<W> {
    fn goals(&self, mut visit: impl FnMut(Indexed<W>)) {
        self.slides.goals(|arrangement| {
            let indexes = self.to_goal.indexes(self.slides.tiles(&arrangement));
            visit(Indexed { indexes, arrangement });
        });
    }

    fn predecessors(&self, state: &Indexed<W>, mut visit: impl FnMut(Slide, Indexed<W>)) {
        self.successors(state, None, |slide, previous| visit(slide.opposite(), previous));
    }

    fn lower_bound_from_start(&self, Indexed { arrangement, .. }: &Indexed<W>) -> Option<u32> {
        match &self.to_start {
            Some(lookup) => Some(lookup.bound(&lookup.indexes(self.slides.tiles(arrangement)))),
            None => self.slides.lower_bound_from_start(arrangement),
        }
    }
}

#[cfg(test)]
mod tests {
    use puzzle_kit::{Puzzle, Rng, Settings};
    use state_search::{BatchedIdaStar, IdaStar, Limits, Pruning, Strategy, laws};

    use super::*;
    use crate::Tiles;

    #[test]
    fn the_tables_keep_the_laws_and_the_lengths_and_save_work_at_any_size_and_goal() {
        let (databases, limits) = (Databases::default(), Limits::new());
        let sizes = ["1x3", "2x2", "2x4", "3x3", "4x3", "2x5", "4x4"];
        for (size, goal) in sizes
            .iter()
            .flat_map(|it| ["blank-first", "blank-last", "snail"].map(|goal| (it, goal)))
        {
            let settings = Settings::new().with_size(size.parse().unwrap()).with("goal", goal);
            let puzzle = Tiles::new(&settings).unwrap();
            let boards = (0..20).map(|seed| puzzle.random(&mut Rng::new(seed)));
            let mut work = [0, 0];
            for board in boards.filter(|board| board.can_reach(&board.goal)) {
                let lookup = |board: &Board| {
                    let (partition, _) = Partition::of(board);
                    Lookup::new(board, databases.of(partition).build(partition, &limits).unwrap())
                };
                let plain = || Manhattan::<u64>::new(&board).unwrap();
                let to_start = (board.tiles.len() < 12).then(|| lookup(&board.reversed()));
                let patterned = Patterned::new(&board, plain(), lookup(&board), to_start);
                laws::check_reversible(&patterned, 500).unwrap();
                let no_table = Pruning::ALL.with_table(None);
                let without = IdaStar::new().with_pruning(no_table).search(&plain(), &limits);
                let with = IdaStar::new().with_pruning(no_table).search(&patterned, &limits);
                let batched = BatchedIdaStar::new().search(&patterned, &limits);
                assert_eq!(
                    [&with, &batched].map(|it| it.outcome.length()),
                    [without.outcome.length(); 2],
                    "{board}"
                );
                work = [work[0] + without.stats.generated, work[1] + with.stats.generated];
            }
            assert!(
                work[1] * if *size == "4x4" { 4 } else { 1 } <= work[0],
                "{size} {goal} {work:?}"
            );
        }
    }
}
