//! A puzzle with its type hidden, so that one can be chosen by name.

use std::any::{Any, TypeId};

use puzzle_kit::{
    Algorithms, Boards, Heuristic, Input, Puzzle, Roster, Setting, SettingError, Settings,
};

use crate::commands::PuzzleCommand;
use crate::reporting::html::{self, Filmer};
use crate::system::context::{Context, Reader};
use crate::system::exit::{Error, Exit};

/// What a program adds to a puzzle: one [`RosterMaker`], and any number of [`Heuristic`]s.
pub(crate) type Part = Box<dyn Any + Send + Sync>;

/// Makes a roster with the program's own algorithms.
type RosterMaker<P> = fn(&Settings) -> Result<Roster<P>, SettingError>;

pub(crate) struct Plugin {
    pub(crate) kind: TypeId,
    pub(crate) reader: Reader,
    pub(crate) settings: &'static [Setting],
    pub(crate) costs: &'static [&'static str],
    pub(crate) filmer: Filmer,
    pub(crate) parts: Vec<Part>,
    pub(crate) run: fn(&Self, &PuzzleCommand, &Settings, &Context) -> Result<Exit, Error>,
}

impl Plugin {
    pub(crate) fn roster_maker<P: Puzzle, A: Algorithms>() -> Part {
        Box::new(Roster::new::<A> as RosterMaker<P>)
    }

    fn parts<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.parts.iter().filter_map(|part| part.downcast_ref())
    }

    #[inline(never)] // So a program that names a built-in puzzle does not compile its commands again.
    pub(crate) fn of<P: Puzzle>() -> Self {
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
            parts: Vec::new(),
            run: |plugin, command, settings, context| {
                let make = plugin.parts::<RosterMaker<P>>().next().expect("it is added with one");
                let heuristics = plugin.parts::<Heuristic<P>>().cloned();
                let roster = heuristics.fold(make(settings)?, Roster::with_heuristic);
                command.run(roster, settings, context)
            },
        }
    }
}
