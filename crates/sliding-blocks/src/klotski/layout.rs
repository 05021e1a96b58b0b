//! The search problem. Pieces of one shape are interchangeable, so a state only says which shape
//! has its top left corner in each cell.

use arrayvec::ArrayVec;
use puzzle_kit::Size;
use state_search::SearchProblem;

use super::{Board, EXIT, SIZE, Shift, corner};
use crate::Rectangle;
use crate::tray::Piece;

/// A set of the 20 cells.
type Cells = u32;

const CELLS: usize = SIZE.cells();
const ALL: Cells = (1 << CELLS) - 1;
const FIRST_COLUMN: Cells = 0x1_1111;
const LAST_COLUMN: Cells = FIRST_COLUMN << 3;
/// The big piece and the six smallest other rectangles leave no room for an eighth shape.
const MAX_SHAPES: usize = 7;

impl SearchProblem for Pieces {
    type State = Layout;
    type Move = Shift;

    fn start(&self) -> Layout {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, layout: &Layout) -> bool {
        self.shapes[0].corners(*layout) == 1 << EXIT
    }

    /// Two moves of one piece in a row could have been one.
    #[inline(always)]
    fn successors(
        &self,
        &layout: &Layout,
        last: Option<Shift>,
        mut visit: impl FnMut(Shift, Layout),
    ) {
        // Pieces do not overlap, so a product lays a shape down at each of its corners.
        let taken = self.shapes.iter().fold(0, |taken, it| taken | (it.corners(layout) * it.cells));
        let just_moved = last.map_or(0, |shift| 1 << shift.to);
        let beside_a_gap = neighbours(ALL & !taken);
        for shape in &self.shapes {
            let near = shape.corners_covering(beside_a_gap);
            for from in each(shape.corners(layout) & near & !just_moved) {
                let others = taken ^ shape.cells << from;
                let room = shape.inside & !shape.corners_covering(others);
                for to in each(flood(1 << from, room) ^ 1 << from) {
                    visit(
                        Shift { from, to },
                        Layout(layout.0 ^ shape.code << from ^ shape.code << to),
                    );
                }
            }
        }
    }
}

/// The search problem of a Klotski board.
pub struct Pieces {
    /// The first is the big piece's, which is like no other.
    shapes: ArrayVec<Shape, MAX_SHAPES>,
    start: Layout,
}

/// For each cell, the number of the shape whose corner is there: three planes of 20 bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Layout(u64);

struct Shape {
    /// Its number, as the bits of cell 0 in the three planes.
    code: u64,
    /// What it covers with its corner in cell 0.
    cells: Cells,
    /// The corners at which it lies within the board.
    inside: Cells,
}

impl Shape {
    fn new(number: u64, piece: &Piece) -> Self {
        let mut piece = Piece { row: 0, column: 0, ..*piece };
        let cells = piece.bits(SIZE.columns) as Cells;
        piece.size.rows = SIZE.rows + 1 - piece.size.rows;
        piece.size.columns = SIZE.columns + 1 - piece.size.columns;
        let code = (0..3).map(|plane| (number >> plane & 1) << (plane * CELLS)).sum();
        Self { code, cells, inside: piece.bits(SIZE.columns) as Cells }
    }

    #[inline(always)]
    fn corners(&self, layout: Layout) -> Cells {
        let same = !(layout.0 ^ (self.code * u64::from(ALL)));
        (same & same >> CELLS & same >> (2 * CELLS)) as Cells & ALL
    }

    /// The corners at which it would cover any of `cells`.
    #[inline(always)]
    fn corners_covering(&self, cells: Cells) -> Cells {
        each(self.cells).fold(0, |corners, offset| corners | cells >> offset)
    }
}

impl Pieces {
    /// The problem of `board`.
    pub fn new(Board(tray): &Board) -> Self {
        let (mut shapes, mut start) = (ArrayVec::<Shape, MAX_SHAPES>::new(), Layout(0));
        for piece in &tray.pieces {
            let shape = Shape::new(shapes.len() as u64 + 1, piece);
            let known = shapes.iter().skip(1).find(|known| known.cells == shape.cells);
            start.0 |= known.unwrap_or(&shape).code << corner(piece);
            if known.is_none() {
                shapes.push(shape);
            }
        }
        Self { shapes, start }
    }

    /// The pieces of `layout`, the big one first.
    pub fn pieces(&self, &layout: &Layout) -> impl Iterator<Item = Rectangle> {
        self.shapes.iter().flat_map(move |shape| {
            let last = shape.cells.ilog2() as usize;
            let size = Size::new(last / SIZE.columns + 1, last % SIZE.columns + 1);
            let at = move |corner| Rectangle {
                row: corner / SIZE.columns,
                column: corner % SIZE.columns,
                size,
            };
            each(shape.corners(layout)).map(usize::from).map(at)
        })
    }
}

#[inline(always)]
fn each(mut cells: Cells) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then_some(cells.trailing_zeros() as u8);
        cells &= cells.wrapping_sub(1);
        cell
    })
}

#[inline(always)]
fn neighbours(cells: Cells) -> Cells {
    cells << 4 | cells >> 4 | (cells & !LAST_COLUMN) << 1 | (cells & !FIRST_COLUMN) >> 1
}

#[inline(always)]
fn flood(mut region: Cells, room: Cells) -> Cells {
    loop {
        let grown = region | neighbours(region) & room;
        if grown == region {
            return region;
        }
        region = grown;
    }
}
