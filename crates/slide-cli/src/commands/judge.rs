//! `judge`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use marble_escape::{Board, MarbleEscape, SetupError};
use marble_judge::{Answer, Problem};

use crate::running::args;
use crate::running::engine::Engine;
use crate::system::context::Context;
use crate::system::exit::{Error, Exit};
use crate::system::sources::{Numbered, Sources};

/// Answer marble boards exactly as the Baekjoon judge expects
#[derive(Args)]
#[command(after_help = "\
$ judge board.txt
$ judge --problem 15644 < board.txt")]
pub(crate) struct Judge {
    /// Files of boards [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    asked: Asked,

    #[command(flatten)]
    resources: args::Resources,
}

/// The judge's problem.
#[derive(Args)]
pub(super) struct Asked {
    /// 13459: 1 if ten tilts are enough, else 0. 13460: the fewest tilts up to ten, else -1.
    /// 15644: that, and the tilts. 15653: the fewest with no limit
    #[arg(long, value_name = "N", default_value = "13460", value_parser = problem())]
    pub(super) problem: Problem,
}

fn problem() -> impl TypedValueParser<Value = Problem> {
    PossibleValuesParser::new(Problem::ALL.iter().map(|it| it.number())).try_map(|number| {
        Problem::ALL.iter().copied().find(|it| it.number() == number).ok_or("unknown problem")
    })
}

impl Judge {
    pub(crate) fn run(&self, context: &Context) -> Result<Exit, Error> {
        let engine = &Engine::new(&self.resources.clone().into(), context)?;
        let make_worker = || {
            let mut judge = marble_judge::Judge::new(self.asked.problem, engine.limits.clone());
            move |Numbered::<Board> { number, board, .. }| {
                let stop_reason = |answer: &_| match answer {
                    Err(SetupError::Stopped(reason)) => Some(*reason),
                    _ => None,
                };
                // The judge's format has no way to say "stopped", so the output ends there.
                let answer =
                    engine.with_all_memory_if_need_be(number, || judge.answer(&board), stop_reason);
                answer.map_err(|cause| Error::Stopped(format!("board {number}: {cause}")))
            }
        };
        let print = |answer: Answer, out: &mut dyn Write| {
            writeln!(out, "{answer}")?;
            Ok(Exit::Answered)
        };
        engine.run(Sources::new(&MarbleEscape::classic(), &self.files, context), make_worker, print)
    }
}
