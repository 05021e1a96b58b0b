//! The search problem of a maze.

use std::iter;
use std::sync::Arc;

use puzzle_kit::{Direction, Point, Size};
use state_search::{Limits, LookupTable, Reversible, SearchProblem, StopReason, Tuning};

use crate::board::{Rink, distance};
use crate::floor::{GROUND, ICE, WALL};
use crate::{Board, Slide};

/// The search problem of a maze, of any size.
pub struct Maze {
    rink: Arc<Rink>,
    start: Place,
    target: Place,
    in_rows: Obstacles,
    in_columns: Obstacles,
    has_ground: bool,
    pub(crate) counts_cells: bool,
}

/// The cell of a maze's piece. It turns into a [`Point`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    row: u16,
    column: u16,
}

impl SearchProblem for Maze {
    type State = Place;
    type Move = Slide;

    fn start(&self) -> Place {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, place: &Place) -> bool {
        *place == self.target
    }

    /// A piece that slides straight back ends where it was, or could have gone a move earlier.
    #[inline(always)]
    fn successors(&self, &place: &Place, last: Option<Slide>, mut visit: impl FnMut(Slide, Place)) {
        for direction in Direction::ALL {
            if last.is_none_or(|it| it.direction != direction.opposite())
                && let next = self.stop(place.into(), direction).into()
                && next != place
            {
                visit(Slide::in_maze(direction), next);
            }
        }
    }

    #[inline(always)]
    fn lower_bound(&self, place: &Place) -> Option<u32> {
        Some(place.slides_to(self.target))
    }

    #[inline(always)]
    fn cost(&self, &place: &Place, _: Slide, &next: &Place) -> Option<u64> {
        self.counts_cells.then(|| distance(place.into(), next.into()))
    }

    fn cost_bound(&self, &place: &Place) -> Option<u64> {
        Some(distance(place.into(), self.target.into()))
    }

    fn tuning(&self) -> &impl Tuning<Place, Slide> {
        self
    }
}

impl Tuning<Place, Slide> for Maze {
    fn index_bound(&self) -> Option<usize> {
        Some(self.rink.floor.cells.len())
    }

    #[inline(always)]
    fn index(&self, place: &Place) -> usize {
        usize::from(place.row) * self.rink.floor.size.columns + usize::from(place.column)
    }
}

impl Reversible for Maze {
    fn goals(&self, mut visit: impl FnMut(Place)) {
        visit(self.target);
    }

    /// Those cells of each lane that ends here on which the piece can be at rest.
    fn predecessors(&self, &place: &Place, mut visit: impl FnMut(Slide, Place)) {
        let (floor, end) = (&self.rink.floor, Point::from(place));
        let stops = |at, direction| {
            floor.at(at) == GROUND
                || floor.step(at, direction).is_none_or(|it| floor.at(it) == WALL)
        };
        for direction in Direction::ALL.into_iter().filter(|&direction| stops(end, direction)) {
            let (back, mut at) = (direction.opposite(), end);
            let furthest = self.stop(end, back);
            while let Some(origin) = floor.step(at, back).filter(|_| at != furthest) {
                at = origin;
                if self.start == at.into() || Direction::ALL.into_iter().any(|it| stops(at, it)) {
                    visit(Slide::in_maze(direction), at.into());
                }
            }
        }
    }

    fn lower_bound_from_start(&self, place: &Place) -> Option<u32> {
        Some(place.slides_to(self.start))
    }
}

impl Maze {
    /// The problem of `board`, or `None` if that is no maze.
    ///
    /// # Errors
    ///
    /// If `limits` leave no room for its tables.
    pub fn new(board: &Board, limits: &Limits) -> Result<Option<Self>, StopReason> {
        if !board.rink.is_maze {
            return Ok(None);
        }
        let (floor, [start, target]) = (&board.rink.floor, super::ends(board).map(Place::from));
        let Size { rows, columns } = floor.size;
        let mut in_rows = Obstacles::new(rows, columns, limits)?;
        let mut in_columns = Obstacles::new(columns, rows, limits)?;
        let bit = |&cell: &u8| u64::from(cell != ICE as u8);
        for (row, cells) in floor.cells.chunks(columns).enumerate() {
            for (nth, cells) in cells.chunks(WORD).enumerate() {
                in_rows.words[nth * rows + row] =
                    cells.iter().rfold(0, |all, it| all << 1 | bit(it));
            }
            let words = in_columns.words[row / WORD * columns..].iter_mut();
            iter::zip(words, cells).for_each(|(word, cell)| *word |= bit(cell) << (row % WORD));
        }
        let (rink, has_ground) = (Arc::clone(&board.rink), floor.cells.contains(&(GROUND as u8)));
        Ok(Some(Self { rink, start, target, in_rows, in_columns, has_ground, counts_cells: false }))
    }

    /// Where a slide ends: on the next ground, or before the next rock or the edge.
    #[inline(always)]
    fn stop(&self, Point { row, column }: Point, direction: Direction) -> Point {
        let (floor, Size { rows, columns }) = (&self.rink.floor, self.rink.floor.size);
        let (in_row, in_column) = (|it| Point::new(row, it), |it| Point::new(it, column));
        let (obstacle, edge) = match direction {
            Direction::Up => (self.in_columns.before(column, row).map(in_column), in_column(0)),
            Direction::Down => {
                (self.in_columns.after(column, row).map(in_column), in_column(rows - 1))
            }
            Direction::Left => (self.in_rows.before(row, column).map(in_row), in_row(0)),
            Direction::Right => (self.in_rows.after(row, column).map(in_row), in_row(columns - 1)),
        };
        match obstacle {
            Some(ground) if self.has_ground && floor.at(ground) == GROUND => ground,
            rock => rock.and_then(|it| it.step(direction.opposite())).unwrap_or(edge),
        }
    }
}

impl Place {
    /// It takes a slide to change the row, and another to change the column.
    fn slides_to(self, other: Self) -> u32 {
        u32::from(self.row != other.row) + u32::from(self.column != other.column)
    }
}

impl From<Point> for Place {
    #[inline(always)]
    fn from(Point { row, column }: Point) -> Self {
        Self { row: row as u16, column: column as u16 }
    }
}

impl From<Place> for Point {
    #[inline(always)]
    fn from(Place { row, column }: Place) -> Self {
        Self::new(row.into(), column.into())
    }
}

const WORD: usize = u64::BITS as usize;

/// For each row, or each column, a bit for every cell that is not ice. So a slide crosses 64 cells
/// in a step.
struct Obstacles {
    /// The first word of every line, then the second of every line, and so on.
    words: LookupTable<u64>,
    lines: usize,
}

impl Obstacles {
    fn new(lines: usize, length: usize, limits: &Limits) -> Result<Self, StopReason> {
        Ok(Self { words: LookupTable::filled(lines * length.div_ceil(WORD), 0, limits)?, lines })
    }

    /// The place in `line` of the first obstacle after `place`.
    #[inline(always)]
    fn after(&self, line: usize, place: usize) -> Option<usize> {
        let mut nth = place / WORD;
        let mut word = self.words[nth * self.lines + line] & (!1 << (place % WORD));
        while word == 0 {
            nth += 1;
            word = *self.words.get(nth * self.lines + line)?;
        }
        Some(nth * WORD + word.trailing_zeros() as usize)
    }

    /// The last stop before `place` on `line`, if there is one.
    #[inline(always)]
    fn before(&self, line: usize, place: usize) -> Option<usize> {
        let mut nth = place / WORD;
        let mut word = self.words[nth * self.lines + line] & ((1 << (place % WORD)) - 1);
        while word == 0 {
            nth = nth.checked_sub(1)?;
            word = self.words[nth * self.lines + line];
        }
        Some(nth * WORD + word.ilog2() as usize)
    }
}
