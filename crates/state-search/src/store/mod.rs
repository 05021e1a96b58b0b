//! The tables and queues behind the strategies. Speed lives here, so that they can stay plain.

mod bucket_queue;
mod seen;
mod state_map;
mod trail;
mod transposition;
mod wave;

pub(crate) use bucket_queue::BucketQueue;
pub(crate) use seen::Seen;
pub use state_map::DefaultHasher;
pub(crate) use state_map::StateMap;
pub(crate) use trail::{NodeId, Trail};
pub(crate) use transposition::{NoTable, Sighting, Sightings, TranspositionTable};
pub(crate) use wave::Wave;
