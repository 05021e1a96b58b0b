//! `generate`

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::ops::RangeInclusive;

use clap::Args;
use puzzle_kit::{Generator, Puzzle, Rng, Shortfall, Target};
use state_search::parallel::AtHand;

use crate::running::args;
use crate::running::engine::Engine;
use crate::system::context::Context;
use crate::system::exit::{Error, Exit};
use crate::system::units;

/// Write distinct boards, the same ones for the same seed
#[derive(Args)]
#[command(after_help = "\
$ generate --length 12 --count 20 > boards.txt
$ generate --length 1..10 --count 30 --seed 1 | $ compare")]
pub(crate) struct Generate {
    /// The moves that each board needs, or a range to spread evenly over [default: any]
    #[arg(long, value_name = "N|A..B", value_parser = parse_lengths)]
    length: Option<RangeInclusive<u32>>,

    /// Boards with no solution
    #[arg(long, conflicts_with = "length")]
    unsolvable: bool,

    /// How many boards [default: one of each length]
    #[arg(long, value_name = "N")]
    count: Option<u32>,

    /// Another seed gives other boards
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    bounds: args::Bounds,
}

/// One board to find. With choices of its own, it comes out the same on any thread.
struct Order {
    target: Target,
    rng: Rng,
}

impl Generate {
    pub(crate) fn run<P: Puzzle>(&self, puzzle: &P, context: &Context) -> Result<Exit, Error> {
        if let Some((lengths, most)) = self.length.as_ref().zip(self.bounds.max_moves)
            && *lengths.end() > most
        {
            let longest = units::counted(*lengths.end(), "move");
            return Err(Error::usage(format!("--max-moves {most} rules out a board of {longest}")));
        }
        let engine = Engine::new(&self.bounds, context)?;
        let generator = Generator::new(puzzle, &engine.limits);
        // One type of test for both calls, so that the generator is compiled once.
        let generate = |target, rng: &mut Rng, is_new: &dyn Fn(&P::Board) -> bool| {
            generator.find(target, rng, is_new)
        };
        let find = |order: Order| {
            let attempt = || {
                let mut rng = order.rng.clone();
                (generate(order.target, &mut rng, &|_| true), Order { rng, ..order })
            };
            Ok(engine.with_all_memory_if_need_be(self.count(), attempt, |(found, _)| {
                found.as_ref().err()?.stopped
            }))
        };

        let fingerprint = |board: &P::Board| {
            BuildHasherDefault::<DefaultHasher>::new().hash_one(board.to_string())
        };
        let mut written = HashSet::new();
        let print = |(found, mut order): (Result<_, _>, Order), out: &mut dyn Write| {
            let is_new = |board: &P::Board| !written.contains(&fingerprint(board));
            let found = match found {
                Ok(board) if !is_new(&board) => generate(order.target, &mut order.rng, &is_new),
                found => found,
            };
            match found {
                Ok(board) => {
                    // Two boards alone could be taken for a start and its goal.
                    let text =
                        if self.count() == 2 { puzzle.write(&board) } else { board.to_string() };
                    writeln!(out, "{}{text}", if written.is_empty() { "" } else { "\n" })?;
                    written.insert(fingerprint(&board));
                    Ok(Exit::Answered)
                }
                Err(_) if context.was_interrupted() => Ok(Exit::Interrupted),
                Err(_) if !puzzle.makes_random_boards() => Err(Error::usage(format!(
                    "{} cannot make random boards, and no other that it knows of will do; \
                     give it a method `random`",
                    P::NAME
                ))),
                Err(shortfall) => Err(excuse(order.target, written.len(), &shortfall)),
            }
        };
        engine.run(AtHand(self.orders()), || find, print)
    }

    fn lengths(&self) -> u64 {
        self.length.clone().map_or(1, |range| range.count() as u64)
    }

    fn count(&self) -> u64 {
        self.count.map_or(self.lengths(), u64::from)
    }

    fn orders(&self) -> impl Iterator<Item = Result<Order, Error>> + Send {
        let (lengths, count) = (self.lengths(), self.count());
        let mut rng = Rng::new(self.seed);
        (0..count).map(move |nth| {
            // With fewer boards than lengths, both ends of the range still get one.
            let offset = match count {
                2.. if count < lengths => nth * (lengths - 1) / (count - 1),
                _ => nth * lengths / count,
            };
            let target = match &self.length {
                Some(range) => Target::Length(*range.start() as usize + offset as usize),
                None if self.unsolvable => Target::Unsolvable,
                None => Target::Solvable,
            };
            Ok(Order { target, rng: rng.fork() })
        })
    }
}

fn excuse(target: Target, written: usize, shortfall: &Shortfall<impl std::fmt::Display>) -> Error {
    let wanted = match target {
        Target::Length(length) => format!("board of {}", units::counted(length, "move")),
        Target::Unsolvable => "unsolvable board".into(),
        _ => "solvable board".into(),
    };
    let mut message = match written {
        0 => format!("found no {wanted}"),
        _ => format!("after {}, found no new {wanted}", units::counted(written, "board")),
    };
    message += &match shortfall.stopped {
        Some(reason) => format!(" within the {reason}"),
        None if shortfall.has_run_out => {
            ": the same boards keep coming, so there seems to be none".into()
        }
        None => "; --timeout sets how long to look".into(),
    };
    if let Some((length, board)) = &shortfall.closest {
        message += &format!("\nThe closest takes {}:\n{board}", units::counted(*length, "move"));
    }
    Error::Stopped(message)
}

fn parse_lengths(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let ends = ["..=", "..", "-"].into_iter().find_map(|dots| text.split_once(dots));
    let (first, last) = ends.unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("write a length of 1 or more, or a rising range such as 1..30"),
    }
}
