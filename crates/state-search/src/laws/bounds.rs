//! The laws of lower bounds. Distances within a sample are never below the true ones, so a bound
//! above them is wrong.

use super::sample::{Edge, Sample, UNREACHABLE};
use super::{Checkable, Law, Violation};
use crate::costs::has_costs;

pub(super) fn on_moves<P: Checkable>(sample: &Sample<P>) -> Result<(), Violation> {
    let away = |moves| format!("{moves} move{} away", if moves == 1 { "" } else { "s" });
    let bound = |state: &_| sample.problem.lower_bound(state).map(u64::from);
    check(sample, Law::LowerBound, |_| 1, bound, away)
}

pub(super) fn on_costs<P: Checkable>(sample: &Sample<P>) -> Result<(), Violation> {
    let Sample { problem, nodes, edges, .. } = sample;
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
    away: impl Fn(u128) -> String,
) -> Result<(), Violation> {
    let distances = sample.distances(sample.goals().map(|goal| (0, goal)), cost);
    let bound = |place: usize| bound(&sample.nodes[place].state);
    let is_wrong = |&place: &usize| {
        distances[place] != UNREACHABLE
            && bound(place).is_none_or(|bound| u128::from(bound) > distances[place])
    };
    let nearest = (0..distances.len()).filter(is_wrong).min_by_key(|&place| distances[place]);
    let Some(place) = nearest else { return Ok(()) };
    let claim =
        bound(place).map_or("it is called a dead end".into(), |it| format!("its bound is {it}"));
    Err(sample.violation(law, place, format!("{claim}, but a goal is {}", away(distances[place]))))
}
