//! Who wins. Entries are compared two at a time, so that no third one changes the result.

use std::cmp::{Ordering, Reverse};

use super::statistics::Ratio;
use super::sums::{Boards, Figure, Part};
use super::tally::{League, Tally};

/// The order of one league on some boards.
pub(super) struct Standings<'a> {
    pub(super) tally: &'a Tally,
    pub(super) is_quick: bool,
    pub(super) is_wrong: bool,
    /// The boards that the league has run on.
    pub(super) boards: Boards<'a>,
    /// Rows, with that which beats the most others first.
    pub(super) places: Vec<usize>,
    /// The row that times are set against: the best of the set's first league.
    pub(super) first: usize,
}

/// One row against another.
pub(super) struct Duel {
    /// Of the boards that both were given, how many each finished.
    pub(super) finished: [u64; 2],
    /// The time of the second over that of the first.
    pub(super) ratio: Option<Ratio>,
}

impl Duel {
    pub(super) fn new(boards: &Boards, one: usize, other: usize) -> Self {
        let shared =
            boards.that(|it| [one, other].iter().all(|&row| it.parts[row] != Part::Missing));
        let finished = [one, other].map(|row| shared.finished_by(row).count());
        Self { finished, ratio: boards.ratio(other, one) }
    }

    /// By boards finished, and then by time.
    fn is_won(&self) -> bool {
        match self.finished[0].cmp(&self.finished[1]) {
            Ordering::Equal => self.ratio.is_some_and(|it| it.mean > 1.0),
            order => order.is_gt(),
        }
    }

    fn is_clearly_won(&self) -> bool {
        let is_close = self.ratio.is_none_or(Ratio::is_too_close_to_call);
        self.is_won() && (self.finished[0] > self.finished[1] || !is_close)
    }
}

impl<'a> Standings<'a> {
    /// `None` if the league has run on none of `boards`.
    pub(super) fn new(tally: &'a Tally, league: &League, boards: &Boards<'a>) -> Option<Self> {
        let boards =
            boards.that(|it| league.rows.iter().any(|&row| it.parts[row] != Part::Missing));
        let has_run = |&row: &usize| boards.that(|it| it.was_run_by(row)).count() > 0;
        let rows = Vec::from_iter(league.rows.iter().copied().filter(has_run));
        let mut places = rows.clone();
        places.sort_by_cached_key(|&row| {
            Reverse(rows.iter().filter(|&&other| Duel::new(&boards, row, other).is_won()).count())
        });
        let (&League { is_quick, is_wrong, .. }, places) =
            (league, if league.is_wrong { rows } else { places });
        Some(Self { tally, is_quick, is_wrong, boards, first: *places.first()?, places })
    }

    /// The standings of each league, on all boards.
    pub(super) fn of_leagues(tally: &'a Tally) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for mut own in tally.leagues().iter().filter_map(|it| Self::new(tally, it, &tally.all())) {
            let set = |standings: &Self| tally.rows[standings.first].set;
            own.first = all.iter().find(|it| set(it) == set(&own)).unwrap_or(&own).first;
            all.push(own);
        }
        all
    }

    pub(super) fn finished(&self, row: usize) -> Boards<'a> {
        self.boards.finished_by(row)
    }

    /// Over the boards that `row` finished.
    pub(super) fn mean(&self, row: usize, figure: Figure) -> Option<f64> {
        self.finished(row).mean(row, figure)
    }

    /// The rows that the best does not clearly beat.
    pub(super) fn rivals(&self) -> Vec<&'a str> {
        let is_rival =
            |row: &&usize| !Duel::new(&self.boards, self.places[0], **row).is_clearly_won();
        self.places[1..].iter().filter(is_rival).map(|&row| self.tally.name(row)).collect()
    }

    /// Speed alone names no winner among quick entries.
    pub(super) fn has_winner(&self) -> bool {
        !self.is_quick && !self.is_wrong && self.places.len() > 1 && self.rivals().is_empty()
    }
}
