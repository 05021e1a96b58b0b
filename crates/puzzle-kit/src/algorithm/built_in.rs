//! The built-in strategies, each an [`Algorithm`] like anyone's.

use state_search::costs::{BestFirst, Weight};
use state_search::{Pruning, Reversible, Shortcuts, Sides, Ties};

use super::{Algorithm, Built, Family, Kind, Options, Problem, Refusal};
use crate::{Setting, Table};

pub(crate) type All = (
    (Bfs, Bidirectional, Iddfs, AStar, IdaStar),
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

/// Those that are compared when nobody names any.
pub(crate) const USUAL: [&str; 5] =
    [Bfs::NAME, Bidirectional::NAME, Iddfs::NAME, AStar::NAME, IdaStar::NAME];

/// Names that stand for an entry with options.
pub(crate) const ALIASES: [(&str, &str); 4] = [
    ("iddfs-no-skip", "iddfs:skip=off"),
    ("iddfs-no-table", "iddfs:table=off"),
    ("iddfs-no-bound", "iddfs:bound=off"),
    ("iddfs-plain", "iddfs:skip=off:bound=off:table=off"),
];

/// The name of the algorithm of `entry`, and then each option, with an alias spelt out.
pub(crate) fn parts(entry: &str) -> impl Iterator<Item = &str> {
    let mut parts = entry.split(':').map(str::trim);
    let typed = parts.next().unwrap_or_default();
    let alias = ALIASES.iter().find(|(alias, _)| *alias == typed);
    alias.map_or(typed, |(_, meant)| meant).split(':').chain(parts)
}

const SKIP: Setting = Setting::switch("skip", "Skip the moves that the last one makes redundant");
const COMMUTE: Setting = Setting::switch("commute", "Try commuting moves in one order only");
const SYMMETRY: Setting = Setting::switch("symmetry", "Expand only one of symmetric states");
const FORGET: Setting = Setting::switch("forget", "Forget old layers where moves can be undone");
pub(crate) const BOUND: Setting = Setting::switch("bound", "Use the puzzle's lower bound");
const NO_BOUND: Setting = BOUND.or("off");
const TABLE: Setting = Table::OPTION;
const SIDES: Setting =
    Setting::new("sides", &["cheaper", "alternate"], "Which side grows next").or("cheaper");
const TIES: Setting =
    Setting::new("ties", &["deepest", "newest"], "Which of equally good states is expanded first")
        .or("deepest");
const WEIGHT: Setting =
    Setting::parsed::<Weight>("weight", "N", "How many times the best a solution may cost").or("2");

fn pruning(options: &Options) -> Pruning {
    Pruning::NONE
        .with_redundant_moves(options.is(&SKIP, "on"))
        .with_lower_bound(options.is(&BOUND, "on"))
        .with_table(options.get(&TABLE).ok().and_then(Table::bytes))
}

pub(crate) struct Bfs;

impl Algorithm for Bfs {
    const NAME: &'static str = "bfs";
    const FAMILY: Family = Family::Bfs;
    const ABOUT: &'static str = "Breadth-first search: the states nearest to the start first.";
    const USES_BOUND: bool = false;
    const OPTIONS: &'static [Setting] = &[SKIP, COMMUTE, SYMMETRY, FORGET];

    fn forward<P: Problem>(options: &Options) -> Built<P> {
        let mut shortcuts = Shortcuts::NONE;
        shortcuts.commuting = options.is(&COMMUTE, "on");
        shortcuts.symmetry = options.is(&SYMMETRY, "on");
        shortcuts.frontier_search = options.is(&FORGET, "on");
        let bfs = state_search::Bfs::new().with_skipping(options.is(&SKIP, "on"));
        Ok(Box::new(bfs.with_shortcuts(shortcuts)))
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
    const OPTIONS: &'static [Setting] = &[SKIP, SIDES];

    fn forward<P: Problem>(_: &Options) -> Built<P> {
        Err(Refusal::NOT_REVERSIBLE)
    }

    fn reversible<P: Problem + Reversible>(options: &Options) -> Built<P> {
        let sides = if options.is(&SIDES, "alternate") { Sides::Alternate } else { Sides::Cheaper };
        let search = state_search::Bidirectional::new().with_sides(sides);
        Ok(Box::new(search.with_skipping(options.is(&SKIP, "on"))))
    }
}

pub(crate) struct Iddfs;

impl Algorithm for Iddfs {
    const NAME: &'static str = "iddfs";
    const FAMILY: Family = Family::Iddfs;
    const ABOUT: &'static str =
        "Iterative deepening: depth-first search, again and again with a higher limit.";
    const USES_BOUND: bool = true;
    const OPTIONS: &'static [Setting] = &[SKIP, NO_BOUND, TABLE];

    fn forward<P: Problem>(options: &Options) -> Built<P> {
        let pruning = pruning(options).with_lower_bound(options.is(&NO_BOUND, "on"));
        let iddfs = state_search::Iddfs::new().with_pruning(pruning);
        on_threads!(iddfs, options)
    }
}

pub(crate) struct AStar;

impl Algorithm for AStar {
    const NAME: &'static str = "astar";
    const FAMILY: Family = Family::AStar;
    const ABOUT: &'static str = "A*: first the state whose solution could be the shortest.";
    const USES_BOUND: bool = true;
    const OPTIONS: &'static [Setting] = &[SKIP, BOUND, TIES];

    fn forward<P: Problem>(options: &Options) -> Built<P> {
        let ties = if options.is(&TIES, "newest") { Ties::Newest } else { Ties::Deepest };
        Ok(Box::new(state_search::AStar::new().with_ties(ties).with_pruning(pruning(options))))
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
    const OPTIONS: &'static [Setting] = &[SKIP, BOUND, TABLE];

    fn forward<P: Problem>(options: &Options) -> Built<P> {
        let idastar = state_search::IdaStar::new().with_pruning(pruning(options));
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
