//! The text of an entry, `NAME[:OPTION=VALUE]...`, taken apart.

use crate::algorithm::built_in;
use crate::algorithm::list::List;
use crate::algorithm::{Choice, Listing};
use crate::{Algorithms, Family, Options, Setting, SettingError, Settings, Table};

/// The option that selects a [`Heuristic`](crate::Heuristic).
pub(super) const HEURISTIC: &str = "heuristic";

/// Every name that an entry may begin with, if the algorithms `A` stand beside the built-in ones.
pub fn strategy_names<A: Algorithms>() -> Vec<&'static str> {
    names(&listings::<A>())
}

pub(super) fn listings<L: List>() -> Vec<Listing> {
    let mut listings = Vec::new();
    L::list(&mut listings);
    listings
}

/// `own` are the algorithms that are not built in.
pub(super) fn names(own: &[Listing]) -> Vec<&'static str> {
    let mut names = Vec::from_iter(listings::<built_in::All>().iter().map(|it| it.name));
    names.extend(own.iter().map(|it| it.name));
    names
}

pub(super) fn check_names(own: &[Listing]) -> Result<(), SettingError> {
    let names = names(own);
    for (place, name) in names.iter().enumerate() {
        if names[..place].contains(name) {
            return Err(SettingError::new(format!("two strategies are called {name}")));
        } else if *name == "all" || name.contains([':', ',', ' ']) {
            return Err(SettingError::new(format!("a strategy cannot be called {name:?}")));
        }
    }
    Ok(())
}

/// The name of the algorithm of `entry`, and each option with its value.
fn parts(entry: &str) -> (&str, impl Iterator<Item = (&str, &str)>) {
    let mut parts = entry.split(':').map(str::trim);
    (parts.next().unwrap_or_default(), parts.map(|it| it.split_once('=').unwrap_or((it, ""))))
}

/// `entry`, with no choice for `option`.
pub(super) fn without(entry: &str, option: &Setting) -> String {
    let (name, options) = parts(entry);
    let kept = options.filter(|&(it, _)| it != option.name);
    kept.fold(name.into(), |text, (option, value)| format!("{text}:{option}={value}"))
}

/// What the text of an entry may name beside the built-in algorithms, and what it gets unasked.
#[derive(Default)]
pub(super) struct Grammar {
    pub(super) own_algorithms: Vec<Listing>,
    pub(super) own_heuristics: Vec<&'static str>,
    pub(super) puzzle_settings: &'static [Setting],
    pub(super) table: Table,
    /// See [`Puzzle::TABLE_PAYS`](crate::Puzzle::TABLE_PAYS).
    pub(super) table_pays: bool,
    pub(super) parallel: bool,
}

impl Grammar {
    /// The algorithm that `text` chooses, and the settings that it has for the puzzle.
    pub(super) fn parse(&self, text: &str) -> Result<(Choice, Settings), SettingError> {
        let (name, options) = parts(text);

        let built_in = listings::<built_in::All>().into_iter().find(|it| it.name == name);
        let own = self.own_algorithms.iter().copied().find(|it| it.name == name);
        let Some(algorithm) = built_in.or(own) else {
            let names = names(&self.own_algorithms).join(", ");
            return Err(SettingError::new(format!("there is no such strategy; there are {names}")));
        };

        let (mut chosen, mut for_puzzle) = (Settings::new(), Settings::new());
        for (option, value) in options {
            let choices = match algorithm.options.iter().find(|own| own.name == option) {
                Some(own) => own.check(value).map(|()| &mut chosen)?,
                None => {
                    self.check_for_puzzle(algorithm, option, value).map(|()| &mut for_puzzle)?
                }
            };
            if choices.insert(option, value).is_some() {
                return Err(SettingError::new(format!("{option} is set twice")));
            }
        }
        let pays = self.table_pays || algorithm.family != Family::IdaStar;
        let table = if self.table == Table::Auto && !pays { Table::Off } else { self.table };
        for option in algorithm.options {
            let default = match option.default {
                None if option.is(&Setting::TABLE) => Some(table.to_string()),
                default => default.map(String::from),
            };
            if let Some(default) = default.filter(|_| chosen.text(option).is_none()) {
                chosen.insert(option.name, &default);
            }
        }
        let is_built_in = built_in.is_some();
        let uses_bound = algorithm.uses_bound && chosen.text(&Setting::BOUND) != Some("off");
        let options = Options { parallel: self.parallel, chosen, uses_bound };
        Ok((Choice { algorithm, is_built_in, options, cost: None }, for_puzzle))
    }

    /// Vets an option and its value that are not the algorithm's own.
    fn check_for_puzzle(
        &self,
        algorithm: Listing,
        option: &str,
        value: &str,
    ) -> Result<(), SettingError> {
        let declared = self.per_entry().find(|setting| setting.name == option);
        if option != HEURISTIC || self.own_heuristics.is_empty() {
            return declared.ok_or_else(|| self.unknown_option(algorithm, option))?.check(value);
        }
        let names = [declared.map_or(&[][..], |it| it.values), &self.own_heuristics].concat();
        if !names.contains(&value) {
            return Err(SettingError::new(format!("{option} must be {}", names.join(" or "))));
        }
        Ok(())
    }

    fn unknown_option(&self, algorithm: Listing, option: &str) -> SettingError {
        let known = algorithm.options.iter().chain(self.per_entry());
        let known = Vec::from_iter(known.map(|it| format!("{}={}", it.name, it.usage())));
        let name = algorithm.name;
        SettingError::new(if self.puzzle_settings.iter().any(|it| it.name == option) {
            format!("{option} may change the answer, so it is for all entries: --{option}")
        } else if known.is_empty() {
            format!("{name} has no options")
        } else {
            format!("{name} has no option {option:?}; it takes {}", known.join(", "))
        })
    }

    fn per_entry(&self) -> impl Iterator<Item = &'static Setting> {
        self.puzzle_settings.iter().filter(|setting| setting.is_per_entry)
    }

    /// An entry for each problem that the puzzle may build without costs.
    pub(super) fn one_for_each_problem(&self) -> Vec<String> {
        let mut texts = vec!["astar".to_owned(), "bfs".to_owned()];
        for Setting { name, values, .. } in self.per_entry() {
            // `mm` asks for all that `astar` does, and for the bound from the start.
            texts.extend(values.iter().map(|value| format!("mm:{name}={value}")));
        }
        texts.extend(self.own_heuristics.iter().map(|name| format!("astar:{HEURISTIC}={name}")));
        texts
    }
}
