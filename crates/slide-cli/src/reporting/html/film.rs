//! Pictures of one board, as the pages' script draws them.

use std::collections::BTreeMap;

use puzzle_kit::{Edge, Picture, Reach, Square};
use serde::Serialize;

/// A larger board is not drawn: its cells would be smaller than a pixel or two.
pub(super) const MAX_SQUARES: usize = 256 * 256;

/// The first picture whole, and then how each other one differs from it.
#[derive(Serialize)]
pub(crate) struct Film {
    columns: usize,
    looks: Vec<Look>,
    /// For each square, its place in `looks`.
    start: Vec<usize>,
    /// For each picture, the squares that differ, each with its look.
    frames: Vec<Vec<(usize, usize)>>,
    /// For the frames that have any: pieces, each with the squares between which it lies.
    reaches: BTreeMap<usize, Vec<(char, [usize; 2])>>,
    goals: Vec<usize>,
    /// Squares with a wall on an edge.
    fences: Vec<(usize, &'static str)>,
    #[serde(skip)]
    palette: Vec<Square>,
}

#[derive(Serialize)]
struct Look {
    shape: &'static str,
    label: String,
    colour: String,
}

impl Film {
    /// `None` if it is too large to draw.
    pub(crate) fn new(picture: &Picture) -> Option<Self> {
        let columns = picture.rows().iter().map(Vec::len).max()?;
        let squares = columns * picture.rows().len();
        (1..=MAX_SQUARES).contains(&squares).then_some(())?;
        let place = |at: usize| (at / columns, at % columns);
        let edges = [(Edge::Right, "right"), (Edge::Bottom, "bottom")];
        let fences = (0..squares).flat_map(|at| edges.map(|(edge, name)| (at, edge, name)));
        let fences =
            fences.filter(|&(at, edge, _)| picture.has_wall(place(at).0, place(at).1, edge));
        let mut film = Self {
            columns,
            looks: Vec::new(),
            start: Vec::new(),
            frames: vec![Vec::new()],
            reaches: BTreeMap::new(),
            goals: (0..squares).filter(|&at| picture.is_goal(place(at).0, place(at).1)).collect(),
            fences: fences.map(|(at, _, name)| (at, name)).collect(),
            palette: Vec::new(),
        };
        film.start = film.looks_of(picture);
        Some(film)
    }

    /// Returns the number of its frame.
    pub(crate) fn add(&mut self, picture: &Picture) -> usize {
        let squares = self.looks_of(picture).into_iter().enumerate();
        let differences = squares.filter(|(at, look)| self.start.get(*at) != Some(look)).collect();
        for Reach { symbol, ends } in picture.reaches() {
            let squares = ends.map(|end| end.row * self.columns + end.column);
            self.reaches.entry(self.frames.len()).or_default().push((*symbol, squares));
        }
        self.frames.push(differences);
        self.frames.len() - 1
    }

    fn looks_of(&mut self, picture: &Picture) -> Vec<usize> {
        let columns = self.columns;
        let squares = picture.rows().iter().flat_map(|row| {
            row.iter().copied().chain(std::iter::repeat(Square::Floor)).take(columns)
        });
        squares.map(|square| self.look_of(square)).collect()
    }

    fn look_of(&mut self, square: Square) -> usize {
        self.palette.iter().position(|&known| known == square).unwrap_or_else(|| {
            self.palette.push(square);
            self.looks.push(Look::of(square));
            self.looks.len() - 1
        })
    }
}

impl Look {
    fn of(square: Square) -> Self {
        let (shape, colour) = match square {
            Square::Floor => ("floor", None),
            Square::Wall => ("wall", None),
            Square::Ground => ("ground", None),
            Square::Letter(_) => ("letter", None),
            Square::Hole => ("hole", None),
            Square::Ball(_, colour) => ("ball", Some(colour)),
            Square::Block(_, colour) => ("block", Some(colour)),
            _ => ("block", None),
        };
        let colour = colour.map_or("plain".into(), |colour| format!("{colour:?}").to_lowercase());
        Self { shape, label: square.to_string(), colour }
    }
}
