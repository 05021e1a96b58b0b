//! The laws of what lets breadth-first search leave states and moves out.

use crate::Tuning;
use std::collections::HashMap;

use super::sample::{Sample, Successors, successors};
use super::{Checkable, Law, Violation};
use crate::NumberedMove;

pub(super) fn check<P: Checkable>(sample: &Sample<P>) -> Result<(), Violation> {
    let known: HashMap<_, _> = sample.nodes.iter().map(|it| (&it.state, &it.successors)).collect();
    for (place, node) in sample.nodes.iter().enumerate() {
        let (problem, state) = (sample.problem, &node.state);
        let leads_back = |next: &P::State| match known.get(next) {
            Some(all) => all.iter().any(|(_, it)| it == state),
            None => successors(problem, next, None).iter().any(|(_, it)| it == state),
        };
        let one_way = sample
            .affordable(&node.successors)
            .find(|(_, next)| problem.tuning().is_undirected() && !leads_back(next));
        let faults = [
            (Law::Undirected, one_way.map(|(step, _)| format!("no move undoes {step:?}"))),
            (Law::Symmetry, asymmetry(problem, state)),
            (Law::CommutingMoves, false_commuting(problem, state)),
        ];
        if let Some((law, detail)) = faults.into_iter().find_map(|(law, it)| Some((law, it?))) {
            return Err(sample.violation(law, place, detail));
        }
    }
    Ok(())
}

/// A state is as far from a goal as its key if they are goals alike and lead to the same keys.
fn asymmetry<P: Checkable>(problem: &P, state: &P::State) -> Option<String> {
    let key = problem.tuning().symmetry_key(state)?;
    // A state with no key stands for itself.
    let key_of = |(_, next): (_, P::State)| problem.tuning().symmetry_key(&next).unwrap_or(next);
    let keys_after =
        |state| Vec::from_iter(successors(problem, state, None).into_iter().map(key_of));
    let (own, keys) = (keys_after(state), keys_after(&key));
    let difference = if problem.is_goal(state) != problem.is_goal(&key) {
        "only one of them is a goal"
    } else if !own.iter().all(|it| keys.contains(it)) || !keys.iter().all(|it| own.contains(it)) {
        "their successors have different keys"
    } else {
        return None;
    };
    Some(format!("its key is {key:?}, but {difference}"))
}

type Numbered<P> =
    (u32, NumberedMove<<P as crate::SearchProblem>::Move, <P as crate::SearchProblem>::State>);

fn numbered<P: Checkable>(
    problem: &P,
    state: &P::State,
    last: Option<P::Move>,
) -> Vec<Numbered<P>> {
    let legal = problem.tuning().numbered_moves(state, last).unwrap_or(0);
    let numbers = (0..64 - legal.leading_zeros()).filter(|number| legal >> number & 1 == 1);
    numbers
        .filter_map(|number| Some((number, problem.tuning().numbered_move(state, number)?)))
        .collect()
}

pub(super) fn misnumbering<P: Checkable>(
    problem: &P,
    state: &P::State,
    last: Option<P::Move>,
    all: &Successors<P>,
) -> Option<String> {
    let is_numbered = |state| problem.tuning().numbered_moves(state, last).is_some();
    if problem.tuning().numbered_moves(&problem.start(), None).is_some() != is_numbered(state) {
        return Some("moves are numbered in some states only".into());
    }
    let count = problem.tuning().numbered_moves(state, last)?.count_ones() as usize;
    let moves: Vec<_> =
        numbered(problem, state, last).into_iter().map(|(_, it)| (it.step, it.state)).collect();
    let are_same = count == moves.len()
        && all.iter().all(|it| moves.contains(it))
        && moves.iter().all(|it| all.contains(it));
    (!are_same).then(|| format!("its numbered moves are {moves:?}, but its successors {all:?}"))
}

fn false_commuting<P: Checkable>(problem: &P, state: &P::State) -> Option<String> {
    let moves = numbered(problem, state, None);
    let onward = Vec::from_iter(moves.iter().map(|(_, it)| numbered(problem, &it.state, None)));
    let after = |first: usize, second: usize| {
        let found = onward[first].iter().find(|(number, _)| *number == moves[second].0);
        found.map(|(_, it)| &it.state)
    };
    let mut pairs =
        (0..moves.len()).flat_map(|first| (0..moves.len()).map(move |second| (first, second)));
    let (first, second) = pairs.find(|&(first, second)| {
        moves[first].1.commuting >> moves[second].0 & 1 == 1
            && after(first, second).is_some_and(|end| after(second, first) != Some(end))
    })?;
    let [first, second] = [first, second].map(|it| moves[it].1.step);
    Some(format!("{first:?} then {second:?} is not the same as the other way round"))
}
