//! A table with its notes, for a terminal, for Markdown and for LaTeX.

use std::io::{self, Write};

use clap::ValueEnum;

use super::latex::{self, CELL_POINTS, PAGE_POINTS};
use crate::system::console::plain;

/// A cell with nothing to show.
pub(crate) const EMPTY: &str = "-";

const TERMINAL_COLUMNS: usize = 80;
/// In a terminal, a longer name has a line to itself.
const NAME_COLUMNS: usize = 40;

/// The gap between two columns in LaTeX.
const GAP_POINTS: f64 = 12.0;

/// The first column is set to the left, and the others to the right.
pub(crate) struct Sheet {
    pub(crate) header: Vec<String>,
    pub(crate) sections: Vec<Section>,
    /// The result, in sentences.
    pub(crate) verdict: Vec<String>,
    pub(crate) notes: Vec<String>,
    /// So many columns say what a row is, and the others come in groups of as many. A table that is
    /// too wide for its page is split between groups, and each part repeats the first.
    pub(crate) key_columns: usize,
}

impl Default for Sheet {
    fn default() -> Self {
        let (header, sections, verdict, notes) = Default::default();
        Self { header, sections, verdict, notes, key_columns: 1 }
    }
}

pub(crate) struct Section {
    pub(crate) title: Option<String>,
    pub(crate) rows: Vec<Vec<String>>,
    /// Whether the first row is clearly the best.
    pub(crate) has_winner: bool,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Table,
    Markdown,
    Latex,
}

impl Sheet {
    pub(crate) fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Table => self.write_plain(out),
            Format::Markdown => self.write_markdown(out),
            Format::Latex => self.write_latex(out),
        }
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &String> {
        self.sections.iter().flat_map(|it| &it.rows).map(move |row| &row[column])
    }

    pub(crate) fn is_empty(&self, column: usize) -> bool {
        self.cells(column).all(|cell| cell == EMPTY)
    }

    pub(crate) fn is_constant(&self, column: usize) -> bool {
        self.cells(column).all(|cell| Some(cell) == self.cells(column).next())
    }

    pub(crate) fn remove_column(&mut self, column: usize) {
        self.header.remove(column);
        for row in self.sections.iter_mut().flat_map(|it| &mut it.rows) {
            row.remove(column);
        }
    }

    pub(crate) fn fits(&self, format: Format) -> bool {
        let columns = 0..self.header.len();
        match format {
            Format::Latex => columns.map(|it| self.points(it)).sum::<f64>() <= PAGE_POINTS,
            _ => columns.map(|it| self.width(it) + 2).sum::<usize>() <= TERMINAL_COLUMNS,
        }
    }

    fn width(&self, column: usize) -> usize {
        let widths = self.cells(column).chain([&self.header[column]]).map(|it| it.chars().count());
        widths.filter(|&width| column > 0 || width <= NAME_COLUMNS).max().unwrap_or(0)
    }

    /// With the gap beside it.
    fn points(&self, column: usize) -> f64 {
        let widths = self.cells(column).chain([&self.header[column]]).map(|it| latex::points(it));
        widths.fold(0.0, f64::max).min(CELL_POINTS) + GAP_POINTS
    }

    fn write_plain(&self, out: &mut dyn Write) -> io::Result<()> {
        let widths = Vec::from_iter((0..self.header.len()).map(|column| self.width(column)));
        let line = |row: &[String]| {
            let (name, width) = (plain(&row[0]), widths[0]);
            let mut line = match name.chars().count() {
                length if length > width => format!(" {name}\n {:width$}", ""),
                _ => format!(" {name:width$}"),
            };
            for (cell, width) in row.iter().zip(&widths).skip(1) {
                line += &format!("  {:>width$}", plain(cell));
            }
            line
        };
        let options = textwrap::Options::new(TERMINAL_COLUMNS)
            .subsequent_indent("  ")
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let mut paragraphs = Vec::new();
        let filled = |sentences: &[String]| {
            Vec::from_iter(sentences.iter().map(|it| textwrap::fill(&plain(it), &options)))
                .join("\n")
        };
        paragraphs.push(filled(&self.verdict));
        for (nth, Section { title, rows, .. }) in self.sections.iter().enumerate() {
            let title = title.iter().map(|title| textwrap::fill(&plain(title), &options));
            // Two sections are near enough to share a header.
            let header = (nth == 0 || self.sections.len() > 2).then_some(&self.header);
            let rows = header.into_iter().chain(rows).map(|row| line(row));
            paragraphs.push(Vec::from_iter(title.chain(rows)).join("\n"));
        }
        paragraphs.push(filled(&self.notes));
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        writeln!(out, "{}", paragraphs.join("\n\n"))
    }

    fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        let line =
            |cells: &[String]| Vec::from_iter(cells.iter().map(|it| markdown(it))).join(" | ");
        self.verdict.iter().try_for_each(|sentence| writeln!(out, "{}\n", markdown(sentence)))?;
        for Section { title, rows, .. } in &self.sections {
            title.iter().try_for_each(|title| writeln!(out, "**{}**\n", markdown(title)))?;
            let rule = "--:|".repeat(self.header.len() - 1);
            writeln!(out, "| {} |\n|---|{rule}", line(&self.header))?;
            rows.iter().try_for_each(|row| writeln!(out, "| {} |", line(row)))?;
            writeln!(out)?;
        }
        self.notes.iter().try_for_each(|line| writeln!(out, "- {}", markdown(line)))
    }

    /// As many `tabular`s as the page needs, with the sentences as comments. They need no package.
    fn write_latex(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut remarks = self.verdict.iter().chain(&self.notes);
        remarks.try_for_each(|line| writeln!(out, "% {}", plain(line)))?;
        let all = Vec::from_iter(0..self.header.len());
        let (keys, others) = all.split_at(self.key_columns);
        let mut part = keys.to_vec();
        for group in others.chunks(self.key_columns) {
            let points: f64 = part.iter().chain(group).map(|&column| self.points(column)).sum();
            if points > PAGE_POINTS && part != keys {
                self.write_tabular(&std::mem::replace(&mut part, keys.to_vec()), out)?;
                writeln!(out, "\\par\\medskip\\noindent")?;
            }
            part.extend(group);
        }
        self.write_tabular(&part, out)
    }

    fn write_tabular(&self, columns: &[usize], out: &mut dyn Write) -> io::Result<()> {
        let line = |row: &[String]| {
            Vec::from_iter(columns.iter().map(|&it| latex::within(CELL_POINTS, &row[it])))
                .join(" & ")
        };
        // The gaps at both ends are left out, which leaves room for a paragraph's indentation.
        writeln!(out, "\\begin{{tabular}}{{@{{}}l{}@{{}}}}", "r".repeat(columns.len() - 1))?;
        writeln!(out, "\\hline\n{} \\\\\n\\hline", line(&self.header))?;
        for Section { title, rows, .. } in &self.sections {
            if let Some(title) = title {
                let (span, title) =
                    (columns.len(), latex::within(PAGE_POINTS - 2.0 * GAP_POINTS, title));
                writeln!(out, "\\multicolumn{{{span}}}{{@{{}}l}}{{\\emph{{{title}}}}} \\\\")?;
            }
            rows.iter().try_for_each(|row| writeln!(out, "{} \\\\", line(row)))?;
            writeln!(out, "\\hline")?;
        }
        writeln!(out, "\\end{{tabular}}")
    }
}

fn markdown(text: &str) -> String {
    let escape =
        |it: char| if "\\`*_[]<>|&~$#!".contains(it) { format!("\\{it}") } else { it.into() };
    plain(text).chars().map(escape).collect()
}
