//! What moves on a grid.

use super::{Grid, Point};

/// Something that fills one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    /// Its character. Pieces with the same one are alike.
    pub symbol: char,
    /// Where it is.
    pub point: Point,
}

/// Where the pieces are. They are kept sorted, so it does not matter which of two like ones is where.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Pieces(Vec<Piece>);

impl Pieces {
    /// Those of `picture`: all its characters that are not among `floor`.
    pub fn of(picture: &Grid, floor: &str) -> Self {
        let all = picture.points().map(|point| Piece { symbol: picture[point], point });
        all.filter(|piece| !floor.contains(piece.symbol)).collect()
    }

    /// By their characters, and then row by row.
    pub fn all(&self) -> &[Piece] {
        &self.0
    }

    /// Where the pieces written as `symbol` are.
    pub fn find(&self, symbol: char) -> impl Iterator<Item = Point> {
        self.0.iter().filter(move |piece| piece.symbol == symbol).map(|piece| piece.point)
    }

    /// The character of the piece at `point`, if there is one.
    pub fn at(&self, point: Point) -> Option<char> {
        self.0.iter().find(|piece| piece.point == point).map(|piece| piece.symbol)
    }

    /// With the piece at `from` moved to `to`.
    #[must_use]
    pub fn moved(&self, from: Point, to: Point) -> Self {
        let moved =
            |&piece: &Piece| if piece.point == from { Piece { point: to, ..piece } } else { piece };
        self.0.iter().map(moved).collect()
    }

    /// `floor` with the pieces on it.
    pub fn on(&self, floor: &Grid) -> Grid {
        let mut picture = Grid { symbols: floor.symbols.clone(), ..Grid::empty(floor.size) };
        self.0.iter().for_each(|piece| picture[piece.point] = piece.symbol);
        picture
    }
}

impl FromIterator<Piece> for Pieces {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        let mut pieces = Vec::from_iter(pieces);
        pieces.sort_unstable();
        Self(pieces)
    }
}
