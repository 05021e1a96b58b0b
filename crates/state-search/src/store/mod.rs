//! The tables and queues behind the strategies. Speed lives here, so that they can stay plain.

mod bucket_queue;
mod flat_map;
mod node_stack;
mod parents;
mod priority_queue;
mod reached;
mod stack;
mod state_set;
mod transposition;
mod tree;
mod visited;

pub(crate) use bucket_queue::BucketQueue;
pub(crate) use flat_map::{FlatMap, Slot};
pub(crate) use node_stack::{Node, NodeStack};
pub(crate) use parents::{Link, Parents};
pub(crate) use priority_queue::PriorityQueue;
pub(crate) use reached::Reached;
pub(crate) use stack::Stack;
pub use state_set::DefaultHasher;
pub(crate) use state_set::{StateSet, spread};
pub(crate) use transposition::{Lookup, NoTable, TranspositionTable, Transpositions};
pub(crate) use tree::{Queued, SearchTree};
pub(crate) use visited::Visited;
