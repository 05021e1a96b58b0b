//! A table with its notes, for a terminal, for Markdown and for LaTeX.

use std::io::{self, Write};

use clap::ValueEnum;
use comfy_table::{CellAlignment, Table, presets};

/// The first column is set to the left, and the others to the right.
pub(crate) struct Sheet {
    pub(crate) header: Vec<String>,
    pub(crate) sections: Vec<Section>,
    /// The result in one sentence.
    pub(crate) verdict: Option<String>,
    pub(crate) notes: Vec<String>,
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

    fn remarks(&self) -> impl Iterator<Item = &String> {
        self.verdict.iter().chain(&self.notes)
    }

    /// The sections are laid out as one table, so that their columns line up.
    fn write_plain(&self, out: &mut dyn Write) -> io::Result<()> {
        let rows = [&self.header].into_iter().chain(self.sections.iter().flat_map(|it| &it.rows));
        let mut table = Table::new();
        table.load_style(presets::NOTHING).add_rows(rows.map(|row| row.iter().map(|it| plain(it))));
        table.column_iter_mut().skip(1).for_each(|it| it.set_cell_alignment(CellAlignment::Right));
        let mut lines = table.lines();
        let header = lines.next().unwrap_or_default();
        for Section { title, rows, .. } in &self.sections {
            let all = title
                .iter()
                .cloned()
                .chain([header.clone()])
                .chain(lines.by_ref().take(rows.len()));
            all.chain([String::new()]).try_for_each(|line| writeln!(out, "{}", line.trim_end()))?;
        }
        self.remarks().try_for_each(|line| writeln!(out, "{}", plain(line)))
    }

    fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        let line =
            |cells: &[String]| Vec::from_iter(cells.iter().map(|it| markdown(it))).join(" | ");
        for Section { title, rows, .. } in &self.sections {
            title.iter().try_for_each(|title| writeln!(out, "**{}**\n", markdown(title)))?;
            writeln!(
                out,
                "| {} |\n|---|{}",
                line(&self.header),
                "--:|".repeat(self.header.len() - 1)
            )?;
            rows.iter().try_for_each(|row| writeln!(out, "| {} |", line(row)))?;
            writeln!(out)?;
        }
        self.remarks().try_for_each(|line| writeln!(out, "- {}", markdown(line)))
    }

    /// One `tabular` that needs no package, with the notes as comments.
    fn write_latex(&self, out: &mut dyn Write) -> io::Result<()> {
        let line = |cells: &[String]| Vec::from_iter(cells.iter().map(|it| latex(it))).join(" & ");
        let columns = self.header.len();
        self.remarks().try_for_each(|line| writeln!(out, "% {}", plain(line)))?;
        writeln!(out, "\\begin{{tabular}}{{l{}}}\n\\hline", "r".repeat(columns - 1))?;
        writeln!(out, "{} \\\\\n\\hline", line(&self.header))?;
        for Section { title, rows, .. } in &self.sections {
            if let Some(title) = title {
                writeln!(
                    out,
                    "\\multicolumn{{{columns}}}{{l}}{{\\emph{{{}}}}} \\\\",
                    latex(title)
                )?;
            }
            rows.iter().try_for_each(|row| writeln!(out, "{} \\\\", line(row)))?;
            writeln!(out, "\\hline")?;
        }
        writeln!(out, "\\end{{tabular}}")
    }
}

/// With nothing in it that could steer a terminal or end a line.
fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn markdown(text: &str) -> String {
    let escape =
        |it| ["\\"].into_iter().filter(|_| "\\`*_[]<>|&~$#!".contains(it)).collect::<String>();
    plain(text).chars().map(|it| format!("{}{it}", escape(it))).collect()
}

fn latex(text: &str) -> String {
    let escape = |character| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '[' | ']' | '*' => format!("{{{character}}}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '<' | '>' | '|' => format!("${character}$"),
        '×' => "$\\times$".into(),
        'µ' => "$\\mu$".into(),
        '–' => "--".into(),
        _ => character.into(),
    };
    plain(text).chars().map(escape).collect()
}
