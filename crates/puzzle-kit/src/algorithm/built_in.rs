//! The built-in strategies, each an [`Algorithm`] like anyone's.

use state_search::costs::{BestFirst, Weight};
use state_search::{Reversible, Shortcuts};

use super::{Algorithm, Built, Family, Kind, Options, Problem, Refusal};
use crate::Setting;

pub(crate) type All = (
    (Bfs, Bidirectional, Iddfs, AStar, IdaStar, PrunedBfs),
    (BatchedIdaStar, Mm, Regression, Dijkstra, WeightedAStar, Greedy),
    Peers,
);

#[cfg(feature = "pathfinding")]
type Peers = super::peers::All;
#[cfg(not(feature = "pathfinding"))]
type Peers = ();

/// Builds `$search`, on threads if `$options` allow it and the feature is on.
macro_rules! on_threads {
    ($search:ident, $options:ident) => {{
        #[cfg(feature = "parallel")]
        let $search = if $options.parallel { $search.parallel() } else { $search };
        _ = $options;
        Ok(Box::new($search))
    }};
}

/// The strategies that are compared when nobody names any.
pub(crate) const USUAL: [&str; 5] =
    [Bfs::NAME, Bidirectional::NAME, Iddfs::NAME, AStar::NAME, IdaStar::NAME];

const COMMUTE: Setting = Setting::switch("commute", "Try commuting moves in one order only");
const SYMMETRY: Setting = Setting::switch("symmetry", "Expand only one of symmetric states");
const FORGET: Setting = Setting::switch("forget", "Forget old layers where moves can be undone");
const WEIGHT: Setting =
    Setting::parsed::<Weight>("weight", "N", "How many times the best a solution may cost").or("2");

pub(crate) struct Bfs;

impl Algorithm for Bfs {
    const NAME: &'static str = "bfs";
    const FAMILY: Family = Family::Bfs;
    const ABOUT: &'static str = "Breadth-first search: the states nearest to the start first.";
    const USES_BOUND: bool = false;
    const OPTIONS: &'static [Setting] = &[Setting::SKIP];

    fn forward<P: Problem>(options: &Options) -> Built<P> {
        let skips = options.pruning().skips_redundant_moves();
        Ok(Box::new(state_search::Bfs::new().with_skipping(skips)))
    }
}

pub(crate) struct PrunedBfs;

impl Algorithm for PrunedBfs {
    const NAME: &'static str = "pruned-bfs";
    const FAMILY: Family = Family::Bfs;
    const ABOUT: &'static str =
        "Breadth-first search that leaves out mirror images, and other orders of the same moves.";
    const USES_BOUND: bool = false;
    const OPTIONS: &'static [Setting] = &[Setting::SKIP, COMMUTE, SYMMETRY, FORGET];

    fn forward<P: Problem>(options: &Options) -> Built<P> {
        let mut shortcuts = Shortcuts::NONE;
        shortcuts.commuting = options.is(&COMMUTE, "on");
        shortcuts.symmetry = options.is(&SYMMETRY, "on");
        shortcuts.frontier_search = options.is(&FORGET, "on");
        let search = state_search::PrunedBfs::new().with_shortcuts(shortcuts);
        Ok(Box::new(search.with_skipping(options.pruning().skips_redundant_moves())))
    }
}

pub(crate) struct Bidirectional;

impl Algorithm for Bidirectional {
    const NAME: &'static str = "bidirectional";
    const FAMILY: Family = Family::Bidirectional;
    const ABOUT: &'static str =
        "Breadth-first search from the start and the goal, until they meet.";
    const SEARCHES_BACKWARD: bool = true;
    const USES_BOUND: bool = false;
    const OPTIONS: &'static [Setting] = &[Setting::SKIP, Setting::SIDES];

    fn forward<P: Problem>(_: &Options) -> Built<P> {
        Err(Refusal::NOT_REVERSIBLE)
    }

    fn reversible<P: Problem + Reversible>(options: &Options) -> Built<P> {
        let search = state_search::Bidirectional::new().with_sides(options.sides());
        Ok(Box::new(search.with_skipping(options.pruning().skips_redundant_moves())))
    }
}

pub(crate) struct Iddfs;

impl Algorithm for Iddfs {
    const NAME: &'static str = "iddfs";
    const FAMILY: Family = Family::Iddfs;
    const ABOUT: &'static str =
        "Iterative deepening: depth-first search, again and again with a higher limit.";
    const USES_BOUND: bool = true;
    const OPTIONS: &'static [Setting] = &[Setting::SKIP, Setting::BOUND.or("off"), Setting::TABLE];

    fn forward<P: Problem>(options: &Options) -> Built<P> {
        let iddfs = state_search::Iddfs::new().with_pruning(options.pruning());
        on_threads!(iddfs, options)
    }
}

pub(crate) struct AStar;

impl Algorithm for AStar {
    const NAME: &'static str = "astar";
    const FAMILY: Family = Family::AStar;
    const ABOUT: &'static str = "A*: first the state whose solution could be the shortest.";
    const USES_BOUND: bool = true;
    const OPTIONS: &'static [Setting] = &[Setting::SKIP, Setting::BOUND, Setting::TIES];

    fn forward<P: Problem>(options: &Options) -> Built<P> {
        Ok(Box::new(
            state_search::AStar::new().with_ties(options.ties()).with_pruning(options.pruning()),
        ))
    }

    fn costed<P: Problem>(options: &Options) -> Built<P> {
        Self::forward(options)
    }
}

pub(crate) struct IdaStar;

impl Algorithm for IdaStar {
    const NAME: &'static str = "idastar";
    const FAMILY: Family = Family::IdaStar;
    const ABOUT: &'static str =
        "IDA*: iterative deepening, cut short by an estimate of the moves left.";
    const USES_BOUND: bool = true;
    const OPTIONS: &'static [Setting] = &[Setting::SKIP, Setting::BOUND, Setting::TABLE];

    fn forward<P: Problem>(options: &Options) -> Built<P> {
        let idastar = state_search::IdaStar::new().with_pruning(options.pruning());
        on_threads!(idastar, options)
    }

    fn costed<P: Problem>(options: &Options) -> Built<P> {
        Self::forward(options)
    }
}

pub(crate) struct BatchedIdaStar;

impl Algorithm for BatchedIdaStar {
    const NAME: &'static str = "idastar-batched";
    const FAMILY: Family = Family::IdaStar;
    const ABOUT: &'static str = "IDA* that looks up many estimates at once.";
    const USES_BOUND: bool = true;

    fn forward<P: Problem>(options: &Options) -> Built<P> {
        let batched = state_search::BatchedIdaStar::new();
        on_threads!(batched, options)
    }
}

pub(crate) struct Mm;

impl Algorithm for Mm {
    const NAME: &'static str = "mm";
    const FAMILY: Family = Family::Mm;
    const ABOUT: &'static str = "MM: A* from the start and the goal, meeting in the middle.";
    const SEARCHES_BACKWARD: bool = true;
    const USES_BOUND: bool = true;
    const USES_BOUND_FROM_START: bool = true;

    fn forward<P: Problem>(_: &Options) -> Built<P> {
        Err(Refusal::NOT_REVERSIBLE)
    }

    fn reversible<P: Problem + Reversible>(_: &Options) -> Built<P> {
        Ok(Box::new(state_search::Mm))
    }
}

/// It searches a puzzle's [`Regression`](crate::Regression), and none of its ordinary problems.
pub(crate) struct Regression;

impl Algorithm for Regression {
    const NAME: &'static str = "regression";
    const FAMILY: Family = Family::Regression;
    const ABOUT: &'static str = "A* backwards from the goal, over sets of positions.";
    const SEARCHES_BACKWARD: bool = true;
    const USES_BOUND: bool = true;
}

pub(crate) struct Dijkstra;

impl Algorithm for Dijkstra {
    const NAME: &'static str = "dijkstra";
    const FAMILY: Family = Family::Dijkstra;
    const ABOUT: &'static str = "Dijkstra's search: first the state that is the cheapest to reach.";
    const USES_BOUND: bool = false;
    const KIND: Kind = Kind::Cheapest;

    fn costed<P: Problem>(_: &Options) -> Built<P> {
        Ok(Box::new(BestFirst::dijkstra()))
    }
}

pub(crate) struct WeightedAStar;

impl Algorithm for WeightedAStar {
    const NAME: &'static str = "weighted-astar";
    const FAMILY: Family = Family::WeightedAStar;
    const ABOUT: &'static str = "A* that overrates its estimate: quick, but it may miss the best.";
    const USES_BOUND: bool = true;
    const KIND: Kind = Kind::Quick;
    const OPTIONS: &'static [Setting] = &[WEIGHT];

    fn costed<P: Problem>(options: &Options) -> Built<P> {
        Ok(Box::new(BestFirst::weighted_astar(options.get(&WEIGHT)?)))
    }
}

pub(crate) struct Greedy;

impl Algorithm for Greedy {
    const NAME: &'static str = "greedy";
    const FAMILY: Family = Family::Greedy;
    const ABOUT: &'static str =
        "Greedy search: first the state that looks nearest. It may miss the best.";
    const USES_BOUND: bool = true;
    const KIND: Kind = Kind::Quick;

    fn costed<P: Problem>(_: &Options) -> Built<P> {
        Ok(Box::new(BestFirst::greedy()))
    }
}
