//! Where the tiles belong.

use std::fmt;
use std::str::FromStr;

use puzzle_kit::Size;

use crate::board::{BLANK, Tiling};
use crate::read;

/// The kind of a board's goal. [`Board::solved`](crate::Board::solved) has its tiles.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Rising order, with the blank in the bottom right corner, as in the toy.
    BlankLast,
    /// Rising order, with the blank in the top left corner, as in most papers.
    BlankFirst,
    /// A clockwise spiral from the top left corner, with the blank at its end.
    Snail,
    /// Any other.
    Other,
}

impl Goal {
    pub(crate) const USUAL: [Self; 3] = [Self::BlankLast, Self::BlankFirst, Self::Snail];

    pub(crate) fn name(self) -> &'static str {
        ["blank-last", "blank-first", "snail", "other"][self as usize]
    }

    /// The tiles of a usual goal.
    pub(crate) fn tiles(self, size: Size) -> Tiling {
        let mut tiles: Tiling = (0..size.cells() as u8).collect();
        match self {
            Self::BlankFirst | Self::Other => {}
            Self::BlankLast => tiles.rotate_left(1),
            Self::Snail => {
                for (cell, tile) in spiral(size).zip((1..size.cells() as u8).chain([BLANK])) {
                    tiles[cell] = tile;
                }
            }
        }
        tiles
    }
}

/// Legs along the rows and along the columns take turns, and each is one shorter than the last.
fn spiral(Size { rows, columns }: Size) -> impl Iterator<Item = usize> {
    let strides = [1, columns as isize, -1, -(columns as isize)];
    let lengths = (0..).map(move |leg| [columns, rows - 1][leg % 2] - leg / 2);
    let legs = lengths.take_while(|&length| length > 0).zip(strides.into_iter().cycle());
    legs.flat_map(|(length, stride)| std::iter::repeat_n(stride, length)).scan(
        -1,
        |cell, stride| {
            *cell += stride;
            Some(*cell as usize)
        },
    )
}

/// The value of `--goal`.
#[derive(Debug, Clone)]
pub(crate) enum Wanted {
    Usual(Goal),
    Tiles(Tiling),
    /// The board that follows in the file.
    Next,
}

impl Wanted {
    /// `None` if it has another number of cells.
    pub(crate) fn tiles(&self, size: Size) -> Option<Tiling> {
        match self {
            Self::Usual(goal) => Some(goal.tiles(size)),
            Self::Tiles(tiles) => (tiles.len() == size.cells()).then(|| tiles.clone()),
            // For new boards: a goal that is printed with them.
            Self::Next => Some(Goal::BlankFirst.tiles(size)),
        }
    }
}

impl FromStr for Wanted {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let usual = Goal::USUAL.into_iter().find(|goal| goal.name() == text).map(Self::Usual);
        usual
            .or_else(|| (text == "next").then_some(Self::Next))
            .or_else(|| read::tiling(text).map(Self::Tiles))
            .ok_or("write one of those names, or each tile once, as in \"1 2 3 8 0 4 7 6 5\"")
    }
}

/// Tiles on one line.
pub(crate) struct InLine<'a>(pub(crate) &'a [u8]);

impl fmt::Display for InLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Vec::from_iter(self.0.iter().map(u8::to_string)).join(" ").fmt(f)
    }
}
