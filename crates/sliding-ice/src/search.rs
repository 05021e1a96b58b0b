//! The search problem.

use std::array::from_fn;
use std::hash::{Hash, Hasher};

use puzzle_kit::{Direction, Piece, Point};
use state_search::{Limits, SearchProblem, StopReason};

use crate::board::{MAX_SIDE, Square, distance};
use crate::bound::{Bound, NEVER};
use crate::floor::WALL;
use crate::{Board, Slide};

impl<C: Cell, const N: usize> SearchProblem for Slides<C, N> {
    type State = Placing<C, N>;
    type Move = Slide;

    fn start(&self) -> Self::State {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, placing: &Self::State) -> bool {
        placing.bound() == 0
    }

    /// A piece that slides straight back ends where it would have ended a move earlier.
    ///
    /// Like pieces stay in order if each place takes the new cell, clamped between its neighbours.
    /// That is done to whole vectors, since writing one cell and then copying all would stall.
    fn successors(
        &self,
        placing: &Self::State,
        last: Option<Slide>,
        mut visit: impl FnMut(Slide, Self::State),
    ) {
        let pieces = &placing.0[..self.symbols.len()];
        let mut taken = Taken::default();
        pieces.iter().for_each(|&cell| taken.add(self.spots[cell.into()].square));
        let (below, above) = (self.below(placing), self.above(placing));
        for (&cell, role) in pieces.iter().zip(&self.roles) {
            let least: [C; N] =
                from_fn(|nth| placing.0[nth].min(below[nth].max(role.stays_up[nth])));
            let most: [C; N] =
                from_fn(|nth| placing.0[nth].max(above[nth].min(role.may_rise[nth])));
            let Spot { square: from, lengths, leads_off } = self.spots[cell.into()];
            for (direction, free) in Direction::ALL.into_iter().zip(taken.free_around(from)) {
                let length = lengths[direction as usize];
                let falls = leads_off[direction as usize] && free >= length;
                let goes_back =
                    last.is_some_and(|it| it.to == from && it.direction == direction.opposite());
                if free.min(length) > 0 && !falls && !goes_back {
                    let to = ahead(from, direction, free.min(length));
                    let cell = self.numbers[usize::from(to.row) % MAX_SIDE]
                        [usize::from(to.column) % MAX_SIDE];
                    let moved = Placing(from_fn(|nth| cell.max(least[nth]).min(most[nth])));
                    let next = if role.is_named { self.with_bound(moved) } else { moved };
                    visit(Slide { from, to, direction }, next);
                }
            }
        }
    }

    #[inline(always)]
    fn lower_bound(&self, placing: &Self::State) -> Option<u32> {
        (placing.bound() != NEVER).then_some(placing.bound().into())
    }

    #[inline(always)]
    fn cost(&self, _: &Self::State, slide: Slide, _: &Self::State) -> Option<u64> {
        self.counts_cells.then(|| distance(slide.from.into(), slide.to.into()))
    }

    /// Every slide takes a cell at least.
    fn cost_bound(&self, placing: &Self::State) -> Option<u64> {
        self.lower_bound(placing).map(u64::from)
    }
}

/// The search problem of a board with fewer than `N` pieces, whose cells are numbered in a `C`. As it is
/// by default, it has room for every board of up to 32×32.
pub struct Slides<C = u16, const N: usize = 24> {
    start: Placing<C, N>,
    symbols: Vec<char>,
    roles: Vec<Role<C, N>>,
    /// All ones at each place whose piece is like the one before it, and 0 elsewhere.
    follows_like: [C; N],
    /// 0 at each place whose piece is like the one after it, and all ones elsewhere.
    ends_likes: [C; N],
    /// The cells that are no walls, row by row.
    spots: Vec<Spot>,
    /// By row and column, a cell's place in `spots`.
    numbers: Box<[[C; MAX_SIDE]; MAX_SIDE]>,
    bound: Bound,
    pub(crate) counts_cells: bool,
}

/// An integer that numbers the cells: `u8` or `u16`.
pub trait Cell:
    Copy + Default + Ord + Hash + From<u8> + Into<usize> + TryFrom<usize> + Send + Sync + 'static
{
    /// The greatest.
    const MAX: Self;
}

impl Cell for u8 {
    const MAX: Self = Self::MAX;
}

impl Cell for u16 {
    const MAX: Self = Self::MAX;
}

/// Where the pieces are. Like pieces are kept in order, which makes them interchangeable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Placing<C, const N: usize>([C; N]);

impl<C: Cell, const N: usize> Placing<C, N> {
    /// The goal test needs it too, so it is worked out once, and kept in the last place.
    #[inline(always)]
    fn bound(&self) -> u8 {
        self.0[N - 1].into() as u8
    }
}

impl<C: Cell, const N: usize> Hash for Placing<C, N> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        C::hash_slice(&self.0, hasher);
    }
}

/// What a move of one piece may change.
struct Role<C, const N: usize> {
    /// 0 at its place and those of like pieces before it, and all ones elsewhere.
    stays_up: [C; N],
    /// All ones at its place and those of like pieces after it, and 0 elsewhere.
    may_rise: [C; N],
    /// Whether the goal has a piece like it. If not, it leaves the bound as it is.
    is_named: bool,
}

/// A cell, and the lane from it in each direction.
#[derive(Clone, Copy)]
struct Spot {
    square: Square,
    lengths: [u8; 4],
    leads_off: [bool; 4],
}

impl Slides {
    /// The problem of `board`.
    ///
    /// # Errors
    ///
    /// If `limits` stop the building of tables. A larger maze, which needs a [`Maze`](crate::Maze),
    /// finds no room.
    pub fn new(board: &Board, limits: &Limits) -> Result<Self, StopReason> {
        Self::fitting(board, limits)?.ok_or(StopReason::Memory)
    }
}

impl<C: Cell, const N: usize> Slides<C, N> {
    /// The problem of `board`, if that has few enough pieces and cells.
    pub(crate) fn fitting(board: &Board, limits: &Limits) -> Result<Option<Self>, StopReason> {
        let (rink, pieces) = (&*board.rink, &board.pieces.all());
        if rink.floor.size.rows.max(rink.floor.size.columns) > MAX_SIDE {
            return Ok(None);
        }
        let points = Vec::from_iter(rink.floor.points().filter(|&it| rink.floor.at(it) != WALL));
        let mut numbers = Box::new([[C::default(); MAX_SIDE]; MAX_SIDE]);
        for (nth, point) in points.iter().enumerate() {
            let Some(number) = C::try_from(nth).ok().filter(|_| pieces.len() < N) else {
                return Ok(None);
            };
            numbers[point.row][point.column] = number;
        }
        let spot = |&point: &Point| {
            let lanes = Direction::ALL.map(|direction| rink.lane(point, direction));
            let lengths = lanes.each_ref().map(|lane| lane.length as u8);
            Spot { square: point.into(), lengths, leads_off: lanes.map(|lane| lane.leads_off) }
        };
        let are_like = |one, other| {
            pieces
                .get(one)
                .zip(pieces.get(other))
                .is_some_and(|(a, b): (&Piece, &Piece)| a.symbol == b.symbol)
        };
        let mask = |is_set: &dyn Fn(usize) -> bool| {
            from_fn(|nth| if is_set(nth) { C::MAX } else { C::default() })
        };
        let role = |piece| Role {
            stays_up: mask(&|nth| nth > piece || !are_like(nth, piece)),
            may_rise: mask(&|nth| nth >= piece && are_like(nth, piece)),
            is_named: rink.goal.find(pieces[piece].symbol).next().is_some(),
        };
        let mut cells = [C::default(); N];
        for (cell, Piece { point, .. }) in cells.iter_mut().zip(pieces) {
            *cell = numbers[point.row][point.column];
        }
        let bound = Bound::new(board, &points, limits)?;
        cells[N - 1] = bound.of(&cells).into();
        Ok(Some(Self {
            start: Placing(cells),
            symbols: pieces.iter().map(|piece| piece.symbol).collect(),
            roles: (0..pieces.len()).map(role).collect(),
            follows_like: mask(&|nth| nth > 0 && are_like(nth - 1, nth)),
            ends_likes: mask(&|nth| !are_like(nth, nth + 1)),
            spots: points.iter().map(spot).collect(),
            numbers,
            bound,
            counts_cells: false,
        }))
    }

    /// The pieces of `placing`, for a lower bound of your own.
    pub fn pieces(&self, placing: &Placing<C, N>) -> impl Iterator<Item = Piece> {
        let point = |cell: C| self.spots[cell.into()].square.into();
        self.symbols
            .iter()
            .zip(placing.0)
            .map(move |(&symbol, cell)| Piece { symbol, point: point(cell) })
    }

    /// For each piece, the cell of the like one before it, or 0.
    #[inline(always)]
    fn below(&self, Placing(cells): &Placing<C, N>) -> [C; N] {
        from_fn(|nth| cells[(nth + N - 1) % N].min(self.follows_like[nth]))
    }

    /// For each piece, the cell of the like one after it, or the greatest.
    #[inline(always)]
    fn above(&self, Placing(cells): &Placing<C, N>) -> [C; N] {
        from_fn(|nth| cells[(nth + 1) % N].max(self.ends_likes[nth]))
    }

    #[inline(always)]
    fn with_bound(&self, Placing(cells): Placing<C, N>) -> Placing<C, N> {
        let bound = self.bound.of(&cells).into();
        Placing(from_fn(|nth| if nth == N - 1 { bound } else { cells[nth] }))
    }
}

/// The cells that have a piece: a bit for each in its row, and another in its column.
#[derive(Default)]
struct Taken {
    rows: [u32; MAX_SIDE],
    columns: [u32; MAX_SIDE],
}

impl Taken {
    #[inline(always)]
    fn add(&mut self, Square { row, column }: Square) {
        self.rows[usize::from(row) % MAX_SIDE] |= 1 << column;
        self.columns[usize::from(column) % MAX_SIDE] |= 1 << row;
    }

    /// In each direction, the cells up to the next piece, or more than a lane has.
    #[inline(always)]
    fn free_around(&self, Square { row, column }: Square) -> [u8; 4] {
        let in_row = self.rows[usize::from(row) % MAX_SIDE];
        let in_column = self.columns[usize::from(column) % MAX_SIDE];
        let before = |bits: u32, at: u8| (bits << (31 - at) << 1).leading_zeros() as u8;
        let after = |bits: u32, at: u8| (bits >> at >> 1).trailing_zeros() as u8;
        [
            before(in_column, row),
            after(in_column, row),
            before(in_row, column),
            after(in_row, column),
        ]
    }
}

#[inline(always)]
fn ahead(Square { row, column }: Square, direction: Direction, cells: u8) -> Square {
    match direction {
        Direction::Up => Square { row: row - cells, column },
        Direction::Down => Square { row: row + cells, column },
        Direction::Left => Square { row, column: column - cells },
        Direction::Right => Square { row, column: column + cells },
    }
}
