//! Making a counter-example small enough to follow by hand.

use std::mem::discriminant;

use marble_escape::{Board, MarbleEscape};
use puzzle_kit::Rng;

use super::{CounterExample, test_cases};

/// Fresh boards to try at each size, before cutting the one at hand.
const LEAPS: usize = 8;

/// Replaces `found` with smaller boards that fail in the same way. `try_out` gives `None` when
/// there is no more time.
pub(super) fn shrink(
    found: &mut CounterExample,
    rng: &mut Rng,
    mut try_out: impl FnMut(Board) -> Option<Option<CounterExample>>,
) -> Option<()> {
    'smaller: loop {
        let (problem, cells) = (found.expected.problem(), found.board.size().cells());
        // Cutting soon gets stuck, but a smaller board with the same situation often fails too.
        let suspects = found.suspects().into_iter().cycle().take(LEAPS);
        let leaps = suspects.filter_map(|it| test_cases::find(it, problem, cells - 1, rng));
        let tiniest = parse(&["#####", "#ROB#", "#####"].map(String::from));
        let tiniest = tiniest.filter(|board| board.size().cells() < cells);
        for board in tiniest.into_iter().chain(leaps).chain(cuts(&found.board)) {
            if let Some(smaller) = try_out(board)?
                && discriminant(&smaller.failure) == discriminant(&found.failure)
            {
                *found = smaller;
                continue 'smaller;
            }
        }
        return Some(());
    }
}

/// The board less one inner row, column or wall.
fn cuts(board: &Board) -> Vec<Board> {
    let rows: Vec<_> = board.to_string().lines().skip(1).map(String::from).collect();
    let (inner_rows, inner_columns) = (1..rows.len() - 1, 1..board.size().columns - 1);
    let edited = |edit: &dyn Fn(&mut Vec<String>)| {
        let mut rows = rows.clone();
        edit(&mut rows);
        parse(&rows)
    };
    let mut cuts = Vec::new();
    for row in inner_rows.clone() {
        cuts.extend(edited(&|rows| _ = rows.remove(row)));
    }
    for column in inner_columns.clone() {
        cuts.extend(edited(&|rows| rows.iter_mut().for_each(|row| _ = row.remove(column))));
    }
    for row in inner_rows {
        for column in inner_columns.clone().filter(|&it| rows[row].as_bytes()[it] == b'#') {
            cuts.extend(edited(&|rows| rows[row].replace_range(column..=column, ".")));
        }
    }
    cuts
}

/// `None` if a marble or the hole has been cut out.
fn parse(rows: &[String]) -> Option<Board> {
    puzzle_kit::read_all(&MarbleEscape::classic(), &rows.join("\n")).ok()?.pop()
}
