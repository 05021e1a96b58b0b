//! What lies between a file of boards and a [`state_search`] strategy.
//!
//! A plugin implements [`Puzzle`]. In return:
//!
//! - [`Boards`] streams its boards from an [`Input`], whatever the encoding and line ends;
//! - a [`Runner`] solves them with any [`Method`], chosen at run time;
//! - [`Replay`] checks and names moves;
//! - a [`Generator`] finds boards of a given length;
//! - with the `criterion` feature, `bench::compare` benchmarks the strategies on them.

#[cfg(feature = "criterion")]
pub mod bench;
mod boards;
mod generate;
mod method;
mod picture;
mod puzzle;
mod random;
mod replay;
mod runner;
mod settings;
mod size;
mod solver;
mod text;

pub use boards::{Boards, read_all};
pub use generate::{Generator, Shortfall, Wish};
pub use method::Method;
pub use picture::{Colour, Picture, Square};
pub use puzzle::{Puzzle, Setup, Status};
pub use random::Rng;
pub use replay::{IllegalMove, Replay, Step};
pub use runner::{Plan, Run, Runner, Table, Unsupported};
pub use settings::{Setting, SettingError, Settings};
pub use size::Size;
pub use solver::Solver;
pub use text::{Input, Line, ReadError, ReadErrorKind};
