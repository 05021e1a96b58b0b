//! How and where runs were made, and which can be compared.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::time::SystemTime;

use puzzle_kit::Settings;
use serde::{Deserialize, Serialize};

use crate::running::args::DEFAULT_TABLE;
use crate::running::record::{Record, Stop, Verdict};
use crate::system::context::Context;
use crate::system::{machine, units};

/// The limits that only decide whether a run ends with an answer.
const STOPPING: [&str; 4] = ["max-moves", "max-nodes", "timeout", "max-memory"];

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Provenance {
    pub(crate) puzzle: String,
    pub(crate) settings: BTreeMap<String, String>,
    pub(crate) limits: BTreeMap<String, String>,
    pub(crate) version: String,
    pub(crate) machine: String,
    pub(crate) shard: Option<Shard>,
    /// In the whole input, unless that can be read only once.
    pub(crate) boards: Option<u64>,
    /// Formats 2 and 3 have none of the rest.
    pub(crate) build: Option<String>,
    pub(crate) label: Option<String>,
    /// When the command began, in milliseconds since 1970.
    #[serde(default)]
    pub(crate) began: u64,
    /// Whether the runs of earlier builds count as this one's.
    #[serde(default)]
    pub(crate) reuse: bool,
}

impl Provenance {
    pub(crate) fn here(
        puzzle: &str,
        settings: &Settings,
        limits: impl Iterator<Item = (&'static str, String)>,
        context: &Context,
    ) -> Self {
        let size = settings.size().map(|size| ("size".into(), size.to_string()));
        let chosen = settings.iter().map(|(name, value)| (name.into(), value.into()));
        let build = if cfg!(debug_assertions) { ", a debug build" } else { "" };
        let began = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |it| it.as_millis() as u64);
        Self {
            puzzle: puzzle.into(),
            settings: chosen.chain(size).collect(),
            limits: limits.map(|(name, value)| (name.into(), value)).collect(),
            version: format!("{} {}{build}", context.program, context.version),
            machine: machine::description().unwrap_or("unknown".into()),
            shard: None,
            boards: None,
            // A program that cannot read itself must not pass for an earlier one.
            build: Some(machine::build().unwrap_or(format!("unknown-{began}"))),
            label: None,
            began,
            reuse: false,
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
        self.options_but(&[])
    }

    /// Those options that runs must share to be compared.
    pub(super) fn terms(&self) -> String {
        self.options_but(&STOPPING)
    }

    /// Format 2 leaves out the default table, so it is left out here.
    fn options_but(&self, left_out: &[&str]) -> String {
        let mut text = format!("--puzzle {}", self.puzzle);
        for (name, value) in self.settings.iter().chain(&self.limits) {
            let is_default = name == "table" && value == DEFAULT_TABLE;
            if !is_default && !left_out.contains(&name.as_str()) {
                text += &format!(" --{name} {value}");
            }
        }
        text
    }

    /// The stopping limits as numbers. The greater allows more.
    pub(crate) fn allowance(&self) -> [u128; 4] {
        STOPPING.map(|name| self.limit(name))
    }

    /// Format 2 leaves out the default memory, which counts as the least.
    fn limit(&self, name: &str) -> u128 {
        match (name, self.limits.get(name)) {
            ("max-memory", None) => 0,
            (_, None) => u128::MAX,
            ("timeout", Some(time)) => units::parse_duration(time).map_or(0, |it| it.as_nanos()),
            (_, Some(number)) => number.parse().unwrap_or(0),
        }
    }

    /// Whether it allows more than `other` of the limit called `name`.
    pub(super) fn exceeds(&self, other: &Self, name: &str) -> bool {
        let theirs = other.limit(name);
        // The default memory follows what is free, which is never quite the same twice.
        let margin = if name == "max-memory" { theirs / 10 } else { 0 };
        self.limit(name) > theirs + margin
    }

    /// A limit, other than memory, of which it allows less than `other`.
    pub(super) fn falls_short_of(&self, other: &Self) -> Option<String> {
        let name =
            STOPPING.into_iter().find(|&it| it != "max-memory" && other.exceeds(self, it))?;
        Some(format!("--{name} {}", self.limits.get(name)?))
    }
}

/// Why runs made with `these` options cannot join runs made with `those`.
pub(super) fn other_settings(these: &str, those: &str) -> String {
    format!("runs with other settings cannot be mixed in\n  these: {these}\n  those: {those}")
}

/// A limit that can stop a search, in the order of [`STOPPING`].
#[derive(Clone, Copy)]
pub(super) enum Limit {
    Moves,
    Nodes,
    Time,
    Memory,
}

impl Limit {
    pub(super) fn name(self) -> &'static str {
        STOPPING[self as usize]
    }
}

/// The limit that kept `record` from a full answer.
pub(super) fn limit_met(record: &Record) -> Option<Limit> {
    match (record.outcome, record.stopped_by) {
        (Verdict::TooDeep | Verdict::GaveUp, _) => Some(Limit::Moves),
        (_, Some(Stop::Nodes)) => Some(Limit::Nodes),
        (_, Some(Stop::Memory)) => Some(Limit::Memory),
        (_, Some(_)) => Some(Limit::Time),
        _ => None,
    }
}

/// One of several even parts of the boards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    pub(super) nth: u64,
    pub(crate) of: u64,
}

impl Shard {
    pub(crate) fn has(self, board: u64) -> bool {
        (board - 1) % self.of == self.nth - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(nth, of)| (nth.parse(), of.parse())) {
            Some((Ok(nth @ 1..), Ok(of))) if nth <= of => Ok(Self { nth, of }),
            _ => Err("write a shard such as 2/8; they count from 1"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.nth, self.of)
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
