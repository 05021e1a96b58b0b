//! Turns runs into tables, files and pages. Nothing here searches.

mod change;
mod columns;
mod csv_file;
pub(crate) mod html;
mod latex;
pub(crate) mod log;
pub(crate) mod sheet;
mod standings;
mod statistics;
mod summary;
mod sums;
mod tally;
pub(crate) mod traces;
pub(crate) mod trial;
mod verdict;

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use self::csv_file::CsvFile;
use self::html::{Origin, Page};
use self::log::Row;
use self::sheet::Format;
use self::tally::Tally;
use self::trial::Trial;
use crate::system::console::Console;
use crate::system::context::Context;
use crate::system::exit::{Error, Exit};
use crate::system::output::{self, Kind, write_json};

/// What to make of the runs.
#[derive(Args)]
pub(crate) struct Outputs {
    /// Show the states generated at each solution length, with the effective branching factor
    #[arg(long, conflicts_with = "json")]
    by_length: bool,

    /// Show every column, a table for each range of lengths, and each entry's options
    #[arg(long, conflicts_with_all = ["json", "by_length"])]
    details: bool,

    /// How to write the table
    #[arg(long, value_enum, default_value_t, conflicts_with = "json")]
    format: Format,

    /// Print a JSON object for each run, in place of the table
    #[arg(long)]
    json: bool,

    /// Write a row for each run; - is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Write a page with plots, which works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Outputs {
    pub(crate) fn files(&self) -> [(&Option<PathBuf>, Kind); 2] {
        [(&self.csv, csv_file::KIND), (&self.html, html::KIND)]
    }

    /// Whether a file takes the place of the table.
    pub(crate) fn takes_stdout(&self) -> Result<bool, Error> {
        output::takes_stdout(&self.files(), self.json)
    }

    pub(crate) fn has_page(&self) -> bool {
        self.html.is_some()
    }
}

/// Takes trials one by one, and writes all the [`Outputs`].
pub(crate) struct Reporter<'a> {
    outputs: &'a Outputs,
    console: &'a Console,
    tally: Tally,
    csv: Option<CsvFile<'a>>,
    page: Option<Page>,
    /// The rows before this one are there to be compared with, and are not in the files of runs.
    first_written: usize,
}

impl<'a> Reporter<'a> {
    pub(crate) fn new(
        outputs: &'a Outputs,
        rows: Vec<Row>,
        first_written: usize,
        context: &'a Context,
    ) -> Self {
        context.signals.wait_for_results();
        let page = outputs.has_page().then(|| Page::new(rows.len()));
        let csv = outputs.csv.as_deref().map(CsvFile::new);
        Self {
            outputs,
            console: &context.console,
            tally: Tally::new(rows, context),
            csv,
            page,
            first_written,
        }
    }

    pub(crate) fn take(&mut self, trial: Trial, out: &mut dyn Write) -> Result<Exit, Error> {
        let exit = trial.check(&self.tally.rows, self.console);
        self.tally.add(&trial);
        let rows = self.first_written..self.tally.rows.len();
        let written = rows.filter_map(|row| trial.by(row)).try_for_each(|record| {
            self.csv.iter_mut().try_for_each(|csv| csv.write(record))?;
            if self.outputs.json {
                write_json(record, &mut *out)?;
            }
            Ok(())
        });
        if let Some(page) = &mut self.page {
            page.add(trial, &self.tally);
        }
        written.map(|()| exit)
    }

    /// Fails if the newest set of runs takes over `percent` longer than the earliest.
    pub(crate) fn hold_to(&self, percent: f64) -> Result<(), Error> {
        change::hold_to(&self.tally, percent)
    }

    /// Writes the page and prints the table, each even if the other fails. `warnings` are sentences
    /// on what the runs lack.
    pub(crate) fn finish(self, origin: &Origin, mut warnings: Vec<String>) -> Result<(), Error> {
        let Self { outputs, console, tally, page, .. } = self;
        warnings.extend(verdict::missing(&tally));
        warnings.iter().for_each(|sentence| console.warn(sentence));
        if tally.entrants().is_empty() {
            return Ok(());
        }
        let paged = page.zip(outputs.html.as_ref()).map_or(Ok(()), |(page, path)| {
            output::replace(path, &page.render(&tally, origin, &warnings))
        });
        let sheet = match outputs {
            _ if outputs.json || outputs.takes_stdout()? => return paged,
            Outputs { by_length: true, .. } => summary::by_length(&tally),
            Outputs { details: true, .. } => summary::detailed(&tally),
            _ => summary::brief(&tally, outputs.format),
        };
        paged.and(console.print(|out| Ok(sheet.write(outputs.format, out)?)))
    }
}
