//! What can be wrong with a board.

use puzzle_kit::Size;

use crate::board::MAX_SIDE;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("a board of {0} is not possible; tile boards go from 1x2 to {MAX_SIDE}x{MAX_SIDE}")]
    Size(Size),
    #[error("this is not a tile; write a number, or 0, _, . or x for the blank")]
    NotATile,
    #[error("this row has {found} tiles, but the first has {expected}")]
    RowLength { expected: usize, found: usize },
    #[error("the size is given as {expected}, but these tiles form {found}")]
    OtherSize { expected: Size, found: Size },
    #[error("{0} tiles on one line make no square; give the size, as in --size 2x3")]
    NotSquare(usize),
    #[error(
        "these {0} numbers are no whole board, and too many for a row: boards go up to {MAX_SIDE}x{MAX_SIDE}, one below the other"
    )]
    TooWide(usize),
    #[error("this board is {0}, but --goal has another number of tiles")]
    GoalSize(Size),
    #[error("no goal of this board's size follows it")]
    NoGoal,
    #[error("the board before has its goal already")]
    SecondGoal,
    #[error(
        "is the next board the goal of this one, or another board? \
         For its goal, add --goal next; for two boards, --goal blank-last"
    )]
    BoardOrGoal,
    #[error(
        "this number is not the board's size; is it the blank's place in the goal? \
         State the goal with --goal, as in --goal blank-last"
    )]
    UnusedNumber,
    #[error("no tiles follow this")]
    NoTiles,
    #[error("are these numbers a board one tile wide? Give its size, as in --size 5x1")]
    Column,
    #[error("this board's goal is not the one that --goal gives")]
    TwoGoals,
    #[error("{} is repeated, and {} is missing", name(*tile), name(*missing))]
    Repeated { tile: usize, missing: usize },
    #[error("a {size} board has no tile {tile}; its tiles are 1 to {} and a blank", size.cells() - 1)]
    OutOfRange { tile: usize, size: Size },
}

fn name(tile: usize) -> String {
    if tile == 0 { "the blank".into() } else { format!("tile {tile}") }
}
