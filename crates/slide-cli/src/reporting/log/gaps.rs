//! What some logs lack of the whole experiment.

use std::collections::BTreeSet;

use super::{Provenance, Shard};
use crate::system::units;

/// No more than so many are named.
const LISTED: usize = 20;

/// Sentences on the shards and boards that have no run. `numbers` are those of the `boards` that do.
pub(super) fn gaps(
    provenances: &[Provenance],
    numbers: &BTreeSet<u64>,
    boards: u64,
) -> Vec<String> {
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
