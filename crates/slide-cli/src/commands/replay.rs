//! `replay`

use std::path::PathBuf;
use std::slice;

use clap::Args;
use puzzle_kit::{Puzzle, Replay as Game, Status};

use crate::system::console::plain;
use crate::system::context::Context;
use crate::system::draw;
use crate::system::exit::{Error, Exit};
use crate::system::sources::{Numbered, one_board};
use crate::system::units;

/// Check a list of moves, and say where it goes wrong
#[derive(Args)]
#[command(after_help = "\
$ replay board.txt LDRDL
$ replay board.txt down left
$ replay boards.txt --board 2 --show L D R")]
pub(crate) struct Replay {
    /// A file with the board, or - for standard input
    file: PathBuf,

    /// The moves as solve prints them; one-letter moves may be run together, or spelt out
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
    pub(crate) fn run<P: Puzzle>(
        &self,
        puzzle: &P,
        metric: Option<&str>,
        context: &Context,
    ) -> Result<Exit, Error> {
        context.catch_signals();
        let read = one_board(puzzle, slice::from_ref(&self.file), self.board, context)?;
        let Some(Numbered { board: start, .. }) = read else { return Ok(Exit::Interrupted) };
        let mut game = Game::new(puzzle, &start);
        let text = self.moves.join(" ");
        let names = puzzle.split_moves(&start, &text).unwrap_or_else(|| {
            split(&text, game.legal_steps().iter().all(|step| step.name.chars().count() == 1))
        });
        let verdict = play(&mut game, &names, metric);
        let exit = context.console.note_check(verdict.is_err());
        context.console.print(|out| {
            let (Ok(words) | Err(words)) = &verdict;
            writeln!(out, "{words}")?;
            if self.show {
                draw::game(puzzle, &start, game.moves(), context.console.colour, out)?;
            }
            Ok(exit)
        })
    }
}

/// How the moves win, or how they do not.
fn play<P: Puzzle>(
    game: &mut Game<P>,
    names: &[String],
    metric: Option<&str>,
) -> Result<String, String> {
    for (nth, name) in (1..).zip(names) {
        let name = &plain(name);
        match (game.play(name), game.status()) {
            (Err(_), Status::Won) => {
                return Err(format!("move {nth} ({name}): the game is already won"));
            }
            (Err(illegal), _) => return Err(format!("move {nth} ({name}): {illegal}")),
            (_, Status::Lost(why)) => return Err(format!("move {nth} ({name}) loses: {why}")),
            _ => {}
        }
    }
    let mut moves = units::counted(game.steps().len(), "move");
    if let Some(metric) = metric {
        let cost = game.cost(metric).ok_or("the total cost is too large to hold")?;
        moves += &format!(", at a cost of {}", units::count(cost));
    }
    match game.status() {
        Status::Won => Ok(format!("the board is won in {moves}")),
        _ => Err(format!("the board is not won after {moves}")),
    }
}

/// Takes a JSON list apart as well.
fn split(text: &str, are_letters: bool) -> Vec<String> {
    let is_gap = |it: char| it.is_whitespace() || matches!(it, ',' | ';' | '[' | ']' | '"' | '\'');
    text.split(is_gap)
        .map(|word| if are_letters && is_direction(word) { &word[..1] } else { word })
        .flat_map(|word| word.split_inclusive(|_| are_letters))
        .map(String::from)
        .collect()
}

fn is_direction(word: &str) -> bool {
    ["up", "down", "left", "right"].iter().any(|it| it.eq_ignore_ascii_case(word))
}
