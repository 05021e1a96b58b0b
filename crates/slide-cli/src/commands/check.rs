//! `check`

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::Args;
use puzzle_kit::check::{self, Coverage, STATES};
use puzzle_kit::{Puzzle, Roster};
use state_search::parallel::AtHand;

use crate::running::args;
use crate::running::engine::Engine;
use crate::system::context::Context;
use crate::system::exit::{Error, Exit};
use crate::system::sources::{Numbered, Sources};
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
    /// Files of boards, or - for standard input [default: the example and 19 random boards]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Another seed gives other random boards
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "files")]
    seed: u64,

    /// Check a space of up to this many states whole, and sample a larger one in proportion
    #[arg(long, value_name = "N", default_value_t = STATES as u32, value_parser = clap::value_parser!(u32).range(1..))]
    states: u32,

    /// Memory for the puzzle's tables and the check, such as 1G [default: 3/4 of what is free]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_bytes)]
    max_memory: Option<usize>,
}

impl Check {
    pub(crate) fn run<P: Puzzle>(
        &self,
        roster: &Roster<P>,
        context: &Context,
    ) -> Result<Exit, Error> {
        let resources = args::Resources { max_memory: self.max_memory, ..Default::default() };
        let (engine, puzzle) = (Engine::new(&resources.into(), context)?, roster.puzzle());
        let has_fault = AtomicBool::new(false);
        let check = |board: &P::Board| {
            let (mut coverage, states) = (Coverage::default(), self.states as usize);
            // A board after a faulty one is not looked at.
            if !has_fault.load(Relaxed) {
                check::board(roster, board, states, &engine.limits, &mut coverage)
                    .map_err(|fault| format!("{}\n\n{fault}", puzzle.write(board)))?;
            }
            Ok::<_, String>(coverage)
        };
        let (mut total, mut exit) = (Coverage::default(), None);
        let note = |checked, out: &mut dyn Write| {
            match checked {
                _ if exit.is_some() => {}
                Ok(coverage) => total.merge(coverage),
                Err(fault) => {
                    has_fault.store(true, Relaxed);
                    exit = Some(context.console.note_check(true));
                    writeln!(out, "board {}:\n{fault}", total.boards + 1)?;
                }
            }
            Ok(Exit::Answered)
        };
        if self.files.is_empty() {
            let boards = check::own_boards(puzzle, self.seed).into_iter().map(Ok);
            engine.run(AtHand(boards), || |board| Ok(check(&board)), note)?;
        } else {
            let boards = Sources::new(puzzle, &self.files, context);
            engine.run(boards, || |read: Numbered<_>| Ok(check(&read.board)), note)?;
        }
        if let Some(exit) = exit {
            return Ok(exit);
        }
        context.console.print(|out| Ok(write!(out, "{}", words(&total))?))?;
        Ok(Exit::stopped_if(total.untested().next().is_some() || total.stopped.is_some()))
    }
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
        text += &format!("  NOT TESTED: what lay beyond the {reason}\n");
    }
    text += &format!("The laws were checked on {}.\n", units::counted(coverage.states, "state"));
    match coverage.sampled {
        0 => text + "Every space was checked whole.\n",
        _ => text + "Some spaces were too large to check whole; --states N looks harder.\n",
    }
}
