//! `report`

use std::path::PathBuf;

use clap::Args;

use crate::reporting::html::{Filmer, Origin};
use crate::reporting::log::Index;
use crate::reporting::{Outputs, Reporter};
use crate::system::context::Context;
use crate::system::exit::{Error, Exit};
use crate::system::output;

/// Merge the logs of compare into tables and a page, without searching
#[derive(Args)]
#[command(after_help = "\
$ report *.log --html report.html
$ report runs.log --format latex > table.tex")]
pub(crate) struct Report {
    /// What compare wrote with --log, --json or --csv; - is standard input
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,

    #[command(flatten)]
    outputs: Outputs,
}

impl Report {
    /// `filmer_for` takes the name of a puzzle.
    pub(crate) fn run(
        &self,
        filmer_for: impl Fn(&str) -> Option<Filmer>,
        context: &Context,
    ) -> Result<Exit, Error> {
        output::check(&self.logs, &self.outputs.files())?;
        let mut index = Index::of_logs(&self.logs, &context.console)?;
        if index.entries.is_empty() {
            return Err(Error::usage("there is no run in the logs"));
        }
        index.warn_of_differences(&context.console);
        context.catch_signals();

        let mut reporter = Reporter::new(&self.outputs, index.entries.clone(), &context.console);
        let exit = context.console.print(|out| {
            let mut trials = index.trials().take_while(|_| !context.cancel.is_cancelled());
            trials.try_fold(Exit::Answered, |worst, it| Ok(worst.max(reporter.take(it?, out)?)))
        });
        let provenances = &index.provenances;
        let filmer = provenances.first().and_then(|it| filmer_for(&it.puzzle));
        let wrote = reporter.finish(&Origin { provenances, filmer, remark: None, context });
        let exit = exit?;
        wrote.map(|()| exit)
    }
}
