//! `--csv`: a row for each run, with the fields of `--json`.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use serde_json::Value;

use crate::running::record::Record;
use crate::system::exit::Error;
use crate::system::output::{Kind, is_stdout};

pub(super) const KIND: Kind =
    Kind { name: "a CSV file", begins: |head| head.starts_with("board,file,strategy,outcome,") };

pub(super) struct CsvFile<'a> {
    path: &'a Path,
    /// `None` before the first row, so that bad input does not cost an earlier file.
    writer: Option<csv::Writer<Box<dyn Write + Send>>>,
}

impl<'a> CsvFile<'a> {
    pub(super) fn new(path: &'a Path) -> Self {
        Self { path, writer: None }
    }

    pub(super) fn write(&mut self, record: &Record) -> Result<(), Error> {
        let written = self.write_row(record);
        if is_stdout(self.path) { Ok(written?) } else { written.map_err(Error::in_file(self.path)) }
    }

    fn write_row(&mut self, record: &Record) -> io::Result<()> {
        let mut fields: serde_json::Map<String, _> =
            serde_json::from_value(serde_json::to_value(record)?)?;
        // JSON leaves these out where they are unknown, but every row needs the same columns.
        for name in ["build", "label", "pace"] {
            let value = fields.shift_remove(name).unwrap_or_default();
            fields.insert(name.into(), value);
        }
        let writer = match &mut self.writer {
            Some(writer) => writer,
            None => {
                let out: Box<dyn Write + Send> = if is_stdout(self.path) {
                    Box::new(io::stdout())
                } else {
                    Box::new(File::create(self.path)?)
                };
                let writer = self.writer.insert(csv::Writer::from_writer(out));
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
        Value::Object(counters) if counters.is_empty() => String::new(),
        _ => value.to_string(),
    }
}

/// Keeps a spreadsheet from running a cell as a formula.
fn as_text(cell: String) -> String {
    if is_formula(&cell) { format!("'{cell}") } else { cell }
}

pub(super) fn is_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(['=', '+', '-', '@'])
}
