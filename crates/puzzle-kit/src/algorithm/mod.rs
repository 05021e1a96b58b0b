//! The trait by which a strategy is added, be it built in or your own.

pub(crate) mod built_in;
pub(crate) mod list;
#[cfg(feature = "pathfinding")]
mod peers;

use std::str::FromStr;

use state_search::{Pruning, Reversible, SearchProblem, Sides, Strategy, Ties};

use self::list::List;
use crate::{Setting, Settings, Table};

/// A search that can run on any puzzle: its name, its options, and its [`Strategy`] for each kind
/// of problem. That is compiled for every problem anew, so nothing in its loop is dynamic.
///
/// ```
/// use puzzle_kit::{Algorithm, Built, Options, Problem};
/// use state_search::{Bfs, Strategy};
///
/// struct SipBfs;
///
/// impl Algorithm for SipBfs {
///     const NAME: &'static str = "sip-bfs";
///     const USES_BOUND: bool = false;
///
///     fn forward<P: Problem>(_: &Options) -> Built<P> {
///         Ok(Box::new(Bfs::<P, std::hash::RandomState>::default()))
///     }
/// }
/// ```
pub trait Algorithm: 'static {
    /// The name that selects it.
    const NAME: &'static str;

    /// Whether it asks for the lower bound. A puzzle builds the tables for one only if it does.
    /// If it has an option called `bound`, then `bound=off` sets this to false.
    const USES_BOUND: bool;

    /// Whether it uses the [bound from the start](Reversible::lower_bound_from_start). Without this, a
    /// puzzle gives only such a bound as takes no tables.
    const USES_BOUND_FROM_START: bool = false;

    /// Whether it searches from the goals, and so may be refused for some boards.
    const SEARCHES_BACKWARD: bool = false;

    /// The textbook search that it is a kind of.
    const FAMILY: Family = Family::Other;

    /// What it does, in a sentence for the pages of `compare` and `trace`.
    const ABOUT: &'static str = "An algorithm of this program's own.";

    /// What it promises, which decides the methods that it needs.
    const KIND: Kind = Kind::Shortest;

    /// What may follow its name in an entry, as in `astar:ties=newest`.
    const OPTIONS: &'static [Setting] = &[];

    /// Its strategy for a problem that can only be walked forwards. One strategy serves board
    /// after board, so it can keep its buffers.
    ///
    /// # Errors
    ///
    /// If it needs more of a problem, such as [`Refusal::NOT_REVERSIBLE`].
    fn forward<P: Problem>(_options: &Options) -> Built<P> {
        Err(Refusal("it implements no `forward`, and its `KIND` is not one that goes by cost"))
    }

    /// Its strategy for a problem that can be walked backwards too.
    ///
    /// # Errors
    ///
    /// As [`forward`](Self::forward).
    fn reversible<P: Problem + Reversible>(options: &Options) -> Built<P> {
        Self::forward(options)
    }

    /// Its strategy for a problem with [costs](SearchProblem::cost).
    ///
    /// # Errors
    ///
    /// By default, that it cannot honour them.
    fn costed<P: Problem>(_options: &Options) -> Built<P> {
        Err(Refusal::NO_COSTS)
    }
}

/// The textbook searches. `trace` tells what each step does by its algorithm's family. Defaults go by it
/// too: on tiles, an IDA* gets no transposition table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Family {
    Bfs,
    Bidirectional,
    Iddfs,
    AStar,
    IdaStar,
    Mm,
    Regression,
    Dijkstra,
    WeightedAStar,
    Greedy,
    Other,
}

impl Family {
    /// Whether it searches depth first, again and again with a higher limit.
    pub fn deepens(self) -> bool {
        matches!(self, Self::Iddfs | Self::IdaStar)
    }
}

/// What an [`Algorithm`] promises.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The fewest moves, by [`forward`](Algorithm::forward) or [`reversible`](Algorithm::reversible).
    /// If it has [`costed`](Algorithm::costed) too, that gives the least cost.
    Shortest,
    /// The least cost, by `costed` alone. Where a puzzle has no costs, each move costs 1.
    Cheapest,
    /// Any solution, by `costed` alone. It is ranked apart, and left out of the default comparison.
    /// If it has an option `weight`, its solutions may cost at most that many times the best.
    Quick,
}

/// A [`SearchProblem`] that threads can share, as that of every puzzle is.
pub trait Problem:
    SearchProblem<State: Send + Sync, Move: PartialEq + Send + Sync> + Sync + 'static
{
}

impl<P: SearchProblem<State: Send + Sync, Move: PartialEq + Send + Sync> + Sync + 'static> Problem
    for P
{
}

/// A strategy for `P`, or why there is none.
pub type Built<P> = Result<Box<dyn Strategy<P>>, Refusal>;

/// Why an algorithm cannot run on a board. It completes "… is not offered for this board: ".
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub &'static str);

impl Refusal {
    /// The algorithm searches backwards, and the problem is not [`Reversible`].
    pub const NOT_REVERSIBLE: Self =
        Self("its puzzle does not list goals and predecessors, which searching backwards needs");

    pub(crate) const NO_COSTS: Self = Self("it counts moves, and cannot honour costs");
    pub(crate) const STRAY_COSTS: Self =
        Self("its problem has costs that were not asked for; wrap it in `UnitCost`");
    pub(crate) const NOT_LISTED: Self = Self("its heuristic was made for other algorithms");
}

/// What an entry chose for an algorithm.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// Whether one search may use the threads of the current `rayon` pool.
    pub parallel: bool,
    /// With the defaults of the algorithm's options.
    pub(crate) chosen: Settings,
    pub(crate) uses_bound: bool,
}

impl Options {
    /// The value of one of the algorithm's [`OPTIONS`](Algorithm::OPTIONS), or its default.
    ///
    /// # Errors
    ///
    /// If it has neither, or was not declared to take a `T`.
    pub fn get<T: FromStr>(&self, option: &Setting) -> Result<T, Refusal> {
        let value = self.text(option).and_then(|text| text.parse().ok());
        value.ok_or(Refusal("one of its options has no value of the right type"))
    }

    /// Whether `option` has `value`, by choice or by default.
    pub fn is(&self, option: &Setting, value: &str) -> bool {
        self.text(option) == Some(value)
    }

    /// What [`Setting::SKIP`], [`Setting::BOUND`] and [`Setting::TABLE`] choose. An algorithm that does
    /// not list one skips, has the bound if it [uses one](Algorithm::USES_BOUND), and has a table.
    pub fn pruning(&self) -> Pruning {
        Pruning::NONE
            .with_redundant_moves(self.is(&Setting::SKIP, "on"))
            .with_lower_bound(self.uses_bound)
            .with_table(self.get::<Table>(&Setting::TABLE).unwrap_or_default().bytes())
    }

    /// What [`Setting::SIDES`] chooses.
    pub fn sides(&self) -> Sides {
        if self.is(&Setting::SIDES, "alternate") { Sides::Alternate } else { Sides::Cheaper }
    }

    /// What [`Setting::TIES`] chooses.
    pub fn ties(&self) -> Ties {
        if self.is(&Setting::TIES, "newest") { Ties::Newest } else { Ties::Deepest }
    }

    fn text(&self, option: &Setting) -> Option<&str> {
        self.chosen.text(option).or(option.default)
    }
}

/// A list of algorithms, as a type: `()`, one [`Algorithm`], or a tuple of up to six lists.
pub trait Algorithms: List + 'static {}

impl<L: List + 'static> Algorithms for L {}

/// What can be said of an [`Algorithm`] without its type.
#[derive(Debug, Clone, Copy)]
pub struct Listing {
    /// Its [`Algorithm::NAME`].
    pub name: &'static str,
    /// Its [`Algorithm::SEARCHES_BACKWARD`].
    pub searches_backward: bool,
    /// Its [`Algorithm::FAMILY`].
    pub family: Family,
    /// Its [`Algorithm::ABOUT`].
    pub about: &'static str,
    pub(crate) uses_bound: bool,
    pub(crate) uses_bound_from_start: bool,
    pub(crate) kind: Kind,
    pub(crate) options: &'static [Setting],
}

impl Listing {
    /// The built-in algorithms, and then `A`.
    pub fn all<A: Algorithms>() -> Vec<Self> {
        let mut listings = Vec::new();
        <(built_in::All, A)>::list(&mut listings);
        listings
    }

    /// The one of `all` that the text of an entry names.
    pub fn of(entry: &str, all: &[Self]) -> Option<Self> {
        let name = entry.split(':').next()?.trim();
        all.iter().copied().find(|it| it.name == name)
    }
}

/// An algorithm with its options: all that decides which strategy is built.
#[derive(Debug, Clone)]
pub(crate) struct Choice {
    pub(crate) algorithm: Listing,
    pub(crate) is_built_in: bool,
    pub(crate) options: Options,
    /// One of the puzzle's [`COSTS`](crate::Puzzle::COSTS).
    pub(crate) cost: Option<&'static str>,
}

impl Choice {
    pub(crate) fn uses_bound(&self) -> bool {
        self.options.uses_bound
    }

    /// Whether it is the built-in A* over a puzzle's sets of positions.
    pub(crate) fn is_regression(&self) -> bool {
        self.is_built_in && self.algorithm.family == Family::Regression
    }

    /// Every option with its value, and whether the bound is used.
    pub(crate) fn describe(&self) -> String {
        let mut words = Vec::new();
        for option in self.algorithm.options {
            // With costs the built-in searches skip no move, and have one way to break ties.
            let is_ignored = self.is_built_in
                && self.cost.is_some()
                && [Setting::SKIP, Setting::TIES].iter().any(|it| option.is(it));
            if let Some(value) = self.options.text(option).filter(|_| !is_ignored) {
                words.push(format!("{}={value}", option.name));
            }
        }
        if self.algorithm.options.iter().all(|option| option.name != Setting::BOUND.name) {
            words.push(format!("bound={}", if self.uses_bound() { "on" } else { "off" }));
        }
        words.join(" ")
    }
}
