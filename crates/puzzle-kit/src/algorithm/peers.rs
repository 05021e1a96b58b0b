//! The searches of the `pathfinding` crate, as algorithms.

use state_search::{Reversible, peer};

use super::{Algorithm, Built, Options, Problem, Refusal};

pub(crate) type All = (PeerBfs, PeerBidirectional, PeerIddfs, PeerAStar, PeerIdaStar);

macro_rules! forward_peer {
    ($algorithm:ident, $name:literal, $book:literal, $search:expr, uses_bound = $uses_bound:literal) => {
        pub(crate) struct $algorithm;

        impl Algorithm for $algorithm {
            const NAME: &'static str = $name;
            const ABOUT: &'static str = concat!($book, " as the crate pathfinding has it.");
            const USES_BOUND: bool = $uses_bound;

            fn forward<P: Problem>(_: &Options) -> Built<P> {
                Ok(Box::new($search))
            }
        }
    };
}

forward_peer!(PeerBfs, "pathfinding-bfs", "BFS", peer::Bfs, uses_bound = false);
forward_peer!(PeerIddfs, "pathfinding-iddfs", "IDDFS", peer::Iddfs, uses_bound = false);
forward_peer!(PeerAStar, "pathfinding-astar", "A*", peer::AStar, uses_bound = true);
forward_peer!(PeerIdaStar, "pathfinding-idastar", "IDA*", peer::IdaStar, uses_bound = true);

pub(crate) struct PeerBidirectional;

impl Algorithm for PeerBidirectional {
    const NAME: &'static str = "pathfinding-bidirectional";
    const ABOUT: &'static str = "Bidirectional BFS as the crate pathfinding has it.";
    const SEARCHES_BACKWARD: bool = true;
    const USES_BOUND: bool = false;

    fn forward<P: Problem>(_: &Options) -> Built<P> {
        Err(Refusal::NOT_REVERSIBLE)
    }

    fn reversible<P: Problem + Reversible>(_: &Options) -> Built<P> {
        Ok(Box::new(peer::Bidirectional))
    }
}
