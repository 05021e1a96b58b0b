//! Tilt a board so that every red marble falls into a hole and no blue one does.
//!
//! A tilt rolls all marbles at once, each until it meets a wall or another marble, or falls.
//! With one marble of each colour this is Marble Escape (Baekjoon 13460); with more, Tilt.
//!
//! ```
//! use marble_escape::{Board, Tilt};
//! use state_search::{Iddfs, Limits, Strategy};
//!
//! let board: Board = "#####\n#..B#\n#.#.#\n#RO.#\n#####".parse()?;
//! let report = Iddfs::new().search(&board, &Limits::new());
//! assert_eq!(report.outcome.moves(), Some(&[Tilt::Right][..]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Item | Is |
//! |---|---|
//! | [`Board`] | a position: parse it, print it, or [tilt](Board::tilted) it by hand. It is also the plain search problem, in `plain.rs` |
//! | [`Tilt`] | a move |
//! | [`TwoMarbles`] | the tuned problem for one red and one blue marble |
//! | [`ManyMarbles`] | the tuned problem for any board |
//! | [`MarbleEscape`] | the plugin, which reads files of many boards |

mod board;
mod bound;
mod many;
mod plain;
mod puzzle;
mod random;
mod read;
mod slides;
mod tilt;
mod two;

pub use board::{Board, Cell, Colour, Position};
pub use many::{ManyMarbles, Swarm};
pub use puzzle::MarbleEscape;
pub use tilt::Tilt;
pub use two::{Pair, SetupError, TwoMarbles};
