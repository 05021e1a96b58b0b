//! From the command line to an exit status.

use std::any::TypeId;
use std::marker::PhantomData;
use std::process::ExitCode;

use clap::{ArgMatches, FromArgMatches, Subcommand};
use puzzle_kit::{Algorithms, Heuristic, Listing, Problem, Puzzle, strategy_names};
use state_search::{Limits, Reversible};
#[cfg(feature = "built-in")]
use {
    marble_escape::MarbleEscape,
    sliding_blocks::{blocks::Blocks, klotski::Klotski, rush_hour::RushHour},
    sliding_ice::Ice,
    sliding_tiles::Tiles,
};

use crate::commands::{self, Command, PuzzleCommand};
use crate::plugin::{Part, Plugin};
use crate::puzzle_options;
use crate::running::args::EntryParser;
use crate::system::context::Context;
use crate::system::exit::{Error, Exit};

const ABOUT: &str = "Shortest solutions for sliding puzzles, and fair comparisons of the \
                     searches that find them";
const AFTER_HELP: &str = "\
Each command's --help has examples.

Exit status: 0 answered (\"unsolvable\" is an answer), 1 a check failed, 2 bad input or usage, \
3 stopped by a limit. After Ctrl-C, SIGTERM or SIGHUP it writes what is finished, and dies by \
that signal.";

/// A command-line program for some puzzles, with the algorithms `A` beside the built-in ones.
#[must_use]
pub struct App<A = ()> {
    program: Program,
    algorithms: PhantomData<fn() -> A>,
}

/// An [`App`] without its type, so that the command line is not compiled again for each.
struct Program {
    name: &'static str,
    version: &'static str,
    about: &'static str,
    plugins: Vec<Plugin>,
    strategies: Vec<&'static str>,
    algorithms: Vec<Listing>,
}

impl App {
    /// A program called `name`, with no puzzle yet.
    pub fn new(name: &'static str) -> Self {
        Self::with_algorithms(name)
    }

    /// As [`new`](Self::new), with an [`Algorithm`](puzzle_kit::Algorithm) of your own, or a tuple
    /// of them, for every puzzle.
    pub fn with_algorithms<A: Algorithms>(name: &'static str) -> App<A> {
        let (version, strategies) = (env!("CARGO_PKG_VERSION"), strategy_names::<A>());
        let (plugins, algorithms) = (Vec::new(), Listing::all::<A>());
        let program = Program { name, version, about: ABOUT, plugins, strategies, algorithms };
        App { program, algorithms: PhantomData }
    }
}

impl<A: Algorithms> App<A> {
    /// What `--version` prints, such as `env!("CARGO_PKG_VERSION")`. Logs record it too.
    pub fn version(mut self, version: &'static str) -> Self {
        self.program.version = version;
        self
    }

    /// The first line of `--help`.
    pub fn about(mut self, about: &'static str) -> Self {
        self.program.about = about;
        self
    }

    /// Adds a puzzle, unless it is there already. The first is the default.
    pub fn puzzle<P: Puzzle>(mut self) -> Self {
        self.program.add(Plugin::of::<P>(), Plugin::roster_maker::<P, A>());
        self
    }

    /// Adds the puzzles of `slide`.
    #[cfg(feature = "built-in")]
    pub fn built_in_puzzles(mut self) -> Self {
        let roster_makers = [
            Plugin::roster_maker::<MarbleEscape, A>(),
            Plugin::roster_maker::<Tiles, A>(),
            Plugin::roster_maker::<RushHour, A>(),
            Plugin::roster_maker::<Klotski, A>(),
            Plugin::roster_maker::<Blocks, A>(),
            Plugin::roster_maker::<Ice, A>(),
        ];
        for (plugin, roster_maker) in built_in_plugins().into_iter().zip(roster_makers) {
            self.program.add(plugin, roster_maker);
        }
        self
    }

    /// Adds the puzzle `P` with a lower bound of your own, which an entry chooses by
    /// `heuristic=NAME`. `problem` is as for [`Heuristic::new`].
    pub fn heuristic<P: Puzzle, Q: Problem<Move = P::Move>>(
        self,
        name: &'static str,
        problem: impl Fn(&P::Board, &Limits) -> Option<Q> + Send + Sync + 'static,
    ) -> Self {
        self.with(Heuristic::<P>::new::<A, Q>(name, problem))
    }

    /// As [`heuristic`](Self::heuristic), for searches from both ends too. `problem` is as for
    /// [`Heuristic::reversible`].
    pub fn reversible_heuristic<P: Puzzle, Q: Problem<Move = P::Move> + Reversible>(
        self,
        name: &'static str,
        problem: impl Fn(&P::Board, &Limits) -> Option<Q> + Send + Sync + 'static,
    ) -> Self {
        self.with(Heuristic::<P>::reversible::<A, Q>(name, problem))
    }

    fn with<P: Puzzle>(self, heuristic: Heuristic<P>) -> Self {
        let mut app = self.puzzle::<P>();
        if let Some(plugin) = app.program.plugin(TypeId::of::<P>()) {
            plugin.parts.push(Box::new(heuristic));
        }
        app
    }

    /// Does what the process's arguments ask for. It takes over Ctrl-C, SIGTERM and SIGHUP, and
    /// prints its own errors.
    pub fn run(self) -> ExitCode {
        self.program.run()
    }
}

/// Not generic, so that the commands are compiled for these puzzles here, and not in each program.
#[cfg(feature = "built-in")]
#[inline(never)]
fn built_in_plugins() -> [Plugin; 6] {
    [
        Plugin::of::<MarbleEscape>(),
        Plugin::of::<Tiles>(),
        Plugin::of::<RushHour>(),
        Plugin::of::<Klotski>(),
        Plugin::of::<Blocks>(),
        Plugin::of::<Ice>(),
    ]
}

impl Program {
    fn add(&mut self, mut plugin: Plugin, roster_maker: Part) {
        if self.plugin(plugin.kind).is_none() {
            plugin.parts.push(roster_maker);
            self.plugins.push(plugin);
        }
    }

    fn plugin(&mut self, kind: TypeId) -> Option<&mut Plugin> {
        self.plugins.iter_mut().find(|plugin| plugin.kind == kind)
    }

    fn run(self) -> ExitCode {
        let matches = match self.command_line().and_then(clap::Command::try_get_matches) {
            Ok(matches) => matches,
            Err(error) => {
                _ = error.print();
                return if error.use_stderr() { Exit::BadInput } else { Exit::Answered }
                    .code()
                    .into();
            }
        };
        let context = Context::new(
            self.name,
            self.version,
            self.plugins.iter().map(|plugin| plugin.reader).collect(),
            self.algorithms.clone(),
        );
        let exit = self.dispatch(&matches, &context).unwrap_or_else(|error| {
            context.console.complain(&error);
            error.exit()
        });
        context.console.clear_status();
        context.signals.die_by_the_one_caught();
        exit.max(context.console.least_exit()).code().into()
    }

    fn dispatch(&self, matches: &ArgMatches, context: &Context) -> Result<Exit, Error> {
        match Command::from_arg_matches(matches).map_err(Error::usage)? {
            Command::ForPuzzle(command) => {
                let options = matches.subcommand().map_or(matches, |(_, options)| options);
                let plugin = puzzle_options::chosen(&self.plugins, options)?;
                (plugin.run)(
                    plugin,
                    &command,
                    &puzzle_options::settings(&self.plugins, plugin, options)?,
                    context,
                )
            }
            #[cfg(feature = "built-in")]
            Command::Judge(judge) => judge.run(context),
            #[cfg(feature = "built-in")]
            Command::Hunt(hunt) => hunt.run(context),
            Command::Report(report) => {
                let plugin = |name: &str| self.plugins.iter().find(|it| it.reader.puzzle == name);
                report.run(|name| Some(plugin(name)?.filmer), context)
            }
            Command::Completions(it) => it.run(self.command_line().map_err(Error::usage)?, context),
        }
    }

    fn command_line(&self) -> Result<clap::Command, clap::Error> {
        let program = Command::augment_subcommands(clap::Command::new(self.name))
            .version(self.version)
            .about(self.about)
            .after_help(AFTER_HELP)
            .max_term_width(100)
            .subcommand_required(true)
            .arg_required_else_help(true);
        puzzle_options::check_names(&program, &self.plugins)?;
        Ok(program.mut_subcommands(|command| {
            let name = command.get_name().to_owned();
            let command = commands::with_examples(command, self.name);
            let mut names = self.strategies.clone();
            names.extend(matches!(&*name, "compare" | "trace").then_some("all"));
            let command = command.mut_args(|option| match option.get_id() == "strategy" {
                true => option.value_parser(EntryParser::new(&names)),
                false => option,
            });
            let is_generic = PuzzleCommand::has_subcommand(&name);
            if is_generic { puzzle_options::add(command, &self.plugins) } else { command }
        }))
    }
}
