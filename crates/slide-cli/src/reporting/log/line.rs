//! One line of a log, in any format.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::csv_rows::whole_if_possible;
use super::{FORMAT, Logged, Provenance};
use crate::running::record::{Layers, Record};

/// The fields of a line that are not those of a [`Record`] alone.
#[derive(Deserialize)]
pub(super) struct Heading {
    format: Option<u32>,
    pub(super) board: u64,
    pub(super) strategy: String,
    pub(super) refused: Option<String>,
    pub(super) id: Option<String>,
    #[serde(default)]
    pub(super) copy: u32,
    pub(super) text: Option<String>,
    pub(super) build: Option<String>,
    pub(super) label: Option<String>,
    pub(super) version: Option<String>,
    #[serde(skip)]
    layers: Layers,
}

pub(super) struct Line {
    pub(super) heading: Heading,
    pub(super) record: Option<Record>,
    pub(super) provenance: Option<Provenance>,
}

pub(super) enum Fault {
    /// It costs this line.
    Damaged(String),
    /// It costs the log.
    Foreign(String),
}

impl From<serde_json::Error> for Fault {
    fn from(cause: serde_json::Error) -> Self {
        Self::Damaged(cause.to_string())
    }
}

impl Line {
    pub(super) fn parse(text: &str) -> Result<Self, Fault> {
        // pandas writes null for a missing field, and 2.0 for 2 in a column that has a null.
        let mut raw: BTreeMap<String, &RawValue> = serde_json::from_str(text)?;
        raw.retain(|_, value| value.get() != "null");
        // These lists may have millions of items, which would take far more memory as `Value`s.
        let layers = raw.remove("layers").map(Layers::deserialize);
        let moves = raw.remove("moves").map(Vec::deserialize);
        let fields = raw.into_iter().map(|(name, value)| Ok((name, Value::deserialize(value)?)));
        let mut fields = fields.collect::<serde_json::Result<Map<_, _>>>()?;
        fields.extend(moves.is_some().then(|| ("moves".into(), Value::Array(Vec::new()))));
        for value in fields.values_mut().filter(|value| value.is_f64()) {
            *value = value.as_f64().map_or(Value::Null, whole_if_possible);
        }
        if let Some(label) = fields.get_mut("label").filter(|label| label.is_number()) {
            *label = label.to_string().into();
        }
        let fields = &Value::from(fields);
        if let Some(format) = fields["format"].as_u64().filter(|&it| it > FORMAT.into()) {
            let cause = format!("this log has format {format}, which needs a later version");
            return Err(Fault::Foreign(cause));
        }
        let (layers, moves) = (layers.transpose()?.unwrap_or_default(), moves.transpose()?);
        let heading = Heading { layers, ..Heading::deserialize(fields)? };
        let record = heading.refused.is_none().then(|| Record::deserialize(fields)).transpose()?;
        let record = record.map(|record| Record { moves: moves.unwrap_or_default(), ..record });
        let provenance = heading.format.map(|_| Provenance::deserialize(fields)).transpose()?;
        Ok(Self { heading, record, provenance })
    }

    pub(super) fn into_run(self) -> Logged {
        let Heading { board, strategy, refused, layers, .. } = self.heading;
        match self.record {
            Some(record) => Logged::Ran { record: record.into(), layers },
            None => Logged::Refused { board, strategy, refused: refused.unwrap_or_default() },
        }
    }
}
