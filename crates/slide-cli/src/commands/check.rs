//! `check`

use std::path::PathBuf;

use clap::Args;
use puzzle_kit::check::{self, Coverage, Fault, RANDOM_BOARDS, STATES};
use puzzle_kit::{Puzzle, Rng, Roster};

use crate::running::args;
use crate::running::engine::Engine;
use crate::system::context::Context;
use crate::system::exit::{Error, Exit};
use crate::system::sources::Sources;
use crate::system::units;

/// Look for mistakes in the puzzle's own code
///
/// It plays the plain rules beside the search problem, reads back what is written, checks the names
/// of moves, and runs every law. Exit status 3 means that something could not be tested.
#[derive(Args)]
#[command(after_help = "\
$ check
$ check boards.txt --states 500000")]
pub(crate) struct Check {
    /// Files of boards, or - for standard input [default: 20 random boards]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Another seed gives other random boards
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "files")]
    seed: u64,

    /// Check a space of up to this many states whole, and sample a larger one in proportion
    #[arg(long, value_name = "N", default_value_t = STATES as u32, value_parser = clap::value_parser!(u32).range(1..))]
    states: u32,

    /// Memory for the puzzle's tables, such as 1G [default: 3/4 of what is free]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    max_memory: Option<usize>,
}

impl Check {
    pub(crate) fn run<P: Puzzle>(
        &self,
        roster: &Roster<P>,
        context: &Context,
    ) -> Result<Exit, Error> {
        let resources =
            args::Resources { max_memory: self.max_memory, threads: Some(1), ..Default::default() };
        let (engine, puzzle) = (Engine::new(&resources.into(), context)?, roster.puzzle());
        let mut rng = Rng::new(self.seed);
        let boards: &mut dyn Iterator<Item = Result<P::Board, Error>> = match self.files.is_empty()
        {
            true => &mut (0..RANDOM_BOARDS).map(|_| Ok(puzzle.random(&mut rng))),
            false => &mut Sources::new(puzzle, &self.files, context).map(|read| Ok(read?.board)),
        };
        let mut check_next = |coverage: &mut Coverage| {
            let Some(board) = boards.next().transpose()? else { return Ok(Checked::NoMore) };
            Ok(match check::board(roster, &board, self.states as usize, &engine.limits, coverage) {
                Ok(()) => Checked::Sound,
                Err(fault) => Checked::Faulty { start: puzzle.write(&board), fault },
            })
        };
        check_all(&mut check_next, context)
    }
}

enum Checked {
    Sound,
    Faulty { start: String, fault: Fault },
    NoMore,
}

fn check_all(
    check_next: &mut dyn FnMut(&mut Coverage) -> Result<Checked, Error>,
    Context { console, cancel, .. }: &Context,
) -> Result<Exit, Error> {
    let mut coverage = Coverage::default();
    for number in (1..).take_while(|_| !cancel.is_cancelled()) {
        match check_next(&mut coverage)? {
            Checked::Sound => console.show_done(number, "board"),
            Checked::Faulty { start, fault } => {
                let exit = console.note_check(true);
                console.print(|out| Ok(writeln!(out, "board {number}:\n{start}\n\n{fault}")?))?;
                return Ok(exit);
            }
            Checked::NoMore => break,
        }
    }
    console.print(|out| Ok(write!(out, "{}", words(&coverage))?))?;
    Ok(Exit::stopped_if(coverage.untested().next().is_some() || coverage.stopped.is_some()))
}

fn words(coverage: &Coverage) -> String {
    let mut text = format!(
        "No fault on {}.\n  held: moves, goals, names and text agree, in {}\n",
        units::counted(coverage.boards, "board"),
        units::counted(coverage.positions, "position"),
    );
    for (law, &problems) in &coverage.laws {
        text += &match problems {
            0 => format!("  NOT TESTED: {law}; give a board that can be solved\n"),
            _ => format!("  held: {law}\n"),
        };
    }
    if let Some(reason) = coverage.stopped {
        text += &format!("  NOT TESTED: problems whose tables were stopped by the {reason}\n");
    }
    text += &format!("The laws were checked on {}.\n", units::counted(coverage.states, "state"));
    match coverage.sampled {
        0 => text + "Every space was checked whole.\n",
        _ => text + "Some spaces were too large to check whole; --states N looks harder.\n",
    }
}
