//! Reading what `--csv` wrote, which may have been through pandas or a spreadsheet since.

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};

use csv::StringRecord;
use serde_json::{Map, Value};

use crate::reporting::csv_file::is_formula;
use crate::system::output::write_json;

/// The columns that hold text, whatever that looks like.
const TEXT_COLUMNS: [&str; 9] =
    ["file", "strategy", "note", "used", "name", "about", "metric", "build", "label"];
/// All other columns of numbers hold whole ones.
const TIME_COLUMNS: [&str; 3] = ["seconds", "cpu_seconds", "pace"];

/// A row whose text has line ends takes at most so many lines.
const MAX_LINES_IN_ROW: usize = 64;

/// Whether the first line of `text` that is not blank is a header.
pub(super) fn begins_with_header(text: &str) -> bool {
    let line = text.trim_start().split(['\r', '\n']).next().unwrap_or_default().to_lowercase();
    !line.contains("\":") && line.contains("strategy") && line.contains("outcome")
}

/// Turns the rows back into what `--json` would have printed, each on the same line.
pub(super) fn to_json_lines(rows: impl BufRead, out: &mut impl Write) -> io::Result<()> {
    // A spreadsheet on a Mac may end its lines with a carriage return alone.
    let mut rest = rows.lines().flat_map(|line| match line {
        Ok(line) => line.split('\r').map(|line| Ok(line.to_owned())).collect(),
        failure => vec![failure],
    });
    let (mut header, mut number) = (String::new(), 0);
    while header.trim().is_empty()
        && let Some(line) = rest.next()
    {
        (header, number) = (line?, number + 1);
        writeln!(out)?;
    }
    let delimiter = header.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let (names, mut lines) = (cells(&header.to_lowercase(), delimiter), VecDeque::new());
    loop {
        for line in rest.by_ref().take(MAX_LINES_IN_ROW - lines.len()) {
            lines.push_back(line?);
        }
        let Some((row, taken)) = first_row(lines.make_contiguous(), delimiter, names.len()) else {
            return Ok(());
        };
        let mut fields = Map::new();
        for (name, cell) in names.iter().zip(&row) {
            if !cell.is_empty() || name == "moves" {
                let value = value(name, cell, delimiter).ok_or_else(|| {
                    io::Error::other(format!(
                        "line {}: does {cell} under {name} have thousands, or decimals? \
                         Save the file with no separator of thousands",
                        number + 1
                    ))
                })?;
                fields.insert(name.into(), value);
            }
        }
        match row.iter().all(str::is_empty) {
            true => writeln!(out)?,
            false => write_json(&fields, &mut *out)?,
        }
        out.write_all("\n".repeat(taken - 1).as_bytes())?;
        lines.drain(..taken);
        number += taken;
    }
}

/// The cells of the first row, and the lines that it takes. A quote that is left open takes in
/// later lines only if that gives a whole row, so that a torn row costs no other.
fn first_row(lines: &[String], delimiter: u8, columns: usize) -> Option<(StringRecord, usize)> {
    let has_odd_quotes = |line: &String| line.matches('"').count() % 2 == 1;
    let (first, later) = lines.split_first()?;
    if has_odd_quotes(first)
        && let Some(between) = later.iter().position(has_odd_quotes)
        && let row = cells(&lines[..between + 2].join("\n"), delimiter)
        && row.len() == columns
    {
        return Some((row, between + 2));
    }
    Some((cells(first, delimiter), 1))
}

fn cells(row: &str, delimiter: u8) -> StringRecord {
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).delimiter(delimiter).trim(csv::Trim::All);
    format.from_reader(row.as_bytes()).records().flatten().next().unwrap_or_default()
}

/// `None` for a number that can be read in two ways.
fn value(column: &str, cell: &str, delimiter: u8) -> Option<Value> {
    let cell = cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell);
    Some(match column {
        "moves" => cell.split_whitespace().collect(),
        _ if TEXT_COLUMNS.contains(&column) => cell.into(),
        "counters" => cell.parse().unwrap_or_else(|_| cell.into()),
        _ => {
            let cell = without_thousands(cell, !TIME_COLUMNS.contains(&column), delimiter)?;
            number(&cell).or(cell.to_lowercase().parse().ok()).unwrap_or(cell.into())
        }
    })
}

/// `12000` for `12,000`, if the comma can only part thousands. `None` if that is in doubt.
fn without_thousands(cell: &str, is_whole: bool, delimiter: u8) -> Option<String> {
    let groups = Vec::from_iter(cell.split(|it: char| ",.'".contains(it) || it.is_whitespace()));
    let [first, later @ ..] = &groups[..] else { return None };
    let is_grouped = first.len() <= 3
        && !first.starts_with('0')
        && later.iter().all(|group| group.len() == 3)
        && groups.concat().bytes().all(|byte| byte.is_ascii_digit());
    // Those who write decimal commas part their cells by something else.
    let may_be_decimal = cell.contains('.') || cell.contains(',') && delimiter != b',';
    match later {
        _ if !is_grouped => Some(cell.into()),
        [_] if !is_whole => may_be_decimal.then(|| cell.into()),
        ["000"] if may_be_decimal => None,
        _ => Some(groups.concat()),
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
