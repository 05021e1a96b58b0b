//! Problems as a newcomer writes them, whose closures suit both crates.

use std::collections::HashSet;

/// A square of an endless chess board.
pub type Square = (i32, i32);
/// An 8-puzzle, row by row, with 0 for the blank.
pub type Tiles = [u8; 9];

/// Where the knight goes from (0, 0).
pub const KNIGHT_GOAL: Square = (90, 60);
/// One of the two hardest, at 31 moves from [`SORTED`].
pub const SHUFFLED: Tiles = [8, 6, 7, 2, 5, 4, 3, 0, 1];
/// The goal of the 8-puzzle.
pub const SORTED: Tiles = [1, 2, 3, 4, 5, 6, 7, 8, 0];
/// One that IDDFS can solve without a table.
pub const STIRRED: Tiles = [2, 3, 5, 7, 0, 6, 4, 1, 8];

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

/// Numbers that look random, and are the same on every run.
fn scrambled(seed: u64) -> impl FnMut(u64) -> u64 {
    let mut state = seed;
    move |below| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) % below
    }
}

/// A square of cells, on each of which it costs 1 to 9 to step.
pub struct Field {
    /// Its rows, and its columns.
    pub side: i32,
    costs: Vec<u8>,
}

/// A cell, the way in which it was entered, and for how many steps that has been kept.
pub type Cart = (Square, u8, u8);

const WAYS: [Square; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

impl Field {
    /// With random costs.
    pub fn new(side: i32) -> Self {
        let mut random = scrambled(1);
        Self { side, costs: (0..side * side).map(|_| 1 + random(9) as u8).collect() }
    }

    /// The number of a cell.
    #[inline]
    pub fn index(&self, &(row, column): &Square) -> usize {
        (row * self.side + column) as usize
    }

    #[inline]
    fn step(&self, (row, column): Square, (down, right): Square) -> Option<(Square, u64)> {
        let next = (row + down, column + right);
        let is_inside = (0..self.side).contains(&next.0) && (0..self.side).contains(&next.1);
        is_inside.then(|| (next, self.costs[self.index(&next)].into()))
    }

    /// The neighbours of a cell, with their costs.
    #[inline]
    pub fn steps(&self, &cell: &Square) -> impl Iterator<Item = (Square, u64)> + use<'_> {
        WAYS.into_iter().filter_map(move |way| self.step(cell, way))
    }

    /// The same, in a maze whose walls are the dearest cells.
    #[inline]
    pub fn walks(&self, cell: &Square) -> impl Iterator<Item = Square> + use<'_> {
        self.steps(cell).filter(|&(_, cost)| cost < 8).map(|(next, _)| next)
    }

    /// The same for a cart, which cannot reverse and must turn after three steps.
    #[inline]
    pub fn drives(&self, &(cell, way, run): &Cart) -> impl Iterator<Item = (Cart, u64)> + use<'_> {
        let choices = [(way, run + 1), ((way + 1) % 4, 1), ((way + 3) % 4, 1)];
        choices.into_iter().filter(|&(_, run)| run <= 3).filter_map(move |(way, run)| {
            let (next, cost) = self.step(cell, WAYS[usize::from(way)])?;
            Some(((next, way, run), cost))
        })
    }

    /// The steps to the far corner.
    #[inline]
    pub fn steps_left(&self, &(row, column): &Square) -> u64 {
        (2 * (self.side - 1) - row - column) as u64
    }
}

/// Towns near the points of a grid, with roads of up to about 2,500 metres to those around them.
pub struct Roads {
    /// From each town, with the metres.
    pub from: Vec<Vec<(usize, u64)>>,
    places: Vec<(f64, f64)>,
}

impl Roads {
    /// With `side` times `side` towns.
    pub fn new(side: usize) -> Self {
        let mut random = scrambled(2);
        let mut near = |point: usize| (point * 1000) as f64 + random(700) as f64;
        let places = (0..side * side).map(|town| (near(town / side), near(town % side))).collect();
        let mut roads = Self { from: vec![Vec::new(); side * side], places };
        for town in 0..side * side {
            let east = (town % side + 1 < side).then_some(town + 1);
            let south = Some(town + side).filter(|&other| other < side * side);
            for other in east.into_iter().chain(south) {
                let metres = roads.straight_line(town, other) * (101 + random(40)) / 100;
                roads.from[town].push((other, metres));
                roads.from[other].push((town, metres));
            }
        }
        roads
    }

    /// In metres, rounded down.
    #[inline]
    pub fn straight_line(&self, one: usize, other: usize) -> u64 {
        let ((x, y), (other_x, other_y)) = (self.places[one], self.places[other]);
        ((x - other_x).powi(2) + (y - other_y).powi(2)).sqrt() as u64
    }
}

/// The stacks of pancakes after each flip.
#[inline]
#[expect(clippy::ptr_arg, reason = "a closure is given the state's own type")]
pub fn flips(stack: &Vec<u8>) -> Vec<Vec<u8>> {
    let flipped = |count| {
        let mut next = stack.clone();
        next[..count].reverse();
        next
    };
    (2..=stack.len()).map(flipped).collect()
}

/// A flip closes at most one gap between sizes.
#[inline]
#[expect(clippy::ptr_arg, reason = "as above")]
pub fn gaps(stack: &Vec<u8>) -> u64 {
    stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count() as u64
}

/// Made-up words of five letters from `a` to `h`, among them the first and the last.
pub fn dictionary() -> HashSet<String> {
    let mut random = scrambled(3);
    let words = (0..6000).map(|_| (0..5).map(|_| char::from(b'a' + random(8) as u8)).collect());
    words.chain(["aaaaa".into(), "hhhhh".into()]).collect()
}

/// The words that differ from `word` in one letter.
#[inline]
pub fn rungs(dictionary: &HashSet<String>, word: &str) -> Vec<String> {
    let mut found = Vec::new();
    for place in 0..word.len() {
        let mut next = word.to_owned();
        for letter in 'a'..='h' {
            next.replace_range(place..=place, letter.encode_utf8(&mut [0; 4]));
            if next != word && dictionary.contains(&next) {
                found.push(next.clone());
            }
        }
    }
    found
}
