//! From grids of symbols to pieces.

pub(crate) mod any_shape;
pub(crate) mod letters;
pub(crate) mod red_car;
mod vehicle_list;
pub(crate) mod vehicles;

use std::fmt::Display;

use puzzle_kit::{Grid, Point, ReadError, Status};

use crate::piece::{Cells, Piece};
use crate::tray::Tray;

fn cells_of(grid: &Grid, is_wanted: impl Fn(char) -> bool) -> Cells {
    let mut cells = Cells::default();
    for point in grid.points().filter(|&point| is_wanted(grid[point])) {
        cells.insert(point.row, point.column);
    }
    cells
}

/// Each symbol that is neither `empty` nor among `walls` is one piece, which `check` may find fault
/// with.
pub(crate) fn tray(
    grid: &Grid,
    (empty, walls): (&str, &str),
    check: impl Fn(&Piece) -> Option<String>,
) -> Result<Tray, ReadError> {
    let mut tray = Tray::new(grid.size(), Vec::new());
    let mut symbols: Vec<(char, Cells)> = Vec::new();
    for point in grid.points() {
        let known = symbols.iter().position(|(symbol, _)| *symbol == grid[point]);
        let (_, cells) = match known {
            Some(place) => &mut symbols[place],
            None => symbols.push_mut((grid[point], Cells::default())),
        };
        cells.insert(point.row, point.column);
    }
    for (symbol, cells) in symbols {
        if walls.contains(symbol) {
            tray.walls = tray.walls.union(cells);
        } else if !empty.contains(symbol) {
            let piece = Piece::of(symbol, cells);
            check(&piece).map_or(Ok(()), |cause| Err(error_in(grid, &piece, cause)))?;
            tray.pieces.push(piece);
        }
    }
    Ok(tray)
}

/// Refuses a tray in which nothing can move, unless it is won: its empty cells were probably misread.
pub(crate) fn check_room(grid: &Grid, tray: &Tray) -> Result<(), ReadError> {
    if tray.empty_cells() > 0 || tray.status() == Status::Won {
        return Ok(());
    }
    Err(grid.error("the board has no empty cell; write . for each"))
}

/// Makes `grid` the goal of `tray`. `empty` cells may hold anything.
pub(crate) fn set_goal(grid: &Grid, tray: &mut Tray, empty: &str) -> Result<(), ReadError> {
    let target = self::tray(grid, (empty, "#"), |_| None)?;
    if target.walls.union(tray.walls) != tray.walls {
        return Err(grid.error("the goal has a wall where the board has none"));
    }
    for place in &target.pieces {
        let places = if tray.is_wildcard(place.letter) { place.parts() } else { vec![*place] };
        tray.goal.extend(places);
    }
    if let Some((place, cause)) = tray.goal.iter().find_map(|it| Some((it, misfit(tray, it)?))) {
        return Err(error_in(grid, place, cause));
    }
    let key = tray.goal.iter().map(|it| it.letter).min();
    put_first(tray, key.ok_or_else(|| grid.error("the goal names no piece"))?);
    Ok(())
}

/// Why no piece can ever be at `place`.
fn misfit(tray: &Tray, place: &Piece) -> Option<String> {
    let letter = place.letter;
    let is_like = |it: &&Piece| it.shape == place.shape;
    if place.overlaps(&tray.walls) {
        return Some(format!("{letter} lies on a wall"));
    } else if tray.is_wildcard(letter) {
        let are_enough =
            tray.pieces.iter().filter(is_like).count() >= tray.goal.iter().filter(is_like).count();
        return (!are_enough).then(|| "the board has too few pieces of this shape".into());
    }
    match tray.pieces.iter().find(|piece| piece.letter == letter) {
        None => Some(format!("the goal names {letter}, but the board has no such piece")),
        Some(piece) if !is_like(&piece) => Some(format!("{letter} has another shape on the board")),
        _ => None,
    }
}

/// An error that points at `piece`: at its second part, if it has one.
fn error_in(grid: &Grid, piece: &Piece, cause: impl Display) -> ReadError {
    let part = piece.parts().get(1).copied().unwrap_or(*piece);
    let (row, column) = part.cells().iter().next().unwrap_or_default();
    grid.error_at(Point::new(row, column), cause)
}

pub(crate) fn put_first(tray: &mut Tray, letter: char) {
    let place = tray.pieces.iter().position(|piece| piece.letter == letter);
    tray.pieces[..=place.unwrap_or(0)].rotate_right(1);
}
