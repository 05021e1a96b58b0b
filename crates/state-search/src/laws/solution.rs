//! Some solution, for a problem whose goals lie beyond the sample. It need not be short, so the
//! bound can guide the search even if it is wrong.

use crate::Tuning;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::Checkable;
use super::sample::successors;

/// How far a path is followed beyond its goal.
const ONWARD_MOVES: usize = 50;
/// Every state of a solution is checked, so a dive must not go on for ever.
const MAX_MOVES: i64 = 5000;

/// The moves of `choices` and their states. Where moves can be undone it then goes on away from the
/// goal, to have states at every distance from that.
pub(super) fn through_the_goal<P: Checkable>(
    problem: &P,
    choices: &[usize],
) -> Vec<(P::Move, P::State)> {
    let (mut path, mut state) = (Vec::new(), problem.start());
    let mut seen = HashSet::from([problem.start()]);
    let onward = if problem.tuning().is_undirected() { ONWARD_MOVES } else { 0 };
    for nth in 0..choices.len() + onward {
        let mut all = successors(problem, &state, None).into_iter();
        let next = match choices.get(nth) {
            Some(&choice) => all.nth(choice),
            None => {
                all.filter(|it| !seen.contains(&it.1)).max_by_key(|it| problem.lower_bound(&it.1))
            }
        };
        let Some((step, next)) = next else { break };
        seen.insert(next.clone());
        path.push((step, next.clone()));
        state = next;
    }
    path
}

/// The moves and their states, if it finds a goal among `max_states`. It tries for a short solution
/// first, and then dives, which suits puzzles whose solutions are all long.
pub(super) fn find<P: Checkable>(
    problem: &P,
    max_states: usize,
) -> Option<Vec<(P::Move, P::State)>> {
    best_first(problem, max_states, 1).or_else(|| best_first(problem, max_states, -1))
}

fn best_first<P: Checkable>(
    problem: &P,
    max_states: usize,
    weight_of_g: i64,
) -> Option<Vec<(P::Move, P::State)>> {
    let mut nodes = vec![(problem.start(), None)];
    let mut seen = HashSet::from([problem.start()]);
    let mut open = BinaryHeap::from([Reverse((0, 0, 0))]);
    while let Some(Reverse((_, g, place))) = open.pop().filter(|_| nodes.len() < max_states) {
        for (step, state) in successors(problem, &nodes[place].0, None) {
            if !seen.insert(state.clone()) {
                continue;
            }
            let h = problem.lower_bound(&state).unwrap_or(u32::MAX);
            if g < MAX_MOVES {
                open.push(Reverse((weight_of_g * (g + 1) + 5 * i64::from(h), g + 1, nodes.len())));
            }
            if problem.is_goal(&nodes.push_mut((state, Some((place, step)))).0) {
                let back =
                    std::iter::successors(nodes.last(), |(_, link)| Some(&nodes[link.as_ref()?.0]));
                let mut path: Vec<_> = back
                    .filter_map(|(state, link)| Some((link.as_ref()?.1, state.clone())))
                    .collect();
                path.reverse();
                return Some(path);
            }
        }
    }
    None
}
