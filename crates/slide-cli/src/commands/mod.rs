//! The commands. Each is a struct of its options with a `run` method.

mod check;
mod compare;
mod completions;
mod explore;
mod generate;
#[cfg(feature = "built-in")]
mod hunt;
#[cfg(feature = "built-in")]
mod judge;
mod replay;
mod report;
mod solve;
mod trace;

use clap::Subcommand;
use puzzle_kit::{Puzzle, Roster, Settings};

use crate::system::context::Context;
use crate::system::exit::{Error, Exit};

#[derive(Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    ForPuzzle(PuzzleCommand),
    Report(report::Report),
    #[cfg(feature = "built-in")]
    Judge(judge::Judge),
    #[cfg(feature = "built-in")]
    Hunt(hunt::Hunt),
    Completions(completions::Completions),
}

/// The commands that serve every puzzle.
#[derive(Subcommand)]
pub(crate) enum PuzzleCommand {
    Solve(solve::Solve),
    Replay(replay::Replay),
    Compare(compare::Compare),
    Trace(trace::Trace),
    Explore(explore::Explore),
    Generate(generate::Generate),
    Check(check::Check),
}

impl PuzzleCommand {
    pub(crate) fn run(
        &self,
        roster: Roster<impl Puzzle>,
        settings: &Settings,
        context: &Context,
    ) -> Result<Exit, Error> {
        let puzzle = roster.puzzle();
        match self {
            Self::Solve(command) => command.run(roster, context),
            Self::Replay(command) => command.run(puzzle, roster.cost(), context),
            Self::Compare(command) => command.run(roster, settings, context),
            Self::Trace(command) => command.run(roster, context),
            Self::Check(command) => command.run(&roster, context),
            Self::Explore(command) => command.run(puzzle, context),
            Self::Generate(command) => command.run(puzzle, context),
        }
    }
}

/// Sets the lines of a command's `after_help` as examples, with `program` in place of `$`.
pub(crate) fn with_examples(command: clap::Command, program: &str) -> clap::Command {
    let lines = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let heading = *command.get_styles().get_header();
    let examples = lines.replace('$', program).replace('\n', "\n  ");
    command.after_help(format!("{heading}Examples:{heading:#}\n  {examples}"))
}
