//! The entries of a comparison, from their text.

use std::cell::OnceCell;
use std::sync::Arc;

use state_search::{Limits, StopReason};

use crate::recipe::{Recipe, listings, names};
use crate::solver::To;
use crate::{
    Algorithms, Listing, Method, Offer, Plan, Problem, Puzzle, Refusal, SettingError, Settings,
    Setup, Solver,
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
}

/// The puzzle for one choice of settings. Entries that agree share it, and so its tables.
struct Variant<P> {
    settings: Settings,
    puzzle: P,
    next: OnceCell<Box<Self>>,
}

impl<P: Puzzle> Variant<P> {
    fn new(settings: Settings) -> Result<Self, SettingError> {
        Ok(Self { puzzle: P::new(&settings)?, settings, next: OnceCell::new() })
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
        Ok(Self {
            shared: Variant::new(settings.clone())?,
            listings,
            problem: Arc::new(|puzzle: &P, board, setup| {
                puzzle.problem(board, setup, To::<A>::ALL).map_err(NoSolver::Stopped)
            }),
            heuristics: Vec::new(),
            plan: Plan::default(),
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

    /// What to compare when nobody says: the five strategies, and all that are not built in.
    pub fn usual_names(&self) -> Vec<&'static str> {
        let own = self.listings[listings::<()>().len()..].iter().map(|listing| listing.name);
        Method::STRATEGIES.iter().map(|method| method.name()).chain(own).collect()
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
        Ok(Entry { name: text.into(), used, recipe: Arc::new(recipe), puzzle, problem })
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
}

impl<P: Puzzle> Entry<'_, P> {
    /// Its text, as it was typed.
    pub fn name(&self) -> &str {
        &self.name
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
