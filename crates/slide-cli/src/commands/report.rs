//! `report`

use std::path::PathBuf;

use clap::Args;

use crate::reporting::html::{Filmer, Origin};
use crate::reporting::log::Index;
use crate::reporting::{Outputs, Reporter};
use crate::running::args::Named;
use crate::system::context::Context;
use crate::system::exit::{Error, Exit};
use crate::system::{output, units};

/// Merge the logs of compare into tables and a page, without searching
#[derive(Args)]
#[command(after_help = "\
$ report *.log --html report.html
$ report before.log after.log --fail-if-slower 10%
$ report runs.log --format latex > table.tex")]
pub(crate) struct Report {
    /// What compare wrote with --log, --json or --csv; - is standard input
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,

    /// Report only these entries, as compare was given them [default: all]
    #[arg(long = "strategy", value_name = "ENTRY,...", value_delimiter = ',')]
    picked: Vec<String>,

    /// Exit with 1 if an entry has become slower by more than this, or finishes fewer boards; with 3 if
    /// that cannot be told
    #[arg(long, value_name = "PERCENT", value_parser = units::parse_percent)]
    fail_if_slower: Option<f64>,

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
        self.outputs.takes_stdout()?;
        output::check(&self.logs, &self.outputs.files())?;
        context.catch_signals();
        let mut index = Index::of_logs(&self.logs, &context.console)?;
        if index.entries.is_empty() {
            return Err(Error::usage("there is no run in the logs"));
        }
        let rows = index.rows(&self.pick(&index.entries)?, None);
        let warnings = [index.shortfalls(), index.differences()].concat();

        let mut reporter = Reporter::new(&self.outputs, rows.clone(), 0, context);
        let exit = context.console.print(|out| {
            let trials = index.trials(&rows, context);
            let mut trials = trials.take_while(|_| !context.cancel.is_cancelled());
            trials.try_fold(Exit::Answered, |worst, it| Ok(worst.max(reporter.take(it?, out)?)))
        });
        let provenances = &index.provenances;
        let filmer = provenances.first().and_then(|it| filmer_for(&it.puzzle));
        let held = self.fail_if_slower.map_or(Ok(()), |percent| reporter.hold_to(percent));
        let wrote =
            reporter.finish(&Origin { provenances, filmer, remark: None, context }, warnings);
        let exit = exit?;
        held.and(wrote).map(|()| exit)
    }

    fn pick(&self, logged: &[String]) -> Result<Vec<String>, Error> {
        let logged = Vec::from_iter(logged.iter().map(String::as_str));
        let named = Named::new(&self.picked)?;
        let picked = named.or(logged.clone(), &logged);
        if let Some(unknown) = picked.iter().find(|it| !logged.contains(it)) {
            let logged = logged.join(", ");
            return Err(Error::usage(format!("the logs have no {unknown}; they have {logged}")));
        }
        Ok(picked.into_iter().map(String::from).collect())
    }
}
