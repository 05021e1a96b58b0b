//! The entries of a comparison, from their text.

use std::cell::OnceCell;
use std::sync::Arc;

use state_search::{Limits, StopReason};

use crate::catalogue::{Catalogue, HEURISTIC};
use crate::opaque::{BuildForOpaque, Opaque};
use crate::recipe::Recipe;
use crate::solver::To;
use crate::{
    Algorithms, Kind, Offer, Plan, Problem, Puzzle, Refusal, SettingError, Settings, Setup, Solver,
};

/// A puzzle with all that can be entered for it: the built-in algorithms, yours, and your
/// heuristics. It makes an [`Entry`] of text such as `astar:ties=newest:heuristic=misplaced`.
pub struct Roster<P: Puzzle> {
    shared: Variant<P>,
    catalogue: Catalogue,
    problem: Source<P>,
    heuristics: Vec<Heuristic<P>>,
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
        let mut catalogue = Catalogue::of::<P, A>(Plan::default());
        catalogue.check_names()?;
        catalogue.choose_cost(settings)?;
        Ok(Self {
            shared: Variant::new(settings.clone())?,
            catalogue,
            problem: Arc::new(|puzzle: &P, board, setup| {
                puzzle.problem(board, setup, To::<A>::ALL).map_err(NoSolver::Stopped)
            }),
            heuristics: Vec::new(),
            build_for_opaque: Opaque::strategy::<A>,
        })
    }

    /// Lets entries choose `heuristic` by its name.
    #[must_use]
    pub fn with_heuristic(mut self, heuristic: Heuristic<P>) -> Self {
        self.catalogue.heuristics.push(heuristic.name);
        self.heuristics.push(heuristic);
        self
    }

    /// The table of entries that name none, and whether they may use threads. The method of
    /// `plan` is not used.
    #[must_use]
    pub fn with_defaults(mut self, plan: Plan) -> Self {
        self.catalogue.plan = plan;
        self
    }

    /// The puzzle, with the settings that all entries share.
    pub fn puzzle(&self) -> &P {
        &self.shared.puzzle
    }

    /// Every name that an entry may begin with.
    pub fn names(&self) -> Vec<&'static str> {
        self.catalogue.names()
    }

    /// What to compare when nobody says: the five strategies, with costs Dijkstra too, and all that
    /// are not built in and promise the best.
    pub fn usual_names(&self) -> Vec<&'static str> {
        self.catalogue.usual_names()
    }

    /// The puzzle's way of counting cost that was chosen, unless each move costs 1.
    pub fn cost(&self) -> Option<&'static str> {
        self.catalogue.cost
    }

    /// An entry for each problem that the puzzle may build, after what sets it apart.
    pub(crate) fn variants_to_check(&self) -> Vec<(String, Result<Entry<'_, P>, SettingError>)> {
        let mut variants = Vec::new();
        for text in self.catalogue.texts_to_check() {
            variants.push((text.clone(), self.entry(&text)));
        }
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
        let mut recipe = self.catalogue.recipe(text).map_err(in_entry)?;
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
