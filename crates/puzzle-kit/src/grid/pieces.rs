//! What moves on a grid.

use std::array::from_fn;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Direction, Grid, Point};

/// Something that fills one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    /// Its character. Pieces with the same one are alike.
    pub symbol: char,
    /// Where it is.
    pub point: Point,
}

/// Where the pieces are. They are kept sorted, so it does not matter which of two like ones is where.
///
/// Up to seven pieces with ASCII characters, within 16 rows and 32 columns, take 16 bytes and no
/// allocation. Others are several times as slow to search.
#[derive(Clone, PartialEq, Eq)]
pub struct Pieces(Packing);

#[derive(Clone, PartialEq, Eq)]
enum Packing {
    /// The codes of the pieces, and then [`NO_PIECE`].
    Inline([Code; INLINE]),
    #[expect(clippy::box_collection, reason = "a thin pointer keeps the inline form at 16 bytes")]
    Boxed(Box<Vec<Piece>>),
}

/// A piece's character in seven bits, its row in four and its column in five. Codes sort as pieces do.
type Code = u16;

const INLINE: usize = 7;
const NO_PIECE: Code = Code::MAX;
const CELL_BITS: Code = 0x1ff;

#[inline(always)]
fn cell_code(Point { row, column }: Point) -> Option<Code> {
    (row < 16 && column < 32).then_some((row << 5 | column) as Code)
}

fn encode(Piece { symbol, point }: Piece) -> Option<Code> {
    cell_code(point).filter(|_| symbol <= '~').map(|cell| (symbol as Code) << 9 | cell)
}

#[inline(always)]
fn decode(code: Code) -> Piece {
    let point = Point::new(usize::from(code >> 5 & 15), usize::from(code & 31));
    Piece { symbol: char::from((code >> 9) as u8), point }
}

/// The code of the piece at `point`. It compares all of them, which takes no branch.
#[inline(always)]
fn code_at(codes: &[Code; INLINE], point: Point) -> Option<Code> {
    let cell = cell_code(point)?;
    let if_there = |&code: &Code| if code & CELL_BITS == cell { code } else { NO_PIECE };
    codes.iter().map(if_there).min().filter(|&code| code != NO_PIECE)
}

impl Pieces {
    /// Those of `picture`: all its characters that are not among `floor`.
    pub fn of(picture: &Grid, floor: &str) -> Self {
        let all = picture.points().map(|point| Piece { symbol: picture[point], point });
        all.filter(|piece| !floor.contains(piece.symbol)).collect()
    }

    /// By their characters, and then row by row.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Piece> {
        (0..).map_while(|nth| match &self.0 {
            Packing::Inline(codes) => {
                codes.get(nth).copied().filter(|&it| it != NO_PIECE).map(decode)
            }
            Packing::Boxed(pieces) => pieces.get(nth).copied(),
        })
    }

    /// The same as a list.
    pub fn all(&self) -> Vec<Piece> {
        self.iter().collect()
    }

    /// Where the pieces written as `symbol` are.
    #[inline(always)]
    pub fn find(&self, symbol: char) -> impl Iterator<Item = Point> {
        self.iter().filter(move |piece| piece.symbol == symbol).map(|piece| piece.point)
    }

    /// The character of the piece at `point`, if there is one.
    #[inline(always)]
    pub fn at(&self, point: Point) -> Option<char> {
        match &self.0 {
            Packing::Inline(codes) => code_at(codes, point).map(|code| decode(code).symbol),
            Packing::Boxed(pieces) => {
                pieces.iter().find(|it| it.point == point).map(|it| it.symbol)
            }
        }
    }

    /// Where a piece that slides from `from` stops: before a wall (`#`), a piece or the edge.
    #[inline]
    pub fn slide(&self, floor: &Grid, from: Point, way: Direction) -> Point {
        let mut point = from;
        while let Some(next) =
            floor.step(point, way).filter(|&it| floor[it] != '#' && self.at(it).is_none())
        {
            point = next;
        }
        point
    }

    /// With the piece at `from` moved to `to`.
    #[must_use]
    #[inline(always)]
    pub fn moved(&self, from: Point, to: Point) -> Self {
        if let Packing::Inline(codes) = &self.0
            && let Some((old, cell)) = code_at(codes, from).zip(cell_code(to))
        {
            // The old code leaves the sorted list and the new one joins it, without a branch.
            let new = old & !CELL_BITS | cell;
            let above = |nth: usize| codes.get(nth + 1).copied().unwrap_or(NO_PIECE);
            let rest: [Code; INLINE] =
                from_fn(|nth| if codes[nth] < old { codes[nth] } else { above(nth) });
            let below = |nth: usize| nth.checked_sub(1).map_or(0, |it| rest[it]);
            return Self(Packing::Inline(from_fn(|nth| new.min(rest[nth]).max(below(nth)))));
        }
        self.moved_slowly(from, to)
    }

    fn moved_slowly(&self, from: Point, to: Point) -> Self {
        let mut pieces = self.all();
        if let Some(piece) = pieces.iter_mut().find(|piece| piece.point == from) {
            piece.point = to;
        }
        pieces.into_iter().collect()
    }

    /// `floor` with the pieces on it.
    pub fn on(&self, floor: &Grid) -> Grid {
        let (symbols, thin_walls) = (floor.symbols.clone(), floor.thin_walls.clone());
        let mut picture = Grid { symbols, thin_walls, ..Grid::empty(floor.size) };
        self.iter().for_each(|piece| picture[piece.point] = piece.symbol);
        picture
    }

    #[inline(always)]
    pub(crate) fn heap_bytes(&self) -> usize {
        match &self.0 {
            Packing::Inline(_) => 0,
            Packing::Boxed(pieces) => size_of::<Vec<Piece>>() + size_of_val(&pieces[..]),
        }
    }
}

impl FromIterator<Piece> for Pieces {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        let mut pieces = Vec::from_iter(pieces);
        pieces.sort_unstable();
        if pieces.len() > INLINE || pieces.iter().any(|&piece| encode(piece).is_none()) {
            pieces.shrink_to_fit();
            return Self(Packing::Boxed(Box::new(pieces)));
        }
        Self(Packing::Inline(from_fn(|nth| {
            pieces.get(nth).and_then(|&it| encode(it)).unwrap_or(NO_PIECE)
        })))
    }
}

impl Hash for Pieces {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match &self.0 {
            Packing::Inline(codes) => {
                for four in codes.chunks(4) {
                    hasher.write_u64(
                        four.iter().rfold(0, |word, &code| word << 16 | u64::from(code)),
                    );
                }
            }
            Packing::Boxed(pieces) => pieces.hash(hasher),
        }
    }
}

impl fmt::Debug for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.all().fmt(f)
    }
}
