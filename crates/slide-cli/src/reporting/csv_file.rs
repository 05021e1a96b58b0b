//! `--csv`: a row for each run, with the fields of `--json`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use serde_json::Value;

use crate::running::record::Record;
use crate::system::exit::Error;
use crate::system::output::{Kind, is_stdout, write_json};

pub(super) const KIND: Kind =
    Kind { name: "a CSV file", begins: |head| head.starts_with("board,file,strategy,outcome,") };

/// The columns that hold text, whatever that looks like.
const TEXT_COLUMNS: [&str; 9] =
    ["file", "strategy", "note", "used", "name", "about", "metric", "build", "label"];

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

fn is_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(['=', '+', '-', '@'])
}

pub(super) fn is_header(line: &str) -> bool {
    !line.contains('{') && line.to_lowercase().contains("strategy")
}

/// Turns the rows back into what `--json` would have printed, each on the same line. They may have
/// been through a spreadsheet, so the `header` that they begin with tells the delimiter.
pub(super) fn to_json_lines(header: &str, rows: impl Read, out: &mut impl Write) -> io::Result<()> {
    let delimiter = header.bytes().find(|byte| b",;\t".contains(byte));
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter.unwrap_or(b',')).trim(csv::Trim::All).flexible(true);
    let mut reader = reader.from_reader(rows);
    let names = Vec::from_iter(reader.headers()?.iter().map(str::to_lowercase));
    writeln!(out)?;
    for row in reader.records() {
        let row = row?;
        let cells =
            names.iter().zip(&row).filter(|(name, cell)| !cell.is_empty() || *name == "moves");
        let fields = cells.map(|(name, cell)| (name.clone(), value(name, cell)));
        match row.iter().all(str::is_empty) {
            true => writeln!(out)?,
            false => write_json(&serde_json::Map::from_iter(fields), &mut *out)?,
        }
    }
    Ok(())
}

fn value(column: &str, cell: &str) -> Value {
    let cell = cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell);
    match column {
        "moves" => cell.split_whitespace().collect(),
        _ if TEXT_COLUMNS.contains(&column) => cell.into(),
        "counters" => cell.parse().unwrap_or_else(|_| cell.into()),
        _ => number(cell).or(cell.to_lowercase().parse().ok()).unwrap_or_else(|| cell.into()),
    }
}

/// pandas writes 2 as `2.0` in a column with gaps, and a spreadsheet may have a decimal comma.
fn number(cell: &str) -> Option<Value> {
    if let Ok(whole) = cell.parse::<u64>() {
        return Some(whole.into());
    }
    let number = cell.replace(',', ".").parse::<f64>().ok().filter(|it| it.is_finite())?;
    Some(whole_if_possible(number))
}

pub(super) fn whole_if_possible(number: f64) -> Value {
    if number.fract() == 0.0 && number >= 0.0 { (number as u64).into() } else { number.into() }
}
