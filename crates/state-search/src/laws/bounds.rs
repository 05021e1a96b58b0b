//! The laws of lower bounds. Distances within a sample are never below the true ones, so a bound
//! above them is wrong.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::sample::{Edge, Sample};
use super::{Checkable, Law, Violation};
use crate::costs::has_costs;

pub(super) fn on_moves<P: Checkable>(sample: &Sample<P>) -> Result<(), Violation> {
    let away = |moves| format!("{moves} move{} away", if moves == 1 { "" } else { "s" });
    let bound = |state: &_| sample.problem.lower_bound(state).map(u64::from);
    check(sample, Law::LowerBound, |_| 1, bound, away)
}

pub(super) fn on_costs<P: Checkable>(sample: &Sample<P>) -> Result<(), Violation> {
    let Sample { problem, nodes, edges } = sample;
    let cost =
        |edge: &Edge<_>| problem.cost(&nodes[edge.from].state, edge.step, &nodes[edge.to].state);
    let has_costs = has_costs(*problem);
    if let Some(edge) = edges.iter().find(|edge| cost(edge).is_some() != has_costs) {
        let detail = format!("{:?} differs in this from the start's first move", edge.step);
        return Err(sample.violation(Law::Costs, edge.from, detail));
    } else if !has_costs {
        return Ok(());
    }
    let away = |cost| format!("reached at a cost of {cost}");
    check(sample, Law::CostBound, |it| cost(it).unwrap_or(1), |it| problem.cost_bound(it), away)
}

fn check<P: Checkable>(
    sample: &Sample<P>,
    law: Law,
    cost: impl Fn(&Edge<P::Move>) -> u64,
    bound: impl Fn(&P::State) -> Option<u64>,
    away: impl Fn(u64) -> String,
) -> Result<(), Violation> {
    let Sample { problem, nodes, edges } = sample;
    let mut edges_into = vec![Vec::new(); nodes.len()];
    edges.iter().for_each(|edge| edges_into[edge.to].push(edge));
    let goals = (0..nodes.len()).filter(|&place| problem.is_goal(&nodes[place].state));
    let mut queue: BinaryHeap<_> = goals.map(|place| Reverse((0_u64, place))).collect();
    let mut is_done = vec![false; nodes.len()];

    while let Some(Reverse((distance, place))) = queue.pop() {
        if std::mem::replace(&mut is_done[place], true) {
            continue;
        }
        let bound = bound(&nodes[place].state);
        if bound.is_none_or(|bound| bound > distance) {
            let claim =
                bound.map_or("it is called a dead end".into(), |it| format!("its bound is {it}"));
            return Err(sample.violation(
                law,
                place,
                format!("{claim}, but a goal is {}", away(distance)),
            ));
        }
        queue.extend(
            edges_into[place]
                .iter()
                .map(|it| Reverse((distance.saturating_add(cost(it)), it.from))),
        );
    }
    Ok(())
}
