//! The page of a comparison. Its plots and its viewer are filled in by `report.js`.

use std::collections::BTreeSet;

use maud::{Markup, html};
use serde::Serialize;

use super::curves::{self, AtLength, Coverage};
use super::exhibit::{Exhibit, Filmer, Sample};
use crate::reporting::log::Provenance;
use crate::reporting::sheet::{Section, Sheet};
use crate::reporting::summary;
use crate::reporting::tally::Tally;
use crate::reporting::trial::Trial;
use crate::running::record::Verdict;
use crate::system::context::Context;
use crate::system::units;

/// So many files are named on the page.
const LISTED_FILES: usize = 5;
/// The columns that stay on a narrow screen.
const MAIN_COLUMNS: [&str; 6] =
    ["strategy", "finished", "over best", "expanded", "time", "vs first"];

/// Where the runs came from.
pub(crate) struct Origin<'a> {
    /// None for runs in format 1.
    pub(crate) provenances: &'a [Provenance],
    pub(crate) filmer: Option<Filmer>,
    pub(crate) remark: Option<String>,
    pub(crate) context: &'a Context,
}

pub(crate) struct Page {
    sample: Sample,
    coverage: Vec<Coverage>,
    files: Vec<String>,
}

#[derive(Serialize)]
struct Data<'a> {
    entries: &'a [String],
    boards: u64,
    lengths: Vec<AtLength>,
    coverage: Vec<Vec<(f32, u64)>>,
    exhibits: &'a [Exhibit],
}

impl Page {
    pub(in crate::reporting) fn new(entries: usize) -> Self {
        let coverage = vec![Coverage::default(); entries];
        Self { sample: Sample::default(), coverage, files: Vec::new() }
    }

    pub(in crate::reporting) fn add(&mut self, trial: Trial, entries: &[String]) {
        for (coverage, entry) in self.coverage.iter_mut().zip(entries) {
            trial.by(entry).filter(|it| !it.is_stopped()).inspect(|it| coverage.add(it.time()));
        }
        let is_new = |file: &&str| {
            self.files.len() <= LISTED_FILES && self.files.iter().all(|it| it != file)
        };
        self.files
            .extend(trial.records.first().map(|it| &*it.file).filter(is_new).map(String::from));
        self.sample.offer(trial, entries);
    }

    pub(in crate::reporting) fn render(
        mut self,
        tally: &Tally,
        origin: &Origin,
        warnings: &[String],
    ) -> String {
        let provenance = origin.provenances.first();
        if let Some((film, provenance)) = origin.filmer.zip(provenance) {
            film(&provenance.puzzle_settings(), &mut self.sample.exhibits);
        }
        let (boards, exhibits) = (tally.boards(|_| true), &self.sample.exhibits);
        let standings = summary::detailed(tally);
        let (all, kinds) = standings.sections.split_at(tally.leagues().len());
        let by_length = summary::by_length(tally);
        let body = html! {
            div #verdict { @for sentence in standings.verdict.iter().chain(warnings) { p { (sentence) } } }
            (table(&standings, all))
            @for line in &standings.notes { p.note { (line) } }
            h2 { "Cost against solution length" }
            (plots(tally))
            h2 { "One board" }
            @if (exhibits.len() as u64) < boards {
                p.note { "This and the scatter plot have an even sample of " (units::counted(exhibits.len(), "board")) "." }
            }
            (viewer())
            @if !kinds.is_empty() { h2 { "By solution length" } (table(&standings, kinds)) }
            @if !tally.lengths().is_empty() {
                details { summary { "Each length, with its branching factor" } (table(&by_length, &by_length.sections)) p.note { (by_length.notes[0]) } }
            }
            h2 { "How this was measured" }
            (self.method(origin))
        };
        let coverage = self.coverage.iter().map(Coverage::curve).collect();
        let data = Data {
            entries: &tally.entries,
            boards,
            lengths: curves::by_length(tally),
            coverage,
            exhibits,
        };
        let board = provenance.map_or("board".into(), |it| format!("{} board", it.puzzle));
        let scripts =
            [include_str!("plot.js"), include_str!("report.js"), include_str!("viewer.js")];
        super::document(&units::counted(boards, &board), &body, &data, &scripts)
    }

    fn method(&self, Origin { provenances, remark, context, .. }: &Origin) -> Markup {
        let each =
            |of: fn(&Provenance) -> String| match BTreeSet::from_iter(provenances.iter().map(of)) {
                all if all.is_empty() => "not recorded".into(),
                all => Vec::from_iter(all).join("; "),
            };
        let highest = provenances.iter().max_by_key(|it| it.allowance());
        let arguments = std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned());
        html! {
            dl {
                dt { "Boards" }
                dd #files {
                    (self.files[..self.files.len().min(LISTED_FILES)].join(", "))
                    @if self.files.len() > LISTED_FILES { " and more" }
                }
                dt { "Limits" }
                dd { code { (highest.map_or("not recorded".into(), Provenance::options)) } }
                dt { "Machine" }
                dd { (each(|it| it.machine.clone())) }
                dt { "Version" }
                dd { (each(|it| it.version.clone())) }
                dt { "Command" }
                dd { code { (context.program) @for argument in arguments { " " (argument) } } }
                dt { "Times" }
                dd {
                    "They include each board's set-up. Short runs are repeated, and the fastest "
                    "sample counts. Every solution was replayed. "
                    (remark.as_deref().unwrap_or_default())
                    @if context.was_interrupted() { " The comparison was interrupted." }
                }
            }
        }
    }
}

fn table(sheet: &Sheet, sections: &[Section]) -> Markup {
    let has_entries = sheet.header[0] == MAIN_COLUMNS[0];
    let is_minor = |column: usize| has_entries && !MAIN_COLUMNS.contains(&&*sheet.header[column]);
    html! {
        div.scroll { table {
            thead { tr { @for (column, title) in sheet.header.iter().enumerate() { th.minor[is_minor(column)] { (title) } } } }
            @for Section { title, rows, has_winner } in sections { tbody {
                @if let Some(title) = title { tr { th colspan=(sheet.header.len()) { (title) } } }
                @for (place, row) in rows.iter().enumerate() {
                    @let wins = *has_winner && place == 0;
                    tr.best[wins] {
                        td data-entry=[has_entries.then_some(&row[0])] { (row[0]) @if wins { " " span.badge { "wins" } } }
                        @for (column, cell) in row.iter().enumerate().skip(1) {
                            td.minor[is_minor(column)].zero[cell == "0"] { (cell) }
                        }
                    }
                }
            } }
        } }
    }
}

fn plots(tally: &Tally) -> Markup {
    let unanswered = tally.boards(|class| !class.verdict.is_an_answer());
    let unproved = tally.boards(|class| class.verdict == Verdict::Found);
    let lengthless = tally.boards(|class| class.length.is_none()) - unanswered;
    html! {
        p #legend {}
        p.note.screen { "Point at an entry to pick it out, and click to hide it. Point at a plot, or focus it and use the arrow keys, for its values." }
        div.plots #by-length {}
        p.note {
            @if tally.lengths().is_empty() {
                "No board was solved, so there are no lengths to plot. "
            } @else {
                "Each point is a geometric mean over the boards of that length, on a log scale. "
                "A cross stands for runs that were stopped: their true cost is higher. "
            }
            @if unanswered > 0 { b #unanswered { "Left out: " (units::counted(unanswered, "board")) " that no entry answered. " } }
            @if unproved > 0 { "For " (units::counted(unproved, "board")) " the length is only the best known. " }
            @if lengthless > 0 { "Left out: " (units::counted(lengthless, "board")) " with no solution." }
        }
        h2 { "Coverage, and board by board" }
        div.plots {
            div #coverage {}
            div { div #scatter {} p.screen #pair { select #across aria-label="Entry across" {} " against " select #up aria-label="Entry up" {} } }
        }
    }
}

fn viewer() -> Markup {
    html! {
        p.screen {
            label { "Board " input #number type="number" min="1" autocomplete="off"; } " "
            select #boards aria-label="Board" autocomplete="off" {}
        }
        p #outcome aria-live="polite" {}
        div.viewer {
            div #game {
                svg #picture.board role="img" aria-label="The board" {}
                (super::controls())
                p #position aria-live="polite" {}
                p #moves {}
            }
            div {
                div #layers {}
                p.note {
                    "States expanded in each layer or iteration, on one log scale. "
                    "Layers searched backwards hang below the line."
                }
            }
        }
    }
}
