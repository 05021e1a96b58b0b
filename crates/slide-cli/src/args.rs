//! Options that several commands share.

use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use puzzle_kit::{Method, Table};

use crate::units;

/// What a run may use.
#[derive(Args, Clone)]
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
pub(crate) struct Search {
    /// Look no further than this many moves
    #[arg(long, value_name = "N")]
    pub(crate) max_moves: Option<u32>,

    /// The transposition table of IDDFS and IDA* [default: 256MiB where it pays]
    #[arg(long, value_name = "off|SIZE", value_parser = parse_table)]
    pub(crate) table: Option<Table>,

    #[command(flatten)]
    pub(crate) resources: Resources,
}

impl From<Resources> for Search {
    fn from(resources: Resources) -> Self {
        Self { max_moves: None, table: None, resources }
    }
}

fn parse_table(text: &str) -> Result<Table, String> {
    match text {
        "off" => Ok(Table::Off),
        _ => units::parse_bytes(text).map(Table::Bytes).map_err(|cause| cause + ", or off"),
    }
}

/// Takes the name of one of `choices`, and suggests one after a slip.
pub(crate) fn one_of<T: Clone + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name)).try_map(move |chosen| {
        let choice = choices.iter().find(|(name, _)| *name == chosen);
        choice.map(|(_, value)| value.clone()).ok_or("unknown name")
    })
}

pub(crate) fn methods() -> impl Iterator<Item = (&'static str, Method)> {
    Method::all().map(|method| (method.name(), method))
}
