//! The plain search problem: a board is its own state. This is the file to copy for a puzzle of your
//! own. `two/` and `many.rs` have the same rules, tuned for speed.

use std::hash::{Hash, Hasher};

use puzzle_kit::Status;
use state_search::SearchProblem;

use crate::board::{Marble, PerMarble};
use crate::{Board, Tilt};

impl SearchProblem for Board {
    type State = Self;
    type Move = Tilt;

    fn start(&self) -> Self {
        self.clone()
    }

    fn is_goal(&self, board: &Self) -> bool {
        board.status() == Status::Won
    }

    fn successors(&self, board: &Self, _last: Option<Tilt>, mut visit: impl FnMut(Tilt, Self)) {
        if board.status() == Status::Playing {
            for tilt in Tilt::ALL {
                visit(tilt, board.tilted(tilt));
            }
        }
    }
}

impl Board {
    /// Marbles of one colour are alike, so their order must not tell two boards apart.
    fn sorted_marbles(&self) -> PerMarble<Marble> {
        let mut marbles = self.marbles.clone();
        marbles.sort_by_key(|marble| marble.place);
        marbles
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.sorted_marbles() == other.sorted_marbles()
            && (self.blue_fell, self.size, &self.cells)
                == (other.blue_fell, other.size, &other.cells)
    }
}

impl Eq for Board {}

impl Hash for Board {
    /// The walls are the same throughout a search, so they are left out.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.sorted_marbles().iter().for_each(|marble| marble.place.hash(hasher));
    }
}
