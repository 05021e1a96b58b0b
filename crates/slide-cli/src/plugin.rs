//! A puzzle with its type hidden, so that one can be chosen by name.

use std::any::{Any, TypeId};

use puzzle_kit::{Algorithms, Boards, Heuristic, Input, Puzzle, Roster, Setting, Settings};

use crate::commands::PuzzleCommand;
use crate::reporting::html::{self, Filmer};
use crate::system::context::{Context, Reader};
use crate::system::exit::{Error, Exit};

pub(crate) struct Plugin {
    pub(crate) kind: TypeId,
    pub(crate) reader: Reader,
    pub(crate) settings: &'static [Setting],
    pub(crate) costs: &'static [&'static str],
    pub(crate) filmer: Filmer,
    /// Each is a [`Heuristic`] for the puzzle.
    pub(crate) heuristics: Vec<Box<dyn Any + Send + Sync>>,
    pub(crate) run: fn(&Self, &PuzzleCommand, &Settings, &Context) -> Result<Exit, Error>,
}

impl Plugin {
    pub(crate) fn of<P: Puzzle, A: Algorithms>() -> Self {
        let recognises = |text: &str| {
            P::new(&Settings::new()).is_ok_and(|puzzle| {
                matches!(Boards::new(&puzzle, Input::from_text(text)).next(), Some(Ok(_)))
            })
        };
        Self {
            kind: TypeId::of::<P>(),
            reader: Reader { puzzle: P::NAME, recognises },
            settings: P::SETTINGS,
            costs: P::COSTS,
            filmer: html::film::<P>,
            heuristics: Vec::new(),
            run: |plugin, command, settings, context| {
                let roster = Roster::<P>::new::<A>(settings)?;
                let own =
                    plugin.heuristics.iter().filter_map(|it| it.downcast_ref::<Heuristic<P>>());
                command.run(own.cloned().fold(roster, Roster::with_heuristic), settings, context)
            },
        }
    }
}
