//! The laws of `SearchProblem`.

use crate::Tuning;
use std::collections::HashMap;

use super::sample::{Node, Sample, Successors, successors};
use super::{Checkable, Law, Violation};

pub(super) fn check<P: Checkable>(sample: &Sample<P>) -> Result<(), Violation> {
    redundant_moves(sample)?;
    each_state(sample)?;
    super::bounds::on_moves(sample)?;
    super::shortcuts::check(sample)?;
    super::dominance::check(sample)?;
    Indexes::of(sample).map(drop)
}

/// What else is wrong with `listed`, the successors of `state` after `last`.
fn mislisting<P: Checkable>(
    problem: &P,
    state: &P::State,
    last: Option<P::Move>,
    listed: &Successors<P>,
) -> Option<(Law, String)> {
    let mut legal = Vec::new();
    let has_candidates = problem.tuning().candidates(state, last, |step, next, is_legal| {
        legal.extend(is_legal.then_some((step, next)));
    });
    let lazy = problem.tuning().lazy_successors(state, last).map(Vec::from_iter);
    for (name, others) in
        [("legal candidates", has_candidates.then_some(legal)), ("lazy successors", lazy)]
    {
        if let Some(others) = others.filter(|others| others != listed) {
            let detail = format!("its successors are {listed:?}, but its {name} {others:?}");
            return Some((Law::SameSuccessors, detail));
        }
    }
    if let Some(mut lazy) = problem.tuning().lazy_successors(state, last) {
        for left in (0..=listed.len()).rev() {
            if lazy.len() != left {
                let detail =
                    format!("{left} lazy successors are left, but `len` is {}", lazy.len());
                return Some((Law::SameSuccessors, detail));
            }
            lazy.next();
        }
    }
    Some((Law::CommutingMoves, super::shortcuts::misnumbering(problem, state, last, listed)?))
}

fn redundant_moves<P: Checkable>(sample: &Sample<P>) -> Result<(), Violation> {
    for &edge in sample.affordable(&sample.edges) {
        let Node { state: parent, successors: siblings, .. } = &sample.nodes[edge.from];
        let Node { state, successors: all, .. } = &sample.nodes[edge.to];
        let kept = successors(sample.problem, state, Some(edge.step));
        let is_redundant = |next| next == parent || siblings.iter().any(|(_, it)| it == next);
        let is_kept = |next| kept.iter().any(|(_, it)| it == next);
        // Moves are quicker to compare than states.
        let mut skipped = all.iter().filter(|it| !kept.contains(it));

        let fault = if let Some((step, _)) = kept.iter().find(|it| !all.contains(it)) {
            let detail = format!("{step:?} is offered here, but not when there is no last move");
            Some((Law::RedundantMoves, detail))
        } else if let Some((step, next)) = skipped.find(|(_, it)| !is_redundant(it) && !is_kept(it))
        {
            let detail =
                format!("{step:?} is skipped, but {next:?} is not the parent or one move from it");
            Some((Law::RedundantMoves, detail))
        } else {
            mislisting(sample.problem, state, Some(edge.step), &kept)
        };
        if let Some((law, detail)) = fault {
            sample.steady_successors(edge.to, Some(edge.step))?;
            return Err(sample.violation_after(law, edge, detail));
        }
    }
    Ok(())
}

fn each_state<P: Checkable>(sample: &Sample<P>) -> Result<(), Violation> {
    for (place, Node { state, successors, .. }) in sample.nodes.iter().enumerate() {
        let own = sample.problem.check_state(state).err().map(|detail| (Law::OwnChecks, detail));
        if let Some((law, detail)) =
            own.or_else(|| mislisting(sample.problem, state, None, successors))
        {
            return Err(sample.violation(law, place, detail));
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
        let Some(bound) = self.sample.problem.tuning().index_bound() else {
            return Ok(());
        };
        let index = self.sample.problem.tuning().index(state);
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
