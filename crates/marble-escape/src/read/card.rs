//! A card of Tilt: a board without its border, perhaps with `*` for a wall and `G` for red.

use puzzle_kit::{Input, Line, ReadError, Size};

use super::{Draft, Fault, lines};
use crate::Board;

const MAX_SIDE: usize = 32;

/// The cells of `line`, as a board with a border has them, if it could be a row of a card.
pub(super) fn row(line: &Line) -> Option<String> {
    let usual = |symbol| match symbol {
        '*' => Some('#'),
        'G' | 'g' => Some('R'),
        _ => Some(symbol).filter(|&it| lines::is_cell(it)),
    };
    let cells: String = lines::symbols(line.text()).map(usual).collect::<Option<_>>()?;
    let is_open = cells.contains(['.', 'R', 'B']) && !cells.chars().all(char::is_alphanumeric);
    (is_open && (3..=MAX_SIDE).contains(&cells.len())).then_some(cells)
}

/// The card that begins on the next line. A board whose edge is mostly wall is none: a gap in its
/// border is a slip.
pub(super) fn read(
    input: &mut Input,
    header: Option<Size>,
    is_classic: bool,
) -> Result<Option<Board>, ReadError> {
    let rows: Vec<_> = (0..=MAX_SIDE).map_while(|nth| row(&input.peek_further(nth)?)).collect();
    let [top, middle @ .., bottom] = &rows[..] else { return Ok(None) };
    let ends = middle.iter().flat_map(|row| [&row[..1], &row[row.len() - 1..]]);
    let edge: String = [top.as_str(), bottom].into_iter().chain(ends).collect();
    let is_walled = |row: &String| row.starts_with('#') && row.ends_with('#');
    let has_pieces = rows.iter().any(|row| row.contains(char::is_alphanumeric));
    if 2 * edge.matches('#').count() >= edge.len() || rows.iter().all(is_walled) || !has_pieces {
        return Ok(None);
    }

    let size = header.unwrap_or(Size::new(top.len(), top.len()));
    let first_line = input.peek()?.map_or(0, |line| line.number());
    let mut draft = Draft::new(first_line, None, is_classic);
    if rows.len() != size.rows || rows.iter().any(|row| row.len() != size.columns) {
        return Err(draft.error(Fault::CardSize(size)));
    }
    let border = "#".repeat(size.columns + 2);
    draft.add_cells(&border).map_err(|fault| draft.error(fault))?;
    for row in rows {
        let Some(line) = input.next_line()? else { break };
        draft.add_cells(&format!("#{row}#")).map_err(|fault| line.error(fault))?;
    }
    draft.add_cells(&border).map_err(|fault| draft.error(fault))?;
    draft.finish().map(Some)
}
