//! An entry's text, taken apart.

use state_search::Limits;

use crate::algorithm_list::List;
use crate::algorithms::{ALIASES, BOUND, BuiltIn, TABLE};
use crate::{
    Algorithms, Listing, Method, Options, Plan, Puzzle, Setting, SettingError, Settings, Setup,
    Table,
};

/// All that decides which strategy is built.
#[derive(Debug)]
pub(crate) struct Recipe {
    pub(crate) algorithm: Listing,
    pub(crate) options: Options,
    /// The built-in method whose set-up suits it, for a puzzle to go by.
    pub(crate) method: Method,
    /// The choices that are for the puzzle.
    pub(crate) settings: Settings,
    /// One of the puzzle's [`COSTS`](Puzzle::COSTS).
    pub(crate) cost: Option<&'static str>,
}

/// The built-in algorithms and `A`.
pub(crate) fn listings<A: Algorithms>() -> Vec<Listing> {
    let mut listings = Vec::new();
    <(BuiltIn, A)>::list(&mut listings);
    listings
}

/// Every name that an entry may begin with, if the algorithms `A` stand beside the built-in ones.
pub fn strategy_names<A: Algorithms>() -> Vec<&'static str> {
    names(&listings::<A>())
}

pub(crate) fn names(listings: &[Listing]) -> Vec<&'static str> {
    let mut names: Vec<_> = Method::all().map(Method::name).collect();
    let listed = listings.iter().map(|listing| listing.name);
    names.extend(listed.filter(|name| Method::named(name).is_none()));
    names
}

impl Recipe {
    pub(crate) fn of_method<P: Puzzle>(method: Method, plan: Plan) -> Self {
        let parsed = Self::parse::<P>(method.name(), &listings::<()>(), |_, _| Ok(false), plan);
        Self { method, ..parsed.expect("every method is a built-in algorithm or an alias") }
    }

    /// `is_for_puzzle` vets an option and its value that are not the algorithm's own.
    pub(crate) fn parse<P: Puzzle>(
        text: &str,
        listings: &[Listing],
        is_for_puzzle: impl Fn(&str, &str) -> Result<bool, SettingError>,
        plan: Plan,
    ) -> Result<Self, SettingError> {
        let mut parts = text.split(':').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let alias = ALIASES.iter().find(|(alias, _)| *alias == name);
        let mut meant = alias.map_or(name, |(_, entry)| entry).split(':');
        let base = meant.next().unwrap_or_default();
        let Some(&algorithm) = listings.iter().find(|listing| listing.name == base) else {
            let names = Vec::from_iter(listings.iter().map(|listing| listing.name)).join(", ");
            return Err(SettingError::new(format!("there is no such strategy; there are {names}")));
        };

        let (mut chosen, mut settings) = (Settings::new(), Settings::new());
        for part in meant.chain(parts) {
            let (option, value) = part.split_once('=').unwrap_or((part, ""));
            let own = algorithm.options.iter().find(|own| own.name == option);
            let choices = match own {
                Some(own) => own.check(value).map(|()| &mut chosen)?,
                None if is_for_puzzle(option, value)? => &mut settings,
                None => return Err(unknown_option::<P>(algorithm, option)),
            };
            if choices.insert(option, value).is_some() {
                return Err(SettingError::new(format!("{option} is set twice")));
            }
        }
        let has_table = algorithm.options.iter().any(|own| own.name == TABLE.name);
        if has_table && chosen.text(&TABLE).is_none() {
            let would_not_pay = plan.table == Table::Auto && !P::TABLE_PAYS && base == "idastar";
            let table = if would_not_pay { Table::Off } else { plan.table };
            chosen.insert(TABLE.name, &table.to_string());
        }

        let options = Options { parallel: plan.parallel, chosen };
        let is_informed = algorithm.uses_bound && !options.is(&BOUND, "off");
        let namesake = Method::named(name).filter(|it| it.is_informed() == is_informed);
        let method = namesake.unwrap_or(if is_informed { Method::AStar } else { Method::Bfs });
        Ok(Self { algorithm, options, method, settings, cost: None })
    }

    pub(crate) fn setup<'a>(&self, limits: &'a Limits) -> Setup<'a> {
        Setup { method: self.method, is_retry: false, work_done: 0, limits, cost: self.cost }
    }

    /// Every option with its value, and whether the bound is used.
    pub(crate) fn describe(&self) -> String {
        let Self { algorithm, options, method, .. } = self;
        // With costs the built-in searches skip no move, and have one way to break ties.
        let applies = |own: &Setting| self.cost.is_none() || !["skip", "ties"].contains(&own.name);
        let value = |own: &Setting| options.get::<String>(own).ok().filter(|_| applies(own));
        let mut words: Vec<_> = (algorithm.options.iter())
            .filter_map(|own| Some(format!("{}={}", own.name, value(own)?)))
            .collect();
        if algorithm.options.iter().all(|own| own.name != BOUND.name) {
            words.push(format!("bound={}", if method.is_informed() { "on" } else { "off" }));
        }
        words.join(" ")
    }
}

fn unknown_option<P: Puzzle>(algorithm: Listing, option: &str) -> SettingError {
    let of_puzzle = P::SETTINGS.iter().filter(|setting| setting.is_per_entry);
    let known = algorithm.options.iter().chain(of_puzzle);
    let known = Vec::from_iter(known.map(|it| format!("{}={}", it.name, it.usage()))).join(", ");
    let name = algorithm.name;
    SettingError::new(match P::SETTINGS.iter().any(|setting| setting.name == option) {
        true => format!("{option} may change the answer, so it is for all entries: --{option}"),
        false if known.is_empty() => format!("{name} has no options"),
        false => format!("{name} has no option {option:?}; it takes {known}"),
    })
}
