//! `--html`: one page that needs nothing else.

mod exhibit;
mod plot;

use std::io;
use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use puzzle_kit::Table;

pub(super) use self::exhibit::Exhibit;
use super::summary::{COLUMNS, Group, Summary};
use super::trial::Trial;
use crate::context::Context;
use crate::engine::Engine;
use crate::exit::Error;
use crate::{machine, units};

/// So many files are named at the top of the page.
const LISTED_FILES: usize = 5;

pub(super) struct Page<'a> {
    path: &'a Path,
    exhibits: Vec<Exhibit>,
}

impl<'a> Page<'a> {
    pub(super) fn new(path: &'a Path) -> Self {
        Self { path, exhibits: Vec::new() }
    }

    pub(super) fn add(&mut self, exhibit: Exhibit) {
        self.exhibits.push(exhibit);
    }

    pub(super) fn write(
        &self,
        puzzle: &str,
        trials: &[Trial],
        summary: &Summary,
        engine: &Engine,
        context: &Context,
    ) -> Result<(), Error> {
        let title = format!(
            "Search strategies on {}",
            units::counted(trials.len(), &format!("{puzzle} board"))
        );
        let origin = origin(trials, engine, context);
        let page = self.render(&title, &origin, trials, summary);
        let written = page.and_then(|page| std::fs::write(self.path, page.into_string()));
        written.map_err(Error::in_file(self.path))
    }

    fn render(
        &self,
        title: &str,
        origin: &Markup,
        trials: &[Trial],
        summary: &Summary,
    ) -> io::Result<Markup> {
        let (all, by_length) = summary.groups.split_at(1);
        let strategies: Vec<_> = all[0].rows.iter().map(|row| &*row.strategy).collect();
        let plots = plot::all(trials, &strategies).map_err(io::Error::other)?;
        // With no `<` in it, no text can close the script element.
        let data = serde_json::to_string(&self.exhibits)?.replace('<', "\\u003c");
        Ok(html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    link rel="icon" href="data:,";
                    title { (title) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    h1 { (title) }
                    (table(all, &strategies))
                    @for line in summary.legend() { p.note { (line) } }
                    @if !plots.is_empty() {
                        h2 { "Cost against solution length" }
                        (plot_row(&plots, &strategies))
                    }
                    h2 { "One board" }
                    (viewer())
                    @if !by_length.is_empty() {
                        h2 { "By solution length" }
                        (table(by_length, &strategies))
                    }
                    h2 { "How this was measured" }
                    (origin)
                    script #data type="application/json" { (PreEscaped(data)) }
                    script { (PreEscaped(include_str!("page.js"))) }
                }
            }
        })
    }
}

fn key(strategy: &str, strategies: &[&str]) -> Markup {
    let place = strategies.iter().position(|&known| known == strategy).unwrap_or(0);
    html! { span.key data-strategy=(strategy) style={ "color:" (plot::css_colour(place)) } {} (strategy) }
}

fn table(groups: &[Group], strategies: &[&str]) -> Markup {
    html! {
        div.scroll { table {
            thead { tr { @for column in COLUMNS { th { (column) } } } }
            @for group in groups { tbody {
                @if groups.len() > 1 { tr { th colspan=(COLUMNS.len()) { (group.title) } } }
                @for row in &group.rows {
                    tr.best[row.is_best] {
                        td { (key(&row.strategy, strategies)) }
                        @for cell in &row.cells[1..] { td.zero[cell == "0"] { (cell) } }
                    }
                }
            } }
        } }
    }
}

fn plot_row(plots: &[plot::Plot], strategies: &[&str]) -> Markup {
    html! {
        p.legend { @for strategy in strategies { span { (key(strategy, strategies)) } } }
        div.plots { @for plot in plots {
            figure { figcaption { (plot.title) } (PreEscaped(&plot.svg)) }
        } }
        p.note {
            "Each point is the median over the solvable boards of that length, on a log scale. "
            "A line that runs along another is dashed. "
            "A cross marks runs that were stopped: their true cost is higher."
        }
    }
}

/// `page.js` fills it in.
fn viewer() -> Markup {
    html! {
        p { select #boards aria-label="Board" {} }
        div.viewer {
            div {
                svg #picture role="img" aria-label="The board" {}
                p.controls {
                    button #back aria-label="Previous move" { "◀" }
                    input #step type="range" min="0" aria-label="Move";
                    button #next aria-label="Next move" { "▶" }
                }
                p #position aria-live="polite" {}
                p #moves {}
            }
            div {
                div #layers {}
                p.note {
                    "States expanded in each layer or iteration, on one log scale. "
                    "Bidirectional search has its forward layers above the line, "
                    "and its backward layers below."
                }
            }
        }
    }
}

fn origin(trials: &[Trial], engine: &Engine, context: &Context) -> Markup {
    let mut files: Vec<&str> = trials.iter().map(|trial| trial.records[0].file).collect();
    files.dedup();
    let unlisted = files.split_off(files.len().min(LISTED_FILES)).len();
    let limits = &engine.limits;
    let limits = [
        Some(units::counted(engine.threads(), "thread")),
        limits.timeout.map(|it| format!("timeout {}", humantime::format_duration(it))),
        Some(format!("{} of memory", units::bytes(engine.memory_bytes as f64))),
        limits.max_moves.map(|it| units::counted(it, "move")),
        limits.max_nodes.map(|it| units::counted(it, "expansion")),
        match engine.table {
            Table::Auto => None,
            Table::Off => Some("no table".into()),
            Table::Bytes(bytes) => Some(format!("a table of {}", units::bytes(bytes as f64))),
        },
    ];
    let arguments = std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned());
    html! {
        dl {
            dt { "Boards" }
            dd #files { (files.join(", ")) @if unlisted > 0 { " and " (unlisted) " more" } }
            dt { "Limits" }
            dd { (Vec::from_iter(limits.into_iter().flatten()).join(", ")) }
            dt { "Machine" }
            dd { (machine::description().as_deref().unwrap_or("unknown")) }
            dt { "Version" }
            dd {
                "slide " (env!("CARGO_PKG_VERSION"))
                @if cfg!(debug_assertions) { ", a debug build, whose times mean little" }
            }
            dt { "Command" }
            dd { code { (context.program) @for argument in arguments { " " (argument) } } }
            dt { "Times" }
            dd {
                "They include each board's set-up. Short runs are repeated, and the fastest batch "
                "counts. Every solution was replayed."
                @if context.was_interrupted() { " The comparison was interrupted." }
            }
        }
    }
}
