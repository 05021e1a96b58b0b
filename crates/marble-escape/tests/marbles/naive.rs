//! A simulator that shares nothing with the crate: it nudges characters until none moves.

use marble_escape::Tilt;

type Grid = Vec<Vec<u8>>;

fn grid(text: &str) -> Grid {
    text.lines().skip(1).map(|row| row.into()).collect()
}

fn is_won(grid: &Grid) -> bool {
    !grid.concat().contains(&b'R')
}

/// `None` if a blue marble falls.
fn tilted(mut grid: Grid, tilt: Tilt) -> Option<Grid> {
    loop {
        let before = grid.clone();
        for row in 1..grid.len() - 1 {
            for column in 1..grid[0].len() - 1 {
                let (next_row, next_column) = match tilt {
                    Tilt::Up => (row - 1, column),
                    Tilt::Down => (row + 1, column),
                    Tilt::Left => (row, column - 1),
                    Tilt::Right => (row, column + 1),
                };
                match (grid[row][column], grid[next_row][next_column]) {
                    (b'B', b'O') => return None,
                    (b'R', b'O') => grid[row][column] = b'.',
                    (marble @ (b'R' | b'B'), b'.') => {
                        (grid[row][column], grid[next_row][next_column]) = (b'.', marble);
                    }
                    _ => {}
                }
            }
        }
        if grid == before {
            return Some(grid);
        }
    }
}

pub(crate) fn wins(text: &str, tilts: &[Tilt]) -> bool {
    tilts.iter().copied().try_fold(grid(text), tilted).is_some_and(|end| is_won(&end))
}

pub(crate) fn shortest(text: &str) -> Option<usize> {
    let successors = |grid: &Grid| Tilt::ALL.map(|tilt| tilted(grid.clone(), tilt));
    let path =
        pathfinding::prelude::bfs(&grid(text), |it| successors(it).into_iter().flatten(), is_won)?;
    Some(path.len() - 1)
}
