//! The log of an experiment: a line of JSON for each run, which says all about it.
//!
//! `docs/experiments.md` describes the format. Format 1 is what `compare --json` and `--csv` write:
//! the runs alone.

mod append;
mod index;

use std::collections::BTreeMap;

use puzzle_kit::Settings;
use serde::{Deserialize, Serialize};

pub(crate) use self::append::Log;
pub(crate) use self::index::Index;
use crate::running::args::Search;
use crate::running::record::{Layers, Record};
use crate::system::context::Context;
use crate::system::machine;
use crate::system::output::Kind;

const FORMAT: u32 = 2;
const BEGINNING: &str = r#"{"format":"#;

pub(crate) const KIND: Kind = Kind {
    name: "a log",
    begins: |head| head.starts_with(BEGINNING) || BEGINNING.starts_with(head),
};

/// The fields of a line, beside those of its [`Record`].
#[derive(Serialize)]
struct Written<'a> {
    format: u32,
    #[serde(flatten)]
    run: &'a Logged,
    #[serde(flatten)]
    identity: Identity,
    text: Option<&'a str>,
    #[serde(flatten)]
    provenance: &'a Provenance,
}

/// What came of one entry on one board.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Logged {
    Ran {
        #[serde(flatten)]
        record: Box<Record>,
        layers: Layers,
    },
    Refused {
        board: u64,
        strategy: String,
        refused: String,
    },
}

/// A board by its content, whatever its number and file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Identity {
    #[serde(serialize_with = "hexadecimal")]
    pub(crate) id: u64,
    /// How many boards with the same content came before it in the input.
    pub(crate) copy: u32,
}

impl Identity {
    /// The same on every platform and in every version.
    pub(crate) fn id_of(text: &str) -> u64 {
        xxhash_rust::xxh64::xxh64(text.as_bytes(), 0)
    }
}

fn hexadecimal<S: serde::Serializer>(id: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{id:016x}"))
}

/// How and where runs were made.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Provenance {
    pub(crate) puzzle: String,
    pub(crate) settings: BTreeMap<String, String>,
    pub(crate) limits: BTreeMap<String, String>,
    pub(crate) version: String,
    pub(crate) machine: String,
}

impl Provenance {
    pub(crate) fn here(
        puzzle: &str,
        settings: &Settings,
        search: &Search,
        context: &Context,
    ) -> Self {
        let size = settings.size().map(|size| ("size".into(), size.to_string()));
        let chosen = settings.iter().map(|(name, value)| (name.into(), value.into()));
        let build = if cfg!(debug_assertions) { ", a debug build" } else { "" };
        Self {
            puzzle: puzzle.into(),
            settings: chosen.chain(size).collect(),
            limits: search.options().map(|(name, value)| (name.into(), value)).collect(),
            version: format!("{} {}{build}", context.program, context.version),
            machine: machine::description().unwrap_or("unknown".into()),
        }
    }

    pub(crate) fn puzzle_settings(&self) -> Settings {
        self.settings.iter().fold(Settings::new(), |all, (name, value)| match value.parse() {
            Ok(size) if name == "size" => all.with_size(size),
            _ => all.with(name, value),
        })
    }

    /// The puzzle, settings and limits, as they would be typed.
    pub(crate) fn options(&self) -> String {
        let all = self.settings.iter().chain(&self.limits);
        all.fold(format!("--puzzle {}", self.puzzle), |text, (name, it)| {
            format!("{text} --{name} {it}")
        })
    }
}
