//! The strategies that each table of cases is run through.

use state_search::{
    AStar, BatchedIdaStar, Bfs, Bidirectional, IdaStar, Iddfs, Mm, PrunedBfs, Pruning, Reversible,
    Sides, Strategy, Ties, from_fn, peer,
};

use crate::fringe::Fringe;
use crate::naive_bfs;

pub(crate) type Named<P> = (&'static str, Box<dyn Strategy<P>>);

pub(crate) trait Problem:
    Reversible<State: Send + Sync, Move: Send + Sync> + Sync + 'static
{
}

impl<P: Reversible<State: Send + Sync, Move: Send + Sync> + Sync + 'static> Problem for P {}

fn iddfs<P: Problem>(pruning: Pruning) -> Box<dyn Strategy<P>> {
    Box::new(Iddfs::new().with_pruning(pruning))
}

/// Those that remember every state, and so always prove a finite problem unsolvable.
pub(crate) fn complete<P: Problem>() -> Vec<Named<P>> {
    vec![
        ("bfs", Box::new(Bfs::new())),
        ("bfs with std's hasher", Box::new(Bfs::<P, std::hash::RandomState>::default())),
        ("pruned bfs", Box::new(PrunedBfs::new())),
        ("bidirectional", Box::new(Bidirectional::new())),
        ("alternating", Box::new(Bidirectional::new().with_sides(Sides::Alternate))),
        ("mm", Box::new(Mm)),
        ("bfs without skipping", Box::new(Bfs::new().with_skipping(false))),
        ("astar", Box::new(AStar::new())),
        ("astar, newest first", Box::new(AStar::new().with_ties(Ties::Newest))),
        ("astar without pruning", Box::new(AStar::new().with_pruning(Pruning::NONE))),
        ("bfs on a meter", Box::new(from_fn(naive_bfs::bfs))),
        ("fringe", Box::new(Fringe(Default::default()))),
        ("iddfs", Box::new(Iddfs::new())),
        ("iddfs without skipping", iddfs(Pruning::NONE.with_table(Some(1 << 28)))),
        ("iddfs with the bound", iddfs(Pruning::ALL)),
        ("parallel iddfs", Box::new(Iddfs::new().parallel())),
        ("idastar", Box::new(IdaStar::new())),
        ("parallel idastar", Box::new(IdaStar::new().parallel())),
    ]
}

/// Those whose table fills up, and that then fall back on checking the path.
pub(crate) fn cramped<P: Problem>() -> Vec<Named<P>> {
    let table = |bytes| Pruning::ALL.with_table(Some(bytes));
    vec![
        ("iddfs with an empty table", iddfs(table(0).with_lower_bound(false))),
        ("iddfs with a tiny table", iddfs(table(300).with_lower_bound(false))),
        ("iddfs with the bound and a tiny table", iddfs(table(300))),
        ("idastar with a tiny table", Box::new(IdaStar::new().with_pruning(table(300)))),
    ]
}

/// Those that may go round a cycle until a limit stops them.
pub(crate) fn forgetful<P: Problem>() -> Vec<Named<P>> {
    let no_table = Pruning::ALL.with_table(None);
    vec![
        ("iddfs without table", iddfs(no_table.with_lower_bound(false))),
        ("plain iddfs", iddfs(Pruning::NONE)),
        ("idastar without table", Box::new(IdaStar::new().with_pruning(no_table))),
        ("batched idastar", Box::new(BatchedIdaStar::new())),
    ]
}

/// Those that share even the smallest search between threads, so their counts vary.
pub(crate) fn eager<P: Problem>() -> Vec<Named<P>> {
    let idastar = |table| IdaStar::new().with_pruning(Pruning::ALL.with_table(Some(table)));
    vec![
        ("iddfs on threads", Box::new(Iddfs::new().parallel_with_grain(1))),
        ("idastar on threads", Box::new(idastar(1 << 20).parallel_with_grain(2))),
        ("idastar on threads, with a full table", Box::new(idastar(0).parallel_with_grain(1))),
    ]
}

pub(crate) fn peers<P: Problem>() -> Vec<Named<P>> {
    vec![
        ("peer bfs", Box::new(peer::Bfs)),
        ("peer bidirectional", Box::new(peer::Bidirectional)),
        ("peer iddfs", Box::new(peer::Iddfs)),
        ("peer astar", Box::new(peer::AStar)),
        ("peer idastar", Box::new(peer::IdaStar)),
    ]
}

pub(crate) fn ours<P: Problem>() -> Vec<Named<P>> {
    [complete(), cramped(), forgetful()].into_iter().flatten().collect()
}

pub(crate) fn all<P: Problem>() -> Vec<Named<P>> {
    [ours(), peers()].into_iter().flatten().collect()
}
