//! What lies between a file of boards and a [`state_search`] strategy.
//!
//! A plugin implements [`Puzzle`], or just [`Simple`] if its board is its state. In return:
//!
//! - [`Boards`] streams its boards from an [`Input`], whatever the encoding and line ends;
//! - a [`Runner`] solves them with any [`Entry`] of a [`Roster`]: a built-in strategy or an
//!   [`Algorithm`] of your own, with its options;
//! - [`Replay`] checks and names moves;
//! - [`check`] finds its mistakes, and a [`Tracer`] shows a search step by step;
//! - a [`Generator`] finds boards of a given length;
//! - with the `criterion` feature, `bench` benchmarks the strategies on them.

mod algorithm;
mod algorithm_list;
mod algorithms;
#[cfg(feature = "criterion")]
pub mod bench;
mod boards;
mod catalogue;
pub mod check;
mod generate;
mod method;
mod opaque;
mod picture;
mod puzzle;
mod random;
mod recipe;
mod replay;
mod roster;
mod runner;
mod settings;
mod simple;
mod size;
mod solver;
mod table;
mod text;
mod trace;

pub use algorithm::{
    Algorithm, Algorithms, Built, BuiltByCost, Kind, Listing, Options, Problem, Refusal,
};
pub use boards::{Boards, read_all};
pub use catalogue::strategy_names;
pub use generate::{Generator, Shortfall, Wish};
pub use method::Method;
pub use picture::{Colour, Edge, Picture, Square};
pub use puzzle::{Puzzle, Setup, Status};
pub use random::Rng;
pub use replay::{IllegalMove, Replay, Step};
pub use roster::{Entry, Heuristic, Roster};
pub use runner::{Finding, Plan, Run, Runner, Unsupported};
pub use settings::{Setting, SettingError, Settings};
pub use simple::{Plain, PlainBoard, Simple};
pub use size::Size;
pub use solver::{Offer, Solver};
pub use table::Table;
pub use text::{Assumption, Input, Line, Notation, ReadError, ReadErrorKind};
pub use trace::{Trace, Traced, Tracer};
