//! What moves on a grid.

use std::array::from_fn;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::planes::Planes;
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
///
/// Up to seven pieces with ASCII characters, within 16 rows and 32 columns, take 16 bytes and no
/// allocation. Otherwise each kind takes a bit for a cell, in one allocation.
#[derive(Clone, PartialEq, Eq)]
pub struct Pieces(Packing);

#[derive(Clone, PartialEq, Eq)]
enum Packing {
    /// The codes of the pieces, and then [`NO_PIECE`].
    Inline([Code; INLINE]),
    Boxed(Box<Planes>),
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

/// The sorted list without `old`, which is in it. That takes no branch.
#[inline(always)]
fn rest(codes: &[Code; INLINE], old: Code) -> [Code; INLINE] {
    let above = |nth: usize| codes.get(nth + 1).copied().unwrap_or(NO_PIECE);
    from_fn(|nth| if codes[nth] < old { codes[nth] } else { above(nth) })
}

impl Default for Pieces {
    fn default() -> Self {
        Self(Packing::Inline([NO_PIECE; INLINE]))
    }
}

impl Pieces {
    /// The pieces of `picture`: all its characters that are not among `floor`.
    pub fn of(picture: &Grid, floor: &str) -> Self {
        let all = picture.points().map(|point| Piece { symbol: picture[point], point });
        all.filter(|piece| !floor.contains(piece.symbol)).collect()
    }

    /// By their characters, and then row by row.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Piece> {
        let (codes, mut boxed) = match &self.0 {
            Packing::Inline(codes) => (codes, None),
            Packing::Boxed(planes) => (&[NO_PIECE; INLINE], Some(planes.iter())),
        };
        (0..).map_while(move |nth| match &mut boxed {
            None => codes.get(nth).copied().filter(|&it| it != NO_PIECE).map(decode),
            Some(pieces) => pieces.next(),
        })
    }

    /// The pieces as a list, in the order of [`iter`](Self::iter).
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
            Packing::Boxed(planes) => planes.at(point),
        }
    }

    /// Whether each piece of `goal` is here too.
    #[inline]
    pub fn contains_all(&self, goal: &Self) -> bool {
        goal.iter().all(|piece| self.at(piece.point) == Some(piece.symbol))
    }

    /// With the piece at `from` moved to `to`.
    ///
    /// # Panics
    ///
    /// If there is none, which is a mistake in the rules.
    #[must_use]
    #[track_caller]
    #[inline(always)]
    pub fn moved(&self, from: Point, to: Point) -> Self {
        if let Packing::Inline(codes) = &self.0
            && let Some((old, cell)) = code_at(codes, from).zip(cell_code(to))
        {
            return Self::joined(&rest(codes, old), old & !CELL_BITS | cell);
        }
        self.moved_slowly(from, to)
    }

    #[track_caller]
    fn moved_slowly(&self, from: Point, to: Point) -> Self {
        let mut planes = self.to_planes();
        let Some(symbol) = planes.remove(from) else {
            panic!(
                "`moved(from, to)` finds no piece at {from} to move to {to}; are the two swapped?"
            )
        };
        planes.add(Piece { symbol, point: to });
        Self::packed(planes)
    }

    /// With `piece` too.
    #[must_use]
    pub fn with(&self, piece: Piece) -> Self {
        if let Packing::Inline(codes @ [.., NO_PIECE]) = &self.0
            && let Some(code) = encode(piece)
        {
            return Self::joined(codes, code);
        }
        let mut planes = self.to_planes();
        planes.add(piece);
        Self::packed(planes)
    }

    /// Without the piece at `point`, if there is one.
    #[must_use]
    pub fn without(&self, point: Point) -> Self {
        if let Packing::Inline(codes) = &self.0 {
            return Self(Packing::Inline(
                code_at(codes, point).map_or(*codes, |it| rest(codes, it)),
            ));
        }
        let mut planes = self.to_planes();
        planes.remove(point);
        Self::packed(planes)
    }

    /// `new` joins a sorted list that has room for it, without a branch.
    #[inline(always)]
    fn joined(codes: &[Code; INLINE], new: Code) -> Self {
        let below = |nth: usize| nth.checked_sub(1).map_or(0, |it| codes[it]);
        Self(Packing::Inline(from_fn(|nth| new.min(codes[nth]).max(below(nth)))))
    }

    #[inline]
    fn to_planes(&self) -> Box<Planes> {
        match &self.0 {
            Packing::Inline(_) => Box::new(self.iter().collect()),
            Packing::Boxed(planes) => planes.clone(),
        }
    }

    /// Equal pieces must have one form, so they are inline whenever they fit.
    #[inline]
    fn packed(planes: Box<Planes>) -> Self {
        if planes.len() > INLINE || planes.iter().any(|piece| encode(piece).is_none()) {
            return Self(Packing::Boxed(planes));
        }
        let mut codes = planes.iter().filter_map(encode);
        let mut codes = from_fn(|_| codes.next().unwrap_or(NO_PIECE));
        codes.sort_unstable();
        Self(Packing::Inline(codes))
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
            Packing::Boxed(planes) => size_of::<Planes>() + planes.heap_bytes(),
        }
    }
}

impl FromIterator<Piece> for Pieces {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        let mut pieces = pieces.into_iter();
        let mut inline = Self::default();
        while let Packing::Inline(_) = inline.0
            && let Some(piece) = pieces.next()
        {
            inline = inline.with(piece);
        }
        if let Packing::Boxed(planes) = &mut inline.0 {
            pieces.for_each(|piece| planes.add(piece));
        }
        inline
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
            Packing::Boxed(planes) => planes.hash(hasher),
        }
    }
}

impl fmt::Debug for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.all().fmt(f)
    }
}
