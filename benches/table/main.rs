//! Measures the tables of `docs/performance.md`, and prints them.
//!
//! `cargo run --release --example table` takes a few minutes. After `--`, words choose the rows
//! that name one of them, and `--test` runs each side once, without the largest count.

#![expect(clippy::print_stdout, reason = "printing is its job")]

mod capabilities;
mod closures;
mod easy;
mod memory;
mod race;
mod rows;
mod scale;
mod threads;

use crate::race::Table;

fn main() {
    if memory::act_as_child() {
        return;
    }
    let table = Table::from_arguments();
    println!("{}", race::HEADER);
    rows::small_boards(&table);
    rows::large_boards(&table);
    rows::fifteen_puzzle(&table);
    rows::blocks(&table);
    rows::heavy_tiles(&table);
    rows::ice_maze(&table);
    closures::rows(&table);
    capabilities::rows(&table);
    easy::tuning(&table);
    threads::rows(&table);
    scale::print(&table);
}
