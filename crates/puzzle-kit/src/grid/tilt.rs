//! Sliding one piece, and tilting the board so that all of them slide.

use smallvec::SmallVec;

use super::{Direction, Grid, Piece, Pieces, Point};

/// What becomes of a piece that has rolled onto a cell. See [`Pieces::tilted_with`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// It goes on if it can.
    Rolls,
    /// It stays there.
    Stops,
    /// It leaves the board, as through a hole.
    Falls,
    /// The game is lost.
    Loses,
}

impl Pieces {
    /// Where a piece that slides from `from` stops: before a wall (`#`), a thin wall, a piece or the edge.
    #[inline]
    pub fn slide(&self, floor: &Grid, from: Point, way: Direction) -> Point {
        let mut point = from;
        while let Some(next) = self.free_step(floor, point, way) {
            point = next;
        }
        point
    }

    #[inline(always)]
    fn free_step(&self, floor: &Grid, from: Point, way: Direction) -> Option<Point> {
        floor.step(from, way).filter(|&it| floor[it] != '#' && self.at(it).is_none())
    }

    /// After all have [slid](Self::slide) that way, the one in front first.
    #[must_use]
    #[inline]
    pub fn tilted(&self, floor: &Grid, way: Direction) -> Self {
        self.tilted_with(floor, way, |_, _| Fate::Rolls).expect("no step loses")
    }

    /// As [`tilted`](Self::tilted), where `fate` decides after each step of a piece. It is given the
    /// pieces as they were when that one set off, and that one on its new cell. The result is `None`
    /// if a step [loses](Fate::Loses).
    #[inline]
    pub fn tilted_with(
        &self,
        floor: &Grid,
        way: Direction,
        mut fate: impl FnMut(&Self, Piece) -> Fate,
    ) -> Option<Self> {
        let (mut pieces, mut order) =
            (self.clone(), SmallVec::<[Piece; 8]>::from_iter(self.iter()));
        order.sort_unstable_by_key(|piece| piece.point);
        if matches!(way, Direction::Down | Direction::Right) {
            order.reverse();
        }
        for Piece { symbol, point: from } in order {
            let (mut point, mut last) = (from, Fate::Rolls);
            while last == Fate::Rolls
                && let Some(next) = pieces.free_step(floor, point, way)
            {
                (point, last) = (next, fate(&pieces, Piece { symbol, point: next }));
            }
            pieces = match last {
                Fate::Rolls | Fate::Stops => pieces.moved(from, point),
                Fate::Falls => pieces.without(from),
                Fate::Loses => return None,
            };
        }
        Some(pieces)
    }
}
