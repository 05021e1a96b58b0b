//! The entries of a comparison, from their text.

use std::cell::OnceCell;
use std::sync::Arc;

use state_search::{Limits, StopReason};

use crate::opaque::{BuildForOpaque, Opaque};
use crate::recipe::{Recipe, listings, names};
use crate::solver::To;
use crate::{
    Algorithms, Kind, Listing, Method, Offer, Plan, Problem, Puzzle, Refusal, SettingError,
    Settings, Setup, Solver,
};

/// The option that selects a [`Heuristic`].
const HEURISTIC: &str = "heuristic";

/// A puzzle with all that can be entered for it: the built-in algorithms, yours, and your
/// heuristics. It makes an [`Entry`] of text such as `astar:ties=newest:heuristic=misplaced`.
pub struct Roster<P: Puzzle> {
    shared: Variant<P>,
    listings: Vec<Listing>,
    problem: Source<P>,
    heuristics: Vec<Heuristic<P>>,
    plan: Plan,
    cost: Option<&'static str>,
    build_for_opaque: BuildForOpaque,
}

/// The puzzle for one choice of settings. Entries that agree share it, and so its tables.
struct Variant<P> {
    settings: Settings,
    puzzle: P,
    next: OnceCell<Box<Self>>,
}

impl<P: Puzzle> Variant<P> {
    fn new(settings: Settings) -> Result<Self, SettingError> {
        Ok(Self { puzzle: settings.make()?, settings, next: OnceCell::new() })
    }

    /// This puzzle or a later one, which is added if need be.
    fn with(&self, settings: Settings) -> Result<&P, SettingError> {
        match self.next.get() {
            _ if self.settings == settings => Ok(&self.puzzle),
            Some(next) => next.with(settings),
            None => Self::new(settings).map(|new| &self.next.get_or_init(|| new.into()).puzzle),
        }
    }
}

/// Where an entry's problems come from.
type Source<P> = Arc<
    dyn Fn(&P, &<P as Puzzle>::Board, &Setup) -> Result<Solver<<P as Puzzle>::Move>, NoSolver>
        + Send
        + Sync,
>;

pub(crate) enum NoSolver {
    Stopped(StopReason),
    Refused(Refusal),
}

impl<P: Puzzle> Roster<P> {
    /// With the algorithms `A` beside the built-in ones; `()` is none.
    ///
    /// # Errors
    ///
    /// If the puzzle cannot honour `settings`, or two algorithms have one name.
    pub fn new<A: Algorithms>(settings: &Settings) -> Result<Self, SettingError> {
        let listings = listings::<A>();
        for (place, Listing { name, .. }) in listings.iter().enumerate() {
            let is_alias = crate::algorithms::ALIASES.iter().any(|(alias, _)| alias == name);
            if is_alias || listings[..place].iter().any(|other| other.name == *name) {
                return Err(SettingError::new(format!("two strategies are called {name}")));
            } else if *name == "all" || name.contains([':', ',', ' ']) {
                return Err(SettingError::new(format!("a strategy cannot be called {name:?}")));
            }
        }
        let cost = P::COSTS.iter().copied().find(|&metric| Some(metric) == settings.cost());
        // A puzzle may have a setting of that name instead.
        if let (None, Some(metric)) =
            (cost, settings.cost().filter(|_| P::SETTINGS.iter().all(|it| it.name != "cost")))
        {
            let known = [&["moves"], P::COSTS].concat().join(" or ");
            return Err(SettingError::new(format!(
                "{} has no cost {metric}; it counts {known}",
                P::NAME
            )));
        }
        Ok(Self {
            shared: Variant::new(settings.clone())?,
            listings,
            problem: Arc::new(|puzzle: &P, board, setup| {
                puzzle.problem(board, setup, To::<A>::ALL).map_err(NoSolver::Stopped)
            }),
            heuristics: Vec::new(),
            plan: Plan::default(),
            cost,
            build_for_opaque: Opaque::strategy::<A>,
        })
    }

    /// Lets entries choose `heuristic` by its name.
    #[must_use]
    pub fn with_heuristic(mut self, heuristic: Heuristic<P>) -> Self {
        self.heuristics.push(heuristic);
        self
    }

    /// The table of entries that name none, and whether they may use threads. The method of
    /// `plan` is not used.
    #[must_use]
    pub fn with_defaults(self, plan: Plan) -> Self {
        Self { plan, ..self }
    }

    /// The puzzle, with the settings that all entries share.
    pub fn puzzle(&self) -> &P {
        &self.shared.puzzle
    }

    /// Every name that an entry may begin with.
    pub fn names(&self) -> Vec<&'static str> {
        names(&self.listings)
    }

    /// What to compare when nobody says: the five strategies, with costs Dijkstra too, and all that
    /// are not built in and promise the best.
    pub fn usual_names(&self) -> Vec<&'static str> {
        let own =
            self.listings[listings::<()>().len()..].iter().filter(|it| it.kind != Kind::Quick);
        let five = Method::STRATEGIES.iter().map(|method| method.name());
        self.cost.map(|_| "dijkstra").into_iter().chain(five).chain(own.map(|it| it.name)).collect()
    }

    /// The puzzle's way of counting cost that was chosen, unless each move costs 1.
    pub fn cost(&self) -> Option<&'static str> {
        self.cost
    }

    /// An entry for each problem that the puzzle may build, after what sets it apart.
    pub(crate) fn variants_to_check(&self) -> Vec<(String, Result<Entry<'_, P>, SettingError>)> {
        let choices = P::SETTINGS.iter().filter(|it| it.is_per_entry);
        let choices = choices
            .flat_map(|it| it.values.iter().map(|value| format!("astar:{}={value}", it.name)));
        let own = self.heuristics.iter().map(|it| format!("astar:{HEURISTIC}={}", it.name));
        let texts = ["astar".into(), "bfs".into()].into_iter().chain(choices).chain(own);
        let mut variants: Vec<_> = texts.map(|text| (text.clone(), self.entry(&text))).collect();
        for &metric in P::COSTS {
            let entry = self.entry("astar").map(|mut entry| {
                Arc::get_mut(&mut entry.recipe).expect("it is new").cost = Some(metric);
                entry
            });
            variants.push((format!("--cost {metric}"), entry));
        }
        variants
    }

    /// The entry that `text` describes: `NAME[:OPTION=VALUE]...`. An option is the algorithm's
    /// own, or a setting of the puzzle that is [per entry](crate::Setting::per_entry).
    ///
    /// # Errors
    ///
    /// If a name, option or value is unknown. The message lists the right ones.
    pub fn entry(&self, text: &str) -> Result<Entry<'_, P>, SettingError> {
        let in_entry = |error| SettingError::new(format!("strategy {text}: {error}"));
        let is_for_puzzle = |option: &str, value: &str| self.is_for_puzzle(option, value);
        let recipe = Recipe::parse::<P>(text, &self.listings, is_for_puzzle, self.plan);
        let mut recipe = recipe.map_err(in_entry)?;
        recipe.cost = self.cost;
        let used = recipe.describe();

        let heuristic = recipe.settings.get(HEURISTIC).and_then(|name| self.heuristic(name));
        let problem = Arc::clone(heuristic.map_or(&self.problem, |it| &it.problem));
        if heuristic.is_some() {
            recipe.settings.remove(HEURISTIC);
        }
        let puzzle = self
            .shared
            .with(self.shared.settings.overridden_by(&recipe.settings))
            .map_err(in_entry)?;
        Ok(Entry {
            name: text.into(),
            used,
            recipe: Arc::new(recipe),
            puzzle,
            problem,
            build_for_opaque: self.build_for_opaque,
        })
    }

    fn heuristic(&self, name: &str) -> Option<&Heuristic<P>> {
        self.heuristics.iter().find(|heuristic| heuristic.name == name)
    }

    fn is_for_puzzle(&self, option: &str, value: &str) -> Result<bool, SettingError> {
        let declared = P::SETTINGS.iter().find(|it| it.name == option && it.is_per_entry);
        if option != HEURISTIC || self.heuristics.is_empty() {
            return declared.map_or(Ok(false), |setting| setting.check(value).map(|()| true));
        }
        let own = declared.iter().flat_map(|setting| setting.values).copied();
        let names: Vec<_> = own.chain(self.heuristics.iter().map(|it| it.name)).collect();
        match names.contains(&value) {
            true => Ok(true),
            false => Err(SettingError::new(format!("{option} must be {}", names.join(" or ")))),
        }
    }
}

/// A lower bound of your own for a puzzle, chosen by an entry's option `heuristic=NAME`.
pub struct Heuristic<P: Puzzle> {
    name: &'static str,
    problem: Source<P>,
}

impl<P: Puzzle> Heuristic<P> {
    /// `problem` gives a board's search problem with that bound, most easily by
    /// [`WithBound`](state_search::WithBound), or `None` for a board that it does not serve.
    /// `A` are the algorithms of the [`Roster`].
    pub fn new<A: Algorithms, Q: Problem<Move = P::Move>>(
        name: &'static str,
        problem: impl Fn(&P::Board, &Limits) -> Option<Q> + Send + Sync + 'static,
    ) -> Self {
        let problem = Arc::new(move |_: &P, board: &P::Board, setup: &Setup| {
            let Some(problem) = problem(board, setup.limits) else {
                setup.limits.check().map_err(NoSolver::Stopped)?;
                return Err(NoSolver::Refused(Refusal("its heuristic does not serve the board")));
            };
            let solver = To::<A>::ALL.forward(problem).with_heuristic_named(name);
            Ok(solver
                .not_reversible_because("a heuristic of your own serves forward searches only"))
        });
        Self { name, problem }
    }
}

impl<P: Puzzle> Clone for Heuristic<P> {
    fn clone(&self) -> Self {
        Self { name: self.name, problem: Arc::clone(&self.problem) }
    }
}

/// A strategy with its options, ready for a [`Runner`](crate::Runner).
pub struct Entry<'a, P: Puzzle> {
    name: String,
    used: String,
    pub(crate) recipe: Arc<Recipe>,
    puzzle: &'a P,
    problem: Source<P>,
    pub(crate) build_for_opaque: BuildForOpaque,
}

impl<P: Puzzle> Entry<'_, P> {
    /// Its text, as it was typed.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What its algorithm promises.
    pub fn kind(&self) -> Kind {
        self.recipe.algorithm.kind
    }

    /// As [`Roster::cost`].
    pub fn cost(&self) -> Option<&'static str> {
        self.recipe.cost
    }

    /// Each option of its algorithm, defaults included: `skip=on bound=on table=off`.
    pub fn used(&self) -> &str {
        &self.used
    }

    pub(crate) fn solver(
        &self,
        board: &P::Board,
        setup: &Setup,
    ) -> Result<Solver<P::Move>, NoSolver> {
        (self.problem)(self.puzzle, board, setup)
    }
}
