//! Options that several commands share.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, Command};
use puzzle_kit::{Entry, Puzzle, Roster, Table};

use crate::system::exit::Error;
use crate::system::units;

const MAX_ENTRIES: usize = 256;

/// What a run may use.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Resources {
    /// Stop a search after expanding this many states
    #[arg(long, value_name = "N")]
    pub(crate) max_nodes: Option<u64>,

    /// Stop a search after this long, such as 5s or 250ms
    #[arg(long, value_name = "TIME", value_parser = units::parse_duration)]
    pub(crate) timeout: Option<Duration>,

    /// Memory for the whole run, such as 1G [default: 3/4 of what is free]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    pub(crate) max_memory: Option<usize>,

    /// Threads to use [default: all cores, but 1 for compare]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
}

/// How a search is limited.
#[derive(Args, Clone)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Bounds {
    /// Look no further than this many moves
    #[arg(long, value_name = "N")]
    pub(crate) max_moves: Option<u32>,

    #[command(flatten)]
    pub(crate) resources: Resources,
}

impl From<Resources> for Bounds {
    fn from(resources: Resources) -> Self {
        Self { max_moves: None, resources }
    }
}

/// The same, for a command that runs entries.
#[derive(Args, Clone)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Search {
    #[command(flatten)]
    pub(crate) bounds: Bounds,

    /// The transposition table of IDDFS and IDA* [default: 256MiB where it pays]
    #[arg(long, value_name = "off|SIZE")]
    pub(crate) table: Option<Table>,
}

impl Search {
    /// `roster` with the table and the threads of these options.
    pub(crate) fn applied_to<P: Puzzle>(
        &self,
        roster: Roster<P>,
        threads: usize,
    ) -> Result<Roster<P>, Error> {
        if let (Some(_), Some(metric)) = (self.bounds.max_moves, roster.cost()) {
            return Err(Error::usage(format!(
                "--max-moves does not go with --cost {metric}: the cheapest solution may take any number of moves"
            )));
        }
        Ok(roster.with_table(self.table.unwrap_or_default()).with_threads(threads > 1))
    }

    /// The limits in force, by their names on the command line. `memory` is what the run may use.
    pub(crate) fn options(&self, memory: usize) -> impl Iterator<Item = (&'static str, String)> {
        let Resources { max_nodes, timeout, threads, .. } = self.bounds.resources;
        let all = [
            ("max-moves", self.bounds.max_moves.map(|it| it.to_string())),
            ("max-nodes", max_nodes.map(|it| it.to_string())),
            (
                "timeout",
                timeout.map(|it| humantime::format_duration(it).to_string().replace(' ', "")),
            ),
            ("max-memory", Some(memory.to_string())),
            ("table", Some(self.table.map_or(DEFAULT_TABLE.into(), |it| it.to_string()))),
            ("threads", threads.map(|it| it.to_string())),
        ];
        all.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }
}

/// What a log calls the table if `--table` is not given.
pub(crate) const DEFAULT_TABLE: &str = "auto";

/// The option `--strategy` of a command that takes several entries.
pub(crate) struct Named(Vec<String>);

impl Named {
    /// `OPTION=A/B/C` stands for an entry for each value.
    pub(crate) fn new(typed: &[String]) -> Result<Self, Error> {
        let values = |option: &str| option.split('/').count();
        let entries = |text: &String| text.split(':').map(values).fold(1, usize::saturating_mul);
        if typed.iter().map(entries).fold(0, usize::saturating_add) > MAX_ENTRIES {
            return Err(Error::usage(format!("--strategy may name at most {MAX_ENTRIES} entries")));
        }
        Ok(Self(typed.iter().flat_map(|text| sweep(text)).collect()))
    }

    pub(crate) fn texts(&self) -> &[String] {
        &self.0
    }

    /// The entries that it names, or else the `usual` ones.
    pub(crate) fn entries<'a, P: Puzzle>(
        &self,
        roster: &'a Roster<P>,
        usual: Vec<&str>,
    ) -> Result<Vec<Entry<'a, P>>, Error> {
        let texts = self.or(usual, &roster.names());
        Ok(texts.into_iter().map(|text| roster.entry(text)).collect::<Result<_, _>>()?)
    }

    /// Each text once, with `all` spelt out.
    pub(crate) fn or<'a>(&'a self, usual: Vec<&'a str>, all: &[&'a str]) -> Vec<&'a str> {
        let mut texts = if self.0.is_empty() { usual } else { Vec::new() };
        for text in &self.0 {
            texts.extend(if text == "all" { all.to_vec() } else { vec![&**text] });
        }
        let mut seen = HashSet::new();
        texts.retain(|text| seen.insert(*text));
        texts
    }
}

fn sweep(text: &str) -> Vec<String> {
    let mut parts = text.split(':');
    let mut entries = Vec::from_iter(parts.next().map(String::from));
    for part in parts {
        let (option, values) = part.split_at(part.find('=').map_or(part.len(), |at| at + 1));
        let with_each =
            |front: String| values.split('/').map(move |it| format!("{front}:{option}{it}"));
        entries = entries.into_iter().flat_map(with_each).collect();
    }
    entries
}

/// Takes `NAME[:OPTION=VALUE]...`. It knows only the names, for help, completion and suggestions;
/// the options are checked once the puzzle is known.
#[derive(Clone)]
pub(crate) struct EntryParser(PossibleValuesParser);

impl EntryParser {
    pub(crate) fn new(names: &[&'static str]) -> Self {
        Self(PossibleValuesParser::new(names))
    }
}

impl TypedValueParser for EntryParser {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        option: Option<&Arg>,
        text: &OsStr,
    ) -> Result<String, clap::Error> {
        let text = text.to_string_lossy();
        let name = text.split(':').next().unwrap_or_default().trim();
        self.0.parse_ref(command, option, name.as_ref()).map(|_| text.trim().into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}
