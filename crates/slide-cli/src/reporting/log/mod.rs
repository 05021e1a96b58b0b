//! The log of an experiment: a line of JSON for each run, which says all about it.
//!
//! `docs/experiments.md` describes the format. Format 1 is what `compare --json` and `--csv` write:
//! the runs alone.

mod append;
mod csv_rows;
mod gaps;
mod index;
mod line;
mod places;
mod provenance;
mod sets;
mod spool;

use serde::Serialize;

pub(crate) use self::append::Log;
pub(super) use self::gaps::{LISTED, listed};
pub(crate) use self::index::Index;
pub(crate) use self::provenance::{Provenance, Shard};
pub(crate) use self::sets::Row;
use crate::running::record::{Layers, Record};
use crate::system::output::Kind;

const FORMAT: u32 = 4;
const BEGINNING: &str = r#"{"format":"#;

pub(crate) const KIND: Kind =
    Kind { name: "a log", begins: |head| head.contains(BEGINNING) || BEGINNING.starts_with(head) };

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

impl Logged {
    pub(crate) fn record(&self) -> Option<&Record> {
        match self {
            Self::Ran { record, .. } => Some(record),
            Self::Refused { .. } => None,
        }
    }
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
