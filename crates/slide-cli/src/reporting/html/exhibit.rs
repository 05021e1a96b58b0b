//! The boards that the page shows one by one.

use puzzle_kit::{Puzzle, Replay, Settings, read_all};
use serde::Serialize;
use slide_record::SmolStr;

use super::film::Film;
use crate::reporting::log::{Logged, Row};
use crate::reporting::tally::Tally;
use crate::reporting::trial::Trial;
use crate::running::record::{self, Layers, Record, Verdict};

/// Beyond either limit, an even sample of the boards is kept. The second is of their text and
/// their layers.
const MAX_EXHIBITS: usize = 2000;
const MAX_BYTES: usize = 1 << 20;

#[derive(Serialize)]
pub(crate) struct Exhibit {
    number: u64,
    /// Its file, and what that calls it.
    source: String,
    /// The most that any entry found out.
    outcome: String,
    verdict: Verdict,
    moves: Option<Vec<SmolStr>>,
    film: Option<Film>,
    runs: Vec<Profile>,
    #[serde(skip)]
    text: Option<String>,
    /// How many boards were offered before it.
    #[serde(skip)]
    nth: u64,
}

/// How one entry's work was spread.
#[derive(Serialize)]
struct Profile {
    entry: usize,
    outcome: String,
    is_stopped: bool,
    expanded: u64,
    time: f32,
    /// What its solution costs, over the best known.
    excess: Option<f32>,
    /// Its time over that of its baseline.
    change: Option<f32>,
    #[serde(flatten)]
    layers: Layers,
}

impl Exhibit {
    fn new(trial: Trial, rows: &[Row], nth: u64) -> Option<Self> {
        let best = trial.best()?;
        let (number, outcome) = (best.board, record::summary(best));
        let (verdict, best_known) = (best.outcome, trial.cheapest().and_then(Record::total));
        let over = |(own, best): (u64, u64)| own.max(1) as f32 / best.max(1) as f32;
        let moves = best.length.map(|_| best.moves.clone());
        let source =
            best.name.as_ref().map_or(best.file.to_string(), |it| format!("{it} in {}", best.file));
        let profile = |(row, run): (usize, &Option<Logged>)| {
            let Some(Logged::Ran { record, layers }) = run else { return None };
            Some(Profile {
                entry: row,
                outcome: record::summary(record),
                is_stopped: record.is_stopped(),
                expanded: record.expanded,
                time: record.time() as f32,
                excess: record.total().zip(best_known).map(over),
                change: trial.change(rows, row).map(|it| it.time as f32),
                layers: layers.clone(),
            })
        };
        let runs = trial.runs.iter().enumerate().filter_map(profile).collect();
        Some(Self {
            number,
            source,
            outcome,
            verdict,
            moves,
            film: None,
            runs,
            text: trial.text,
            nth,
        })
    }

    fn bytes(&self) -> usize {
        let layers = self.runs.iter().map(|it| it.layers.forward.len() + it.layers.backward.len());
        self.text.as_ref().map_or(0, String::len) + layers.sum::<usize>() * 4
    }
}

/// Boards at even steps, which double as need be, and those that the verdict names.
#[derive(Default)]
pub(super) struct Sample {
    pub(super) exhibits: Vec<Exhibit>,
    halvings: u32,
    bytes: usize,
}

impl Sample {
    /// `trial` is the last that `tally` has had.
    pub(super) fn offer(&mut self, trial: Trial, tally: &Tally) {
        let is_kept =
            |nth: u64, halvings: u32| nth.is_multiple_of(1 << halvings) || tally.names_trial(nth);
        let nth = tally.trials - 1;
        if is_kept(nth, self.halvings)
            && let Some(exhibit) = Exhibit::new(trial, &tally.rows, nth)
        {
            self.bytes += exhibit.bytes();
            self.exhibits.push(exhibit);
        }
        let is_full = self.exhibits.len() > MAX_EXHIBITS || self.bytes > MAX_BYTES;
        if is_full && tally.trials > 1 << self.halvings {
            self.halvings += 1;
            self.exhibits.retain(|it| is_kept(it.nth, self.halvings));
            self.bytes = self.exhibits.iter().map(Exhibit::bytes).sum();
        }
    }
}

/// Gives exhibits their pictures, and returns the rules. Only their puzzle can.
pub(crate) type Filmer = fn(&Settings, &mut [Exhibit]) -> &'static str;

pub(crate) fn film<P: Puzzle>(settings: &Settings, exhibits: &mut [Exhibit]) -> &'static str {
    let Ok(puzzle) = P::new(settings) else { return P::RULES };
    let film = |Exhibit { text, moves, .. }: &Exhibit| {
        let board = read_all(&puzzle, text.as_ref()?).ok()?.pop()?;
        let (mut film, mut game) = (Film::new(&puzzle.draw(&board))?, Replay::new(&puzzle, &board));
        for name in moves.iter().flatten() {
            game.play(name).ok()?;
            film.add(&puzzle.draw(game.board()));
        }
        Some(film)
    };
    exhibits.iter_mut().for_each(|exhibit| exhibit.film = film(exhibit));
    P::RULES
}
