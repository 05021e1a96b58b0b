//! Lettered pieces in a tray, and the plain rules.

use std::fmt::{self, Write};
use std::ops::Range;

use puzzle_kit::{Colour, Direction, Picture, Size, Square, Status};

use crate::piece::{Cells, Piece};

/// The usual letter of the piece that must get out.
pub(crate) const KEY: char = 'A';

/// It prints as a grid, without its goal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Tray {
    pub(crate) size: Size,
    /// The first is named by the goal, if any is.
    pub(crate) pieces: Vec<Piece>,
    pub(crate) walls: Cells,
    /// Where some of the pieces must end.
    pub(crate) goal: Vec<Piece>,
    /// Whether each piece moves only along its length.
    pub(crate) has_lanes: bool,
}

/// Where a piece can get to, and how.
pub(crate) struct Route {
    pub(crate) end: Piece,
    /// The place in the list of the route that is one step shorter, and that step.
    last_step: Option<(usize, Direction)>,
}

impl Tray {
    pub(crate) fn new(size: Size, pieces: Vec<Piece>) -> Self {
        Self { size, pieces, walls: Cells::default(), goal: Vec::new(), has_lanes: false }
    }

    pub(crate) fn directions(&self, piece: &Piece) -> &'static [Direction] {
        match (self.has_lanes, piece.is_across()) {
            (false, _) => &Direction::ALL,
            (true, false) => &Direction::ALL[..2],
            (true, true) => &Direction::ALL[2..],
        }
    }

    /// The walls, and the pieces that `is_obstacle`.
    pub(crate) fn obstacles(&self, is_obstacle: impl Fn(&Piece) -> bool) -> Cells {
        let mut cells = self.walls;
        self.pieces.iter().filter(|piece| is_obstacle(piece)).for_each(|piece| cells.add(piece));
        cells
    }

    /// The [places](Piece::place) that no wall keeps `vehicle` from.
    pub(crate) fn lane(&self, vehicle: &Piece) -> Range<usize> {
        let fits = |&place: &usize| {
            let moved = vehicle.at(place);
            moved.is_within(self.size) && !moved.overlaps(&self.walls)
        };
        let own = vehicle.place();
        let first = (0..own).rev().take_while(fits).last().unwrap_or(own);
        let last = (own + 1..).take_while(fits).last().unwrap_or(own);
        first..last + 1
    }

    /// Each place that `piece` can get to among `obstacles`, nearest first. The first is its own.
    pub(crate) fn routes_among(&self, piece: &Piece, obstacles: &Cells) -> Vec<Route> {
        let (mut routes, mut reached) = (Vec::with_capacity(8), Cells::default());
        routes.push(Route { end: *piece, last_step: None });
        reached.insert(piece.row, piece.column);
        let mut done = 0;
        while let Some(&Route { end, .. }) = routes.get(done) {
            for &way in self.directions(piece) {
                if let Some(end) = end.step(way, self.size, obstacles)
                    && !reached.contains(end.row, end.column)
                {
                    reached.insert(end.row, end.column);
                    routes.push(Route { end, last_step: Some((done, way)) });
                }
            }
            done += 1;
        }
        routes
    }

    /// As [`routes_among`](Self::routes_among) the other pieces.
    pub(crate) fn routes(&self, piece: &Piece) -> Vec<Route> {
        self.routes_among(piece, &self.obstacles(|other| other.letter != piece.letter))
    }

    /// A shortest way for `piece` to a place that `is_wanted`: that, and the initials of its steps.
    pub(crate) fn way(
        &self,
        piece: &Piece,
        is_wanted: impl Fn(&Piece) -> bool,
    ) -> Option<(Piece, String)> {
        let routes = self.routes(piece);
        let route = routes[1..].iter().find(|route| is_wanted(&route.end))?;
        let steps = std::iter::successors(route.last_step, |&(before, _)| routes[before].last_step);
        Some((
            route.end,
            Vec::from_iter(steps).iter().rev().map(|(_, way)| way.to_string()).collect(),
        ))
    }

    /// The tray with `moved` in place of the piece with its letter.
    pub(crate) fn with(&self, moved: Piece) -> Self {
        let mut tray = self.clone();
        tray.pieces.iter_mut().filter(|it| it.letter == moved.letter).for_each(|it| *it = moved);
        tray
    }

    /// Adds a rectangle under the first free letter, if there is room. The last empty cell stays
    /// empty, since a full board would not be read back.
    pub(crate) fn add(&mut self, row: usize, column: usize, size: Size) {
        let is_free = |letter: &char| self.pieces.iter().all(|piece| piece.letter != *letter);
        let piece =
            ('B'..'X').find(is_free).map(|letter| Piece::rectangle(letter, row, column, size));
        let has_room = |it: &Piece| {
            it.is_within(self.size)
                && !it.overlaps(&self.obstacles(|_| true))
                && self.empty_cells() > size.cells()
        };
        self.pieces.extend(piece.filter(has_room));
    }

    pub(crate) fn empty_cells(&self) -> usize {
        self.size.cells() - self.obstacles(|_| true).iter().count()
    }

    /// Whether `letter`, in the goal, stands for any piece of that shape.
    pub(crate) fn is_wildcard(&self, letter: char) -> bool {
        "?*".contains(letter) && self.pieces.iter().all(|piece| piece.letter != letter)
    }

    pub(crate) fn status(&self) -> Status {
        let is_taken = |place: &Piece| {
            let fills = |it: &Piece| *it == Piece { letter: it.letter, ..*place };
            self.pieces.contains(place)
                || self.is_wildcard(place.letter) && self.pieces.iter().any(fills)
        };
        let is_won = self.goal.iter().all(is_taken);
        if is_won { Status::Won } else { Status::Playing }
    }

    /// The goal as a tray of its own.
    pub(crate) fn target(&self) -> Self {
        Self { pieces: self.goal.clone(), ..self.clone() }
    }

    pub(crate) fn picture(&self) -> Picture {
        let mut squares = vec![Square::Floor; self.size.cells()];
        let mut paint = |cells: Cells, square| {
            cells
                .iter()
                .for_each(|(row, column)| squares[row * self.size.columns + column] = square);
        };
        paint(self.walls, Square::Wall);
        let key = self.goal.iter().map(|place| place.letter).min();
        for piece in &self.pieces {
            let colour = match Colour::of_letter(piece.letter) {
                _ if Some(piece.letter) == key => Colour::Red,
                Colour::Red => Colour::Yellow,
                other => other,
            };
            paint(piece.cells(), Square::Block(piece.letter, colour));
        }
        let goals = self.goal.iter().flat_map(|place| place.cells().iter());
        goals.fold(Picture::new(self.size.columns, squares), |it, (row, column)| {
            it.with_goal(row, column)
        })
    }
}

impl fmt::Display for Tray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, row) in self.picture().rows().iter().enumerate() {
            if number > 0 {
                f.write_char('\n')?;
            }
            row.iter().try_for_each(|square| square.fmt(f))?;
        }
        Ok(())
    }
}
