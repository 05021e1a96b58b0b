//! Sets of runs: those of one build and label. Runs of different sets never share a row.

use std::path::Path;

use super::Provenance;

/// An entry in one set.
#[derive(Clone)]
pub(crate) struct Row {
    /// `bfs`, or `bfs@before` if there are several sets.
    pub(crate) name: String,
    pub(crate) entry: String,
    /// Later sets have higher numbers.
    pub(crate) set: usize,
    /// The row of this entry in the earliest set, unless this is it.
    pub(crate) baseline: Option<usize>,
    /// Whether the baseline is from the same machine, so that a change of pace is noise.
    pub(crate) is_paced: bool,
}

impl Row {
    /// In the only set.
    pub(crate) fn of(entry: &str) -> Self {
        Self { name: entry.into(), entry: entry.into(), set: 0, baseline: None, is_paced: false }
    }

    /// Whether it is in the last set of `rows`.
    pub(crate) fn is_newest_of(&self, rows: &[Self]) -> bool {
        rows.last().is_some_and(|last| last.set == self.set)
    }

    /// `@before`, or nothing.
    pub(crate) fn suffix(&self) -> &str {
        &self.name[self.entry.len()..]
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Key {
    /// The build, or the version for runs that have none.
    pub(super) program: Option<String>,
    pub(super) label: Option<String>,
}

#[derive(Clone)]
struct Set {
    key: Key,
    /// The name of the first log that has it.
    file: String,
    machine: Option<String>,
    began: u64,
    /// When it was last asked to take over the earlier sets of its label.
    reused_at: Option<u64>,
}

#[derive(Default)]
pub(super) struct Sets {
    all: Vec<Set>,
    /// Whether some set has taken over another.
    pub(super) are_mixed: bool,
}

impl Sets {
    /// The place of the set that a run belongs to.
    pub(super) fn admit(&mut self, key: Key, log: &Path, run: Option<&Provenance>) -> usize {
        let began = run.map_or(0, |it| it.began);
        let place = self.all.iter().position(|set| set.key == key).unwrap_or_else(|| {
            let file = log.file_stem().unwrap_or_default().to_string_lossy().into();
            let machine = run.map(|it| it.machine.clone());
            self.all.push(Set { key, file, machine, began, reused_at: None });
            self.all.len() - 1
        });
        let set = &mut self.all[place];
        set.began = set.began.min(began);
        set.reused_at = set.reused_at.max(run.filter(|it| it.reuse).map(|it| it.began));
        place
    }

    /// Merges the sets that were reused, and puts the earliest first. Returns their new places.
    pub(super) fn settle(&mut self) -> Vec<usize> {
        let all = std::mem::take(&mut self.all);
        let owner = |(place, set): (usize, &Set)| {
            let takes_it = |&it: &usize| {
                all[it].key.label == set.key.label && all[it].reused_at >= Some(set.began)
            };
            (0..all.len()).filter(takes_it).max_by_key(|&it| all[it].reused_at).unwrap_or(place)
        };
        let owners = Vec::from_iter(all.iter().enumerate().map(owner));
        let mut kept = Vec::from_iter((0..all.len()).filter(|place| owners.contains(place)));
        kept.sort_by_key(|&place| all[place].began);
        self.are_mixed = kept.len() < all.len();
        self.all = kept.iter().map(|&place| all[place].clone()).collect();
        owners.iter().filter_map(|owner| kept.iter().position(|it| it == owner)).collect()
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    /// A row for each of `wanted`, which are sets in rising order with an entry each.
    pub(super) fn rows(&self, wanted: &[(usize, &str)]) -> Vec<Row> {
        let is_one_set = wanted.iter().all(|&(set, _)| set == wanted[0].0);
        let row = |(place, &(set, entry)): (usize, &(usize, &str))| {
            let baseline = wanted[..place].iter().position(|&(_, it)| it == entry);
            let is_paced =
                baseline.is_some_and(|it| self.all[wanted[it].0].machine == self.all[set].machine);
            let name =
                if is_one_set { entry.into() } else { format!("{entry}@{}", self.name(set)) };
            Row { name, entry: entry.into(), set, baseline, is_paced }
        };
        wanted.iter().enumerate().map(row).collect()
    }

    /// Its label, else the name of its log, else its number. That is added to a name that is shared.
    fn name(&self, place: usize) -> String {
        let wish = |place: usize| {
            let Set { key, file, .. } = &self.all[place];
            let has_own_file = self.all.iter().filter(|it| it.file == *file).count() == 1;
            let file = Some(file.clone()).filter(|it| has_own_file && it != "-");
            key.label.clone().or(file).unwrap_or((place + 1).to_string())
        };
        match (0..self.len()).filter(|&other| wish(other) == wish(place)).count() {
            1 => wish(place),
            _ => format!("{}#{}", wish(place), place + 1),
        }
    }
}
