//! Shortest solutions for any problem made of states and moves.
//!
//! Make a [`problem()`] from a start and two closures, and hand it to any [`Strategy`]:
//!
//! ```
//! use state_search::{Bfs, Limits, Strategy};
//!
//! let doubling = state_search::problem(1, |&n| [n + 1, n * 2], |&n| n == 100);
//! let report = Bfs::new().search(&doubling, &Limits::new());
//! assert_eq!(report.states(&doubling), Some(vec![1, 2, 3, 6, 12, 24, 25, 50, 100]));
//! ```
//!
//! For moves with names, or for more speed, implement [`SearchProblem`]. Here two jugs, of 3 and 5
//! litres, must measure out 4:
//!
//! ```
//! use state_search::{Bfs, Iddfs, Limits, Outcome, SearchProblem, Strategy};
//!
//! struct Jugs;
//!
//! #[derive(Clone, PartialEq, Eq, Hash)]
//! struct Litres { small: u8, large: u8 }
//!
//! impl SearchProblem for Jugs {
//!     type State = Litres;
//!     type Move = &'static str;
//!
//!     fn start(&self) -> Litres {
//!         Litres { small: 0, large: 0 }
//!     }
//!
//!     fn is_goal(&self, litres: &Litres) -> bool {
//!         litres.large == 4
//!     }
//!
//!     fn successors(
//!         &self,
//!         &Litres { small, large }: &Litres,
//!         _last: Option<&'static str>,
//!         mut visit: impl FnMut(&'static str, Litres),
//!     ) {
//!         let poured = large.min(3 - small);
//!         visit("fill large", Litres { small, large: 5 });
//!         visit("empty small", Litres { small: 0, large });
//!         visit("pour", Litres { small: small + poured, large: large - poured });
//!     }
//! }
//!
//! let report = Bfs::new().search(&Jugs, &Limits::new());
//! let moves = ["fill large", "pour", "empty small", "pour", "fill large", "pour"];
//! assert_eq!(report.outcome, Outcome::Solved(moves.to_vec()));
//!
//! let report = Iddfs::new().search(&Jugs, &Limits::new().with_max_moves(5));
//! assert_eq!(report.outcome, Outcome::TooDeep);
//! ```
//!
//! | Strategy | Needs | Memory |
//! |---|---|---|
//! | [`Bfs`] | nothing more | every state seen |
//! | [`PrunedBfs`] | [`Tuning`], to gain most | every state seen, or the last layers |
//! | [`Bidirectional`] | [`Reversible`] | every state seen from either end |
//! | [`Iddfs`] | nothing more | the path, and a bounded table |
//! | [`AStar`] | a [lower bound](SearchProblem::lower_bound), to be of use | every state seen |
//! | [`IdaStar`] | the same | the path, and a bounded table |
//! | [`Mm`] | [`Reversible`], and bounds both ways to be of use | every state seen from either end |
//! | [`BatchedIdaStar`] | a lower bound from large tables, to be of use | a batch of nodes at each depth |
//!
//! | To | Use |
//! |---|---|
//! | limit moves, time or memory | [`Limits`] |
//! | read the result | [`Report`], with its [`Outcome`] and [`Stats`] |
//! | make searches of a problem faster | [`Tuning`] |
//! | find the mistakes in a problem | [`laws`] |
//! | give moves costs, or trade length for speed | [`problem_with_costs`], [`costs`] |
//! | get the distance to every state | [`distances()`] |
//! | count states by depth, or best solutions | [`explore`], [`all_shortest`] |
//! | try another lower bound, or work one out | [`WithBound`], [`Abstracted`] |
//! | begin in many places | [`SeveralStarts`] |
//! | see each expansion | [`Watched`] |
//! | write a search of your own | [`parts`], or [`from_fn`] with collections of your own |
//!
//! # Features
//!
//! - `parallel`: threads from `rayon`, within IDDFS and IDA* and across many problems.
//! - `pathfinding`: the `peer` module, that crate's searches as strategies.

// So that the algorithms' files compile unchanged in a user's crate.
extern crate self as state_search;

mod abstraction;
mod all_shortest;
mod astar;
mod batched;
mod bfs;
mod bidirectional;
mod closures;
pub mod costs;
mod distances;
mod explore;
mod hasher;
mod idastar;
mod iddfs;
pub mod laws;
mod limits;
mod memory;
mod meter;
mod mm;
#[cfg(feature = "parallel")]
pub mod parallel;
pub mod parts;
#[cfg(feature = "pathfinding")]
pub mod peer;
mod problem;
mod pruned_bfs;
mod pruning;
mod report;
mod several_starts;
mod store;
mod strategy;
mod tuning;
mod walk;
mod wrappers;

pub use abstraction::Abstracted;
pub use all_shortest::{AllShortest, all_shortest};
pub use astar::AStar;
pub use batched::BatchedIdaStar;
pub use bfs::Bfs;
pub use bidirectional::Bidirectional;
pub use closures::{Closures, Hop, problem, problem_with_costs};
pub use distances::distances;
pub use explore::{Census, explore};
pub use hasher::{DefaultHasher, SpreadFxHasher};
pub use idastar::IdaStar;
pub use iddfs::Iddfs;
pub use limits::{CancelToken, Limits, Progress};
pub use memory::{LookupTable, MemoryBudget, Reservation};
pub use meter::{Ended, Halt, Meter, Searched};
pub use mm::Mm;
pub use parts::Ties;
pub use problem::{Expansion, Reversible, SearchProblem};
pub use pruned_bfs::{PrunedBfs, Shortcuts};
pub use pruning::{Pruning, Sides};
pub use report::{Layer, Outcome, Report, Side, Stats, StopReason};
pub use several_starts::{Leg, SeveralStarts};
pub use strategy::{Strategy, from_fn};
pub use tuning::{NumberedMove, Tuning};
pub use wrappers::{Watched, WithBound};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct LibraryPage;
