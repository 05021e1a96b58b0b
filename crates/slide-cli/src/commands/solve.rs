//! `solve`

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::time::Instant;

use clap::Args;
use puzzle_kit::{Entry, Finding, Kind, Puzzle, Reading, Roster, Runner};

use crate::running::args;
use crate::running::engine::Engine;
use crate::running::record::{self, Record, Stop, Verdict};
use crate::system::console::plain;
use crate::system::context::Context;
use crate::system::draw;
use crate::system::exit::{Error, Exit};
use crate::system::sources::{Numbered, Sources};
use crate::system::units;

/// Find a shortest solution for each board
#[derive(Args)]
#[command(after_help = "\
$ solve boards.txt --show
$ solve boards.txt --strategy iddfs --max-moves 10 --json
$ solve boards.txt --count-solutions")]
pub(crate) struct Solve {
    /// Files of boards [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// How to search, as NAME[:OPTION=VALUE]... [default: the fastest for the board]
    #[arg(long, value_name = "ENTRY")]
    strategy: Option<String>,

    /// Say how many shortest solutions there are
    #[arg(long)]
    count_solutions: bool,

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
struct Answer<P: Puzzle> {
    text: Vec<u8>,
    to_draw: Option<(P::Board, Vec<P::Move>)>,
    exit: Exit,
}

/// What searches a board: one entry, or two in a race.
struct Entries<'a, P: Puzzle> {
    first: &'a Entry<'a, P>,
    rival: Option<&'a Entry<'a, P>>,
}

impl<P: Puzzle> Entries<'_, P> {
    fn search(
        &self,
        puzzle: &P,
        numbered: &Numbered<P::Board>,
        runner: &mut Runner<P>,
        engine: &Engine,
    ) -> Result<(Record, Finding<P::Move>), Error> {
        let (&Self { first, rival }, began) = (self, Instant::now());
        let run = engine.with_all_memory_if_need_be(
            numbered.number,
            || match rival {
                None => runner.run(&numbered.board, first, &engine.limits).map(|run| (first, run)),
                Some(rival) => (runner.race(&numbered.board, [first, rival], &engine.limits))
                    .map(|(nth, run)| ([first, rival][nth], run)),
            },
            |run| run.as_ref().ok()?.1.report.outcome.stop_reason(),
        );
        let seconds = began.elapsed().as_secs_f64();
        let (entry, run) = run.map_err(|cause| Error::on_board(numbered.number, cause))?;
        let mut record = record::replay(puzzle, entry, numbered, &run, &engine.limits)?;
        record.seconds = seconds;
        Ok((record, run))
    }
}

impl Solve {
    pub(crate) fn run<P: Puzzle>(
        &self,
        roster: Roster<P>,
        context: &Context,
    ) -> Result<Exit, Error> {
        let engine = &Engine::new(&self.search.bounds, context)?;
        if !self.show {
            context.signals.wait_for_results();
        }
        let roster = self.search.applied_to(roster, engine.threads())?;
        let named = self.strategy.as_deref().or(roster.cost().map(|_| "astar"));
        let entry = named.map(|text| roster.entry(text)).transpose()?;
        let is_shortest = |entry: &Entry<P>| entry.cost().is_none() && entry.kind() != Kind::Quick;
        if self.count_solutions && !entry.as_ref().is_none_or(is_shortest) {
            return Err(Error::usage(
                "--count-solutions counts those with the fewest moves, so it does not go with --cost or a quick strategy",
            ));
        }
        let (roster, puzzle, entry) = (&roster, roster.puzzle(), &entry);
        let work_done = AtomicU64::new(0);
        let make_worker = || {
            let mut runner = Runner::new(puzzle).adaptive(&work_done);
            let mut suggested: Option<(&str, Entry<P>)> = None;
            move |numbered: Numbered<P::Board>| {
                let entry = match (entry, &mut suggested) {
                    (Some(named), _) => named,
                    (None, suggested) => {
                        let text = puzzle.fastest(&numbered.board);
                        match suggested {
                            Some((last, entry)) if *last == text => entry,
                            _ => &suggested.insert((text, roster.suggested_entry(text)?)).1,
                        }
                    }
                };
                let rival = puzzle.rival(&numbered.board).filter(|_| named.is_none());
                let rival = rival.map(|text| roster.entry(text)).transpose()?;
                let entries = Entries { first: entry, rival: rival.as_ref() };
                self.answer(puzzle, entries, numbered, &mut runner, engine)
            }
        };
        engine.run(Sources::new(puzzle, &self.files, context), make_worker, |answer, out| {
            out.write_all(&answer.text)?;
            if let Some((start, moves)) = &answer.to_draw {
                // A signal may cut the drawing short, but not the answer.
                out.flush()?;
                draw::game(puzzle, start, moves, context.console.colour, out)?;
            }
            Ok(answer.exit)
        })
    }

    fn answer<P: Puzzle>(
        &self,
        puzzle: &P,
        entries: Entries<P>,
        numbered: Numbered<P::Board>,
        runner: &mut Runner<P>,
        engine: &Engine,
    ) -> Result<Answer<P>, Error> {
        let (mut record, run) = entries.search(puzzle, &numbered, runner, engine)?;
        let mut exit = Exit::stopped_if(record.is_stopped());
        if self.count_solutions {
            exit = exit.max(count_solutions(&mut record, &numbered.board, runner, engine));
        }

        let mut both_readings = None;
        if let Some(Reading { board, rule, instead_of }) = puzzle.other_reading(&numbered.board) {
            let other = Numbered { board, name: None, ..numbered };
            let (other, _) = entries.search(puzzle, &other, runner, engine)?;
            if (other.outcome, other.total()) != (record.outcome, record.total()) {
                let summary = record::summary(&other);
                let second = format!("{} {rule}", summary.trim_start_matches("solved in "));
                both_readings =
                    Some(format!("{} {instead_of}; {second}", record::summary(&record)));
                if self.json {
                    record.note =
                        Some(record.note.map_or(second.clone(), |it| format!("{second}; {it}")));
                }
            }
        }

        let text = self.text(&record, both_readings)?;
        let shown = run.report.outcome.moves().filter(|_| self.show);
        let to_draw = shown.map(|moves| (numbered.board, moves.to_vec()));
        Ok(Answer { text, to_draw, exit })
    }

    fn text(&self, record: &Record, both_readings: Option<String>) -> io::Result<Vec<u8>> {
        let mut text = Vec::with_capacity(768);
        if self.json {
            record.write_json(&mut text);
        } else {
            self.write_words(record, both_readings, &mut text)?;
        }
        Ok(text)
    }

    fn write_words(
        &self,
        record: &Record,
        both_readings: Option<String>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        write!(out, "board {}", record.board)?;
        if self.files.len() > 1 {
            write!(out, " ({})", plain(&record.file))?;
        }
        let gap = if both_readings.is_some() { "\n  moves: " } else { ": " };
        write!(out, ": {}", both_readings.unwrap_or_else(|| record::summary(record)))?;
        if !record.moves.is_empty() {
            write!(out, "{gap}{}", record.moves.join(" "))?;
        }
        if let Some(about) = &record.about {
            write!(out, "\n  {about}")?;
        }
        match (record.outcome, &record.note, record.solutions) {
            (Verdict::Unsolvable, Some(_), _) => return writeln!(out), // There was no search.
            (_, Some(note), _) => write!(out, "\n  {note}")?,
            (_, _, Some(1)) => write!(out, "\n  it is the only shortest solution")?,
            (_, _, Some(count @ 2..)) => {
                write!(out, "\n  it is one of {} shortest solutions", units::count(count))?;
            }
            _ => {}
        }
        write!(
            out,
            "\n  {}: {} expanded, {} generated, {} stored, ",
            record.strategy,
            units::count(record.expanded),
            units::count(record.generated),
            units::count(record.stored),
        )?;
        for (name, &count) in &record.counters {
            write!(out, "{} {name}, ", units::count(count))?;
        }
        writeln!(out, "{}", units::seconds(record.seconds))
    }
}

/// Puts the number of shortest solutions into `record`, or the reason that there is none.
fn count_solutions<P: Puzzle>(
    record: &mut Record,
    board: &P::Board,
    runner: &Runner<P>,
    engine: &Engine,
) -> Exit {
    let count = || runner.count_shortest(board, &engine.limits);
    let counted = match record.outcome {
        Verdict::Solved => engine.with_all_memory_if_need_be(record.board, count, |it| it.err()),
        Verdict::Unsolvable => Ok(Some(0)),
        _ => return Exit::Answered,
    };
    match counted {
        Ok(Some(count)) => record.solutions = Some(count),
        Ok(None) => {
            record.note =
                Some(format!("there are more than {} shortest solutions", units::count(u64::MAX)));
        }
        Err(reason) => {
            record.note = Some(format!("the count of solutions was {}", Stop::from(reason)));
        }
    }
    Exit::stopped_if(counted.is_err())
}
