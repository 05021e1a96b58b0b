//! `explore`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use puzzle_kit::{Puzzle, Runner};
use serde::Serialize;

use crate::running::args;
use crate::running::engine::Engine;
use crate::running::record::Stop;
use crate::system::context::Context;
use crate::system::exit::{Error, Exit};
use crate::system::output::write_json;
use crate::system::sources::{Numbered, Sources};
use crate::system::units;

const BAR_WIDTH: u64 = 40;

/// Count the states that can be reached, by depth
#[derive(Args)]
#[command(after_help = "\
$ explore board.txt
$ explore board.txt --max-moves 5 --json")]
pub(crate) struct Explore {
    /// Files of boards [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print a JSON object for each board
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    bounds: args::Bounds,
}

/// Its fields are those of `--json`, and so are fixed.
#[derive(Serialize)]
struct Count {
    board: u64,
    states: u64,
    layers: Vec<u64>,
    complete: bool,
    stopped_by: Option<Stop>,
    seconds: f64,
}

impl Explore {
    pub(crate) fn run<P: Puzzle>(&self, puzzle: &P, context: &Context) -> Result<Exit, Error> {
        let engine = Engine::new(&self.bounds, context)?;
        let count = |numbered: Numbered<P::Board>| {
            let began = Instant::now();
            let census = engine.with_all_memory_if_need_be(
                numbered.number,
                || Runner::new(puzzle).explore_in_parallel(&numbered.board, &engine.limits),
                |census| census.stopped,
            );
            Ok(Count {
                board: numbered.number,
                states: census.states(),
                complete: census.complete,
                stopped_by: census.stopped.map(Stop::from),
                layers: census.layers,
                seconds: began.elapsed().as_secs_f64(),
            })
        };
        let boards = Sources::new(puzzle, &self.files, context);
        engine.run(boards, || count, |count, out| self.print(&count, out))
    }

    fn print(&self, count: &Count, out: &mut dyn Write) -> Result<Exit, Error> {
        if self.json { write_json(count, out) } else { count.write_words(out) }?;
        Ok(Exit::stopped_if(count.stopped_by.is_some()))
    }
}

impl Count {
    fn write_words(&self, out: &mut dyn Write) -> io::Result<()> {
        let states = units::counted(self.states, "state");
        let depth = units::counted(self.layers.len().saturating_sub(1), "move");
        write!(out, "board {}: ", self.board)?;
        match self.stopped_by {
            Some(stop) => {
                writeln!(out, "{stop}, after {states} within {depth}")
            }
            None if self.complete => writeln!(out, "{states}, the furthest {depth} away"),
            None => writeln!(out, "{states} within {depth}"),
        }?;
        let widest = self.layers.iter().copied().max().unwrap_or(1);
        let width = units::count(widest).len().max("states".len());
        writeln!(out, "  depth  {:>width$}", "states")?;
        for (depth, &states) in self.layers.iter().enumerate() {
            let bar = "▇".repeat((states * BAR_WIDTH).div_ceil(widest) as usize);
            writeln!(out, "  {depth:>5}  {:>width$}  {bar}", units::count(states))?;
        }
        Ok(())
    }
}
