//! Marble Escape as a user of `pathfinding` would write it, with care: marbles rolled cell by
//! cell on the text itself, four-byte states, no redundant tilts, and no allocation of its own. It checks no input.

use arrayvec::ArrayVec;

use crate::peer::Skipping;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Marbles(u32);

impl Marbles {
    fn new(red: usize, blue: usize) -> Self {
        Self((red << 16 | blue) as u32)
    }

    fn red(self) -> usize {
        (self.0 >> 16) as usize
    }

    fn blue(self) -> usize {
        (self.0 & 0xffff) as usize
    }
}

/// The answer for each board in `text`, where boards follow each other with no blank line.
pub fn answers(mut text: &str) -> impl Iterator<Item = Option<usize>> {
    std::iter::from_fn(move || {
        let (header, rest) = text.split_once('\n')?;
        let (rows, columns) = header.split_once(' ')?;
        let width = columns.parse::<usize>().ok()? + 1;
        let grid;
        (grid, text) = rest.split_at(rows.parse::<usize>().ok()? * width);
        let start = Marbles::new(grid.find('R')?, grid.find('B')?);
        Some(shortest(grid.as_bytes(), width as isize, start))
    })
}

fn shortest(grid: &[u8], width: isize, start: Marbles) -> Option<usize> {
    let (all, across, along) = ([-width, width, -1, 1], [-1, 1], [-width, width]);
    let successors =
        |&Skipping(marbles, was_vertical): &Skipping<Marbles, bool>| -> ArrayVec<_, 4> {
            let strides = was_vertical.map_or(&all[..], |it| if it { &across } else { &along });
            let after = |&by: &isize| Some(Skipping(tilt(grid, marbles, by)?, Some(by.abs() > 1)));
            strides.iter().filter_map(after).collect()
        };
    let path = pathfinding::prelude::bfs(&Skipping(start, None), successors, |it| {
        grid[it.0.red()] == b'O'
    });
    Some(path?.len() - 1)
}

fn tilt(grid: &[u8], from: Marbles, stride: isize) -> Option<Marbles> {
    let roll = |mut place: usize| {
        while grid[place] != b'O' && grid[place.wrapping_add_signed(stride)] != b'#' {
            place = place.wrapping_add_signed(stride);
        }
        place
    };
    let (mut red, mut blue) = (roll(from.red()), roll(from.blue()));
    if grid[blue] == b'O' {
        return None;
    }
    if red == blue {
        let red_leads = (from.red() > from.blue()) == (stride > 0);
        let follower = if red_leads { &mut blue } else { &mut red };
        *follower = follower.wrapping_add_signed(-stride);
    }
    Some(Marbles::new(red, blue)).filter(|&next| next != from)
}
