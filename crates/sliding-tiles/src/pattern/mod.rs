//! Additive pattern databases.
//!
//! The tiles are split into groups of up to six. A table for each group holds the slides *of its own
//! tiles* that bring it home, so they add up to a lower bound. A square board reflected in its
//! diagonal is just as far from the goal, which gives a second bound from the same tables.

mod build;
mod databases;
mod partition;

use std::hash::{Hash, Hasher};

use state_search::SearchProblem;

pub(crate) use self::databases::{Databases, Tables};
use self::partition::MAX_GROUPS;
pub(crate) use self::partition::Partition;
use crate::board::BLANK;
use crate::{Arrangement, Board, Manhattan, Packing, Slide};

/// A place in each table for the board as it is, and then for its reflection.
type Indexes = [u32; 2 * MAX_GROUPS];

pub(crate) struct Patterned<W> {
    slides: Manhattan<W>,
    tables: Tables,
    /// By tile and slide, what the indexes gain.
    changes: [[Indexes; 4]; 32],
    start: Indexes,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Indexed<W> {
    indexes: Indexes,
    arrangement: Arrangement<W>,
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
    /// `slides` is the problem of `board`, and `tables` are those of its partition.
    pub(crate) fn new(board: &Board, slides: Manhattan<W>, tables: Tables) -> Self {
        let ((partition, flipped), solved) = (Partition::of(board), board.solved());
        let (groups, cells) = (partition.groups(), board.tiles.len());
        let share = |tile: u8, cell: usize| {
            let (mut indexes, mut home, mut cell) =
                (Indexes::default(), flipped(solved.cell_of(tile)), flipped(cell));
            for view in indexes.chunks_mut(MAX_GROUPS).filter(|_| tile != BLANK) {
                for (index, group) in view.iter_mut().zip(&groups) {
                    let place = group.iter().position(|&it| usize::from(it) == home);
                    *index = place.map_or(0, |place| (cell * cells.pow(place as u32)) as u32);
                }
                (home, cell) = (partition.reflected(home), partition.reflected(cell));
            }
            indexes
        };
        let mut changes = [[Indexes::default(); 4]; 32];
        for slide in Slide::ALL {
            // The tile goes where the blank was, and gains the same wherever that is.
            let step = (0..cells).find_map(|blank| Some((slide.target(blank, board.size)?, blank)));
            for (tile, (from, to)) in (0..cells as u8).zip(step.into_iter().cycle()) {
                let (before, after) = (share(tile, from), share(tile, to));
                changes[usize::from(tile)][slide as usize] =
                    std::array::from_fn(|at| after[at].wrapping_sub(before[at]));
            }
        }
        let shares = board.tiles.iter().enumerate().map(|(cell, &tile)| share(tile, cell));
        let start = shares.fold(Indexes::default(), |all, share| added(all, &share));
        Self { slides, tables, changes, start }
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
                visit(slide, Indexed { arrangement, indexes });
            },
        );
    }

    #[inline(always)]
    fn lower_bound(&self, Indexed { indexes, .. }: &Indexed<W>) -> Option<u32> {
        let (mut plain, mut reflected) = (0, 0);
        for (nth, table) in self.tables.iter().enumerate() {
            plain += u32::from(table[indexes[nth] as usize]);
            reflected += u32::from(table[indexes[MAX_GROUPS + nth] as usize]);
        }
        Some(plain.max(reflected))
    }
}

#[inline(always)]
fn added(indexes: Indexes, change: &Indexes) -> Indexes {
    std::array::from_fn(|at| indexes[at].wrapping_add(change[at]))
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
                let (partition, _) = Partition::of(&board);
                let tables = databases.of(partition).build(partition, &limits).unwrap();
                let plain = || Manhattan::<u64>::new(&board).unwrap();
                let patterned = Patterned::new(&board, plain(), tables);
                laws::check(&patterned, 500).unwrap();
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
