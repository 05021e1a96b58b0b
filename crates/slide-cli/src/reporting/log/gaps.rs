//! What some logs lack of the whole experiment.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::{Identity, Provenance, Shard};
use crate::system::units;

/// No more than so many are named.
pub(crate) const LISTED: usize = 20;

/// The boards that have a run, by the name of their file.
#[derive(Default)]
pub(super) struct Coverage(BTreeMap<String, Covered>);

#[derive(Clone, Default)]
struct Covered {
    numbers: BTreeSet<u64>,
    boards: BTreeSet<Identity>,
    /// Places in the list of them.
    provenances: BTreeSet<usize>,
}

impl Coverage {
    pub(super) fn add(
        &mut self,
        file: &str,
        number: u64,
        board: Identity,
        provenance: Option<usize>,
    ) {
        // Shards may have known one file by different paths.
        let name = Path::new(file).file_name().unwrap_or_default().to_string_lossy();
        let covered = self.0.entry(name.into()).or_default();
        covered.numbers.insert(number);
        // Format 1 knows a board only by its number.
        covered.boards.extend(provenance.map(|_| board));
        covered.provenances.extend(provenance);
    }

    /// Sentences on the shards and boards that have no run. Files whose boards were numbered one
    /// after the other were one input.
    pub(super) fn gaps(&self, all: &[Provenance]) -> Vec<String> {
        let stated = |it: &Covered| it.provenances.iter().map(|&place| all[place].boards).max();
        let mut files = Vec::from_iter(&self.0);
        files.sort_by_key(|(_, file)| file.numbers.first());
        let mut inputs: Vec<(&String, Covered)> = Vec::new();
        for (name, file) in files {
            let leads_to_it = |(_, it): &&mut (_, Covered)| {
                it.numbers.last() < file.numbers.first() && stated(it) == stated(file)
            };
            match inputs.iter_mut().find(leads_to_it) {
                Some((_, input)) => {
                    input.numbers.extend(&file.numbers);
                    input.boards.extend(&file.boards);
                    input.provenances.extend(&file.provenances);
                }
                None => inputs.push((name, file.clone())),
            }
        }
        let sentences = inputs.iter().flat_map(|(name, input)| {
            let prefix = if inputs.len() > 1 { format!("{name}: ") } else { String::new() };
            gaps(input, all).into_iter().map(move |sentence| format!("{prefix}{sentence}"))
        });
        sentences.collect()
    }
}

fn gaps(Covered { numbers, boards, provenances }: &Covered, all: &[Provenance]) -> Vec<String> {
    let provenances = Vec::from_iter(provenances.iter().map(|&place| &all[place]));
    let boards = boards.len().max(numbers.len()) as u64;
    let stated = provenances.iter().filter_map(|it| it.boards).max();
    let total = stated.max(numbers.last().copied()).unwrap_or(0);
    let mut sentences = Vec::new();

    let shards = Vec::from_iter(provenances.iter().filter_map(|it| it.shard));
    let is_whole = stated.is_some() && boards >= total || shards.len() < provenances.len();
    if let Some(of) = shards.iter().map(|it| it.of).max().filter(|_| !is_whole) {
        let is_missing =
            |&nth: &u64| !shards.contains(&Shard { nth, of }) && !numbers.contains(&nth);
        let missing = (1..=of.min(stated.unwrap_or(of))).filter(is_missing);
        sentences.extend(listed(missing).map(|list| format!("Missing shards, of {of}: {list}.")));
    }
    if boards < total
        && let Some(list) = listed((1..=total).filter(|number| !numbers.contains(number)))
    {
        let missing = units::count(total - boards);
        sentences.push(format!("Missing boards, {missing} of {}: {list}.", units::count(total)));
    }
    sentences
}

/// `3, 5, 11`, unless there are none.
pub(crate) fn listed(numbers: impl Iterator<Item = u64>) -> Option<String> {
    let mut names = Vec::from_iter(numbers.take(LISTED + 1).map(|it| it.to_string()));
    if let Some(last) = names.get_mut(LISTED) {
        *last = "and more".into();
    }
    (!names.is_empty()).then(|| names.join(", "))
}
