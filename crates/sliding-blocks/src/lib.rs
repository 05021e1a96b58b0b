//! Slide rectangles until the one called `A` reaches the exit: [`rush_hour`] and [`klotski`].
//!
//! Neither offers bidirectional BFS: any arrangement with `A` at the exit is a goal, and there
//! are more of those than a search ever visits.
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

pub mod klotski;
mod read;
pub mod rush_hour;
mod tray;

pub use tray::Rectangle;

/// Why neither is `Reversible`.
const MANY_GOALS: &str = "it has too many goal positions to search back from";
