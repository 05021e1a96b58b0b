//! The built-in strategies, each an [`Algorithm`](crate::Algorithm) like anyone's.
//!
//! A new one is a file here and its place in [`BuiltIn`]. Without that it is dead code, which the
//! compiler points out.

mod astar;
mod breadth_first;
mod by_cost;
mod depth_first;
mod peers;

use state_search::Pruning;

use crate::{Options, Setting};

pub(crate) type BuiltIn = (
    (breadth_first::Bfs, breadth_first::Bidirectional),
    (depth_first::Iddfs, astar::AStar, depth_first::IdaStar, depth_first::BatchedIdaStar),
    (by_cost::Dijkstra, by_cost::WeightedAStar, by_cost::Greedy),
    (peers::Bfs, peers::Bidirectional, peers::Iddfs, peers::AStar, peers::IdaStar),
);

/// Names that stand for an entry with options.
pub(crate) const ALIASES: [(&str, &str); 4] = [
    ("iddfs-no-skip", "iddfs:skip=off"),
    ("iddfs-no-table", "iddfs:table=off"),
    ("iddfs-no-bound", "iddfs:bound=off"),
    ("iddfs-plain", "iddfs:skip=off:bound=off:table=off"),
];

const SKIP: Setting = Setting::switch("skip", "Skip the moves that the last one makes redundant");
pub(crate) const BOUND: Setting = Setting::switch("bound", "Use the puzzle's lower bound");
pub(crate) const TABLE: Setting =
    Setting::parsed::<crate::Table>("table", "off|SIZE", "The transposition table");

/// With no table.
fn pruning(options: &Options) -> Pruning {
    let [skips, uses_bound] = [SKIP, BOUND].map(|switch| options.is(&switch, "on"));
    Pruning::NONE.with_redundant_moves(skips).with_lower_bound(uses_bound)
}
