//! From the command line to an exit status.

use std::any::TypeId;
use std::marker::PhantomData;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches, FromArgMatches, Subcommand};
use puzzle_kit::{Algorithms, Heuristic, Problem, Puzzle, Settings, Size, strategy_names};
use state_search::Limits;

use crate::commands::{self, Command, PuzzleCommand};
use crate::plugin::Plugin;
use crate::running::args::EntryParser;
use crate::system::context::Context;
use crate::system::exit::{Error, Exit};

const ABOUT: &str = "Shortest solutions for sliding puzzles, and fair comparisons of the \
                     searches that find them";
const AFTER_HELP: &str = "\
Each command's --help has examples.

Exit status: 0 answered (\"unsolvable\" is an answer), 1 a check failed, 2 bad input or usage, \
3 stopped by a limit, 130 Ctrl-C, SIGTERM or SIGHUP.";

/// A command-line program for some puzzles, with the algorithms `A` beside the built-in ones.
#[must_use]
pub struct App<A = ()> {
    name: &'static str,
    plugins: Vec<Plugin>,
    algorithms: PhantomData<fn() -> A>,
}

impl App {
    /// A program called `name`, with no puzzle yet.
    pub fn new(name: &'static str) -> Self {
        Self::with_algorithms(name)
    }

    /// As [`new`](Self::new), with an [`Algorithm`](puzzle_kit::Algorithm) of your own, or a tuple
    /// of them, for every puzzle.
    pub fn with_algorithms<A: Algorithms>(name: &'static str) -> App<A> {
        App { name, plugins: Vec::new(), algorithms: PhantomData }
    }
}

impl<A: Algorithms> App<A> {
    /// Adds a puzzle, unless it is there already. The first is the default.
    pub fn puzzle<P: Puzzle>(mut self) -> Self {
        if self.plugins.iter().all(|plugin| plugin.kind != TypeId::of::<P>()) {
            self.plugins.push(Plugin::of::<P, A>());
        }
        self
    }

    /// Adds the puzzles of `slide`.
    #[cfg(feature = "built-in")]
    pub fn built_in_puzzles(self) -> Self {
        self.puzzle::<marble_escape::MarbleEscape>()
            .puzzle::<sliding_tiles::Tiles>()
            .puzzle::<sliding_blocks::rush_hour::AnyRushHour>()
            .puzzle::<sliding_blocks::klotski::AnyKlotski>()
            .puzzle::<sliding_blocks::blocks::Blocks>()
    }

    /// Adds the puzzle `P` with a lower bound of your own, which an entry chooses by
    /// `heuristic=NAME`. `problem` is as for [`Heuristic::new`].
    pub fn heuristic<P: Puzzle, Q: Problem<Move = P::Move>>(
        self,
        name: &'static str,
        problem: impl Fn(&P::Board, &Limits) -> Option<Q> + Send + Sync + 'static,
    ) -> Self {
        let mut app = self.puzzle::<P>();
        if let Some(plugin) = app.plugins.iter_mut().find(|it| it.kind == TypeId::of::<P>()) {
            plugin.heuristics.push(Box::new(Heuristic::<P>::new::<A, Q>(name, problem)));
        }
        app
    }

    /// Does what the process's arguments ask for. It takes over Ctrl-C, SIGTERM and SIGHUP, and prints its own errors.
    pub fn run(self) -> ExitCode {
        let matches = match self.command_line().try_get_matches() {
            Ok(matches) => matches,
            Err(error) => {
                _ = error.print();
                return if error.use_stderr() { Exit::BadInput } else { Exit::Answered }
                    .code()
                    .into();
            }
        };
        let context =
            Context::new(self.name, self.plugins.iter().map(|plugin| plugin.reader).collect());
        let exit = self.dispatch(&matches, &context).unwrap_or_else(|error| {
            context.console.complain(&error);
            error.exit()
        });
        context.console.clear_status();
        if context.was_interrupted() { Exit::Interrupted } else { exit }.code().into()
    }

    fn dispatch(&self, matches: &ArgMatches, context: &Context) -> Result<Exit, Error> {
        match Command::from_arg_matches(matches).map_err(Error::usage)? {
            Command::ForPuzzle(command) => {
                let options = matches.subcommand().map_or(matches, |(_, options)| options);
                let plugin = self.chosen_plugin(options)?;
                (plugin.run)(plugin, &command, &self.settings(plugin, options)?, context)
            }
            #[cfg(feature = "built-in")]
            Command::Judge(judge) => judge.run(context),
            #[cfg(feature = "built-in")]
            Command::Hunt(hunt) => hunt.run(context),
            Command::Report(report) => {
                let plugin = |name: &str| self.plugins.iter().find(|it| it.reader.puzzle == name);
                report.run(|name| Some(plugin(name)?.filmer), context)
            }
            Command::Completions(it) => it.run(self.command_line(), context),
        }
    }

    fn command_line(&self) -> clap::Command {
        let program = Command::augment_subcommands(clap::Command::new(self.name))
            .version(env!("CARGO_PKG_VERSION"))
            .about(ABOUT)
            .after_help(AFTER_HELP)
            .max_term_width(100)
            .subcommand_required(true)
            .arg_required_else_help(true);
        program.mut_subcommands(|command| {
            let name = command.get_name().to_owned();
            let command = commands::with_examples(command, self.name);
            let mut names = strategy_names::<A>();
            names.extend((name == "compare").then_some("all"));
            let command = command.mut_args(|option| match option.get_id() == "strategy" {
                true => option.value_parser(EntryParser::new(&names)),
                false => option,
            });
            let is_generic = PuzzleCommand::has_subcommand(&name);
            if is_generic { command.args(self.puzzle_options()) } else { command }
        })
    }

    /// `--puzzle`, `--size`, and the options that the plugins declare.
    fn puzzle_options(&self) -> Vec<Arg> {
        let option = |name| Arg::new(name).long(name).help_heading("Puzzle");
        let names = || self.plugins.iter().map(|plugin| plugin.reader.puzzle);
        let mut options = vec![
            option("puzzle")
                .value_name("NAME")
                .value_parser(PossibleValuesParser::new(names()))
                .default_values(names().take(1))
                .help("The kind of board"),
            option("size")
                .value_name("ROWSxCOLUMNS")
                .value_parser(str::parse::<Size>)
                .help("The size of boards to generate, or of those whose text does not show it"),
        ];
        let declared = || self.plugins.iter().flat_map(|plugin| plugin.settings);
        for plugin in &self.plugins {
            for setting in plugin.settings {
                if options.iter().all(|known| known.get_id() != setting.name) {
                    let namesakes = declared().filter(|other| other.name == setting.name);
                    let values: Vec<_> = namesakes.clone().flat_map(|it| it.values).collect();
                    let mut own = option(setting.name)
                        .help(format!("({}) {}", plugin.reader.puzzle, setting.help));
                    own = match namesakes.clone().any(|it| it.values.is_empty()) {
                        true => own.value_name(setting.usage()),
                        false => {
                            own.value_name("CHOICE").value_parser(PossibleValuesParser::new(values))
                        }
                    };
                    options.push(own);
                }
            }
        }
        options
    }

    fn chosen_plugin(&self, options: &ArgMatches) -> Result<&Plugin, Error> {
        let name = options.get_one::<String>("puzzle").map(String::as_str);
        let plugin = self.plugins.iter().find(|plugin| Some(plugin.reader.puzzle) == name);
        plugin.ok_or_else(|| Error::usage("this program has no puzzle"))
    }

    fn settings(&self, chosen: &Plugin, options: &ArgMatches) -> Result<Settings, Error> {
        let mut settings = Settings::new();
        if let Some(&size) = options.get_one::<Size>("size") {
            settings = settings.with_size(size);
        }
        for plugin in &self.plugins {
            for name in plugin.settings.iter().map(|setting| setting.name) {
                let Some(value) = options.get_one::<String>(name) else { continue };
                let Some(own) = chosen.settings.iter().find(|own| own.name == name) else {
                    return Err(Error::usage(format!(
                        "--{name} needs --puzzle {}",
                        plugin.reader.puzzle
                    )));
                };
                own.check(value)?;
                settings = settings.with(name, value);
            }
        }
        Ok(settings)
    }
}
