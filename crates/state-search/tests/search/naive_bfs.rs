//! Breadth-first search on a `Meter` alone, with collections of its own.

use std::collections::{HashMap, VecDeque};

use state_search::{DefaultHasher, Meter, SearchProblem, Searched};

/// The first goal that leaves the queue is a nearest one.
pub(crate) fn bfs<P: SearchProblem>(problem: &P, meter: &mut Meter) -> Searched<P::Move> {
    let mut queue = VecDeque::from([(problem.start(), 0)]);
    let mut parents = HashMap::<_, _, DefaultHasher>::from_iter([(problem.start(), None)]);
    while let Some((state, depth)) = queue.pop_front() {
        meter.prove(depth)?;
        if problem.is_goal(&state) {
            let (mut moves, mut at) = (Vec::new(), &state);
            while let Some((parent, step)) = &parents[at] {
                moves.insert(0, *step);
                at = parent;
            }
            return Ok(Some(moves));
        }
        meter.expand(problem, &state, depth)?;
        problem.successors(&state, None, |step, next| {
            meter.generate();
            parents.entry(next).or_insert_with_key(|next| {
                queue.push_back((next.clone(), depth + 1));
                Some((state.clone(), step))
            });
        });
        meter.hold(parents.len());
    }
    Ok(None)
}
