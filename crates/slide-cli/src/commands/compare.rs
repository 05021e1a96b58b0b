//! `compare`

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use puzzle_kit::{Boards, Puzzle, Roster, Settings};

use crate::reporting::html::{self, Filmer, Origin};
use crate::reporting::log::{self, Identity, Log, Logged, Provenance, Row, Shard};
use crate::reporting::trial::Trial;
use crate::reporting::{Outputs, Reporter};
use crate::running::args::{self, Named};
use crate::running::engine::Engine;
use crate::running::measure::{Bench, Measured};
use crate::system::context::Context;
use crate::system::exit::{Error, Exit};
use crate::system::sources::{self, Numbered, OneByOne, Sources};
use crate::system::{output, units};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// Run every strategy on the same boards, and show which wins
///
/// Each run has the same limits: by default one thread and a timeout of 5s.
#[derive(Args)]
#[command(after_help = "\
$ compare boards.txt --html report.html --csv runs.csv
$ compare boards.txt --strategy iddfs,iddfs:skip=off,iddfs:table=1M
$ compare boards.txt --strategy astar,weighted-astar:weight=1.5/2/3
$ compare boards.txt --shard 1/4 --log 1.log")]
pub(crate) struct Compare {
    /// Files of boards [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// What to compare, each as NAME[:OPTION=VALUE]...; OPTION=A/B gives an entry for each
    /// value [default: the first five, and the program's own]
    #[arg(long, value_name = "ENTRY,...", value_delimiter = ',')]
    strategy: Vec<String>,

    /// Append each run as it ends, and do only those that this build lacks or had a lower limit for
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,

    /// A name for these runs, which sets them apart from others in a report
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    label: Option<String>,

    /// Count the log's runs of earlier builds as this one's
    #[arg(long, requires = "log")]
    reuse: bool,

    /// Take every Nth board, beginning with the Kth
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    #[command(flatten)]
    outputs: Outputs,

    #[command(flatten)]
    search: args::Search,
}

/// All of a comparison that can be said without the puzzle's type.
struct Experiment<'a> {
    provenance: Provenance,
    filmer: Filmer,
    /// The names of the entries.
    names: &'a [String],
    table_time: &'a Mutex<Duration>,
}

/// What each board's runs are looked up in and added to.
struct Ledger<'a> {
    log: Option<Mutex<Log<'a>>>,
    provenance: &'a Provenance,
    /// The rows of the set before, if there is one, and then one for each entry.
    rows: Vec<Row>,
    first_new: usize,
}

type RunAll<'a> = dyn Fn(&Ledger, &mut Reporter) -> Result<Exit, Error> + 'a;

/// A board to measure.
struct Job<B> {
    numbered: Numbered<B>,
    board: Known,
}

/// A board as the log and the page know it.
struct Known {
    number: u64,
    file: &'static str,
    identity: Identity,
    text: Option<String>,
}

impl Compare {
    pub(crate) fn run<P: Puzzle>(
        &self,
        roster: Roster<P>,
        settings: &Settings,
        context: &Context,
    ) -> Result<Exit, Error> {
        let mut search = self.search.clone();
        search.bounds.resources.timeout.get_or_insert(DEFAULT_TIMEOUT);
        search.bounds.resources.threads.get_or_insert(1);
        let engine = Engine::new(&search.bounds, context)?;
        let roster = search.applied_to(roster, engine.threads())?;
        let named = Named::new(&self.strategy)?;
        let (puzzle, entries) = (roster.puzzle(), named.entries(&roster, roster.usual_names())?);
        let names = Vec::from_iter(entries.iter().map(|entry| entry.name().to_owned()));
        let bench = Bench { puzzle, engine: &engine, table_time: Mutex::default() };
        let run_all = |ledger: &Ledger, reporter: &mut Reporter| {
            let trial = |Job { board, numbered }: Job<P::Board>| {
                self.trial(board, &named, ledger, &|nth| bench.measure(&numbered, &entries[nth]))
            };
            let jobs = OneByOne(self.jobs(puzzle, context));
            engine.run(jobs, || trial, |trial, out| reporter.take(trial, out))
        };
        let provenance = Provenance {
            shard: self.shard,
            label: self.label.clone(),
            reuse: self.reuse,
            boards: self.log.as_ref().and_then(|_| self.count_boards(puzzle, context)),
            ..Provenance::here(P::NAME, settings, search.options(engine.memory_bytes), context)
        };
        let (filmer, table_time) = (html::film::<P>, &bench.table_time);
        let experiment = Experiment { provenance, filmer, names: &names, table_time };
        self.record(experiment, &run_all, context)
    }

    /// Opens the log and the outputs for `run_all`, and finishes them.
    fn record(
        &self,
        Experiment { provenance, filmer, names, table_time }: Experiment,
        run_all: &RunAll,
        context: &Context,
    ) -> Result<Exit, Error> {
        let [csv, page] = self.outputs.files();
        self.outputs.takes_stdout()?;
        if self.log.as_deref().is_some_and(output::is_stdout) {
            return Err(Error::usage(
                "--log needs a file, which it reads too; --json prints the runs",
            ));
        }
        output::check(&self.files, &[csv, page, (&self.log, log::KIND)])?;
        let log = self.log.as_deref().map(|path| Log::open(path, &provenance, &context.console));
        let log = log.transpose()?;
        let (rows, warnings) = match &log {
            Some(log) => (log.rows(names), log.differences()),
            None => (names.iter().map(|name| Row::of(name)).collect(), Vec::new()),
        };
        let first_new = rows.len() - names.len();
        let mut reporter = Reporter::new(&self.outputs, rows.clone(), first_new, context);
        let ledger = Ledger { log: log.map(Mutex::new), provenance: &provenance, rows, first_new };
        let ran = run_all(&ledger, &mut reporter);

        // Whatever ended the runs, those that are finished are written.
        let table_time = table_time.lock().map_or(Duration::ZERO, |time| *time);
        let remark = (!table_time.is_zero()).then(|| {
            let time = units::seconds(table_time.as_secs_f64());
            format!("Tables that all boards share took {time} to build, which is in no figure.")
        });
        remark.iter().for_each(|remark| context.console.note(remark));
        let (provenances, filmer) = (std::slice::from_ref(&provenance), Some(filmer));
        let wrote = reporter.finish(&Origin { provenances, filmer, remark, context }, warnings);
        let exit = ran?;
        wrote.map(|()| exit)
    }

    /// So that a report can tell what is missing. `None` unless the input can be read twice.
    fn count_boards(&self, puzzle: &impl Puzzle, context: &Context) -> Option<u64> {
        if self.files.is_empty() || self.files.iter().any(|it| !it.is_file() || it == "-") {
            return None;
        }
        let boards = Boards::new(puzzle, sources::open(&self.files, context));
        Some(boards.flatten().count() as u64).filter(|&boards| boards > 0)
    }

    /// The boards of this shard.
    fn jobs<'a, P: Puzzle>(
        &'a self,
        puzzle: &'a P,
        context: &'a Context,
    ) -> impl Iterator<Item = Result<Job<P::Board>, Error>> + Send + 'a {
        let mut copies = HashMap::new();
        let mut job = move |numbered: Numbered<P::Board>| {
            let text = || puzzle.text_in_logs(&numbered.board);
            let board = self.identify(numbered.number, numbered.file, &text, &mut copies)?;
            Some(Job { numbered, board })
        };
        Sources::new(puzzle, &self.files, context)
            .filter_map(move |read| read.map(&mut job).transpose())
    }

    /// `None` for a board of another shard. `copies` counts the repeats of each board so far.
    fn identify(
        &self,
        number: u64,
        file: &'static str,
        text: &dyn Fn() -> String,
        copies: &mut HashMap<u64, u32>,
    ) -> Option<Known> {
        let text = (self.log.is_some() || self.outputs.has_page()).then(text);
        let mut identity = Identity { id: 0, copy: 0 };
        if let Some(text) = text.as_ref().filter(|_| self.log.is_some()) {
            identity.id = Identity::id_of(text);
            identity.copy = *copies.entry(identity.id).and_modify(|it| *it += 1).or_default();
        }
        let is_ours = self.shard.is_none_or(|shard| shard.has(number));
        let text = text.filter(|text| text.len() <= html::MAX_BOARD_BYTES);
        is_ours.then_some(Known { number, file, identity, text })
    }

    /// `measure` takes an entry's place among the new rows.
    fn trial(
        &self,
        Known { number: board, file, identity, text }: Known,
        named: &Named,
        Ledger { log, provenance, rows, first_new }: &Ledger,
        measure: &dyn Fn(usize) -> Result<Measured, Error>,
    ) -> Result<Trial, Error> {
        let log = || log.as_ref().map(|log| log.lock().unwrap_or_else(PoisonError::into_inner));
        let identity = log().map_or(identity, |log| log.identity_of(identity, text.as_deref()));
        let logged = |row| log().map_or(Ok(None), |mut log| log.find(identity, row));
        let runs = rows.iter().map(logged).collect::<Result<_, _>>()?;
        let mut trial = Trial { runs, text, ..Trial::default() };

        // Entries take turns at going first, since those that follow find the caches warm.
        let entries = rows.len() - first_new;
        let first = ((board - 1) / self.shard.map_or(1, |it| it.of)) as usize % entries;
        for nth in (first..entries).chain(0..first) {
            let (entry, run) = (&rows[first_new + nth].entry, &mut trial.runs[first_new + nth]);
            if run.is_none() {
                let mut new = match measure(nth) {
                    Ok(Measured::Ran(record, layers)) => Logged::Ran { record, layers },
                    Ok(Measured::Refused(why)) => {
                        Logged::Refused { board, strategy: entry.clone(), refused: why.to_string() }
                    }
                    Ok(Measured::Cancelled) => break,
                    Err(fault) => {
                        trial.faults.push(fault);
                        continue;
                    }
                };
                if let Some(mut log) = log() {
                    log.append(identity, trial.text.as_deref(), &new)?;
                }
                // A line of the log has these from its provenance.
                if let Logged::Ran { record, .. } = &mut new {
                    (record.build, record.label) = (provenance.build.clone(), self.label.clone());
                }
                *run = Some(new);
            }
            // An entry that the user named may not be left out.
            if let Some(Logged::Refused { refused, .. }) = run
                && named.texts().contains(entry)
            {
                return Err(Error::on_board(board, refused));
            }
        }
        for run in trial.runs.iter_mut().flatten() {
            if let Logged::Ran { record, .. } = run {
                (record.board, record.file) = (board, file.into());
            }
        }
        Ok(trial)
    }
}
