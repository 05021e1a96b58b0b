//! Rush Hour boards: which symbols are vehicles, and which of those is the red car.

use std::collections::BTreeSet;

use puzzle_kit::{Grid, Input, Line, Notation, ReadError};

use super::letters::Letters;
use super::red_car::{self, exit_row};
use super::{cells_of, check_room, error_in, put_first, vehicle_list};
use crate::piece::Piece;
use crate::tray::Tray;

pub(crate) const MIN_SIDE: usize = 4;

const EXIT_MARK: &str = "does this mark the exit or the red car? The exit must be on the right: turn \
                         the board so, leave this line out, and name the car with --red";

/// Makes vehicles of the pieces, the first of which is the red car.
pub(crate) fn set_rules(tray: &mut Tray) {
    let red = tray.pieces[0];
    tray.goal = vec![Piece { column: tray.size.columns - red.size.columns, ..red }];
    tray.has_lanes = true;
}

struct GridsAndLists(Letters);

impl Notation for GridsAndLists {
    fn begins(&self, line: &Line) -> bool {
        self.0.begins(line)
            || vehicle_list::header(line).is_some()
            || red_car::is_spoken_of(line.text())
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
    let (mut tray, red, first_line, grid) = loop {
        let Some(line) = input.find_board(&notation)?.then(|| input.peek()).transpose()?.flatten()
        else {
            return Ok(None);
        };
        let line = line.into_owned();
        if red_car::is_spoken_of(line.text()) && !notation.0.begins(&line) {
            return Err(line.error(EXIT_MARK));
        } else if let Some(columns) = vehicle_list::header(&line) {
            let tray = vehicle_list::tray(input, columns, side, max_side)?;
            break (tray, stated_red(input, red)?, line, None);
        } else if let Some(grid) = notation.0.grid(input, false)? {
            let red = stated_red(input, red)?;
            break (of_grid(&grid, red)?, red, line, Some(grid));
        }
    };
    let red =
        red.map_or_else(|| red_car::by_custom(&tray), Ok).map_err(|it| first_line.error(it))?;
    let fault = match tray.pieces.iter().find(|vehicle| vehicle.letter == red) {
        None => format!("no red car: no vehicle is called {red}; --red names another"),
        Some(car) if !car.is_across() => {
            format!("vehicle {red} is the red car, and must lie sideways; --red names another")
        }
        Some(_) => {
            put_first(&mut tray, red);
            set_rules(&mut tray);
            grid.map_or(Ok(()), |grid| check_room(&grid, &tray))?;
            return Ok(Some(tray));
        }
    };
    Err(first_line.error(fault))
}

/// The red car that the line after a board names, or else `--red`.
fn stated_red(input: &mut Input, option: Option<char>) -> Result<Option<char>, ReadError> {
    let Some(line) = input.look_past() else { return Ok(option) };
    match red_car::named_by(&line) {
        None if red_car::is_spoken_of(line.text()) => Err(line.error(EXIT_MARK)),
        None => Ok(option),
        Some(own) if option.is_some_and(|red| red != own) => {
            Err(line.error("this is not the car that --red gives"))
        }
        own => {
            input.advance();
            Ok(own)
        }
    }
}

fn of_grid(grid: &Grid, red: Option<char>) -> Result<Tray, ReadError> {
    let side = grid.size().rows;
    let has = |symbols: &str| grid.symbols().iter().any(|&it| symbols.contains(it));
    let as_vehicle = |symbol| {
        let cells = grid.symbols().contains(&symbol).then(|| cells_of(grid, |it| it == symbol))?;
        Some(Piece::of(symbol, cells)).filter(is_straight)
    };
    let is_in_exit_row =
        |symbol| as_vehicle(symbol).is_some_and(|it| it.is_across() && it.row == exit_row(side));

    // In Fogleman's notation `x` is a wall and `o` is empty. In lower-case grids they are cars.
    let is_lower_case = !grid.symbols().iter().any(|it| it.is_uppercase());
    let x_is_red =
        red.map_or(is_in_exit_row('x') && !"AX".chars().any(is_in_exit_row), |red| red == 'x');
    let x_is_car = x_is_red || is_lower_case && as_vehicle('x').is_some() && has("#");
    let o_is_car = as_vehicle('o').is_some() && has("._-");
    if let Some(vehicle) = as_vehicle('o').filter(|_| o_is_car && !is_lower_case) {
        let cause = "is o a vehicle, or empty? Write another letter for a vehicle, or . if empty";
        return Err(error_in(grid, &vehicle, cause));
    } else if let Some(vehicle) = as_vehicle('x').filter(|_| !x_is_car && is_lower_case) {
        let cause =
            "is x a vehicle, or a wall? Write another letter for a vehicle, or # for a wall";
        return Err(error_in(grid, &vehicle, cause));
    }
    let mut empty = String::from(if o_is_car { "._-" } else { "o._-" });
    let walls = if x_is_car { "#" } else { "x#" };
    // With no usual symbol for an empty cell, it is the one that forms no vehicle.
    if !has(&empty) {
        let mut strays = BTreeSet::from_iter(grid.symbols().iter().copied());
        strays.retain(|&it| !walls.contains(it) && as_vehicle(it).is_none());
        empty.extend(strays.first().filter(|_| strays.len() == 1));
    }

    let bent = |letter| {
        format!("vehicle {letter} is bent or in two parts; a vehicle is one straight line")
    };
    let check = |it: &Piece| match it.size.cells() {
        1 => {
            Some(format!("vehicle {} has one cell, but needs two or more; a wall is x", it.letter))
        }
        _ => (!is_straight(it)).then(|| bent(it.letter)),
    };
    let tray = super::tray(grid, (&empty, walls), check)?;
    let is_solid = |row: usize| tray.walls.0[row].count_ones() as usize == side;
    if side > 6 && is_solid(0) && is_solid(side - 1) {
        return Err(grid.error("is this a frame around the board? Leave it out"));
    }
    Ok(tray)
}

fn is_straight(piece: &Piece) -> bool {
    piece.is_rectangle() && piece.size.cells() > 1 && piece.size.rows.min(piece.size.columns) == 1
}
