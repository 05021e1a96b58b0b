//! `solve`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::time::Instant;

use clap::Args;
use puzzle_kit::{Entry, Method, Puzzle, Roster, Runner, Step};

use crate::running::args;
use crate::running::engine::Engine;
use crate::running::record::{Record, Replayed, Verdict};
use crate::system::context::Context;
use crate::system::draw;
use crate::system::exit::{Error, Exit};
use crate::system::output::write_json;
use crate::system::sources::{Numbered, Sources};
use crate::system::units;

/// Find a shortest solution for each board
#[derive(Args)]
#[command(after_help = "\
$ solve boards.txt --show
$ solve boards.txt --strategy iddfs --max-moves 10 --json")]
pub(crate) struct Solve {
    /// Files of boards [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// How to search, as NAME[:OPTION=VALUE]... [default: the fastest for the board]
    #[arg(long, value_name = "ENTRY")]
    strategy: Option<String>,

    /// Draw the board after each move
    #[arg(long, conflicts_with = "json")]
    show: bool,

    /// Print a JSON object for each board
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    search: args::Search,
}

/// A board's result, put into words on the thread that found it.
struct Answer<B> {
    text: Vec<u8>,
    to_draw: Option<(B, Vec<Step<B>>)>,
    exit: Exit,
}

impl Solve {
    pub(crate) fn run<P: Puzzle>(
        &self,
        roster: Roster<P>,
        context: &Context,
    ) -> Result<Exit, Error> {
        let engine = &Engine::new(&self.search, context)?;
        let roster = roster.with_defaults(engine.plan());
        let named = self.strategy.as_deref().map(|text| roster.entry(text)).transpose()?;
        let methods = Method::all().map(|method| Ok((method, roster.entry(method.name())?)));
        let methods = &methods.collect::<Result<BTreeMap<_, _>, Error>>()?;
        let (named, puzzle) = (named.as_ref(), roster.puzzle());
        let work_done = AtomicU64::new(0);
        let make_worker = || {
            let mut runner = Runner::new(puzzle).adaptive(&work_done);
            move |numbered: Numbered<P::Board>| {
                let entry = named.unwrap_or_else(|| &methods[&puzzle.fastest(&numbered.board)]);
                self.answer(puzzle, entry, numbered, &mut runner, engine)
            }
        };
        engine.run(Sources::new(puzzle, &self.files, context), make_worker, |answer, out| {
            out.write_all(&answer.text)?;
            if let Some((start, steps)) = &answer.to_draw {
                draw::game(puzzle, start, steps, context.console.colour, out)?;
            }
            Ok(answer.exit)
        })
    }

    fn answer<P: Puzzle>(
        &self,
        puzzle: &P,
        entry: &Entry<P>,
        numbered: Numbered<P::Board>,
        runner: &mut Runner<P>,
        engine: &Engine,
    ) -> Result<Answer<P::Board>, Error> {
        let began = Instant::now();
        let run = engine.with_all_memory_if_need_be(
            numbered.number,
            || runner.run(&numbered.board, entry, &engine.limits),
            |run| run.as_ref().ok()?.report.outcome.stop_reason(),
        );
        let seconds = began.elapsed().as_secs_f64();
        let run = run.map_err(|cause| Error::on_board(numbered.number, cause))?;
        let Replayed { mut record, steps } =
            Record::replay(puzzle, entry, &numbered, &run, &engine.limits)?;
        record.seconds = seconds;

        let mut text = Vec::with_capacity(256);
        if self.json {
            write_json(&record, &mut text)?;
        } else {
            self.write_words(&record, &mut text)?;
        }
        let is_drawn = self.show && record.outcome == Verdict::Solved;
        let to_draw = is_drawn.then_some((numbered.board, steps));
        Ok(Answer { text, to_draw, exit: Exit::stopped_if(record.is_stopped()) })
    }

    fn write_words(&self, record: &Record, out: &mut impl Write) -> io::Result<()> {
        write!(out, "board {}", record.board)?;
        if self.files.len() > 1 {
            write!(out, " ({})", record.file)?;
        }
        write!(out, ": {}", record.summary())?;
        if !record.moves.is_empty() {
            write!(out, ": {}", record.moves.join(" "))?;
        }
        if let Some(about) = &record.about {
            write!(out, "\n  {about}")?;
        }
        if record.note.is_some() {
            return writeln!(out); // There was no search.
        }
        writeln!(
            out,
            "\n  {}: {} expanded, {} generated, {} stored, {}",
            record.strategy,
            units::count(record.expanded),
            units::count(record.generated),
            units::count(record.stored),
            units::seconds(record.seconds),
        )
    }
}
