//! A lower bound: the slides that the pieces would need if each could stop wherever it liked.
//!
//! Like pieces are matched to their cells of the goal in the cheapest way, and the bound is the least
//! over the places where the goal fits. Hüffner, Edelkamp, Fernau and Niedermeier (2001) solved
//! Atomix with it.

use std::ops::Range;

use puzzle_kit::{Direction, Piece, Point, Size};
use state_search::{Limits, LookupTable, StopReason};

use crate::Board;
use crate::board::MAX_PIECES;
use crate::search::Cell;

/// The bound of a dead end. Sums stop at it.
pub(crate) const NEVER: u8 = u8::MAX;
/// Up to this many like pieces in the goal are matched exactly.
const MATCHED: usize = 4;

/// A number of slides for each of several places of the goal, which are worked out together.
#[derive(Clone, Copy)]
struct Batch([u8; 32]);

impl Batch {
    const ZERO: Self = Self([0; _]);
    const NEVER: Self = Self([NEVER; _]);
    const PLACES: usize = Self::ZERO.0.len();

    #[inline(always)]
    fn with(self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        Self(std::array::from_fn(|place| combine(self.0[place], other.0[place])))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.with(other, u8::saturating_add)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.with(other, u8::min)
    }

    /// Halving keeps the work in vector registers.
    #[inline(always)]
    fn least(self) -> u8 {
        let halves: [u8; 16] = std::array::from_fn(|place| self.0[place].min(self.0[place + 16]));
        halves.into_iter().fold(NEVER, u8::min)
    }
}

pub(crate) struct Bound {
    /// By batch, target and cell. A target is one piece of the goal.
    slides: LookupTable<Batch>,
    cells: usize,
    targets: usize,
    singles: Vec<Single>,
    kinds: Vec<Kind>,
}

/// A piece that the goal names, and that no other is like.
struct Single {
    piece: usize,
    /// Where its target's slides begin, among those of a batch.
    row: usize,
}

/// Like pieces that the goal names.
struct Kind {
    pieces: Range<usize>,
    targets: Range<usize>,
}

impl Bound {
    /// `points` are the cells that are no walls, in order.
    pub(crate) fn new(
        board: &Board,
        points: &[Point],
        limits: &Limits,
    ) -> Result<Self, StopReason> {
        let places = Vec::from_iter(board.rink.goal_places());
        let (cells, targets) = (points.len(), places.first().map_or(0, Vec::len));
        let batches = places.len().div_ceil(Batch::PLACES);
        let mut slides = LookupTable::filled(batches * targets * cells, Batch::NEVER, limits)?;

        let Size { rows, columns } = board.rink.floor.size;
        let mut numbers = vec![0; rows * columns];
        for (nth, point) in points.iter().enumerate() {
            numbers[point.row * columns + point.column] = nth;
        }
        let index = |point: &Point| numbers[point.row * columns + point.column];
        let mut origins = Vec::from_iter(points.iter().map(|_| Vec::with_capacity(rows + columns)));
        for (from, &point) in points.iter().enumerate() {
            for direction in Direction::ALL {
                let lane = board.rink.lane(point, direction);
                lane.cells().for_each(|to| origins[index(&to)].push(from));
            }
        }
        let mut by_cell = vec![Vec::new(); cells];
        for (nth, place) in places.iter().enumerate() {
            limits.check()?;
            for (target, piece) in place.iter().enumerate() {
                let to = index(&piece.point);
                if by_cell[to].is_empty() {
                    by_cell[to] = distances(&origins, to, (usize::from(NEVER - 1) / targets) as u8);
                }
                let row = &mut slides[(nth / Batch::PLACES * targets + target) * cells..];
                for (batch, &distance) in row.iter_mut().zip(&by_cell[to]) {
                    batch.0[nth % Batch::PLACES] = distance;
                }
            }
        }

        let named = places.first().map_or(&[][..], Vec::as_slice);
        let range = |all: &[Piece], symbol| {
            all.partition_point(|it| it.symbol < symbol)
                ..all.partition_point(|it| it.symbol <= symbol)
        };
        let kind = |like: &[Piece]| Kind {
            pieces: range(&board.pieces.all(), like[0].symbol),
            targets: range(named, like[0].symbol),
        };
        let mut kinds = Vec::from_iter(named.chunk_by(|a, b| a.symbol == b.symbol).map(kind));
        let single = |it: Kind| Single { piece: it.pieces.start, row: it.targets.start * cells };
        let singles = kinds.extract_if(.., |it| it.pieces.len() == 1).map(single).collect();
        Ok(Self { slides, cells, targets, singles, kinds })
    }

    /// It is 0 for a goal, and for nothing else.
    #[inline(never)] // Or it would be compiled into every search.
    pub(crate) fn of<C: Cell>(&self, pieces: &[C]) -> u8 {
        let (mut least, mut rest) = (Batch::NEVER, &self.slides[..]);
        while !rest.is_empty() {
            let table;
            (table, rest) = rest.split_at(self.targets * self.cells);
            let mut sum = Batch::ZERO;
            for &Single { piece, row } in &self.singles {
                sum = sum.plus(table[row + pieces[piece].into()]);
            }
            for Kind { pieces: like, targets } in &self.kinds {
                let slides =
                    |piece: C, nth| table[(targets.start + nth) * self.cells + piece.into()];
                sum = sum.plus(match (&pieces[like.clone()], targets.len()) {
                    (&[one, other], 2) => {
                        let crossed = slides(one, 1).plus(slides(other, 0));
                        slides(one, 0).plus(slides(other, 1)).min(crossed)
                    }
                    (like, targets @ ..=MATCHED) => matching(like, targets, slides),
                    (like, targets) => nearest_only(like, targets, slides),
                });
            }
            least = least.min(sum);
        }
        least.least()
    }
}

/// The cheapest way to give each target one of the `like` pieces.
fn matching<C: Cell>(like: &[C], targets: usize, slides: impl Fn(C, usize) -> Batch) -> Batch {
    // For each set of targets, the cheapest way to fill it with the pieces so far.
    let mut filling = [Batch::NEVER; 1 << MATCHED];
    filling[0] = Batch::ZERO;
    for &piece in like {
        for set in (1..1_usize << targets).rev() {
            for target in (0..targets).filter(|target| set >> target & 1 == 1) {
                let with_piece = filling[set ^ 1 << target].plus(slides(piece, target));
                filling[set] = filling[set].min(with_piece);
            }
        }
    }
    filling[(1 << targets) - 1]
}

/// Each target needs its nearest piece, and if all pieces are needed each must get to some target.
fn nearest_only<C: Cell>(like: &[C], targets: usize, slides: impl Fn(C, usize) -> Batch) -> Batch {
    let (mut by_target, mut by_piece) = ([Batch::NEVER; MAX_PIECES], Batch::ZERO);
    for &piece in like {
        let mut nearest = Batch::NEVER;
        for (target, least) in by_target[..targets].iter_mut().enumerate() {
            *least = least.min(slides(piece, target));
            nearest = nearest.min(slides(piece, target));
        }
        by_piece = by_piece.plus(nearest);
    }
    let by_target = by_target[..targets].iter().fold(Batch::ZERO, |sum, &it| sum.plus(it));
    if like.len() == targets { by_target.with(by_piece, u8::max) } else { by_target }
}

/// From each cell to `to`. None is above `most`, so that no sum is taken for a dead end.
fn distances(origins: &[Vec<usize>], to: usize, most: u8) -> Vec<u8> {
    let mut distances = vec![NEVER; origins.len()];
    distances[to] = 0;
    let mut queue = std::collections::VecDeque::from([to]);
    while let Some(cell) = queue.pop_front() {
        for &origin in &origins[cell] {
            if distances[origin] == NEVER {
                distances[origin] = most.min(distances[cell] + 1);
                queue.push_back(origin);
            }
        }
    }
    distances
}
