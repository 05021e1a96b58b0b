//! The law of dominance.

use super::sample::{Sample, successors};
use super::{Checkable, Law, Violation};
use crate::Tuning;

/// Among this many states, every pair is compared.
const COMPARED_IN_PAIRS: usize = 2000;

pub(super) fn masks<P: Checkable>(problem: &P, state: &P::State) -> Vec<u32> {
    let mut masks = Vec::new();
    problem.tuning().dominance_masks(state, |mask| masks.push(mask));
    masks
}

pub(super) fn check<P: Checkable>(sample: &Sample<P>) -> Result<(), Violation> {
    let Sample { problem, nodes, edges, .. } = sample;
    let all = Vec::from_iter(nodes.iter().map(|node| masks(*problem, &node.state)));
    if let Some(place) = all.iter().position(|masks| masks.len() != all[0].len()) {
        let detail = "it has not as many masks as the start";
        return Err(sample.violation(Law::Dominance, place, detail));
    } else if all[0].is_empty() {
        return Ok(());
    }

    // A way within the sample is a true way. One that leaves it could be at a goal after that move.
    let mut moves_within = vec![0; nodes.len()];
    edges.iter().for_each(|edge| moves_within[edge.from] += 1);
    let leaves =
        |&it: &usize| successors(*problem, &nodes[it].state, None).len() > moves_within[it];
    let goals = || sample.goals().map(|place| (0, place));
    let exits = (0..nodes.len()).filter(leaves).map(|place| (1, place));
    let at_most = sample.distances(goals(), |_| 1);
    let at_least = sample.distances(goals().chain(exits), |_| 1);

    let compared = 0..nodes.len().min(COMPARED_IN_PAIRS);
    for better in compared.clone() {
        let dominates =
            |&worse: &usize| all[worse].iter().zip(&all[better]).all(|(a, b)| a & !b == 0);
        let mut nearer = compared.clone().filter(|&worse| at_most[worse] < at_least[better]);
        if let Some(worse) = nearer.find(dominates) {
            let detail =
                format!("it dominates {:?}, which is nearer to a goal", nodes[worse].state);
            return Err(sample.violation(Law::Dominance, better, detail));
        }
    }
    Ok(())
}
