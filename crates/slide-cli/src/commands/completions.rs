//! `completions`

use clap::Args;
use clap_complete::Shell;

use crate::system::context::Context;
use crate::system::exit::{Error, Exit};

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "$ completions bash > ~/.local/share/bash-completion/completions/$")]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(&self, mut line: clap::Command, context: &Context) -> Result<Exit, Error> {
        // Not straight to the output: `generate` panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut line, context.program, &mut script);
        context.console.print(|out| Ok(out.write_all(&script)?))?;
        Ok(Exit::Answered)
    }
}
