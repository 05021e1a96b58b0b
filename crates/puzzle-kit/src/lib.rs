//! What lies between a file of boards and a [`state_search`] strategy.
//!
//! | To | Use |
//! |---|---|
//! | add a puzzle | [`GridRules`] for pieces on a grid, [`Simple`] if its board is its state, and otherwise [`Puzzle`] |
//! | add a search or a lower bound | [`Algorithm`], [`Heuristic`] |
//! | read boards | [`read_one`], [`read_all`], or [`Boards`] for a stream |
//! | choose a strategy by its text, such as `astar:ties=newest` | [`Entry`], from a [`Roster`] |
//! | solve boards with it | [`Runner`] |
//! | check a list of moves | [`Replay`] |
//! | find the mistakes in a puzzle | [`check`] |
//! | find boards of a given length | [`Generator`] |
//! | see a search step by step | [`Tracer`] |
//! | time the strategies, with the feature `criterion` | `bench` |

// Each of these uses only those below it.
pub mod check;
mod tools;

mod run;

mod puzzle;

mod grid;
mod solver;

mod text;

mod algorithm;

mod settings;

pub use algorithm::{
    Algorithm, Algorithms, Built, Family, Kind, Listing, Options, Problem, Refusal,
};
pub use grid::{Direction, Fate, Grid, GridFormat, Piece, Pieces, Point};
pub use puzzle::{
    Boards, Colour, Edge, GridRules, IllegalMove, Level, OnGrid, Picture, Plain, PlainBoard,
    Puzzle, Reach, Reading, Regression, Replay, Rng, Sets, Simple, Square, Status, Step, read_all,
    read_one,
};
pub use run::{Entry, Heuristic, Roster, Runner, Unsupported, strategy_names};
pub use settings::{Setting, SettingError, Settings, Size, Table};
pub use solver::{BuiltIn, Finding, Offer, Setup, Solver};
pub use text::{
    Assumption, Input, Line, Notation, ReadError, ReadErrorKind, decoded, is_separator, words,
};
#[cfg(feature = "criterion")]
pub use tools::bench;
pub use tools::{Generator, Score, Shortfall, Target, Trace, Traced, Tracer};
