//! The searches of the `pathfinding` crate.

use state_search::{Reversible, peer};

use crate::{Algorithm, Built, Options, Problem, Refusal};

macro_rules! forward_peer {
    ($search:ident, $name:literal, uses_bound = $uses_bound:literal) => {
        pub(crate) struct $search;

        impl Algorithm for $search {
            const NAME: &'static str = $name;
            const USES_BOUND: bool = $uses_bound;

            fn forward<P: Problem>(_: &Options) -> Built<P> {
                Ok(Box::new(peer::$search))
            }
        }
    };
}

forward_peer!(Bfs, "pathfinding-bfs", uses_bound = false);
forward_peer!(Iddfs, "pathfinding-iddfs", uses_bound = false);
forward_peer!(AStar, "pathfinding-astar", uses_bound = true);
forward_peer!(IdaStar, "pathfinding-idastar", uses_bound = true);

pub(crate) struct Bidirectional;

impl Algorithm for Bidirectional {
    const NAME: &'static str = "pathfinding-bidirectional";
    const USES_BOUND: bool = false;

    fn forward<P: Problem>(_: &Options) -> Built<P> {
        Err(Refusal::NOT_REVERSIBLE)
    }

    fn reversible<P: Problem + Reversible>(_: &Options) -> Built<P> {
        Ok(Box::new(peer::Bidirectional))
    }
}
