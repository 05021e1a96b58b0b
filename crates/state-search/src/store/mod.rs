//! The tables and queues behind the strategies. Speed lives here, so that they can stay plain.

mod bounded_map;
mod dominance;
mod flat_map;
mod node_stack;
mod open_list;
mod parents;
mod priority_queue;
mod stack;
mod state_set;
#[cfg(test)]
#[path = "../../tests/store/models.rs"]
mod tests;
mod transposition;
mod tree;
mod visited;

pub(crate) use bounded_map::{BoundedMap, Lookup};
pub(crate) use dominance::Dominators;
pub(crate) use flat_map::{FlatMap, Slot};
pub(crate) use node_stack::{Node, NodeStack};
pub(crate) use open_list::{Open, OpenList};
pub(crate) use parents::{Link, Parents};
pub(crate) use priority_queue::PriorityQueue;
pub(crate) use stack::Stack;
pub(crate) use state_set::StateSet;
#[cfg(feature = "parallel")]
pub(crate) use transposition::lock;
pub(crate) use transposition::{TranspositionTable, Transpositions};
pub(crate) use tree::{Queued, SearchTree};
pub(crate) use visited::Visited;
