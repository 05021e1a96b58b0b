//! A puzzle with its type hidden, so that one can be chosen by name.

use puzzle_kit::{Boards, Input, Puzzle, Setting, Settings};

use crate::commands::PuzzleCommand;
use crate::context::Context;
use crate::exit::{Error, Exit};

pub(crate) struct Plugin {
    pub(crate) name: &'static str,
    pub(crate) settings: &'static [Setting],
    /// Whether a text begins with one of its boards.
    pub(crate) recognises: fn(&str) -> bool,
    pub(crate) run: fn(&PuzzleCommand, &Settings, &Context) -> Result<Exit, Error>,
}

impl Plugin {
    pub(crate) fn of<P: Puzzle>() -> Self {
        Self {
            name: P::NAME,
            settings: P::SETTINGS,
            recognises: |text| {
                P::new(&Settings::new()).is_ok_and(|puzzle| {
                    matches!(Boards::new(&puzzle, Input::from_text(text)).next(), Some(Ok(_)))
                })
            },
            run: |command, settings, context| {
                command.run(&P::new(settings).map_err(Error::usage)?, context)
            },
        }
    }
}
