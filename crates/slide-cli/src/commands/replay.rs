//! `replay`

use std::path::PathBuf;
use std::slice;

use clap::Args;
use puzzle_kit::{Puzzle, Replay as Game, Status};

use crate::system::context::Context;
use crate::system::draw;
use crate::system::exit::{Error, Exit};
use crate::system::sources::Sources;
use crate::system::units;

/// Check a list of moves, and say where it goes wrong
#[derive(Args)]
#[command(after_help = "\
$ replay board.txt LDRDL
$ replay boards.txt --board 2 --show L D R")]
pub(crate) struct Replay {
    /// A file with the board, or - for standard input
    file: PathBuf,

    /// The moves as solve prints them; one-letter moves may be run together
    #[arg(required = true)]
    moves: Vec<String>,

    /// Which board, if the file has several
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    board: Option<u64>,

    /// Draw the board after each move
    #[arg(long)]
    show: bool,
}

impl Replay {
    pub(crate) fn run<P: Puzzle>(&self, puzzle: &P, context: &Context) -> Result<Exit, Error> {
        context.catch_signals();
        let Some(start) = self.start(puzzle, context)? else { return Ok(Exit::Interrupted) };
        let mut game = Game::new(puzzle, &start);
        let verdict = play(&mut game, &self.moves);
        context.console.print(|out| {
            let (Ok(words) | Err(words)) = &verdict;
            writeln!(out, "{words}")?;
            if self.show {
                draw::game(puzzle, &start, game.steps(), context.console.colour, out)?;
            }
            Ok(if verdict.is_ok() { Exit::Answered } else { Exit::CheckFailed })
        })
    }

    /// `None` after Ctrl-C.
    fn start<P: Puzzle>(&self, puzzle: &P, context: &Context) -> Result<Option<P::Board>, Error> {
        let mut last = None;
        for numbered in Sources::new(puzzle, slice::from_ref(&self.file), context) {
            let numbered = numbered?;
            if self.board == Some(numbered.number) {
                return Ok(Some(numbered.board));
            } else if self.board.is_none() && last.is_some() {
                let cause =
                    format!("{} has several boards; choose one with --board", numbered.file);
                return Err(Error::usage(cause));
            }
            last = Some(numbered);
        }
        match last {
            Some(numbered) if self.board.is_some() => {
                let boards = units::counted(numbered.number, "board");
                Err(Error::usage(format!("{} has only {boards}", numbered.file)))
            }
            last => Ok(last.map(|numbered| numbered.board)),
        }
    }
}

/// How the moves win, or how they do not.
fn play<P: Puzzle>(game: &mut Game<P>, arguments: &[String]) -> Result<String, String> {
    let are_letters = game.legal_steps().iter().all(|step| step.name.chars().count() == 1);
    for (nth, name) in (1..).zip(names(arguments, are_letters)) {
        match (game.play(name), game.status()) {
            (Err(_), Status::Won) => {
                return Err(format!("move {nth} ({name}): the game is already won"));
            }
            (Err(illegal), _) => return Err(format!("move {nth} ({name}): {illegal}")),
            (_, Status::Lost(why)) => return Err(format!("move {nth} ({name}) loses: {why}")),
            _ => {}
        }
    }
    let moves = units::counted(game.steps().len(), "move");
    match game.status() {
        Status::Won => Ok(format!("the board is won in {moves}")),
        _ => Err(format!("the board is not won after {moves}")),
    }
}

/// Takes a JSON list apart as well.
fn names(arguments: &[String], are_letters: bool) -> impl Iterator<Item = &str> {
    let is_gap = |it: char| it.is_whitespace() || matches!(it, ',' | ';' | '[' | ']' | '"' | '\'');
    let words = arguments.iter().flat_map(move |argument| argument.split(is_gap));
    words.flat_map(move |word| word.split_inclusive(move |_| are_letters))
}
