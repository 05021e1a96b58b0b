//! The names and options that entries may use, and the recipe that an entry's text stands for.

use crate::algorithm_list::List;
use crate::algorithms::{ALIASES, BOUND, BuiltIn, TABLE};
use crate::recipe::Recipe;
use crate::{
    Algorithms, Kind, Listing, Method, Options, Plan, Puzzle, Setting, SettingError, Settings,
    Table,
};

/// The option that selects a [`Heuristic`](crate::Heuristic).
pub(crate) const HEURISTIC: &str = "heuristic";

/// Every name that an entry may begin with, if the algorithms `A` stand beside the built-in ones.
pub fn strategy_names<A: Algorithms>() -> Vec<&'static str> {
    names(&listings::<A>())
}

/// The built-in algorithms and `A`.
fn listings<A: Algorithms>() -> Vec<Listing> {
    let mut listings = Vec::new();
    <(BuiltIn, A)>::list(&mut listings);
    listings
}

fn names(listings: &[Listing]) -> Vec<&'static str> {
    let mut names: Vec<_> = Method::all().map(Method::name).collect();
    let listed = listings.iter().map(|listing| listing.name);
    names.extend(listed.filter(|name| Method::named(name).is_none()));
    names
}

/// What a [`Roster`](crate::Roster) knows without the types of its puzzle and its algorithms.
pub(crate) struct Catalogue {
    listings: Vec<Listing>,
    puzzle: &'static str,
    settings: &'static [Setting],
    costs: &'static [&'static str],
    table_pays: bool,
    pub(crate) heuristics: Vec<&'static str>,
    pub(crate) plan: Plan,
    /// The one of `costs` that was chosen.
    pub(crate) cost: Option<&'static str>,
}

impl Catalogue {
    pub(crate) fn of<P: Puzzle, A: Algorithms>(plan: Plan) -> Self {
        Self {
            listings: listings::<A>(),
            puzzle: P::NAME,
            settings: P::SETTINGS,
            costs: P::COSTS,
            table_pays: P::TABLE_PAYS,
            heuristics: Vec::new(),
            plan,
            cost: None,
        }
    }

    pub(crate) fn check_names(&self) -> Result<(), SettingError> {
        for (place, Listing { name, .. }) in self.listings.iter().enumerate() {
            let is_alias = ALIASES.iter().any(|(alias, _)| alias == name);
            if is_alias || self.listings[..place].iter().any(|other| other.name == *name) {
                return Err(SettingError::new(format!("two strategies are called {name}")));
            } else if *name == "all" || name.contains([':', ',', ' ']) {
                return Err(SettingError::new(format!("a strategy cannot be called {name:?}")));
            }
        }
        Ok(())
    }

    pub(crate) fn choose_cost(&mut self, settings: &Settings) -> Result<(), SettingError> {
        let Some(metric) = settings.cost() else { return Ok(()) };
        self.cost = self.costs.iter().copied().find(|&known| known == metric);
        // A puzzle may have a setting of that name instead.
        if self.cost.is_some() || self.settings.iter().any(|it| it.name == "cost") {
            return Ok(());
        }
        let (puzzle, known) = (self.puzzle, [&["moves"], self.costs].concat().join(" or "));
        Err(SettingError::new(format!("{puzzle} has no cost {metric}; it counts {known}")))
    }

    pub(crate) fn names(&self) -> Vec<&'static str> {
        names(&self.listings)
    }

    pub(crate) fn usual_names(&self) -> Vec<&'static str> {
        let own =
            self.listings[listings::<()>().len()..].iter().filter(|it| it.kind != Kind::Quick);
        let five = Method::STRATEGIES.iter().map(|method| method.name());
        self.cost.map(|_| "dijkstra").into_iter().chain(five).chain(own.map(|it| it.name)).collect()
    }

    /// An entry for each problem that the puzzle may build without costs.
    pub(crate) fn texts_to_check(&self) -> Vec<String> {
        let choices = self.settings.iter().filter(|it| it.is_per_entry);
        let choices = choices
            .flat_map(|it| it.values.iter().map(|value| format!("astar:{}={value}", it.name)));
        let own = self.heuristics.iter().map(|name| format!("astar:{HEURISTIC}={name}"));
        ["astar".into(), "bfs".into()].into_iter().chain(choices).chain(own).collect()
    }

    pub(crate) fn recipe_of(&self, method: Method) -> Recipe {
        let recipe = self.recipe(method.name());
        Recipe { method, ..recipe.expect("every method is a built-in algorithm or an alias") }
    }

    pub(crate) fn recipe(&self, text: &str) -> Result<Recipe, SettingError> {
        let mut parts = text.split(':').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let alias = ALIASES.iter().find(|(alias, _)| *alias == name);
        let mut meant = alias.map_or(name, |(_, entry)| entry).split(':');
        let base = meant.next().unwrap_or_default();
        let Some(&algorithm) = self.listings.iter().find(|listing| listing.name == base) else {
            let names = Vec::from_iter(self.listings.iter().map(|listing| listing.name)).join(", ");
            return Err(SettingError::new(format!("there is no such strategy; there are {names}")));
        };

        let (mut chosen, mut settings) = (Settings::new(), Settings::new());
        for part in meant.chain(parts) {
            let (option, value) = part.split_once('=').unwrap_or((part, ""));
            let own = algorithm.options.iter().find(|own| own.name == option);
            let choices = match own {
                Some(own) => own.check(value).map(|()| &mut chosen)?,
                None if self.is_for_puzzle(option, value)? => &mut settings,
                None => return Err(self.unknown_option(algorithm, option)),
            };
            if choices.insert(option, value).is_some() {
                return Err(SettingError::new(format!("{option} is set twice")));
            }
        }
        let has_table = algorithm.options.iter().any(|own| own.name == TABLE.name);
        if has_table && chosen.text(&TABLE).is_none() {
            let would_not_pay =
                self.plan.table == Table::Auto && !self.table_pays && base == "idastar";
            let table = if would_not_pay { Table::Off } else { self.plan.table };
            chosen.insert(TABLE.name, &table.to_string());
        }

        let options = Options { parallel: self.plan.parallel, chosen };
        let is_informed = algorithm.uses_bound && !options.is(&BOUND, "off");
        let namesake = Method::named(name).filter(|it| it.is_informed() == is_informed);
        let method = namesake.unwrap_or(if is_informed { Method::AStar } else { Method::Bfs });
        Ok(Recipe { algorithm, options, method, settings, cost: self.cost })
    }

    /// Vets an option and its value that are not the algorithm's own.
    fn is_for_puzzle(&self, option: &str, value: &str) -> Result<bool, SettingError> {
        let declared = self.settings.iter().find(|it| it.name == option && it.is_per_entry);
        if option != HEURISTIC || self.heuristics.is_empty() {
            return declared.map_or(Ok(false), |setting| setting.check(value).map(|()| true));
        }
        let own = declared.iter().flat_map(|setting| setting.values).copied();
        let names: Vec<_> = own.chain(self.heuristics.iter().copied()).collect();
        match names.contains(&value) {
            true => Ok(true),
            false => Err(SettingError::new(format!("{option} must be {}", names.join(" or ")))),
        }
    }

    fn unknown_option(&self, algorithm: Listing, option: &str) -> SettingError {
        let of_puzzle = self.settings.iter().filter(|setting| setting.is_per_entry);
        let known = algorithm.options.iter().chain(of_puzzle);
        let known =
            Vec::from_iter(known.map(|it| format!("{}={}", it.name, it.usage()))).join(", ");
        let name = algorithm.name;
        SettingError::new(match self.settings.iter().any(|setting| setting.name == option) {
            true => format!("{option} may change the answer, so it is for all entries: --{option}"),
            false if known.is_empty() => format!("{name} has no options"),
            false => format!("{name} has no option {option:?}; it takes {known}"),
        })
    }
}
