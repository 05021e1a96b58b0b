//! Puzzles in which a piece slides until something stops it: Ricochet Robots, Lunar Lockout, Atomix
//! and ice mazes. A board is a picture of its start and its goal.
//!
//! ```
//! use sliding_ice::{Board, Slides};
//! use state_search::{AStar, Limits, Strategy};
//!
//! let board: Board = "A..\n.#B\ngoal anywhere\nAB".parse()?;
//! let problem = Slides::new(&board, &Limits::new())?;
//! let report = AStar::new().search(&problem, &Limits::new());
//! assert_eq!(report.outcome.length(), Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Item | Is |
//! |---|---|
//! | [`Board`] | a position: parse it, or print it |
//! | [`Slide`] | a move |
//! | [`Slides`] | the search problem |
//! | [`Maze`] | a leaner one, for a maze: one piece and its target in one picture |
//! | [`Ice`] | the plugin |

mod board;
mod bound;
mod floor;
mod maze;
mod puzzle;
mod random;
mod read;
mod search;

pub use board::{Board, Slide};
pub use maze::{Maze, Place};
pub use puzzle::Ice;
pub use search::{Cell, Placing, Slides};
