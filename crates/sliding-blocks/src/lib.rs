//! Sliding-block puzzles: any at all with [`blocks`], and [`klotski`] and [`rush_hour`] in their own
//! notations. One engine searches all three.
//!
//! ```
//! use sliding_blocks::rush_hour::{Board, Traffic};
//! use state_search::{Bfs, Limits, Strategy};
//!
//! let board: Board = "oooooooooBooAAoBoooooooooooooooooooo".parse()?;
//! let problem = Traffic::new(&board).expect("a 6×6 fits");
//! let report = Bfs::new().search(&problem, &Limits::new());
//! assert_eq!(report.outcome.length(), Some(2));
//! # Ok::<(), puzzle_kit::ReadError>(())
//! ```
//!
//! | Puzzle | Board | Search problem | Plugin |
//! |---|---|---|---|
//! | Rush Hour | [`rush_hour::Board`] | [`rush_hour::Traffic`] | [`rush_hour::RushHour`] |
//! | Klotski | [`klotski::Board`] | [`klotski::Pieces`] | [`klotski::Klotski`] |
//! | any other | [`blocks::Board`] | [`blocks::Shapes`] | [`blocks::Blocks`] |

pub mod blocks;
mod engine;
pub mod klotski;
mod piece;
mod read;
mod regression;
pub mod rush_hour;
mod tray;

pub use engine::{Bits, Engine, Words};
pub use piece::Rectangle;
