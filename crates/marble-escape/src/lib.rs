//! Tilt a board so that every red marble falls into a hole and no blue one does.
//!
//! A tilt rolls all marbles at once, each until it meets a wall or another marble, or falls.
//! With one marble of each colour this is Marble Escape (Baekjoon 13460); with up to eight, Tilt.
//!
//! ```
//! use marble_escape::{MarbleEscape, Tilt, TwoMarbles};
//! use state_search::{Bfs, Limits, Strategy};
//!
//! let text = "5 5\n#####\n#..B#\n#.#.#\n#RO.#\n#####";
//! let boards = puzzle_kit::read_all(&MarbleEscape::default(), text)?;
//! let problem = TwoMarbles::new(&boards[0], &Limits::new())?;
//! let report = Bfs::new().search(&problem, &Limits::new());
//! assert_eq!(report.outcome.moves(), Some(&[Tilt::Right][..]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod bound;
mod many;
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
