//! `--by-length`: the textbook's table, with a row for each solution length.

use std::collections::BTreeMap;

use super::trial::Trial;
use crate::units;

pub(super) const LEGEND: &str = "States generated are means over the boards of that length that \
    the entry solved. b* is the effective branching factor: that of an even tree of the same depth \
    and as many states.";

/// The header, and then the rows.
pub(super) fn rows(trials: &[Trial], entries: &[&str]) -> Vec<Vec<String>> {
    let mut by_length = BTreeMap::<_, Vec<_>>::new();
    for trial in trials {
        trial.length().inspect(|&length| by_length.entry(length).or_default().push(trial));
    }
    let mut header = vec!["length".into(), "boards".into()];
    header.extend(entries.iter().flat_map(|&entry| [entry.into(), "b*".into()]));
    let row = |(length, trials): (usize, Vec<&Trial>)| {
        let mut row = vec![length.to_string(), trials.len().to_string()];
        row.extend(entries.iter().flat_map(|entry| cells(entry, length, &trials)));
        row
    };
    [header].into_iter().chain(by_length.into_iter().map(row)).collect()
}

fn cells(entry: &str, length: usize, trials: &[&Trial]) -> [String; 2] {
    let solved = trials.iter().filter_map(|it| it.by(entry)).filter(|it| it.length.is_some());
    let generated: Vec<_> = solved.map(|record| record.generated as f64).collect();
    let mean = generated.iter().sum::<f64>() / generated.len() as f64;
    let mut count = units::count(mean.round() as u64);
    if generated.len() < trials.len() {
        count += &format!(" ({} solved)", generated.len());
    }
    match generated.len() {
        0 => ["-".into(), "-".into()],
        _ if length == 0 => [count, "-".into()],
        _ => [count, format!("{:.2}", branching_factor(mean, length))],
    }
}

/// The b for which b + b² + … up to the power `depth` is `states`, by bisection.
fn branching_factor(states: f64, depth: usize) -> f64 {
    let (mut low, mut high) = (0.0, states.max(1.0));
    for _ in 0..64 {
        let middle = f64::midpoint(low, high);
        let tree = (0..depth).fold(0.0, |below, _| middle * (1.0 + below));
        *if tree < states { &mut low } else { &mut high } = middle;
    }
    high
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_even_tree_has_its_own_branching_factor() {
        for (states, depth, factor) in
            [(14.0, 3, 2.0), (5.0, 5, 1.0), (52.0, 5, 1.92), (7.0, 1, 7.0)]
        {
            assert!((super::branching_factor(states, depth) - factor).abs() < 0.005);
        }
    }
}
