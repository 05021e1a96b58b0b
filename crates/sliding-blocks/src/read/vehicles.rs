//! Rush Hour boards: which symbols are vehicles, and which of those is the red car.

use puzzle_kit::{Input, Line, Notation, ReadError};

use super::letters::Letters;
use super::{Grid, put_first, vehicle_list};
use crate::piece::Piece;
use crate::tray::{KEY, Tray};

pub(crate) const MIN_SIDE: usize = 4;

/// The middle one, or the upper of two.
pub(crate) fn exit_row(side: usize) -> usize {
    (side - 1) / 2
}

/// Makes vehicles of the pieces, the first of which is the red car.
pub(crate) fn set_rules(tray: &mut Tray) {
    let red = tray.pieces[0];
    tray.goal = vec![Piece { column: tray.size.columns - red.size.columns, ..red }];
    tray.has_lanes = true;
}

struct GridsAndLists(Letters);

impl Notation for GridsAndLists {
    fn begins(&self, line: &Line) -> bool {
        self.0.begins(line) || vehicle_list::header(line).is_some()
    }

    fn resembles(&self, text: &str) -> bool {
        self.0.resembles(text) || vehicle_list::holds_vehicle(text)
    }
}

pub(crate) fn tray(
    input: &mut Input,
    side: Option<usize>,
    max_side: usize,
    red: Option<char>,
) -> Result<Option<Tray>, ReadError> {
    let widths = side.map_or(MIN_SIDE..=max_side, |side| side..=side);
    let notation =
        GridsAndLists(Letters { widths, extra_rows: 0, fixed: "o._-x#", allows_digits: false });
    let (mut tray, first_line) = loop {
        let Some(line) = input.find_board(&notation)?.then(|| input.peek()).transpose()?.flatten()
        else {
            return Ok(None);
        };
        let line = line.into_owned();
        if let Some(columns) = vehicle_list::header(&line) {
            break (vehicle_list::tray(input, columns, side, max_side)?, line);
        } else if let Some(grid) = notation.0.grid(input, false)? {
            break (of_grid(&grid, red, input)?, line);
        }
    };
    let lies_in_exit_row = |it: &&Piece| it.is_across() && it.row == exit_row(tray.size.rows);
    let named = |letter| tray.pieces.iter().find(|piece| piece.letter == letter);
    let in_exit_row = "AaXxRr".chars().filter_map(named).find(lies_in_exit_row);
    let car = red.map_or(in_exit_row.or(named(KEY)).or(named('a')), named).ok_or_else(|| {
        first_line.error(format!(
            "no red car: no vehicle is called {}; --red names another",
            red.unwrap_or(KEY)
        ))
    })?;
    let letter = car.letter;
    if !car.is_across() {
        let cause =
            format!("vehicle {letter} is the red car, and must lie sideways; --red names another");
        return Err(first_line.error(cause));
    } else if red.is_none() && !letter.eq_ignore_ascii_case(&KEY) {
        input.assume(
            first_line.number(),
            format!("{letter} is taken as the red car, since it lies in the exit row"),
        );
    } else if red.is_none() && !lies_in_exit_row(&car) {
        input.assume(
            first_line.number(),
            format!("{letter} is taken as the red car, though it is not in the exit row"),
        );
    }
    put_first(&mut tray, letter);
    set_rules(&mut tray);
    if tray.empty_cells() == 0 {
        return Err(first_line.error("the board has no empty cell; write . for one"));
    }
    Ok(Some(tray))
}

fn of_grid(grid: &Grid, red: Option<char>, input: &mut Input) -> Result<Tray, ReadError> {
    let side = grid.size.rows;
    let as_vehicle = |symbol| {
        let cells =
            grid.symbols().any(|it| it == symbol).then(|| grid.cells_of(|it| it == symbol))?;
        Some(Piece::of(symbol, cells)).filter(is_straight)
    };
    let is_in_exit_row =
        |symbol| as_vehicle(symbol).is_some_and(|it| it.is_across() && it.row == exit_row(side));
    // In Fogleman's notation `x` is a wall and `o` is empty. In lower-case grids they are cars.
    let x_is_car =
        red.map_or(is_in_exit_row('x') && !"AaX".chars().any(is_in_exit_row), |red| red == 'x');
    let o_is_car = as_vehicle('o').is_some()
        && grid.symbols().any(|it| "._-".contains(it))
        && !grid.symbols().any(char::is_uppercase);
    if o_is_car {
        input.assume(
            grid.first_line(),
            "o is taken as a vehicle, since empty cells have another symbol",
        );
    }
    let fixed = (if o_is_car { "._-" } else { "o._-" }, if x_is_car { "#" } else { "x#" });

    let bent = |letter| {
        format!("vehicle {letter} is bent or in two parts; a vehicle is one straight line")
    };
    let check = |it: &Piece| match it.size.cells() {
        1 => {
            Some(format!("vehicle {} has one cell, but needs two or more; a wall is x", it.letter))
        }
        _ => (!is_straight(it)).then(|| bent(it.letter)),
    };
    let tray = grid.tray(fixed, bent, check)?;
    let is_solid = |row: usize| tray.walls.0[row].count_ones() as usize == side;
    if side > 6 && is_solid(0) && is_solid(side - 1) {
        return Err(grid.error_at(0, "is this a frame around the board? Leave it out"));
    }
    Ok(tray)
}

fn is_straight(piece: &Piece) -> bool {
    piece.is_rectangle() && piece.size.cells() > 1 && piece.size.rows.min(piece.size.columns) == 1
}
