//! The entries of a comparison, from their text.

use std::sync::{Arc, OnceLock};

use state_search::{Limits, Reversible};

use super::entry::{NoSolver, Problems, in_entry};
use super::parse::{self, Grammar, HEURISTIC};
use crate::algorithm::built_in;
use crate::solver::To;
use crate::solver::erased::Erased;
use crate::{
    Algorithms, BuiltIn, Entry, Kind, Offer, Problem, Puzzle, Refusal, Setting, SettingError,
    Settings, Setup, Solver, Table,
};

/// A puzzle with all that can be entered for it: the built-in algorithms, yours, and your
/// heuristics. It makes an [`Entry`] of text such as `astar:ties=newest:heuristic=misplaced`.
pub struct Roster<P: Puzzle> {
    shared: Variant<P>,
    grammar: Grammar,
    cost: Option<&'static str>,
    problems: Problems<P>,
    heuristics: Vec<Heuristic<P>>,
}

/// The puzzle for one choice of settings. Entries that agree share it, and so its tables.
struct Variant<P> {
    settings: Settings,
    puzzle: P,
    next: OnceLock<Box<Self>>,
}

impl<P: Puzzle> Variant<P> {
    fn new(settings: Settings) -> Result<Self, SettingError> {
        let (puzzle, is_size_ignored) = settings.watching_size(P::new);
        let puzzle = puzzle?;
        if is_size_ignored {
            return Err(SettingError::new(format!("{} has no use for --size", P::NAME)));
        }
        Ok(Self { puzzle, settings, next: OnceLock::new() })
    }

    /// This puzzle or a later one, which is added if need be.
    fn with(&self, settings: Settings) -> Result<&P, SettingError> {
        if self.settings == settings {
            return Ok(&self.puzzle);
        } else if self.next.get().is_none() {
            _ = self.next.set(Box::new(Self::new(settings.clone())?));
        }
        self.next.wait().with(settings)
    }
}

impl<P: Puzzle> Roster<P> {
    /// With the algorithms `A` beside the built-in ones; `()` is none.
    ///
    /// # Errors
    ///
    /// If the puzzle cannot honour `settings`, or two algorithms have one name.
    pub fn new<A: Algorithms>(settings: &Settings) -> Result<Self, SettingError> {
        let grammar = Grammar {
            own_algorithms: parse::listings::<A>(),
            puzzle_settings: P::SETTINGS,
            table_pays: P::TABLE_PAYS,
            ..Grammar::default()
        };
        parse::check_names(&grammar.own_algorithms)?;
        let cost = chosen_cost(P::NAME, P::COSTS, settings)?;
        let shared = Variant::new(settings.clone())?;
        Ok(Self {
            shared,
            grammar,
            cost,
            problems: Problems::of_puzzle::<A>(),
            heuristics: Vec::new(),
        })
    }

    /// Lets entries choose `heuristic` by its name.
    #[must_use]
    pub fn with_heuristic(mut self, heuristic: Heuristic<P>) -> Self {
        self.grammar.own_heuristics.push(heuristic.name);
        self.heuristics.push(heuristic);
        self
    }

    /// Sets the transposition table of `iddfs` and `idastar`, where an entry names none.
    #[must_use]
    pub fn with_table(mut self, table: Table) -> Self {
        self.grammar.table = table;
        self
    }

    /// Whether one search may use the threads of the current `rayon` pool. By default it may not.
    #[must_use]
    pub fn with_threads(mut self, parallel: bool) -> Self {
        self.grammar.parallel = parallel;
        self
    }

    /// The puzzle, with the settings that all entries share.
    pub fn puzzle(&self) -> &P {
        &self.shared.puzzle
    }

    /// Every name that an entry may begin with.
    pub fn names(&self) -> Vec<&'static str> {
        parse::names(&self.grammar.own_algorithms)
    }

    /// What to compare when nobody says: the five strategies, with costs Dijkstra too, and all that
    /// are not built in and promise the best.
    pub fn usual_names(&self) -> Vec<&'static str> {
        let own = self.grammar.own_algorithms.iter().filter(|it| it.kind != Kind::Quick);
        let dijkstra = self.cost().map(|_| "dijkstra");
        dijkstra.into_iter().chain(built_in::USUAL).chain(own.map(|it| it.name)).collect()
    }

    /// The puzzle's way of counting cost that was chosen, unless each move costs 1.
    pub fn cost(&self) -> Option<&'static str> {
        self.cost
    }

    /// The entry that `text` describes: `NAME[:OPTION=VALUE]...`. An option is the algorithm's
    /// own, or a setting of the puzzle that is [per entry](crate::Setting::per_entry).
    ///
    /// # Errors
    ///
    /// If a name, option or value is unknown. The message lists the right ones.
    pub fn entry(&self, text: &str) -> Result<Entry<'_, P>, SettingError> {
        self.entry_with_cost(text, self.cost()).map_err(in_entry(text))
    }

    /// As [`entry`](Self::entry), for one that the puzzle [suggests](Puzzle::fastest). A size that was
    /// chosen [for all tables](Self::with_table) replaces the one that it names.
    ///
    /// # Errors
    ///
    /// As [`entry`](Self::entry).
    pub fn suggested_entry(&self, text: &str) -> Result<Entry<'_, P>, SettingError> {
        match self.grammar.table {
            Table::Auto => self.entry(text),
            _ => self.entry(&parse::without(text, &Setting::TABLE)),
        }
    }

    fn entry_with_cost(
        &self,
        text: &str,
        cost: Option<&'static str>,
    ) -> Result<Entry<'_, P>, SettingError> {
        let (mut choice, mut settings) = self.grammar.parse(text)?;
        choice.cost = cost;
        let heuristic = self.heuristics.iter().find(|it| Some(it.name) == settings.get(HEURISTIC));
        if heuristic.is_some() {
            settings.remove(HEURISTIC);
        }
        let problems = heuristic.map_or(&self.problems, |it| &it.problems).clone();
        let puzzle = self.shared.with(self.shared.settings.overridden_by(&settings))?;
        Ok(Entry::of(text, choice, puzzle, problems))
    }

    /// An entry for each problem that the puzzle may build, after what sets it apart.
    pub(crate) fn one_for_each_problem(&self) -> Result<Vec<(String, Entry<'_, P>)>, SettingError> {
        let mut entries = Vec::new();
        for text in self.grammar.one_for_each_problem() {
            entries.push((text.clone(), self.entry(&text)?));
        }
        for &metric in P::COSTS {
            entries
                .push((format!("--cost {metric}"), self.entry_with_cost("astar", Some(metric))?));
        }
        Ok(entries)
    }
}

/// The one of a puzzle's `costs` that `settings` choose.
fn chosen_cost(
    puzzle: &str,
    costs: &[&'static str],
    settings: &Settings,
) -> Result<Option<&'static str>, SettingError> {
    let Some(metric) = settings.cost() else { return Ok(None) };
    let cost = costs.iter().copied().find(|&known| known == metric);
    if cost.is_none() {
        let known = [&["moves"], costs].concat().join(" or ");
        return Err(SettingError::new(format!("{puzzle} has no cost {metric}; it counts {known}")));
    }
    Ok(cost)
}

/// A lower bound of your own for a puzzle, chosen by an entry's option `heuristic=NAME`.
pub struct Heuristic<P: Puzzle> {
    name: &'static str,
    problems: Problems<P>,
}

impl<P: Puzzle> Heuristic<P> {
    /// `problem` gives a board's search problem with that bound, most easily by
    /// [`WithBound`](state_search::WithBound), or `None` for a board that it does not serve.
    /// `A` are the algorithms of the [`Roster`].
    pub fn new<A: Algorithms, Q: Problem<Move = P::Move>>(
        name: &'static str,
        problem: impl Fn(&P::Board, &Limits) -> Option<Q> + Send + Sync + 'static,
    ) -> Self {
        let problem = Arc::new(problem);
        let same_problem = Arc::clone(&problem);
        Self::of::<A>(
            name,
            move |board, limits| Some(BuiltIn.forward(problem(board, limits)?)),
            move |board, limits| Some(To::<A>::ALL.forward(same_problem(board, limits)?)),
        )
    }

    /// As [`new`](Self::new), for a problem that can be searched backwards too.
    /// [`WithBound::and_from_start`](state_search::WithBound::and_from_start) gives it a bound for that side.
    pub fn reversible<A: Algorithms, Q: Problem<Move = P::Move> + Reversible>(
        name: &'static str,
        problem: impl Fn(&P::Board, &Limits) -> Option<Q> + Send + Sync + 'static,
    ) -> Self {
        let problem = Arc::new(problem);
        let same_problem = Arc::clone(&problem);
        Self::of::<A>(
            name,
            move |board, limits| Some(BuiltIn.reversible(problem(board, limits)?)),
            move |board, limits| Some(To::<A>::ALL.reversible(same_problem(board, limits)?)),
        )
    }

    fn of<A: Algorithms>(
        name: &'static str,
        for_built_in: impl Fn(&P::Board, &Limits) -> Option<Solver<P::Move>> + Send + Sync + 'static,
        for_own: impl Fn(&P::Board, &Limits) -> Option<Solver<P::Move>> + Send + Sync + 'static,
    ) -> Self {
        let problems = Problems {
            for_built_in: Arc::new(move |_: &P, board: &P::Board, setup: &Setup| {
                named(name, for_built_in(board, setup.limits), setup)
            }),
            for_own: Arc::new(move |_: &P, board: &P::Board, setup: &Setup| {
                named(name, for_own(board, setup.limits), setup)
            }),
            own_builder: Erased::builder::<A>,
        };
        Self { name, problems }
    }
}

fn named<M>(
    heuristic: &'static str,
    solver: Option<Solver<M>>,
    setup: &Setup,
) -> Result<Solver<M>, NoSolver> {
    let Some(solver) = solver else {
        setup.limits.check()?;
        return Err(Refusal("its heuristic does not serve the board").into());
    };
    let solver = solver.with_heuristic_named(heuristic);
    Ok(solver.not_reversible_because("its heuristic was added for forward searches only"))
}

impl<P: Puzzle> Clone for Heuristic<P> {
    fn clone(&self) -> Self {
        Self { name: self.name, problems: self.problems.clone() }
    }
}
