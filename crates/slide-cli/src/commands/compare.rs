//! `compare`

use std::collections::HashMap;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use clap::Args;
use puzzle_kit::{Entry, Puzzle, Roster, Settings};

use crate::reporting::html::{self, Origin};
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

/// A board to measure.
struct Job<B> {
    numbered: Numbered<B>,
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
        search.resources.timeout.get_or_insert(DEFAULT_TIMEOUT);
        search.resources.threads.get_or_insert(1);
        let engine = Engine::new(&search, context)?;
        let roster = search.applied_to(roster, engine.threads())?;
        let (puzzle, entries) = (roster.puzzle(), args::entries(&self.strategy, &roster)?);
        output::check(
            &self.files,
            self.outputs.files().into_iter().chain([(&self.log, log::KIND)]),
        )?;

        let provenance = Provenance::here(P::NAME, settings, &search, context);
        let log = self.log.as_deref().map(|path| Log::open(path, &provenance, &context.console));
        let log = log.transpose()?.map(Mutex::new);
        let names = entries.iter().map(|entry| entry.name().into()).collect();
        let mut reporter = Reporter::new(&self.outputs, names, &context.console);
        let bench = Bench { puzzle, engine: &engine, table_time: Mutex::default() };

        let measure = |job| self.trial(job, &entries, &bench, log.as_ref());
        let jobs = OneByOne(self.jobs(puzzle, context));
        let ran = engine.run(jobs, || measure, |trial, out| reporter.take(trial, out));

        // Whatever ended the runs, those that are finished are written.
        let table_time = bench.table_time.into_inner().unwrap_or_default();
        let remark = (!table_time.is_zero()).then(|| {
            let time = units::seconds(table_time.as_secs_f64());
            format!("Tables that all boards share took {time} to build, which is in no figure.")
        });
        remark.iter().for_each(|remark| context.console.note(remark));
        let (provenances, filmer) = (std::slice::from_ref(&provenance), Some(html::film::<P> as _));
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
        let mut copies = HashMap::<u64, u32>::new();
        let mut job = move |numbered: Numbered<P::Board>| {
            let is_needed = self.log.is_some() || self.outputs.has_page();
            let text = is_needed.then(|| puzzle.write(&numbered.board));
            let mut identity = Identity { id: 0, copy: 0 };
            if let Some(text) = text.as_ref().filter(|_| self.log.is_some()) {
                identity.id = Identity::id_of(text);
                identity.copy = *copies.entry(identity.id).and_modify(|it| *it += 1).or_default();
            }
            let is_ours = self.shard.is_none_or(|it| (numbered.number - 1) % it.of == it.nth - 1);
            let text = text.filter(|text| text.len() <= html::MAX_BOARD_BYTES);
            is_ours.then_some(Job { numbered, identity, text })
        };
        Sources::new(puzzle, &self.files, context)
            .filter_map(move |read| read.map(&mut job).transpose())
    }

    fn trial<P: Puzzle>(
        &self,
        Job { numbered, identity, text }: Job<P::Board>,
        entries: &[Entry<P>],
        bench: &Bench<P>,
        log: Option<&Mutex<Log>>,
    ) -> Result<Trial, Error> {
        let log = || log.map(|log| log.lock().unwrap_or_else(PoisonError::into_inner));
        let (board, mut trial) = (numbered.number, Trial { text, ..Trial::default() });
        for entry in entries {
            let earlier = log().map_or(Ok(None), |mut log| log.find(identity, entry.name()))?;
            let is_new = earlier.is_none();
            let run = match earlier.ok_or(()).map_err(|()| bench.measure(&numbered, entry)) {
                Ok(earlier) => earlier,
                Err(Ok(Measured::Ran(record, layers))) => Logged::Ran { record, layers },
                Err(Ok(Measured::Refused(why))) => Logged::Refused {
                    board,
                    strategy: entry.name().into(),
                    refused: why.to_string(),
                },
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
                    trial.add(Record { board, file: numbered.file.into(), ..*record }, layers);
                }
                // An entry that the user named may not be left out.
                Logged::Refused { refused, .. }
                    if self.strategy.iter().any(|it| it == entry.name()) =>
                {
                    return Err(Error::on_board(board, refused));
                }
                Logged::Refused { .. } => {}
            }
        }
        Ok(trial)
    }
}
