//! IDA* for the 15-puzzle alone, as a limit for the generic one: recursion, moves made and undone
//! in place, a table of changes in the Manhattan distance, and no limits or counters.

use arrayvec::ArrayVec;
use sliding_tiles::{Board, Goal};

const NOWHERE: u8 = 16;

struct Solver {
    tiles: [u8; 16],
    /// By the blank's cell: up, left, right and down, as far as they exist.
    neighbours: [ArrayVec<u8, 4>; 16],
    /// By a tile, its cell and the cell it moves to: 0 if that is nearer its home, or else 2.
    costs: [[[u8; 16]; 16]; 16],
    blanks: Vec<u8>,
}

/// The length of a shortest solution of a solvable 4×4 board.
pub fn shortest(board: &Board) -> Option<usize> {
    let tiles: [u8; 16] = board.tiles().try_into().ok()?;
    let home = |tile: usize| (tile + if board.goal() == Goal::BlankLast { 15 } else { 0 }) % 16;
    let apart = |a: usize, b: usize| ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as u8;
    let cost = |tile, from, to| 2 * u8::from(apart(to, home(tile)) > apart(from, home(tile)));
    let mut solver = Solver {
        tiles,
        neighbours: table(|cell| (0..16).filter(|&it| apart(it.into(), cell) == 1).collect()),
        costs: table(|tile| table(|from| table(|to| cost(tile, from, to)))),
        blanks: Vec::new(),
    };
    let placed = || tiles.iter().map(|&tile| usize::from(tile)).enumerate();
    let distance = placed().filter(|it| it.1 != 0).map(|(at, tile)| apart(at, home(tile))).sum();
    let blank = placed().position(|(_, tile)| tile == 0)? as u8;
    (0..80).step_by(2).find(|&slack| solver.descend(blank, NOWHERE, distance, slack))?;
    Some(solver.blanks.len())
}

fn table<T>(entry: impl FnMut(usize) -> T) -> [T; 16] {
    std::array::from_fn(entry)
}

impl Solver {
    /// `slack` is what the bound leaves beyond the moves made and the `distance` to go.
    fn descend(&mut self, blank: u8, previous: u8, distance: u8, slack: u8) -> bool {
        if distance == 0 {
            return true;
        }
        let hole = usize::from(blank % 16);
        for nth in 0..self.neighbours[hole].len() {
            let next = self.neighbours[hole][nth];
            let cell = usize::from(next % 16);
            let tile = self.tiles[cell];
            let cost = self.costs[usize::from(tile % 16)][cell][hole];
            if next != previous && cost <= slack {
                self.tiles[hole] = tile;
                if self.descend(next, blank, distance + cost - 1, slack - cost) {
                    self.blanks.push(next);
                    return true;
                }
                self.tiles[cell] = tile;
            }
        }
        false
    }
}
