//! Problems as a newcomer writes them, whose closures suit both crates.

/// A square of an endless chess board.
pub type Square = (i32, i32);
/// An 8-puzzle, row by row, with 0 for the blank.
pub type Tiles = [u8; 9];

/// Where the knight goes from (0, 0), in [`KNIGHT_MOVES`].
pub const KNIGHT_GOAL: Square = (90, 60);
/// Each move adds at most 3 to the sum of the two.
pub const KNIGHT_MOVES: usize = 50;
/// One of the two hardest, at [`TILE_MOVES`] from [`SORTED`].
pub const SHUFFLED: Tiles = [8, 6, 7, 2, 5, 4, 3, 0, 1];
/// The goal of the 8-puzzle.
pub const SORTED: Tiles = [1, 2, 3, 4, 5, 6, 7, 8, 0];
/// See [`SHUFFLED`].
pub const TILE_MOVES: usize = 31;

/// The squares that a knight reaches in a move.
#[inline]
pub fn leaps(&(x, y): &Square) -> [Square; 8] {
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
        .map(|(a, b)| (x + a, y + b))
}

/// A lower bound on the knight's moves.
#[inline]
pub fn leaps_left(&(x, y): &Square) -> u64 {
    u64::from(x.abs_diff(KNIGHT_GOAL.0).max(y.abs_diff(KNIGHT_GOAL.1)) / 2)
}

/// The boards after each slide.
#[inline]
pub fn slides(&tiles: &Tiles) -> impl Iterator<Item = Tiles> + use<> {
    const NEIGHBOURS: [&[usize]; 9] = [
        &[1, 3],
        &[0, 2, 4],
        &[1, 5],
        &[0, 4, 6],
        &[1, 3, 5, 7],
        &[2, 4, 8],
        &[3, 7],
        &[4, 6, 8],
        &[5, 7],
    ];
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
    NEIGHBOURS[blank].iter().map(move |&cell| {
        let mut next = tiles;
        next.swap(blank, cell);
        next
    })
}

/// The Manhattan distance.
#[inline]
pub fn slides_left(tiles: &Tiles) -> u64 {
    let away = |(cell, &tile): (u8, &u8)| {
        (cell / 3).abs_diff((tile - 1) / 3) + (cell % 3).abs_diff((tile - 1) % 3)
    };
    (0..).zip(tiles).filter(|(_, tile)| **tile != 0).map(away).map(u64::from).sum()
}
