//! The summary on a terminal.

use std::io::{self, Write};

use comfy_table::{CellAlignment, Table, presets};

use super::summary::{COLUMNS, Summary};

/// `rows` begin with their header.
pub(super) fn write_rows(rows: Vec<Vec<String>>, out: &mut dyn Write) -> io::Result<()> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    table.column_iter_mut().for_each(|it| it.set_cell_alignment(CellAlignment::Right));
    table.lines().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}

/// The groups are laid out as one table, so that their columns line up.
pub(super) fn write(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_row(COLUMNS);
    table.add_rows(summary.groups.iter().flat_map(|group| &group.rows).map(|row| &row.cells));
    table.column_iter_mut().skip(1).for_each(|it| it.set_cell_alignment(CellAlignment::Right));

    let mut lines = table.lines();
    let header = lines.next().unwrap_or_default();
    for group in &summary.groups {
        writeln!(out, "{}\n{}", group.title, header.trim_end())?;
        for line in lines.by_ref().take(group.rows.len()) {
            writeln!(out, "{}", line.trim_end())?;
        }
        writeln!(out)?;
    }
    summary.legend().iter().try_for_each(|line| writeln!(out, "{line}"))
}
