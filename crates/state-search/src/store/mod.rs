//! The tables and queues behind the strategies. Speed lives here, so that they can stay plain.

mod bucket_queue;
mod node_stack;
mod parents;
mod stack;
mod state_map;
mod transposition;
mod tree;
mod visited;

pub(crate) use bucket_queue::BucketQueue;
pub(crate) use node_stack::{Node, NodeStack};
pub(crate) use parents::{Link, Parents};
pub(crate) use stack::Stack;
pub use state_map::DefaultHasher;
pub(crate) use state_map::StateMap;
pub(crate) use transposition::{Lookup, NoTable, TranspositionTable, Transpositions};
pub(crate) use tree::{Queued, SearchTree};
pub(crate) use visited::Visited;
