//! Bidirectional breadth-first search: a whole layer from each end in turn.

use std::collections::HashMap;

use state_search::{DefaultHasher, Meter, Reversible, Searched, Side};

/// For each state visited, its neighbour on the way to a root and the move between the two.
type Parents<S, M> = HashMap<S, Option<(S, M)>, DefaultHasher>;

/// The first state that both sides have visited is on a shortest path.
pub(crate) fn bidirectional<P: Reversible>(problem: &P, meter: &mut Meter) -> Searched<P::Move> {
    let mut frontiers = [vec![problem.start()], Vec::new()];
    problem.goals(|goal| frontiers[1].push(goal));
    let mut visited: [Parents<_, _>; 2] =
        frontiers.clone().map(|roots| roots.into_iter().map(|root| (root, None)).collect());
    let mut length = 0;
    while frontiers.iter().all(|frontier| !frontier.is_empty()) {
        let is_shared = |state: &&P::State| visited.iter().all(|it| it.contains_key(state));
        if let Some(meeting) = frontiers.iter().flatten().find(is_shared) {
            let [mut moves, rest] = visited.map(|parents| moves_to_root(&parents, meeting));
            moves.reverse();
            return Ok(Some([moves, rest].concat()));
        }
        let (turn, depth) = (length as usize % 2, length / 2);
        let side = [Side::Forward, Side::Backward][turn];
        length += 1;
        meter.prove(length)?;
        meter.begin_layer(side, depth)?;
        for state in std::mem::take(&mut frontiers[turn]) {
            meter.expand_on(side, problem, &state, depth)?;
            let visit = |step, neighbour| {
                meter.generate();
                visited[turn].entry(neighbour).or_insert_with_key(|neighbour| {
                    frontiers[turn].push(neighbour.clone());
                    Some((state.clone(), step))
                });
            };
            match side {
                Side::Forward => problem.successors(&state, None, visit),
                Side::Backward => problem.predecessors(&state, visit),
            }
            meter.hold(visited[0].len() + visited[1].len());
        }
    }
    Ok(None)
}

fn moves_to_root<S: Eq + std::hash::Hash, M: Copy>(parents: &Parents<S, M>, from: &S) -> Vec<M> {
    let links = std::iter::successors(parents[from].as_ref(), |(at, _)| parents[at].as_ref());
    links.map(|(_, step)| *step).collect()
}
