//! The laws of `Reversible`.

use std::collections::HashSet;

use super::forward::Indexes;
use super::sample::{Sample, successors};
use super::{Checkable, Law, Violation};
use crate::Reversible;

pub(super) fn check<P: Checkable + Reversible>(
    sample: &Sample<P>,
    is_by_shortest_paths: bool,
) -> Result<(), Violation> {
    let mut indexes = Indexes::of(sample)?;
    goals(sample, &mut indexes)?;
    bound_from_start(sample)?;
    if is_by_shortest_paths { predecessors(sample, &mut indexes) } else { Ok(()) }
}

fn bound_from_start<P: Checkable + Reversible>(sample: &Sample<P>) -> Result<(), Violation> {
    for (place, node) in sample.nodes.iter().enumerate() {
        let claim = match sample.problem.lower_bound_from_start(&node.state) {
            None => "it is called unreachable".into(),
            Some(bound) if bound as usize > node.depth => {
                format!("its bound from the start is {bound}")
            }
            Some(_) => continue,
        };
        let detail = format!("{claim}, but it is reached in {}", node.depth);
        return Err(sample.violation(Law::BoundFromStart, place, detail));
    }
    Ok(())
}

fn goals<P: Checkable + Reversible>(
    sample: &Sample<P>,
    indexes: &mut Indexes<P>,
) -> Result<(), Violation> {
    let problem = sample.problem;
    let mut listed = Vec::new();
    problem.goals(|goal| listed.push(goal));
    for goal in &listed {
        if !problem.is_goal(goal) {
            let detail = format!("{goal:?} is listed, but is no goal");
            return Err(sample.violation(Law::Goals, 0, detail));
        }
        indexes.claim(goal, 0)?;
    }
    let listed: HashSet<_> = listed.into_iter().collect();
    match sample.goals().find(|&place| !listed.contains(&sample.nodes[place].state)) {
        Some(place) => Err(sample.violation(Law::Goals, place, "this goal is not listed")),
        None => Ok(()),
    }
}

fn predecessors<P: Checkable + Reversible>(
    sample: &Sample<P>,
    indexes: &mut Indexes<P>,
) -> Result<(), Violation> {
    let Sample { problem, nodes, edges, .. } = sample;
    let mut on_shortest_paths = vec![Vec::new(); nodes.len()];
    for edge in edges.iter().filter(|it| nodes[it.from].depth < nodes[it.to].depth) {
        on_shortest_paths[edge.to].push(*edge);
    }
    for (place, node) in nodes.iter().enumerate() {
        let mut listed = Vec::new();
        problem.predecessors(&node.state, |step, previous| listed.push((step, previous)));
        for (step, previous) in sample.affordable(&listed) {
            if !successors(*problem, previous, None).contains(&(*step, node.state.clone())) {
                let detail =
                    format!("{previous:?} is listed, but {step:?} does not lead here from it");
                return Err(sample.violation(Law::TruePredecessors, place, detail));
            }
            indexes.claim(previous, place)?;
        }
        for &edge in &on_shortest_paths[place] {
            let parent = &nodes[edge.from].state;
            if !listed.iter().any(|(_, previous)| previous == parent) {
                let detail = format!("its predecessor {parent:?} is not listed");
                return Err(sample.violation_after(Law::EnoughPredecessors, edge, detail));
            }
        }
    }
    Ok(())
}
