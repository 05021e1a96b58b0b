//! What can be wrong with a board.

use puzzle_kit::Size;

use crate::board::{MAX_MARBLES, SIDES};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("each side of a marble board must be {} to {} cells", SIDES.start(), SIDES.end())]
    Side,
    #[error("unknown cell {0:?}; a cell is one of # . O R B")]
    UnknownCell(char),
    #[error("this row has {found} cells, but the board has {expected} columns")]
    RowLength { expected: usize, found: usize },
    #[error(
        "this row has {found} cells, but the header says {expected} columns; \
         are its numbers swapped? Rows come first"
    )]
    SwappedHeader { expected: usize, found: usize },
    #[error("a row is missing: the header says {expected} rows, but the board ends after {found}")]
    MissingRows { expected: usize, found: usize },
    #[error("one row too many: the header says {0} rows")]
    ExtraRow(usize),
    #[error("the border must be all wall")]
    OpenBorder,
    #[error("the board ends here, but its bottom border must be all wall")]
    OpenBottom,
    #[error("these rows have no border, and are not {0}; give the rows and columns above them")]
    CardSize(Size),
    #[error("this looks like a row, but belongs to no board")]
    StrayRow,
    #[error("the board has no {0}")]
    Missing(&'static str),
    #[error("a second {0}; the judge's boards have exactly one")]
    Second(&'static str),
    #[error(
        "marbles fall into a hole (O), and have no goal grid; to tilt them to a goal, write the \
         rules with `Pieces::tilted`, as docs/new-puzzle.md shows"
    )]
    GoalGrid,
    #[error("too many marbles; a board has at most {MAX_MARBLES}")]
    TooManyMarbles,
    #[error("is this a second board? Give each board a header: its rows and columns")]
    SecondBoard,
    #[error("are these boards side by side? Put one below the other")]
    SideBySide,
}
