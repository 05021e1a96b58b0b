//! `hunt`

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use clap::Args;
use marble_escape::MarbleEscape;
use marble_judge::{Contestant, CounterExample, Hunted, Program};
use serde::Serialize;

use super::judge::Asked;
use crate::system::console::plain;
use crate::system::context::Context;
use crate::system::draw;
use crate::system::exit::{Error, Exit};
use crate::system::output::write_json;
use crate::system::units;

/// How much of a program's output is shown.
const QUOTED_LINES: usize = 12;
const QUOTED_WIDTH: usize = 160;

/// Find a small marble board on which your own program fails
#[derive(Args)]
#[command(after_help = "\
$ hunt -- python3 mine.py
$ hunt --problem 15644 --runs 1000 -- ./mine")]
pub(crate) struct Hunt {
    #[command(flatten)]
    asked: Asked,

    /// How many boards to try
    #[arg(long, value_name = "N", default_value_t = 200)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,

    /// Another seed gives other boards
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How long the program may take for one board
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = units::parse_duration)]
    timeout: Duration,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// The program and its arguments. It is started with no shell, once for each board
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

/// Its fields are those of `--json`, and so are fixed.
#[derive(Serialize)]
struct Finding<'a> {
    found: bool,
    runs: usize,
    input: Option<String>,
    expected: Option<String>,
    got: Option<&'a str>,
    failure: Option<String>,
    remarks: Vec<String>,
}

impl Hunt {
    pub(crate) fn run(&self, context: &Context) -> Result<Exit, Error> {
        context.catch_signals();
        let (name, arguments) = (&self.command[0], &self.command[1..]);
        let mut program = Program::new(name, arguments, self.timeout, context.cancel.clone());
        let mut hunt = marble_judge::Hunt::new(self.asked.problem);
        (hunt.runs, hunt.seed) = (self.runs as usize, self.seed);

        let mut runs = 0;
        let hunted = hunt.run(&mut |input: &str| {
            context.console.show_done(runs, "run");
            runs += 1;
            program.attempt(input)
        });
        let hunted = hunted.map_err(|error| cannot_start(Path::new(name), &error))?;

        let exit = context.console.note_check(hunted.found.is_some());
        context.console.print(|out| {
            match &hunted.found {
                _ if self.json => write_json(&Finding::of(&hunted), out),
                Some(found) => explain(found, hunted.runs, context.console.colour, out),
                None => writeln!(out, "{} passed.", units::counted(hunted.runs, "board")),
            }?;
            Ok(exit)
        })
    }
}

impl<'a> Finding<'a> {
    fn of(Hunted { runs, found, .. }: &'a Hunted) -> Self {
        let found = found.as_ref();
        Self {
            found: found.is_some(),
            runs: *runs,
            input: found.map(|it| format!("{}\n", it.board)),
            expected: found.map(|it| it.expected.to_string()),
            got: found.map(|it| it.attempt.output.trim_end()),
            failure: found.map(|it| it.failure.to_string()),
            remarks: found.map(CounterExample::remarks).unwrap_or_default(),
        }
    }
}

fn cannot_start(program: &Path, error: &io::Error) -> Error {
    let name = program.display();
    let hint = match error.kind() {
        _ if program.is_file() && program.extension().is_some_and(|it| it == "py") => {
            format!("; try `-- python3 {name}`")
        }
        io::ErrorKind::NotFound if program.is_file() => format!("; try `-- ./{name}`"),
        io::ErrorKind::NotFound if name.to_string().contains(' ') => {
            "; no shell is used, so leave out the quotes".into()
        }
        _ => String::new(),
    };
    Error::usage(format!("cannot start {name}: {error}{hint}"))
}

fn explain(
    found: &CounterExample,
    run: usize,
    colour: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let CounterExample { board, expected, attempt, failure, .. } = found;
    writeln!(out, "Run {run} failed: {failure}. The smallest board found:\n\n{board}\n")?;
    quote("Expected", &expected.to_string(), out)?;
    quote("Got", &attempt.output, out)?;
    if !attempt.errors.trim().is_empty() {
        let lines: Vec<_> = attempt.errors.lines().collect();
        quote("Errors", &lines[lines.len().saturating_sub(QUOTED_LINES)..].join("\n"), out)?;
    }
    let remarks = found.remarks();
    if !remarks.is_empty() {
        writeln!(out, "\nWhat is special about it:")?;
        remarks.iter().try_for_each(|remark| writeln!(out, "  - {remark}"))?;
    }
    if let Some(tilts) = expected.tilts() {
        writeln!(out, "\nA shortest solution:")?;
        draw::game(&MarbleEscape::classic(), board, tilts, colour, out)?;
    }
    Ok(())
}

/// Prints the beginning of `text` after `label`, with nothing in it that could steer a terminal.
fn quote(label: &str, text: &str, out: &mut dyn Write) -> io::Result<()> {
    let text = if text.trim().is_empty() { "(nothing)" } else { text.trim_end() };
    let mut label = format!("{label}:");
    for line in text.lines().take(QUOTED_LINES) {
        let shown: String = line.chars().take(QUOTED_WIDTH).collect();
        let shown = plain(&shown);
        writeln!(out, "{:10}{shown}", std::mem::take(&mut label))?;
    }
    if text.lines().count() > QUOTED_LINES {
        writeln!(out, "{:10}...", "")?;
    }
    Ok(())
}
