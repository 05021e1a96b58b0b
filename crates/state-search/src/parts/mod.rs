//! The parts that the built-in searches are made of, and that yours can be made of.
//!
//! An algorithm is a function of a [`Search`] and its parts. It asks the search for a node's
//! children, loops over them, and hands the search to each part that it uses. Counters, limits,
//! memory and parent links are looked after on the way. `bfs.rs`, `bidirectional.rs`, `iddfs.rs`,
//! `astar.rs`, `idastar.rs` and `mm.rs` use only what is public, so a copy of one compiles in your
//! crate and runs as fast.
//!
//! A method here fails only if a limit stops the search. Pass that up with `?`.
//!
//! | Part | Is |
//! |---|---|
//! | [`Buffer`] | where a node's children are put |
//! | [`Nodes`] | a plain list |
//! | [`Visited`] | the set of states seen |
//! | [`Queue`] | first in, first out |
//! | [`Reached`] | each state by its cheapest known path |
//! | [`OpenList`] | the places of those, least priority first |
//! | [`Dominators`] | the expanded nodes, where some are as good as others |
//! | [`Stack`] | depth first, in memory for one path |
//! | [`Table`] | the least depth of each state, within a size |
//!
//! A [`Workspace`] owns the parts, and runs the algorithm. This one finds any solution, depth first:
//!
//! ```
//! use state_search::parts::{Buffer, Nodes, Visited, Workspace};
//! use state_search::{Limits, Outcome, Report, SearchProblem};
//!
//! fn dfs<P: SearchProblem>(problem: &P, limits: &Limits) -> Report<P::Move> {
//!     let mut workspace = Workspace::<P, (Nodes<P>, Visited<P>, Buffer<P>)>::default();
//!     workspace.run(problem, limits, |search, (waiting, visited, buffer)| {
//!         waiting.push(search, search.start())?;
//!         while let Some(node) = waiting.pop() {
//!             if search.is_goal(&node) {
//!                 return Ok(Outcome::Found { moves: search.moves_to(&node), lower_bound: 0 });
//!             }
//!             if visited.insert(search, &node.state)? {
//!                 for child in search.expand(&node, buffer)? {
//!                     waiting.push(search, child)?;
//!                 }
//!             }
//!         }
//!         Ok(Outcome::Unsolvable)
//!     })
//! }
//!
//! let counting = state_search::problem(1, |&n| [n + 1, n + 2], |&n| n == 7);
//! assert_eq!(dfs(&counting, &Limits::new()).states(&counting), Some(vec![1, 3, 5, 7]));
//! ```

mod buffer;
mod dominators;
mod nodes;
mod open_list;
mod queue;
mod reached;
mod search;
mod stack;
mod table;
mod threads;
mod visited;
mod waiting;
mod workspace;

pub(crate) use buffer::Filling;
pub use buffer::{Buffer, Children};
pub use dominators::Dominators;
pub use nodes::{Node, Nodes};
pub use open_list::{OpenList, Order, Ties};
pub use queue::Queue;
pub use reached::{Place, Reached};
pub(crate) use search::NO_LINKS;
pub use search::Search;
pub use stack::Stack;
pub use table::Table;
pub use threads::{DepthFirst, DepthLimited, Iterated, Iteration, Threads};
pub use visited::Visited;
pub(crate) use waiting::{BATCH, Waiting, expand_each};
pub use workspace::{Part, Workspace};

pub use crate::costs::idastar::ByCost;
