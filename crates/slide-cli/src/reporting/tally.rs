//! The runs summed up as they come, so that memory does not grow with the number of boards.

use std::collections::{BTreeMap, BTreeSet};

use puzzle_kit::Listing;

use super::log::{LISTED, Logged, Row};
use super::sums::{Boards, Class, Part, Sums};
use super::trial::Trial;
use crate::system::context::Context;

/// So many of the boards that have slowed most are named.
const SLOWED_BOARDS: usize = 3;

pub(super) struct Tally {
    pub(super) rows: Vec<Row>,
    /// One for each row.
    pub(super) notes: Vec<Notes>,
    classes: BTreeMap<Class, Sums>,
    /// How many trials have been added.
    pub(super) trials: u64,
    pub(super) has_wall_times: bool,
    /// What `--cost` chose.
    pub(super) metric: Option<String>,
}

/// What is known of a row beside its figures.
#[derive(Default)]
pub(super) struct Notes {
    /// Unless it is from another program.
    pub(super) algorithm: Option<Listing>,
    /// The options that its runs had.
    pub(super) used: BTreeSet<String>,
    /// Whether it does not promise the best.
    is_quick: bool,
    /// How many runs ended with no answer, by the words for their cause.
    pub(super) stops: BTreeMap<String, u64>,
    /// The numbers of the boards that it has not run on.
    pub(super) missing: Vec<u64>,
    /// The numbers of the boards for which its answer is not that of its baseline.
    pub(super) changed: Vec<u64>,
    /// The numbers of the boards that its baseline finished, and that it does not.
    pub(super) lost: Vec<u64>,
    /// The places among the trials of the first few of those.
    lost_trials: Vec<u64>,
    /// The few boards on which it has slowed most, the worst first.
    pub(super) slowed: Vec<Slowed>,
    /// On how many boards its answer is wrong.
    pub(super) wrong: u64,
}

pub(super) struct Slowed {
    pub(super) board: u64,
    trial: u64,
    pub(super) ratio: f64,
}

impl Notes {
    fn names(&self, trial: u64) -> bool {
        self.lost_trials.contains(&trial) || self.slowed.iter().any(|it| it.trial == trial)
    }
}

/// Rows of one set that are ranked together.
pub(super) struct League {
    pub(super) is_quick: bool,
    /// Whether they have given wrong answers. If so, they are listed and not ranked.
    pub(super) is_wrong: bool,
    pub(super) rows: Vec<usize>,
}

impl Tally {
    pub(super) fn new(rows: Vec<Row>, context: &Context) -> Self {
        let notes =
            |row: &Row| Notes { algorithm: context.algorithm(&row.entry), ..Notes::default() };
        let notes = rows.iter().map(notes).collect();
        Self {
            rows,
            notes,
            classes: BTreeMap::new(),
            trials: 0,
            has_wall_times: false,
            metric: None,
        }
    }

    pub(super) fn add(&mut self, trial: &Trial) {
        let nth = self.trials;
        self.trials += 1;
        for (row, notes) in self.notes.iter_mut().enumerate() {
            notes.wrong += u64::from(trial.is_wrong(&self.rows, row));
        }
        let Some(best) = trial.best() else { return };
        let part = |run: &Option<Logged>| match run {
            None => Part::Missing,
            Some(Logged::Refused { .. }) => Part::Refused,
            Some(Logged::Ran { record, .. }) => Part::Ran(record.outcome),
        };
        let parts = trial.runs.iter().map(part).collect();
        let class = Class { verdict: best.outcome, length: best.length, parts };
        let sums = self.classes.entry(class).or_insert_with(|| Sums::new(self.rows.len()));
        sums.add(trial, &self.rows);
        self.metric.clone_from(&best.metric);
        for (row, notes) in self.notes.iter_mut().enumerate() {
            notes.missing.extend(trial.runs[row].is_none().then_some(best.board));
            let Some(record) = trial.by(row) else { continue };
            self.has_wall_times |= record.cpu_seconds.is_none();
            notes.is_quick |= record.quick;
            notes.used.extend((record.expanded > 0).then(|| record.used.clone()));
            if record.is_stopped() {
                let cause = record.stopped_by.map_or("given up".into(), |it| it.to_string());
                *notes.stops.entry(cause).or_default() += 1;
            }
            if trial.is_lost(&self.rows, row) {
                notes.lost_trials.extend((notes.lost.len() < LISTED).then_some(nth));
                notes.lost.push(best.board);
            }
            if let Some(change) = trial.change(&self.rows, row).filter(|it| it.time > 1.0) {
                notes.slowed.push(Slowed { board: best.board, trial: nth, ratio: change.time });
                notes.slowed.sort_by(|one, other| other.ratio.total_cmp(&one.ratio));
                notes.slowed.truncate(SLOWED_BOARDS);
            }
            if let Some([before, after]) = trial.before_and_after(&self.rows, row)
                && (before.outcome, before.total()) != (after.outcome, after.total())
            {
                notes.changed.push(best.board);
            }
        }
    }

    /// Whether the verdict, as it stands, may name the board of the `nth` trial. Its number would not
    /// tell, since files that were numbered apart share those.
    pub(super) fn names_trial(&self, nth: u64) -> bool {
        self.notes.iter().any(|notes| notes.names(nth))
    }

    pub(super) fn name(&self, row: usize) -> &str {
        &self.rows[row].name
    }

    pub(super) fn all(&self) -> Boards<'_> {
        Boards(self.classes.iter().collect())
    }

    /// The number of boards in the classes that are wanted.
    pub(super) fn boards(&self, is_wanted: impl Fn(&Class) -> bool) -> u64 {
        self.all().that(is_wanted).count()
    }

    /// The lengths of the best solutions known, rising.
    pub(super) fn lengths(&self) -> BTreeSet<usize> {
        self.classes.keys().filter_map(|class| class.length).collect()
    }

    /// The names of the algorithms' own counters.
    pub(super) fn counters(&self) -> BTreeSet<String> {
        let rows = self.classes.values().flat_map(|sums| &sums.counters);
        rows.flat_map(BTreeMap::keys).cloned().collect()
    }

    /// For each set: the entrants that promise the best, the quick ones, and those that were wrong.
    pub(super) fn leagues(&self) -> Vec<League> {
        let mut leagues = BTreeMap::<_, Vec<_>>::new();
        for row in self.entrants() {
            let Notes { is_quick, wrong, .. } = self.notes[row];
            leagues.entry((self.rows[row].set, wrong > 0, is_quick)).or_default().push(row);
        }
        let league = |((_, is_wrong, is_quick), rows)| League { is_quick, is_wrong, rows };
        leagues.into_iter().map(league).collect()
    }

    pub(super) fn is_newest(&self, row: usize) -> bool {
        self.rows[row].is_newest_of(&self.rows)
    }

    /// The rows that ran on any board.
    pub(super) fn entrants(&self) -> Vec<usize> {
        let has_run = |&row: &usize| self.classes.keys().any(|class| class.was_run_by(row));
        (0..self.rows.len()).filter(has_run).collect()
    }
}
