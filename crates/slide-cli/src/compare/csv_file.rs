//! `--csv`: a row for each run, with the fields of `--json`.

use std::fs::File;
use std::path::Path;

use serde_json::Value;

use crate::exit::Error;
use crate::record::Record;

pub(super) struct CsvFile<'a> {
    path: &'a Path,
    /// `None` before the first row, so that bad input does not cost an earlier file.
    writer: Option<csv::Writer<File>>,
}

impl<'a> CsvFile<'a> {
    pub(super) fn new(path: &'a Path) -> Self {
        Self { path, writer: None }
    }

    pub(super) fn write(&mut self, record: &Record) -> Result<(), Error> {
        self.write_row(record).map_err(Error::in_file(self.path))
    }

    fn write_row(&mut self, record: &Record) -> std::io::Result<()> {
        let fields: serde_json::Map<_, _> = serde_json::from_value(serde_json::to_value(record)?)?;
        let writer = match &mut self.writer {
            Some(writer) => writer,
            None => {
                let writer = self.writer.insert(csv::Writer::from_path(self.path)?);
                writer.write_record(fields.keys())?;
                writer
            }
        };
        writer.write_record(fields.values().map(|value| as_text(cell(value))))?;
        writer.flush()
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        _ => value.to_string(),
    }
}

/// Keeps a spreadsheet from running a cell as a formula.
fn as_text(cell: String) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{cell}") } else { cell }
}
