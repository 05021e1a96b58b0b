//! The page of a comparison. The scripts in `report/` fill in its plots and its viewer.

use std::collections::BTreeSet;

use maud::{Markup, html};
use serde::Serialize;

use super::curves::{self, AtLength, Coverage, Quality};
use super::exhibit::{Exhibit, Filmer, Sample};
use super::{Assets, glossary};
use crate::reporting::log::Provenance;
use crate::reporting::sheet::{EMPTY, Section, Sheet};
use crate::reporting::summary;
use crate::reporting::tally::Tally;
use crate::reporting::trial::Trial;
use crate::running::record::Verdict;
use crate::system::context::Context;
use crate::system::units;

/// So many files are named on the page.
const LISTED_FILES: usize = 5;

const ASSETS: Assets = Assets {
    style: include_str!("report/report.css"),
    scripts: &[
        include_str!("report/looks.js"),
        include_str!("report/plot.js"),
        include_str!("report/report.js"),
        include_str!("report/viewer.js"),
    ],
};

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
    /// The names of the rows.
    entries: Vec<&'a str>,
    /// For each, the same entry in the earliest set.
    baselines: Vec<Option<usize>>,
    /// The places in `entries` of those that ran, the best first.
    ranking: Vec<usize>,
    boards: u64,
    /// What the lengths are those of.
    solution: &'static str,
    lengths: Vec<AtLength>,
    coverage: Vec<Vec<(f32, u64)>>,
    qualities: Vec<Quality>,
    exhibits: &'a [Exhibit],
}

impl Page {
    pub(in crate::reporting) fn new(entries: usize) -> Self {
        let coverage = vec![Coverage::default(); entries];
        Self { sample: Sample::default(), coverage, files: Vec::new() }
    }

    pub(in crate::reporting) fn add(&mut self, trial: Trial, tally: &Tally) {
        for (row, coverage) in self.coverage.iter_mut().enumerate() {
            if let Some(record) = trial.by(row).filter(|it| !it.is_stopped()) {
                coverage.add(record.time());
            }
        }
        let is_new = |file: &&str| {
            self.files.len() <= LISTED_FILES && self.files.iter().all(|it| it != file)
        };
        self.files
            .extend(trial.records().next().map(|it| &*it.file).filter(is_new).map(String::from));
        self.sample.offer(trial, tally);
    }

    pub(in crate::reporting) fn render(
        mut self,
        tally: &Tally,
        origin: &Origin,
        warnings: &[String],
    ) -> String {
        let provenance = origin.provenances.first();
        let rules = origin.filmer.zip(provenance).map_or("", |(film, provenance)| {
            film(&provenance.puzzle_settings(), &mut self.sample.exhibits)
        });
        let (boards, exhibits) = (tally.boards(|_| true), &self.sample.exhibits);
        let standings = summary::detailed(tally);
        let (all, kinds) = standings.sections.split_at(tally.leagues().len());
        let by_length = summary::by_length(tally);
        let body = html! {
            div #verdict { @for sentence in standings.verdict.iter().chain(warnings) { p { (sentence) } } }
            (table(&standings, all, &["generated", "wall"]))
            p.note { (standings.notes[0]) }
            @if tally.leagues().iter().any(|league| league.is_quick) { p.note #quick { (glossary::QUICK) } }
            (entries(tally))
            (plots(tally))
            h2 #one-board { "One board" }
            @if (exhibits.len() as u64) < boards {
                p.note { "This and the plots of single boards have a sample of " (units::counted(exhibits.len(), "board")) ": an even one, and any that the verdict names." }
            }
            p.note #rules { (rules) }
            (viewer())
            h2 { "More figures" }
            details { summary { "Every column, for each kind of board" } (table(&standings, if kinds.is_empty() { all } else { kinds }, &[])) }
            @if !tally.lengths().is_empty() {
                details { summary { "Each length, with its branching factor" } (table(&by_length, &by_length.sections, &[])) p.note { (by_length.notes[0]) } }
            }
            h2 { "How this was measured" }
            (self.method(origin))
        };
        let coverage = self.coverage.iter().map(Coverage::curve).collect();
        let data = Data {
            entries: tally.rows.iter().map(|row| &*row.name).collect(),
            baselines: tally.rows.iter().map(|row| row.baseline).collect(),
            ranking: curves::ranking(tally),
            boards,
            solution: solution(tally),
            lengths: curves::by_length(tally),
            coverage,
            qualities: curves::qualities(tally),
            exhibits,
        };
        let board = provenance.map_or("board".into(), |it| format!("{} board", it.puzzle));
        super::document(&units::counted(boards, &board), &body, &data, &ASSETS)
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
                dd { (each(|it| it.build.iter().fold(it.version.clone(), |all, it| all + ", build " + it))) }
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

/// It leaves out the columns that have only zeros in `sections`, and those called `minor`.
fn table(sheet: &Sheet, sections: &[Section], minor: &[&str]) -> Markup {
    let has_entries = sheet.header[0] == "strategy";
    let says_something = |&column: &usize| {
        let mut cells = sections.iter().flat_map(|it| &it.rows).map(|row| &*row[column]);
        let is_idle = cells.all(|cell| [EMPTY, "0", "0 B"].contains(&cell));
        !(has_entries && is_idle || minor.contains(&&*sheet.header[column]))
    };
    let columns = Vec::from_iter((1..sheet.header.len()).filter(says_something));
    let titles = || [0].iter().chain(&columns).map(|&column| &*sheet.header[column]);
    html! {
        div.fitted { table {
            thead { tr { @for title in titles() { th title=[has_entries.then(|| glossary::column(title))] { (title) } } } }
            @for Section { title, rows, has_winner } in sections { tbody {
                @if let Some(title) = title { tr { th colspan=(columns.len() + 1) { (title) } } }
                @for (place, row) in rows.iter().enumerate() {
                    @let wins = *has_winner && place == 0;
                    tr.best[wins] {
                        td data-title=[(!has_entries).then_some(&sheet.header[0])] data-entry=[has_entries.then_some(&row[0])] {
                            (row[0]) @if wins { " " span.badge { "wins" } }
                        }
                        @for &column in &columns {
                            td.empty[row[column] == EMPTY] data-title=(sheet.header[column]) { (row[column]) }
                        }
                    }
                }
            } }
        } }
        @if has_entries { (glossary::columns(titles())) }
    }
}

fn entries(tally: &Tally) -> Markup {
    html! {
        h2 { "What was compared" }
        div #entries { @for row in curves::ranking(tally) {
            @let name = tally.name(row);
            div {
                b data-entry=(name) { (name) }
                p { (tally.notes[row].algorithm.map_or("An algorithm of another program.", |it| it.about)) }
                @for used in &tally.notes[row].used { (glossary::options(used)) }
            }
        } }
    }
}

fn solution(tally: &Tally) -> &'static str {
    match (tally.boards(|class| class.verdict == Verdict::Found), &tally.metric) {
        (0, None) => "a shortest solution",
        (0, Some(_)) => "a cheapest solution",
        _ => "the best solution known",
    }
}

fn plots(tally: &Tally) -> Markup {
    let boards = |wanted: &[Verdict]| tally.boards(|class| wanted.contains(&class.verdict));
    let left_out = [
        (boards(&[Verdict::Unsolvable]), "with no solution"),
        (boards(&[Verdict::TooDeep]), "too deep for the move limit"),
        (boards(&[Verdict::GaveUp, Verdict::Stopped]), "that no entry answered"),
    ];
    html! {
        h2 { "Plots" }
        p #legend {}
        p.screen { label { "Show " select #alone autocomplete="off" { option value="" { "all entries" } } } }
        p.note.screen { "Point at an entry to pick it out, and click to hide it. For the values in a plot, point at it, tap it, or tab to it and use the arrow keys." }
        @if tally.rows.iter().any(|row| row.baseline.is_some()) { div.plots { div #change {} } }
        @if tally.leagues().iter().any(|league| league.is_quick) {
            div.plots { div #quality {} }
        }
        h3 { "Work against solution length" }
        div.plots #by-length {}
        p.note #left-out {
            @if tally.lengths().is_empty() { "No solution was found, so there are no lengths to plot. " }
            @for (count, why) in left_out {
                @if count > 0 { b { "Left out: " (units::counted(count, "board")) " " (why) ". " } }
            }
            @if let unproved @ 1.. = boards(&[Verdict::Found]) {
                "For " (units::counted(unproved, "board")) " the length is only the best known."
            }
        }
        h3 { "Boards finished, and board by board" }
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
            select #boards aria-label="Board" autocomplete="off" {} " "
            a #link { "Link to this board" }
        }
        p #missing role="alert" {}
        p #outcome aria-live="polite" {}
        div.viewer {
            div #game {
                svg #picture.board role="img" aria-label="The board" {}
                div #controls {}
                p #position aria-live="polite" {}
                p #moves {}
            }
            div {
                div #layers {}
                p.note {
                    "Each bar is the states expanded at one depth, or in one iteration, on a log "
                    "scale. Those searched backwards hang below the line. A state's f is the moves "
                    "made to reach it plus the estimate of those left; A* and IDA* go by that."
                }
            }
        }
    }
}
