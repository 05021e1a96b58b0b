//! Slide numbered tiles into order: the 8-puzzle, the 15-puzzle, and any rectangle up to 5×5.
//!
//! ```
//! use sliding_tiles::{Board, Manhattan, Slide};
//! use state_search::{IdaStar, Limits, Strategy};
//!
//! let board: Board = "1 2 3\n4 _ 6\n7 5 8".parse()?;
//! let problem = Manhattan::<u64>::new(&board).expect("16 cells fit in a u64");
//! let report = IdaStar::new().search(&problem, &Limits::new());
//! assert_eq!(report.outcome.moves(), Some(&[Slide::Down, Slide::Right][..]));
//! # Ok::<(), puzzle_kit::ReadError>(())
//! ```
//!
//! | Item | Is |
//! |---|---|
//! | [`Board`] | tiles and their [`Goal`]: parse it or print it |
//! | [`Slide`] | a move of the blank |
//! | [`Manhattan`] | the search problem, with the Manhattan distance as its lower bound |
//! | [`Heavy`] | the same where a tile costs its number |
//! | [`Tiles`] | the plugin, which also has other heuristics and pattern databases |

mod board;
mod bounds;
mod goal;
mod heavy;
mod manhattan;
mod packing;
mod pattern;
mod puzzle;
mod read;

pub use board::{Board, Slide};
pub use goal::Goal;
pub use heavy::Heavy;
pub use manhattan::{Arrangement, Manhattan};
pub use packing::Packing;
pub use puzzle::Tiles;
