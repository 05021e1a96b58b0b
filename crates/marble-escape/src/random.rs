//! Random boards of the classic kind, and small changes to them.

use std::sync::Arc;

use arrayvec::ArrayVec;
use puzzle_kit::{Rng, Size};

use crate::board::{Marble, Place};
use crate::{Board, Cell, Colour};

/// `size` has room for the two marbles and the hole.
pub(crate) fn board(size: Size, rng: &mut Rng) -> Board {
    let mut cells = vec![Cell::Wall; size.cells()];
    let wall_percent = 10 + rng.below(25);
    for row in cells.chunks_mut(size.columns).take(size.rows - 1).skip(1) {
        for cell in &mut row[1..size.columns - 1] {
            if rng.below(100) >= wall_percent {
                *cell = Cell::Floor;
            }
        }
    }
    let mut places = ArrayVec::<Place, 3>::new();
    while !places.is_full() {
        let place = inner_place(size, rng);
        if !places.contains(&place) {
            cells[place as usize] = if places.len() == 2 { Cell::Hole } else { Cell::Floor };
            places.push(place);
        }
    }
    let marbles = places.into_iter().zip([Colour::Red, Colour::Blue]);
    let marbles = marbles.map(|(place, colour)| Marble { place, colour }).collect();
    Board { size, cells: cells.into(), marbles, blue_fell: false }
}

/// Adds or removes a wall, or lets two cells trade places with all that is on them.
pub(crate) fn neighbour(board: &Board, rng: &mut Rng) -> Board {
    let mut board = board.clone();
    let place = inner_place(board.size, rng);
    let other = match rng.below(8) {
        0 => rng.pick(&board.marbles).map(|marble| marble.place),
        1 | 2 => Some(inner_place(board.size, rng)),
        _ => None,
    };
    let is_bare = board.marble_at(place).is_none();
    let cells = Arc::make_mut(&mut board.cells);
    match (other, cells[place as usize]) {
        (None, Cell::Floor) if is_bare => cells[place as usize] = Cell::Wall,
        (None, Cell::Wall) => cells[place as usize] = Cell::Floor,
        _ => {
            let other = other.unwrap_or_else(|| inner_place(board.size, rng));
            cells.swap(place as usize, other as usize);
            for marble in board.marbles.iter_mut().filter(|it| [place, other].contains(&it.place)) {
                marble.place = place + other - marble.place;
            }
        }
    }
    board
}

/// A random cell. On a huge board it is near the middle, since pieces that are far apart take
/// billions of states to solve.
fn inner_place(Size { rows, columns }: Size, rng: &mut Rng) -> Place {
    const MAX_SPREAD: usize = 200;
    let mut along = |side: usize| {
        let spread = MAX_SPREAD.min(side - 2);
        (side - spread) / 2 + rng.below(spread)
    };
    (along(rows) * columns + along(columns)) as Place
}
