//! Marble Escape as the Baekjoon Online Judge set it, in four problems.
//!
//! A [`Judge`] gives the expected output for a board. A [`Hunt`] looks for a small board on which
//! somebody's program gives another.
//!
//! ```
//! use marble_escape::MarbleEscape;
//! use marble_judge::{Judge, Problem};
//! use state_search::Limits;
//!
//! let boards = puzzle_kit::read_all(&MarbleEscape::classic(), "4 5\n#####\n#...#\n#BRO#\n#####")?;
//! let answer = Judge::new(Problem::Tilts, Limits::new()).answer(&boards[0])?;
//! assert_eq!(answer.to_string(), "3\nURD");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod hunt;
mod judge;
mod problem;

pub use hunt::{Attempt, Contestant, CounterExample, Failure, Hunt, Hunted, Program};
pub use judge::{Answer, Judge};
pub use problem::Problem;
