//! An entry's text, taken apart.

use state_search::Limits;

use crate::algorithms::BOUND;
use crate::{Listing, Method, Options, Setting, Settings, Setup};

/// All that decides which strategy is built.
#[derive(Debug)]
pub(crate) struct Recipe {
    pub(crate) algorithm: Listing,
    pub(crate) options: Options,
    /// The built-in method whose set-up suits it, for a puzzle to go by.
    pub(crate) method: Method,
    /// The choices that are for the puzzle.
    pub(crate) settings: Settings,
    /// One of the puzzle's [`COSTS`](crate::Puzzle::COSTS).
    pub(crate) cost: Option<&'static str>,
}

impl Recipe {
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
