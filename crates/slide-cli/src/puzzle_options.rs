//! `--puzzle`, `--size`, `--cost`, and the options that the plugins declare.

use std::collections::HashSet;

use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command, Subcommand};
use puzzle_kit::{Setting, Settings, Size};

use crate::commands::PuzzleCommand;
use crate::plugin::Plugin;
use crate::system::exit::Error;

const COMMANDS_WITH_COSTS: [&str; 4] = ["solve", "replay", "compare", "trace"];

/// Refuses a plugin's setting that has the name of an option of one of `program`'s commands.
pub(crate) fn check_names(program: &Command, plugins: &[Plugin]) -> Result<(), clap::Error> {
    let generic =
        program.get_subcommands().filter(|it| PuzzleCommand::has_subcommand(it.get_name()));
    let mut taken = vec!["puzzle", "size", "cost", "help"];
    taken.extend(generic.flat_map(Command::get_arguments).filter_map(Arg::get_long));
    for plugin in plugins {
        if let Some(Setting { name, .. }) =
            plugin.settings.iter().find(|it| taken.contains(&it.name))
        {
            let puzzle = plugin.reader.puzzle;
            let cause = format!("--{name} is taken; give the setting of {puzzle} another name\n");
            return Err(clap::Error::raw(ErrorKind::ArgumentConflict, cause));
        }
    }
    Ok(())
}

pub(crate) fn add(mut command: Command, plugins: &[Plugin]) -> Command {
    let option = |name| Arg::new(name).long(name).help_heading("Puzzle");
    let names = || plugins.iter().map(|plugin| plugin.reader.puzzle);
    command = command.args([
        option("puzzle")
            .value_name("NAME")
            .value_parser(PossibleValuesParser::new(names()))
            .default_values(names().take(1))
            .help("The kind of board"),
        option("size")
            .value_name("ROWSxCOLUMNS")
            .value_parser(str::parse::<Size>)
            .help("The size of boards to generate, or of those whose text does not show it"),
    ]);
    if COMMANDS_WITH_COSTS.contains(&command.get_name()) {
        let metrics = plugins.iter().flat_map(|plugin| plugin.costs.iter().copied());
        command = command.arg(
            option("cost")
                .value_name("METRIC")
                .value_parser(PossibleValuesParser::new(distinct(
                    ["moves"].into_iter().chain(metrics),
                )))
                .help("What a solution should have the least of [default: moves]"),
        );
    }

    let declared = distinct(plugins.iter().flat_map(|it| it.settings).map(|setting| setting.name));
    command.args(declared.iter().map(|name| declared_option(name, plugins)))
}

/// It serves every plugin that has a setting called `name`.
fn declared_option(name: &'static str, plugins: &[Plugin]) -> Arg {
    let owners = Vec::from_iter(
        plugins.iter().filter_map(|it| Some((it.reader.puzzle, setting(it, name)?))),
    );
    let helps = Vec::from_iter(owners.iter().map(|(puzzle, it)| format!("({puzzle}) {}", it.help)));
    let option = Arg::new(id(name)).long(name).help_heading("Puzzle").help(helps.join("\n"));
    if owners.iter().any(|(_, it)| it.values.is_empty()) {
        return option
            .value_name(Vec::from_iter(owners.iter().map(|(_, it)| it.usage())).join("|"));
    }
    let values = distinct(owners.iter().flat_map(|(_, it)| it.values.iter().copied()));
    option.value_name("CHOICE").value_parser(PossibleValuesParser::new(values))
}

pub(crate) fn chosen<'a>(plugins: &'a [Plugin], options: &ArgMatches) -> Result<&'a Plugin, Error> {
    let name = options.get_one::<String>("puzzle").map(String::as_str);
    let plugin = plugins.iter().find(|plugin| Some(plugin.reader.puzzle) == name);
    plugin.ok_or_else(|| Error::usage("this program has no puzzle"))
}

pub(crate) fn settings(
    plugins: &[Plugin],
    chosen: &Plugin,
    options: &ArgMatches,
) -> Result<Settings, Error> {
    let mut settings = Settings::new();
    if let Some(&size) = options.get_one::<Size>("size") {
        settings = settings.with_size(size);
    }
    if let Ok(Some(metric)) = options.try_get_one::<String>("cost") {
        settings = settings.with_cost(metric);
    }
    for plugin in plugins {
        for name in plugin.settings.iter().map(|setting| setting.name) {
            let Some(value) = options.get_one::<String>(&id(name)) else { continue };
            let misplaced =
                || Error::usage(format!("--{name} needs --puzzle {}", plugin.reader.puzzle));
            setting(chosen, name).ok_or_else(misplaced)?.check(value)?;
            settings = settings.with(name, value);
        }
    }
    Ok(settings)
}

fn setting(plugin: &Plugin, name: &str) -> Option<&'static Setting> {
    plugin.settings.iter().find(|setting| setting.name == name)
}

fn id(setting: &str) -> String {
    format!("setting {setting}")
}

fn distinct(names: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
    let mut seen = HashSet::new();
    names.filter(|name| seen.insert(*name)).collect()
}
