//! The laws of what lets breadth-first search leave states and moves out.

use super::sample::{Sample, successors};
use super::{Checkable, Law, Violation};
use crate::NumberedMove;

pub(super) fn check<P: Checkable>(sample: &Sample<P>) -> Result<(), Violation> {
    for (place, node) in sample.nodes.iter().enumerate() {
        let (problem, state) = (sample.problem, &node.state);
        let faults = [
            (Law::Undirected, one_way_move(problem, state)),
            (Law::Symmetry, asymmetry(problem, state)),
            (Law::CommutingMoves, misnumbering(problem, state, None)),
            (Law::CommutingMoves, false_commuting(problem, state)),
        ];
        if let Some((law, detail)) = faults.into_iter().find_map(|(law, it)| Some((law, it?))) {
            return Err(sample.violation(law, place, detail));
        }
    }
    let misnumbered = sample.edges.iter().find_map(|&edge| {
        Some((edge, misnumbering(sample.problem, &sample.nodes[edge.to].state, Some(edge.step))?))
    });
    misnumbered
        .map_or(Ok(()), |(edge, it)| Err(sample.violation_after(Law::CommutingMoves, edge, it)))
}

fn one_way_move<P: Checkable>(problem: &P, state: &P::State) -> Option<String> {
    let leads_back = |next| successors(problem, next, None).iter().any(|(_, it)| it == state);
    let all = problem.is_undirected().then(|| successors(problem, state, None))?;
    all.iter()
        .find(|(_, next)| !leads_back(next))
        .map(|(step, _)| format!("no move undoes {step:?}"))
}

/// A state is as far from a goal as its key if they are goals alike and lead to the same keys.
fn asymmetry<P: Checkable>(problem: &P, state: &P::State) -> Option<String> {
    let key = problem.symmetry_key(state)?;
    // A state with no key stands for itself.
    let key_of = |(_, next): (_, P::State)| problem.symmetry_key(&next).unwrap_or(next);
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
    let legal = problem.numbered_moves(state, last).unwrap_or(0);
    let numbers = (0..64).filter(|number| legal >> number & 1 == 1);
    numbers.filter_map(|number| Some((number, problem.numbered_move(state, number)?))).collect()
}

fn misnumbering<P: Checkable>(
    problem: &P,
    state: &P::State,
    last: Option<P::Move>,
) -> Option<String> {
    let is_numbered = |state| problem.numbered_moves(state, last).is_some();
    if problem.numbered_moves(&problem.start(), None).is_some() != is_numbered(state) {
        return Some("moves are numbered in some states only".into());
    }
    let count = problem.numbered_moves(state, last)?.count_ones() as usize;
    let moves: Vec<_> =
        numbered(problem, state, last).into_iter().map(|(_, it)| (it.step, it.state)).collect();
    let all = successors(problem, state, last);
    let are_same = count == moves.len()
        && all.iter().all(|it| moves.contains(it))
        && moves.iter().all(|it| all.contains(it));
    (!are_same).then(|| format!("its numbered moves are {moves:?}, but its successors {all:?}"))
}

fn false_commuting<P: Checkable>(problem: &P, state: &P::State) -> Option<String> {
    let after = |state: &P::State, number: u32| {
        let is_legal = problem.numbered_moves(state, None)? >> number & 1 == 1;
        is_legal.then(|| problem.numbered_move(state, number))?.map(|it| it.state)
    };
    let moves = numbered(problem, state, None);
    moves.iter().find_map(|(number, first)| {
        let commuting = moves.iter().filter(|(other, _)| first.commuting >> other & 1 == 1);
        let differs = |(other, second): &&Numbered<P>| {
            after(&first.state, *other)
                .is_some_and(|end| after(&second.state, *number) != Some(end))
        };
        let (_, second) = commuting.into_iter().find(differs)?;
        Some(format!(
            "{:?} then {:?} is not the same as the other way round",
            first.step, second.step
        ))
    })
}
