//! `trace`

use std::path::PathBuf;

use clap::Args;
use puzzle_kit::{Puzzle, Replay, Roster, Tracer};
use state_search::Reservation;

use crate::reporting::html;
use crate::reporting::sheet::Format;
use crate::reporting::traces::{self, Boards, Graph, MAX_DRAWN_MOVES, Search};
use crate::running::args;
use crate::running::engine::Engine;
use crate::running::record;
use crate::system::context::Context;
use crate::system::exit::{Error, Exit};
use crate::system::{output, sources};

/// Every expansion is kept, so there is always a limit.
const DEFAULT_MAX_NODES: u64 = 100_000;
/// What the records of all searches may take, unless a limit on nodes or memory is given.
const DEFAULT_RECORD_BYTES: usize = 400 << 20;

/// Show how each strategy searches one small board, expansion by expansion
///
/// A search stops after 100,000 expansions unless --max-nodes says otherwise.
#[derive(Args)]
#[command(after_help = "\
$ trace board.txt --html trace.html
$ trace board.txt --strategy bfs,iddfs --dot graph.dot")]
pub(crate) struct Trace {
    /// A file with the board [default: standard input]
    file: Option<PathBuf>,

    /// Which board, if the file has several
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    board: Option<u64>,

    /// What to trace, each as NAME[:OPTION=VALUE]... [default: the usual five, set to differ]
    #[arg(long, value_name = "ENTRY,...", value_delimiter = ',')]
    strategy: Vec<String>,

    /// Print a JSON object for each expansion, in place of the table
    #[arg(long)]
    json: bool,

    /// Write the state graph for Graphviz
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,

    /// Write a page that plays the searches side by side, and works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    search: args::Search,
}

impl Trace {
    pub(crate) fn run<P: Puzzle>(
        &self,
        roster: Roster<P>,
        context: &Context,
    ) -> Result<Exit, Error> {
        let mut search = self.search.clone();
        search.bounds.resources.max_nodes.get_or_insert(DEFAULT_MAX_NODES);
        search.bounds.resources.threads = Some(1);
        let engine = Engine::new(&search.bounds, context)?;
        let roster = search.applied_to(roster, engine.threads())?;
        let named = args::Named::new(&self.strategy)?;
        let (puzzle, entries) = (roster.puzzle(), named.entries(&roster, contrasting(&roster))?);
        output::takes_stdout(&self.outputs(), self.json)?;
        output::check(self.file.as_slice(), &self.outputs())?;
        let Some(numbered) = sources::one_board(puzzle, self.file.as_slice(), self.board, context)?
        else {
            return Ok(Exit::Interrupted);
        };

        let args::Resources { max_nodes, max_memory, .. } = self.search.bounds.resources;
        let most = if max_nodes.is_some() || max_memory.is_some() {
            usize::MAX
        } else {
            DEFAULT_RECORD_BYTES
        };
        let record_bytes = most.min(engine.memory_bytes / 2);
        let _for_records = Reservation::new(record_bytes, &engine.limits);
        let mut tracer = Tracer::new(puzzle, numbered.board.clone()).with_max_bytes(record_bytes);
        let (mut searches, mut games) = (Vec::new(), Vec::new());
        let is_drawn = numbered.board.to_string().len() <= html::MAX_BOARD_BYTES;
        for entry in &entries {
            match tracer.trace(entry, &engine.limits) {
                Ok(trace) => {
                    let record =
                        record::replay(puzzle, entry, &numbered, &trace.finding, &engine.limits)?;
                    let moves = trace.finding.report.outcome.moves();
                    let drawn = moves.filter(|it| {
                        is_drawn && self.html.is_some() && it.len() <= MAX_DRAWN_MOVES
                    });
                    let game =
                        drawn.and_then(|it| Replay::of_solution(puzzle, &numbered.board, it));
                    games.push(game.map(Replay::into_steps).unwrap_or_default());
                    let (expansions, path) = (trace.expansions, trace.path);
                    searches.push(Search {
                        algorithm: entry.algorithm(),
                        record,
                        expansions,
                        path,
                    });
                }
                Err(refusal) if named.texts().iter().any(|it| it == entry.name()) => {
                    return Err(Error::on_board(numbered.number, refusal));
                }
                Err(_) => {}
            }
        }

        let boards = Boards {
            text: &|node| Some(tracer.board(node).filter(|_| is_drawn)?.to_string()),
            picture: &|node| is_drawn.then(|| tracer.picture(node))?,
            after_move: &|search, nth| Some(puzzle.draw(&games[search].get(nth)?.board)),
        };
        self.write(P::NAME, P::RULES, &searches, &boards, context)
    }

    fn outputs(&self) -> [(&Option<PathBuf>, output::Kind); 2] {
        [(&self.dot, traces::DOT), (&self.html, html::KIND)]
    }

    fn write(
        &self,
        puzzle: &str,
        rules: &str,
        searches: &[Search],
        boards: &Boards,
        context: &Context,
    ) -> Result<Exit, Error> {
        let graph = Graph::of(searches);
        if let Some(notice) = graph.notice().filter(|_| self.dot.is_some() || self.html.is_some()) {
            context.console.warn(notice);
        }
        if let Some(path) = &self.dot {
            output::replace(path, &graph.dot(searches, boards.text))?;
        }
        if let Some(path) = &self.html {
            let are_named = !self.strategy.is_empty();
            output::replace(
                path,
                &html::trace::page(puzzle, rules, searches, are_named, &graph, boards),
            )?;
        }
        let has_table = !output::takes_stdout(&self.outputs(), self.json)?;
        context.console.print(|out| match self.json {
            false if !has_table => Ok(()),
            true => Ok(traces::write_lines(searches, out)?),
            false => Ok(traces::sheet(searches).write(Format::Table, out)?),
        })?;
        Ok(Exit::stopped_if(searches.iter().all(|search| search.record.is_stopped())))
    }
}

/// With its defaults, `bidirectional` is often BFS on a small board.
fn contrasting<P: Puzzle>(roster: &Roster<P>) -> Vec<&'static str> {
    let with_options = |name| match name {
        "bidirectional" => "bidirectional:sides=alternate",
        _ => name,
    };
    roster.usual_names().into_iter().map(with_options).collect()
}
