//! `compare`: measure each strategy on each board, sum up, and write tables and a page.

mod by_length;
mod csv_file;
mod html;
mod measure;
mod summary;
mod table;
mod trial;

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use puzzle_kit::{Entry, Puzzle, Roster};
use same_file::Handle;

use self::csv_file::CsvFile;
use self::html::Page;
use self::measure::{Bench, Measured};
use self::summary::Summary;
use crate::args;
use crate::context::Context;
use crate::engine::Engine;
use crate::exit::{Error, Exit};
use crate::record::write_json;
use crate::sources::Sources;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// Run every strategy on the same boards, and show which wins
///
/// Each run has the same limits: by default one thread and a timeout of 5s.
#[derive(Args)]
#[command(after_help = "\
$ compare boards.txt --html report.html --csv runs.csv
$ compare boards.txt --strategy bfs,pathfinding-bfs
$ compare boards.txt --strategy iddfs,iddfs:skip=off,iddfs:bound=off:table=1M")]
pub(crate) struct Compare {
    /// Files of boards [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// What to compare, each as NAME[:OPTION=VALUE]... [default: the first five, and the program's own]
    #[arg(long, value_name = "ENTRY,...", value_delimiter = ',')]
    strategy: Vec<String>,

    /// Show the states generated at each solution length, with the effective branching factor
    #[arg(long, conflicts_with = "json")]
    by_length: bool,

    /// Print a JSON object for each run, in place of the table
    #[arg(long)]
    json: bool,

    /// Write a row for each run
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Write a page with plots, which works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    search: args::Search,
}

impl Compare {
    pub(crate) fn run<P: Puzzle>(
        &self,
        roster: Roster<P>,
        context: &Context,
    ) -> Result<Exit, Error> {
        let mut search = self.search.clone();
        search.resources.timeout.get_or_insert(DEFAULT_TIMEOUT);
        search.resources.threads.get_or_insert(1);
        let engine = Engine::new(&search, context)?;
        self.check_outputs()?;

        let roster = roster.with_defaults(engine.plan());
        let (entries, are_named) = self.entries(&roster)?;
        let puzzle = roster.puzzle();
        let bench = Bench { puzzle, engine: &engine, entries: &entries, are_named };
        let mut csv = self.csv.as_deref().map(CsvFile::new);
        let mut page = self.html.as_deref().map(Page::new);
        let mut trials = Vec::new();

        let has_page = page.is_some();
        let measure = |numbered| bench.measure(&numbered, has_page);
        let take = |Measured { trial, exhibit }, out: &mut dyn Write| {
            let exit = trial.check(&context.console);
            page.iter_mut().zip(exhibit).for_each(|(page, exhibit)| page.add(exhibit));
            let trial = &*trials.push_mut(trial);
            for record in &trial.records {
                csv.iter_mut().try_for_each(|csv| csv.write(record))?;
                if self.json {
                    write_json(record, &mut *out)?;
                }
            }
            Ok(exit)
        };
        let ran = engine.run(Sources::new(puzzle, &self.files, context), || measure, take);

        // Whatever ended the runs, those that are finished are written.
        trials.retain(|trial| !trial.records.is_empty());
        if trials.is_empty() {
            return ran;
        }
        let names: Vec<_> = entries.iter().map(Entry::name).collect();
        let summary = Summary::new(&trials, &names);
        let print_table = |out: &mut dyn Write| {
            if self.by_length {
                table::write_rows(by_length::rows(&trials, &names), out)?;
                return Ok(writeln!(out, "\n{}", by_length::LEGEND)?);
            }
            Ok(table::write(&summary, out)?)
        };
        let wrote = [
            page.map_or(Ok(()), |it| it.write(P::NAME, &trials, &summary, &engine, context)),
            if self.json { Ok(()) } else { context.console.print(print_table) },
        ];
        let exit = ran?;
        wrote.into_iter().collect::<Result<(), _>>().map(|()| exit)
    }

    /// The entries, and whether the user named each, so that none may be left out.
    fn entries<'a, P: Puzzle>(
        &self,
        roster: &'a Roster<P>,
    ) -> Result<(Vec<Entry<'a, P>>, bool), Error> {
        let mut texts = Vec::new();
        for text in &self.strategy {
            match &**text {
                "all" => texts.extend(roster.names()),
                text => texts.push(text),
            }
        }
        if texts.is_empty() {
            texts = roster.usual_names();
        }
        let mut seen = HashSet::new();
        texts.retain(|text| seen.insert(*text));
        let entries = texts.into_iter().map(|text| roster.entry(text)).collect::<Result<_, _>>()?;
        Ok((entries, !self.strategy.is_empty() && self.strategy.iter().all(|it| it != "all")))
    }

    /// Finds a bad path before the work and not after it. No file is changed yet.
    fn check_outputs(&self) -> Result<(), Error> {
        let mut taken: Vec<&Path> = self.files.iter().map(PathBuf::as_path).collect();
        for path in self.csv.iter().chain(&self.html) {
            // Opening anything but a plain file could mean a wait.
            let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
            let mut in_use = taken.iter().filter_map(|it| open(it)).chain(Handle::stdin().ok());
            if taken.contains(&&**path)
                || open(path).is_some_and(|it| in_use.any(|used| used == it))
            {
                let cause =
                    format!("{} is in use already, and would be overwritten", path.display());
                return Err(Error::usage(cause));
            }
            if !path.exists() {
                let tried = File::create_new(path).and_then(|_| std::fs::remove_file(path));
                tried.map_err(Error::in_file(path))?;
            } else if path.is_file() || path.is_dir() {
                File::options().append(true).open(path).map_err(Error::in_file(path))?;
            }
            taken.push(path);
        }
        Ok(())
    }
}
