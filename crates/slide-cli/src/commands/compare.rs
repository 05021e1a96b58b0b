//! `compare`

use std::collections::HashMap;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use clap::Args;
use puzzle_kit::{Puzzle, Roster, Settings};

use crate::reporting::html::{self, Filmer, Origin};
use crate::reporting::log::{self, Identity, Log, Logged, Provenance};
use crate::reporting::trial::Trial;
use crate::reporting::{Outputs, Reporter};
use crate::running::args;
use crate::running::engine::Engine;
use crate::running::measure::{Bench, Measured};
use crate::running::record::Record;
use crate::system::context::Context;
use crate::system::exit::{Error, Exit};
use crate::system::sources::{Numbered, OneByOne, Sources};
use crate::system::{output, units};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

/// Run every strategy on the same boards, and show which wins
///
/// Each run has the same limits: by default one thread and a timeout of 5s.
#[derive(Args)]
#[command(after_help = "\
$ compare boards.txt --html report.html --csv runs.csv
$ compare boards.txt --strategy iddfs,iddfs:skip=off,iddfs:bound=off:table=1M
$ compare boards.txt --shard 1/4 --log 1.log")]
pub(crate) struct Compare {
    /// Files of boards [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// What to compare, each as NAME[:OPTION=VALUE]... [default: the first five, and the
    /// program's own]
    #[arg(long, value_name = "ENTRY,...", value_delimiter = ',')]
    strategy: Vec<String>,

    /// Append each run as it ends, and do only those that are not there yet
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,

    /// Take every Nth board, beginning with the Kth
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    #[command(flatten)]
    outputs: Outputs,

    #[command(flatten)]
    search: args::Search,
}

#[derive(Clone, Copy)]
struct Shard {
    nth: u64,
    of: u64,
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

/// All of a comparison that can be said without the puzzle's type.
struct Experiment<'a> {
    puzzle: &'static str,
    filmer: Filmer,
    settings: &'a Settings,
    search: &'a args::Search,
    /// Of the entries.
    names: &'a [String],
    table_time: &'a Mutex<Duration>,
}

type RunAll<'a> = dyn Fn(Option<&Mutex<Log>>, &mut Reporter) -> Result<Exit, Error> + 'a;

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
        let (puzzle, entries) = (roster.puzzle(), args::entries(&self.strategy, &roster)?);
        let names = Vec::from_iter(entries.iter().map(|entry| entry.name().to_owned()));
        let bench = Bench { puzzle, engine: &engine, table_time: Mutex::default() };
        let run_all = |log: Option<&Mutex<Log>>, reporter: &mut Reporter| {
            let trial = |Job { board, numbered }: Job<P::Board>| {
                self.trial(board, &names, log, &|nth| bench.measure(&numbered, &entries[nth]))
            };
            let jobs = OneByOne(self.jobs(puzzle, context));
            engine.run(jobs, || trial, |trial, out| reporter.take(trial, out))
        };
        let experiment = Experiment {
            puzzle: P::NAME,
            filmer: html::film::<P>,
            settings,
            search: &search,
            names: &names,
            table_time: &bench.table_time,
        };
        self.record(experiment, &run_all, context)
    }

    /// Opens the log and the outputs for `run_all`, and finishes them.
    fn record(
        &self,
        Experiment { puzzle, filmer, settings, search, names, table_time }: Experiment,
        run_all: &RunAll,
        context: &Context,
    ) -> Result<Exit, Error> {
        let [csv, page] = self.outputs.files();
        output::check(&self.files, &[csv, page, (&self.log, log::KIND)])?;
        let provenance = Provenance::here(puzzle, settings, search, context);
        let log = self.log.as_deref().map(|path| Log::open(path, &provenance, &context.console));
        let log = log.transpose()?.map(Mutex::new);
        let mut reporter = Reporter::new(&self.outputs, names.to_vec(), &context.console);
        let ran = run_all(log.as_ref(), &mut reporter);

        // Whatever ended the runs, those that are finished are written.
        let table_time = table_time.lock().map_or(Duration::ZERO, |time| *time);
        let remark = (!table_time.is_zero()).then(|| {
            let time = units::seconds(table_time.as_secs_f64());
            format!("Tables that all boards share took {time} to build, which is in no figure.")
        });
        remark.iter().for_each(|remark| context.console.note(remark));
        let (provenances, filmer) = (std::slice::from_ref(&provenance), Some(filmer));
        let wrote = reporter.finish(&Origin { provenances, filmer, remark, context });
        let exit = ran?;
        wrote.map(|()| exit)
    }

    /// The boards of this shard.
    fn jobs<'a, P: Puzzle>(
        &'a self,
        puzzle: &'a P,
        context: &'a Context,
    ) -> impl Iterator<Item = Result<Job<P::Board>, Error>> + Send + 'a {
        let mut copies = HashMap::new();
        let mut job = move |numbered: Numbered<P::Board>| {
            let text = || puzzle.write(&numbered.board);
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
        let is_ours = self.shard.is_none_or(|it| (number - 1) % it.of == it.nth - 1);
        let text = text.filter(|text| text.len() <= html::MAX_BOARD_BYTES);
        is_ours.then_some(Known { number, file, identity, text })
    }

    /// `measure` takes an entry's place in `names`.
    fn trial(
        &self,
        Known { number: board, file, identity, text }: Known,
        names: &[String],
        log: Option<&Mutex<Log>>,
        measure: &dyn Fn(usize) -> Result<Measured, Error>,
    ) -> Result<Trial, Error> {
        let log = || log.map(|log| log.lock().unwrap_or_else(PoisonError::into_inner));
        let mut trial = Trial { text, ..Trial::default() };
        for (nth, name) in names.iter().enumerate() {
            let earlier = log().map_or(Ok(None), |mut log| log.find(identity, name))?;
            let is_new = earlier.is_none();
            let run = match earlier.ok_or(()).map_err(|()| measure(nth)) {
                Ok(earlier) => earlier,
                Err(Ok(Measured::Ran(record, layers))) => Logged::Ran { record, layers },
                Err(Ok(Measured::Refused(why))) => {
                    Logged::Refused { board, strategy: name.clone(), refused: why.to_string() }
                }
                Err(Ok(Measured::Cancelled)) => return Ok(Trial { is_cut_short: true, ..trial }),
                Err(Err(fault)) => {
                    trial.faults.push(fault);
                    trial.is_cut_short = true;
                    continue;
                }
            };
            if let Some(mut log) = log().filter(|_| is_new) {
                log.append(identity, trial.text.as_deref(), &run)?;
            }
            match run {
                Logged::Ran { record, layers } => {
                    trial.add(Record { board, file: file.into(), ..*record }, layers);
                }
                // An entry that the user named may not be left out.
                Logged::Refused { refused, .. } if self.strategy.contains(name) => {
                    return Err(Error::on_board(board, refused));
                }
                Logged::Refused { .. } => {}
            }
        }
        Ok(trial)
    }
}
