//! The tables and queues behind the strategies. Speed lives here, so that they can stay plain.

mod branch;
mod bucket_queue;
mod seen;
mod stack;
mod state_map;
mod trail;
mod transposition;
mod wave;

pub(crate) use branch::{Branch, Node};
pub(crate) use bucket_queue::BucketQueue;
pub(crate) use seen::Seen;
pub(crate) use stack::Stack;
pub use state_map::DefaultHasher;
pub(crate) use state_map::StateMap;
pub(crate) use trail::{Link, Trail};
pub(crate) use transposition::{NoTable, Sighting, Sightings, TranspositionTable};
pub(crate) use wave::{Leaf, Wave};
