//! Any number of pieces, as a bit for each in tiles of 8×8 cells.

use smallvec::SmallVec;

use super::{Piece, Point};

const SIDE: usize = 8;
const FIRST_ROW: u64 = 0xff;

/// Sorted, and none is empty. A second piece of one kind in one cell goes into a second such tile.
#[derive(Default, PartialEq, Eq, Hash)]
pub(super) struct Planes(SmallVec<[Tile; 2]>);

/// The pieces of one kind within one square of cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Tile {
    key: Key,
    /// Row by row.
    bits: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Key {
    symbol: char,
    corner: Corner,
}

/// A tile's row and column among the tiles. The last is beyond every grid.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Corner(u16, u16);

/// The tile of `point`, and its bit in that.
#[inline(always)]
fn locate(Point { row, column }: Point) -> (Corner, u64) {
    let among_tiles = |cells: usize| u16::try_from(cells / SIDE).unwrap_or(u16::MAX);
    (Corner(among_tiles(row), among_tiles(column)), 1 << (row % SIDE * SIDE + column % SIDE))
}

impl Planes {
    #[inline]
    pub(super) fn at(&self, point: Point) -> Option<char> {
        let (corner, bit) = locate(point);
        let tile = self.0.iter().find(|it| it.key.corner == corner && it.bits & bit != 0)?;
        Some(tile.key.symbol)
    }

    #[inline]
    pub(super) fn add(&mut self, Piece { symbol, point }: Piece) {
        let (corner, bit) = locate(point);
        let key = Key { symbol, corner };
        match self.0.iter_mut().find(|it| it.key == key && it.bits & bit == 0) {
            Some(tile) => tile.bits |= bit,
            None => {
                self.0.insert(self.0.partition_point(|it| it.key <= key), Tile { key, bits: bit });
            }
        }
    }

    /// Takes the piece at `point` away, if there is one.
    #[inline]
    pub(super) fn remove(&mut self, point: Point) -> Option<char> {
        let (symbol, (corner, bit)) = (self.at(point)?, locate(point));
        let key = Key { symbol, corner };
        let nth = self.0.iter().rposition(|it| it.key == key && it.bits & bit != 0)?;
        self.0[nth].bits ^= bit;
        if self.0[nth].bits == 0 {
            self.0.remove(nth);
        }
        Some(symbol)
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|tile| tile.bits.count_ones() as usize).sum()
    }

    #[inline]
    pub(super) fn iter(&self) -> InOrder<'_> {
        InOrder { later: &self.0, ..InOrder::default() }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        if self.0.spilled() { self.0.capacity() * size_of::<Tile>() } else { 0 }
    }
}

impl FromIterator<Piece> for Planes {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        let mut planes = Self::default();
        pieces.into_iter().for_each(|piece| planes.add(piece));
        planes
    }
}

/// Not derived, since that would copy the tiles one by one.
impl Clone for Planes {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

/// The pieces by kind, and then row by row. Tiles that lie side by side take turns for each row.
#[derive(Default)]
pub(super) struct InOrder<'a> {
    side_by_side: &'a [Tile],
    later: &'a [Tile],
    /// The place of the tile in hand, the cells that its turn is for, and the pieces left on those.
    nth: usize,
    cells: u64,
    bits: u64,
}

impl InOrder<'_> {
    /// Goes on to the next turn, if there is one.
    fn advance(&mut self) -> Option<()> {
        self.nth += 1;
        if self.nth >= self.side_by_side.len() {
            (self.nth, self.cells) = (0, self.cells << SIDE);
            if self.side_by_side.len() <= 1 || self.cells == 0 {
                let band = |tile: &Tile| (tile.key.symbol, tile.key.corner.0);
                self.side_by_side = self.later.chunk_by(|a, b| band(a) == band(b)).next()?;
                self.later = &self.later[self.side_by_side.len()..];
                self.cells = if self.side_by_side.len() == 1 { u64::MAX } else { FIRST_ROW };
            }
        }
        self.bits = self.side_by_side[self.nth].bits & self.cells;
        Some(())
    }
}

impl Iterator for InOrder<'_> {
    type Item = Piece;

    #[inline]
    fn next(&mut self) -> Option<Piece> {
        while self.bits == 0 {
            self.advance()?;
        }
        let cell = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        let Key { symbol, corner: Corner(down, across) } = self.side_by_side[self.nth].key;
        let (top, left) = (usize::from(down) * SIDE, usize::from(across) * SIDE);
        Some(Piece { symbol, point: Point::new(top + cell / SIDE, left + cell % SIDE) })
    }
}
