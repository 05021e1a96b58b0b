//! What the page's script knows of one board.

use puzzle_kit::{Picture, Puzzle, Square, Step};
use serde::Serialize;
use state_search::{Layer, Side};

use crate::record::Record;
use crate::sources::Numbered;
use crate::units;

/// A larger board is not drawn: its cells would be smaller than a pixel or two.
const MAX_SQUARES: usize = 256 * 256;

#[derive(Serialize)]
pub(in crate::compare) struct Exhibit {
    number: u64,
    file: &'static str,
    /// The moves of the first solution that was found.
    moves: Option<Vec<String>>,
    film: Option<Film>,
    runs: Vec<Profile>,
}

/// How one strategy's work was spread.
#[derive(Serialize)]
struct Profile {
    strategy: String,
    outcome: String,
    is_stopped: bool,
    expanded: String,
    /// Depths, each with the states expanded there.
    forward: Vec<(u32, u64)>,
    backward: Vec<(u32, u64)>,
}

/// The pictures of a solution: the first whole, and then what each move changes.
#[derive(Serialize)]
struct Film {
    columns: usize,
    looks: Vec<Look>,
    /// For each square, its place in `looks`.
    start: Vec<usize>,
    /// For each move, the squares that change, each with its new look.
    changes: Vec<Vec<(usize, usize)>>,
    #[serde(skip)]
    palette: Vec<Square>,
}

#[derive(Serialize)]
struct Look {
    shape: &'static str,
    label: String,
    colour: String,
}

impl Exhibit {
    pub(in crate::compare) fn new<P: Puzzle>(puzzle: &P, numbered: &Numbered<P::Board>) -> Self {
        let (number, file) = (numbered.number, numbered.file);
        let film = Film::new(&puzzle.draw(&numbered.board));
        Self { number, file, moves: None, film, runs: Vec::new() }
    }

    pub(in crate::compare) fn add<P: Puzzle>(
        &mut self,
        puzzle: &P,
        record: &Record,
        layers: &[Layer],
        steps: &[Step<P::Board>],
    ) {
        let on = |side| {
            let layers = layers.iter().filter(move |layer| layer.side == side);
            layers.map(|layer| (layer.depth, layer.expanded)).collect()
        };
        self.runs.push(Profile {
            strategy: record.strategy.clone(),
            outcome: record.summary(),
            is_stopped: record.is_stopped(),
            expanded: units::count(record.expanded),
            forward: on(Side::Forward),
            backward: on(Side::Backward),
        });
        if self.moves.is_none() && record.length.is_some() {
            self.moves = Some(record.moves.clone());
            if let Some(film) = &mut self.film {
                film.shoot(steps.iter().map(|step| puzzle.draw(&step.board)));
            }
        }
    }
}

impl Film {
    fn new(picture: &Picture) -> Option<Self> {
        let columns = picture.rows().iter().map(Vec::len).max()?;
        let (looks, start, changes, palette) = Default::default();
        let mut film = Self { columns, looks, start, changes, palette };
        (1..=MAX_SQUARES).contains(&(columns * picture.rows().len())).then(|| {
            film.start = film.looks_of(picture);
            film
        })
    }

    fn shoot(&mut self, pictures: impl Iterator<Item = Picture>) {
        let mut before = self.start.clone();
        for picture in pictures {
            let after = self.looks_of(&picture);
            let squares = after.iter().copied().enumerate();
            self.changes.push(squares.filter(|(at, look)| before.get(*at) != Some(look)).collect());
            before = after;
        }
    }

    fn looks_of(&mut self, picture: &Picture) -> Vec<usize> {
        let columns = self.columns;
        let padded =
            |row: &'_ Vec<Square>| row.clone().into_iter().chain(std::iter::repeat(Square::Floor));
        let squares = picture.rows().iter().flat_map(|row| padded(row).take(columns));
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
            Square::Hole => ("hole", None),
            Square::Ball(_, colour) => ("ball", Some(colour)),
            Square::Block(_, colour) => ("block", Some(colour)),
            _ => ("block", None),
        };
        let colour = colour.map_or("plain".into(), |colour| format!("{colour:?}").to_lowercase());
        Self { shape, label: square.to_string(), colour }
    }
}
