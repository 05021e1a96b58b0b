//! Rush Hour as a CSV file: `car,orientation,col,row,length`, with places that count from 1.

use puzzle_kit::{Input, Line, ReadError, Size, words};

use crate::piece::{Cells, Piece};
use crate::tray::Tray;

const COLUMNS: [&str; 5] = ["car", "orientation", "col", "row", "length"];
/// The sides of the boards that are kept in this format.
const USUAL_SIDES: [usize; 3] = [6, 9, 12];

/// Where each of [`COLUMNS`] is, if `line` is the header.
pub(crate) fn header(line: &Line) -> Option<[usize; 5]> {
    let place =
        |name: &str| words(line.text()).take(20).position(|word| word.eq_ignore_ascii_case(name));
    let [car, orientation, column, row, length] = COLUMNS;
    Some([
        place(car)?,
        place(orientation)?,
        place(column).or(place("column"))?,
        place(row)?,
        place(length)?,
    ])
}

/// Whether `text` has an orientation and the numbers of a vehicle.
pub(crate) fn holds_vehicle(text: &str) -> bool {
    words(text).any(|word| ["H", "V", "h", "v"].contains(&word))
        && words(text).filter_map(number).count() >= 3
}

fn number(word: &str) -> Option<usize> {
    word.strip_suffix(".0").unwrap_or(word).parse().ok()
}

/// The vehicles after the header, in a square of `side` or else the smallest that holds them.
pub(crate) fn tray(
    input: &mut Input,
    places: [usize; 5],
    side: Option<usize>,
    max_side: usize,
) -> Result<Tray, ReadError> {
    let mut listed: Vec<(String, Piece)> = Vec::new();
    let mut taken = Cells::default();
    let first_line = input.next_line()?.map_or(0, |line| line.number());
    while let Some(line) = input.peek()? {
        let fields: Vec<_> = words(line.text()).take(20).collect();
        if header(&line).is_some() || line.is_goal_label() {
            break;
        } else if !fields.is_empty() && !line.text().starts_with('#') {
            if !holds_vehicle(line.text()) && fields.iter().copied().filter_map(number).count() < 2
            {
                break;
            }
            let (name, piece) = vehicle(&line, &fields, places, side.unwrap_or(max_side))?;
            if listed.iter().any(|(known, _)| *known == name) {
                return Err(line.error(format!("there is a vehicle {name} already")));
            } else if piece.overlaps(&taken) {
                return Err(line.error(format!("vehicle {name} overlaps another")));
            }
            taken.add(&piece);
            listed.push((name, piece));
        }
        input.advance();
    }
    // A note among the vehicles must not cut the list short.
    if let Some(line) =
        input.peek_further(1).filter(|line| holds_vehicle(line.text())).map(Line::into_owned)
        && input.peek()?.is_some_and(|before| header(&before).is_none())
    {
        return Err(line.error("this vehicle is parted from the others by a line that is none"));
    }
    let reach =
        listed.iter().map(|(_, it)| (it.row + it.size.rows).max(it.column + it.size.columns)).max();
    let reach = reach
        .ok_or_else(|| ReadError::in_board_from(first_line, "no vehicle follows this header"))?;
    let size = Size::new(side.unwrap_or(reach), side.unwrap_or(reach));
    if side.is_none() && !USUAL_SIDES.contains(&reach) {
        let cause = format!("is the board {size}, or larger? Give its size with --size");
        return Err(ReadError::in_board_from(first_line, cause));
    }
    Ok(Tray::new(size, lettered(listed, input, first_line)?))
}

fn vehicle(
    line: &Line,
    fields: &[&str],
    places: [usize; 5],
    side: usize,
) -> Result<(String, Piece), ReadError> {
    let [Some(name), Some(way), Some(column), Some(row), Some(length)] =
        places.map(|at| fields.get(at))
    else {
        return Err(line.error(format!("a vehicle needs all of {}", COLUMNS.join(", "))));
    };
    let [column, row, length] = [(column, 1), (row, 1), (length, 2)].map(|(word, least)| {
        let cause = || line.error_at(word, format!("this must be a number from {least} to {side}"));
        number(word).filter(|it| (least..=side).contains(it)).ok_or_else(cause)
    });
    let size = match *way {
        "H" | "h" => Size::new(1, length?),
        "V" | "v" => Size::new(length?, 1),
        _ => return Err(line.error_at(way, "an orientation is H or V")),
    };
    let piece = Piece::rectangle('?', row? - 1, column? - 1, size);
    match piece.is_within(Size::new(side, side)) {
        true => Ok((name.to_string(), piece)),
        false => Err(line.error(format!("vehicle {name} does not fit in {side}x{side}"))),
    }
}

/// A grid has one letter for each vehicle, so longer names get a spare one.
fn lettered(
    listed: Vec<(String, Piece)>,
    input: &mut Input,
    line: u64,
) -> Result<Vec<Piece>, ReadError> {
    let as_letter = |name: &str| {
        name.parse().ok().filter(|&it: &char| it.is_ascii_alphabetic() && !"ox".contains(it))
    };
    let used: Vec<_> = listed.iter().filter_map(|(name, _)| as_letter(name)).collect();
    let mut spare =
        ('a'..='z').chain('A'..='Z').filter(|it| !used.contains(it) && !"aAoxXrR".contains(*it));
    let (mut pieces, mut renamed) = (Vec::new(), Vec::new());
    for (name, piece) in listed {
        let is_red = name == "x" && !used.contains(&'X');
        let letter = as_letter(if is_red { "X" } else { &name })
            .or_else(|| spare.next().inspect(|it| renamed.push(format!("{name} is {it}"))));
        let letter = letter.ok_or_else(|| {
            ReadError::in_board_from(line, "there are more vehicles than letters")
        })?;
        pieces.push(Piece { letter, ..piece });
    }
    if !renamed.is_empty() {
        input
            .assume(line, format!("moves name each vehicle by one letter: {}", renamed.join(", ")));
    }
    Ok(pieces)
}
