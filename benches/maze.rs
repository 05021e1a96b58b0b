//! A large ice maze, and two programs that go from its text to its answer.

use pathfinding::prelude::{bfs, bfs_reach};
use puzzle_kit::{Entry, Input, Puzzle, Rng, Runner};
use sliding_ice::Ice;
use state_search::Limits;

type Cell = (usize, usize);

/// A tenth of it is rocks. The start is in the middle, and the target as far from it as can be.
pub fn text(side: usize) -> Vec<u8> {
    let mut rng = Rng::new(1);
    let mut row = |_| Vec::from_iter((0..side).map(|_| if rng.one_in(10) { b'#' } else { b'.' }));
    let (mut rows, start) = (Vec::from_iter((0..side).map(&mut row)), (side / 2, side / 2));
    rows[start.0][start.1] = b'S';
    let slices = Vec::from_iter(rows.iter().map(Vec::as_slice));
    let (row, column) = bfs_reach(start, |&at| slides(&slices, at)).last().unwrap_or(start);
    rows[row][column] = b'G';
    rows.join(&b'\n')
}

/// As `slide solve` does it, but for the replay.
pub fn ours(text: impl std::io::Read + Send + 'static) -> Option<usize> {
    let puzzle = Ice::default();
    let maze = puzzle.read(&mut Input::new("maze", text)).ok()??;
    let entry = Entry::new(&puzzle, puzzle.fastest(&maze)).ok()?;
    Runner::new(&puzzle).run(&maze, &entry, &Limits::new()).ok()?.report.outcome.length()
}

/// It reads bytes, slides cell by cell, and calls `pathfinding`.
pub fn plain(text: &[u8]) -> Option<usize> {
    let rows = Vec::from_iter(text.split(|&byte| byte == b'\n'));
    let column_of_start = |row: &[u8]| row.iter().position(|&cell| cell == b'S');
    let start =
        rows.iter().enumerate().find_map(|(nth, row)| Some((nth, column_of_start(row)?)))?;
    let path = bfs(&start, |&at| slides(&rows, at), |&(row, column)| rows[row][column] == b'G')?;
    Some(path.len() - 1)
}

fn slides(rows: &[&[u8]], from: Cell) -> [Cell; 4] {
    [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(down, across)| {
        let mut at = from;
        loop {
            let next = (at.0.wrapping_add_signed(down), at.1.wrapping_add_signed(across));
            match rows.get(next.0).and_then(|row| row.get(next.1)) {
                None | Some(b'#') => return at,
                Some(_) => at = next,
            }
        }
    })
}
