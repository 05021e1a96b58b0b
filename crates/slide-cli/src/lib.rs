//! The commands of `slide`, for any [`Puzzle`](puzzle_kit::Puzzle).
//!
//! An [`App`] with your puzzle is a program with `solve`, `replay`, `compare`, `report`, `trace`,
//! `explore`, `generate` and `check`:
//!
//! ```no_run
//! # use sliding_tiles::Tiles as MyPuzzle;
//! fn main() -> std::process::ExitCode {
//!     slide_cli::App::new("my-puzzle").puzzle::<MyPuzzle>().run()
//! }
//! ```
//!
//! [`App::with_algorithms`] and [`App::heuristic`] enter searches and bounds of your own.
//!
//! Turn off the default feature, `built-in`, to leave out `slide`'s own puzzles and its commands
//! `judge` and `hunt`.

// Each of these uses only those below it.
mod app;

mod puzzle_options;

mod plugin;

mod commands;

mod reporting;

mod running;

mod system;

pub use app::App;
