//! A breadth-first tree, grown a layer at a time.
//!
//! Only two layers exist as states. Older ones survive as their mark in the set of states seen
//! and their link in the trail.

use std::hash::BuildHasher;

use super::{NodeId, Seen, Trail};
use crate::meter::Meter;
use crate::strategy::Buffers;
use crate::{SearchProblem, StopReason};

pub(crate) struct Wave<P: SearchProblem, H> {
    /// The states being expanded. They are apart from the tree, which grows meanwhile.
    layer: Vec<P::State>,
    tree: Tree<P, H>,
}

pub(crate) struct Tree<P: SearchProblem, H> {
    seen: Seen<P, H>,
    pub(crate) trail: Trail<P::Move>,
    /// The states of the newest nodes in the trail, not yet expanded.
    pub(crate) frontier: Vec<P::State>,
}

/// The states to expand, each with its place in the trail.
pub(crate) trait Nodes<'a, S: 'a>: Iterator<Item = (NodeId, &'a S)> {}

impl<'a, S: 'a, I: Iterator<Item = (NodeId, &'a S)>> Nodes<'a, S> for I {}

impl<P: SearchProblem, H: BuildHasher> Wave<P, H> {
    #[inline]
    pub(crate) fn reset(&mut self, problem: &P, meter: &Meter) -> Result<(), StopReason> {
        self.tree.trail.clear();
        self.tree.frontier.clear();
        self.tree.seen.reset(problem, meter)
    }

    #[inline]
    pub(crate) fn add_root(
        &mut self,
        problem: &P,
        root: P::State,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        if self.tree.seen.insert(problem, &root, meter)? {
            self.tree.trail.add_root(meter)?;
            meter.memory.push(&mut self.tree.frontier, root)?;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn frontier(&self) -> &[P::State] {
        &self.tree.frontier
    }

    #[inline(always)]
    pub(crate) fn has_seen(&self, problem: &P, state: &P::State) -> bool {
        self.tree.seen.contains(problem, state)
    }

    /// Takes the frontier as the layer to expand, and lends the tree to add the next one to.
    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
    ) -> Result<(impl Nodes<'_, P::State>, &mut Tree<P, H>), StopReason> {
        self.layer.clear();
        std::mem::swap(&mut self.layer, &mut self.tree.frontier);
        let NodeId(end) = self.tree.trail.next_id()?;
        let nodes = (end - self.layer.len() as u32..end).map(NodeId);
        Ok((nodes.zip(&self.layer), &mut self.tree))
    }

    /// The moves from a root to `state`, if that is on the frontier.
    pub(crate) fn moves_to_frontier(&self, state: &P::State) -> Option<Vec<P::Move>> {
        let Tree { trail, frontier, .. } = &self.tree;
        let age = frontier.iter().rev().position(|known| known == state)?;
        Some(trail.moves_to(trail.len() - 1 - age))
    }
}

impl<P: SearchProblem, H: BuildHasher> Tree<P, H> {
    #[inline(always)]
    pub(crate) fn add_if_new(
        &mut self,
        problem: &P,
        parent: NodeId,
        step: P::Move,
        state: P::State,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        let is_new = self.seen.insert(problem, &state, meter)?;
        self.trail.add_if(is_new, parent, step, meter)?;
        meter.memory.push_if(is_new, &mut self.frontier, state)
    }
}

impl<P: SearchProblem, H: Default> Default for Wave<P, H> {
    fn default() -> Self {
        let (layer, seen, trail, frontier) = Default::default();
        let tree = Tree { seen, trail, frontier };
        Self { layer, tree }
    }
}

impl<P: SearchProblem, H: Default> Buffers for Wave<P, H> {
    fn states(&self) -> usize {
        self.tree.trail.len()
    }
}
