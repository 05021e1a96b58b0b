//! Sliding-block puzzles: any at all with [`blocks`], and [`klotski`] and [`rush_hour`] in their own
//! notations. One engine searches all three.
//!
//! ```
//! use sliding_blocks::rush_hour::{RushHour, Traffic};
//! use state_search::{Bfs, Limits, Strategy};
//!
//! let boards = puzzle_kit::read_all(&RushHour, "oooooooooBooAAoBoooooooooooooooooooo")?;
//! let report = Bfs::new().search(&Traffic::new(&boards[0]), &Limits::new());
//! assert_eq!(report.outcome.length(), Some(2));
//! # Ok::<(), puzzle_kit::ReadError>(())
//! ```

pub mod blocks;
mod engine;
pub mod klotski;
mod piece;
mod read;
pub mod rush_hour;
mod tray;

pub use piece::Rectangle;
