//! The laws of `SearchProblem`.

use std::collections::{HashMap, VecDeque};

use super::sample::{Sample, successors};
use super::{Checkable, Law, Violation};

pub(super) fn check<P: Checkable>(sample: &Sample<P>) -> Result<(), Violation> {
    redundant_moves(sample)?;
    lower_bound(sample)?;
    super::shortcuts::check(sample)?;
    Indexes::of(sample).map(drop)
}

fn redundant_moves<P: Checkable>(sample: &Sample<P>) -> Result<(), Violation> {
    for &edge in &sample.edges {
        let (parent, state) = (&sample.nodes[edge.from].state, &sample.nodes[edge.to].state);
        let all = successors(sample.problem, state, None);
        let kept = sample.steady_successors(edge.to, Some(edge.step))?;
        let siblings = successors(sample.problem, parent, None);
        let is_redundant = |next| next == parent || siblings.iter().any(|(_, it)| it == next);
        let is_kept = |next| kept.iter().any(|(_, it)| it == next);

        let detail = if let Some((step, _)) = kept.iter().find(|it| !all.contains(it)) {
            format!("{step:?} is offered here, but not when there is no last move")
        } else if let Some((step, next)) =
            all.iter().find(|(_, it)| !is_kept(it) && !is_redundant(it))
        {
            format!("{step:?} is skipped, but {next:?} is not the parent or one move from it")
        } else {
            continue;
        };
        return Err(sample.violation_after(Law::RedundantMoves, edge, detail));
    }
    Ok(())
}

/// Distances within the sample are never below the true ones, so a bound above them is wrong.
fn lower_bound<P: Checkable>(sample: &Sample<P>) -> Result<(), Violation> {
    let Sample { problem, nodes, edges } = sample;
    let mut parents = vec![Vec::new(); nodes.len()];
    for edge in edges {
        parents[edge.to].push(edge.from);
    }
    let mut queued: Vec<_> = nodes.iter().map(|node| problem.is_goal(&node.state)).collect();
    let goals = (0..nodes.len()).filter(|&place| queued[place]);
    let mut queue: VecDeque<_> = goals.map(|place| (place, 0)).collect();

    while let Some((place, distance)) = queue.pop_front() {
        let bound = problem.lower_bound(&nodes[place].state);
        if bound.is_none_or(|bound| bound > distance) {
            let claim =
                bound.map_or("it is called a dead end".into(), |it| format!("its bound is {it}"));
            let plural = if distance == 1 { "" } else { "s" };
            let detail = format!("{claim}, but a goal is {distance} move{plural} away");
            return Err(sample.violation(Law::LowerBound, place, detail));
        }
        for &parent in &parents[place] {
            if !std::mem::replace(&mut queued[parent], true) {
                queue.push_back((parent, distance + 1));
            }
        }
    }
    Ok(())
}

/// The owner of each dense index seen so far.
pub(super) struct Indexes<'a, P: Checkable> {
    sample: &'a Sample<'a, P>,
    owners: HashMap<usize, P::State>,
}

impl<'a, P: Checkable> Indexes<'a, P> {
    pub(super) fn of(sample: &'a Sample<P>) -> Result<Self, Violation> {
        let mut indexes = Self { sample, owners: HashMap::new() };
        for (place, node) in sample.nodes.iter().enumerate() {
            indexes.claim(&node.state, place)?;
        }
        Ok(indexes)
    }

    /// Checks the index of `state`, which is the node in `place` or next to it.
    pub(super) fn claim(&mut self, state: &P::State, place: usize) -> Result<(), Violation> {
        let Some(bound) = self.sample.problem.index_bound() else {
            return Ok(());
        };
        let index = self.sample.problem.index(state);
        let owner = self.owners.entry(index).or_insert_with(|| state.clone());
        let detail = if index >= bound {
            format!("{state:?} has index {index}, but the bound is {bound}")
        } else if owner != state {
            format!("{state:?} and {owner:?} both have index {index}")
        } else {
            return Ok(());
        };
        Err(self.sample.violation(Law::DenseIndex, place, detail))
    }
}
