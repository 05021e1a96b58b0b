//! Time per state, from 10⁵ states to 10⁸.

use std::time::Instant;

use puzzle_kit::{Puzzle, Settings, Size};
use slide_benches::boards::parse;
use sliding_tiles::{Manhattan, Tiles};
use state_search::{Limits, explore};

use crate::race::{Table, two_digits};

const SIZES: [Size; 3] = [Size::new(3, 3), Size::new(2, 5), Size::new(3, 4)];

pub(crate) fn print(table: &Table) {
    if !table.wants("explore") {
        return;
    }
    println!("\n| `explore` on tiles | States | Time | Per state |\n|---|--:|--:|--:|");
    for &size in &SIZES[..if table.is_test { 2 } else { 3 }] {
        let puzzle = Tiles::new(&Settings::new().with_size(size)).expect("the size is allowed");
        let tiles: Vec<_> = (0..size.cells()).map(|tile| tile.to_string()).collect();
        let problem = Manhattan::<u64>::new(&parse(&puzzle, &tiles.join(" "))[0]).expect("it fits");
        let began = Instant::now();
        let states = explore(&problem, &Limits::new()).states();
        let time = began.elapsed().as_secs_f64();
        assert_eq!(states, (3..=size.cells() as u64).product::<u64>(), "half of all arrangements");
        println!(
            "| {size} | {states} | {} s | {} ns |",
            two_digits(time),
            two_digits(time * 1e9 / states as f64)
        );
    }
}
