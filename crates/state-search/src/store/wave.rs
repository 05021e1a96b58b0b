//! A breadth-first tree, grown a layer at a time.
//!
//! Only two layers exist as states. Older ones survive as their mark in the set of states seen
//! and their link in the trail.

use std::hash::BuildHasher;

use super::{Link, Seen, Stack, Trail};
use crate::meter::Meter;
use crate::strategy::Buffers;
use crate::{SearchProblem, StopReason};

pub(crate) struct Wave<P: SearchProblem, H> {
    /// The states being expanded. They are apart from the tree, which grows meanwhile.
    layer: Stack<Leaf<P>>,
    tree: Tree<P, H>,
    /// The states that are not on the frontier.
    behind: usize,
}

pub(crate) struct Tree<P: SearchProblem, H> {
    seen: Seen<P, H>,
    pub(crate) trail: Trail<P::Move>,
    /// The next layer.
    frontier: Stack<Leaf<P>>,
}

/// A state that has yet to be expanded, and how it was reached.
pub(crate) struct Leaf<P: SearchProblem> {
    pub(crate) state: P::State,
    pub(crate) link: Link<P::Move>,
}

impl<P: SearchProblem, H: BuildHasher> Wave<P, H> {
    #[inline]
    pub(crate) fn reset(&mut self, problem: &P, meter: &Meter) -> Result<(), StopReason> {
        self.behind = 0;
        self.tree.trail.clear();
        self.tree.frontier.cut_to(0);
        self.tree.seen.reset(problem, meter)
    }

    #[inline]
    pub(crate) fn add_root(
        &mut self,
        problem: &P,
        root: P::State,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        self.tree.add_if_new(problem, root, Link::ROOT, meter).map(drop)
    }

    /// The number of states on the frontier.
    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.tree.frontier.len()
    }

    #[inline(always)]
    pub(crate) fn has_seen(&self, problem: &P, state: &P::State) -> bool {
        self.tree.seen.contains(problem, state)
    }

    /// Takes the frontier as the layer to expand, and lends the tree to add the next one to.
    #[inline(always)]
    pub(crate) fn advance(&mut self) -> (&[Leaf<P>], &mut Tree<P, H>) {
        self.behind += self.width();
        self.layer.cut_to(0);
        std::mem::swap(&mut self.layer, &mut self.tree.frontier);
        (&self.layer, &mut self.tree)
    }

    /// The moves from a root to `state`, if that is on the frontier.
    pub(crate) fn moves_to(&self, state: &P::State) -> Option<Vec<P::Move>> {
        let leaf = self.tree.frontier.iter().rfind(|leaf| leaf.state == *state)?;
        Some(self.tree.trail.moves_to(leaf.link))
    }
}

impl<P: SearchProblem, H: BuildHasher> Tree<P, H> {
    /// Returns whether it was new.
    #[inline(always)]
    pub(crate) fn add_if_new(
        &mut self,
        problem: &P,
        state: P::State,
        link: Link<P::Move>,
        meter: &Meter,
    ) -> Result<bool, StopReason> {
        let is_hashed = self.seen.is_hashed();
        let is_new = self.seen.insert(problem, &state, meter)?;
        // A hash table has branched on this already, and a bit set need not.
        if is_hashed && !is_new {
            return Ok(false);
        }
        self.frontier.push_if(is_new, Leaf { state, link }, meter)?;
        Ok(is_new)
    }

    /// The state added last.
    pub(crate) fn newest(&self) -> Option<&Leaf<P>> {
        self.frontier.last()
    }
}

impl<P: SearchProblem> Clone for Leaf<P> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), link: self.link }
    }
}

impl<P: SearchProblem, H: Default> Default for Wave<P, H> {
    fn default() -> Self {
        let (layer, seen, trail, frontier) = Default::default();
        Self { layer, tree: Tree { seen, trail, frontier }, behind: 0 }
    }
}

impl<P: SearchProblem, H: Default> Buffers for Wave<P, H> {
    fn states(&self) -> usize {
        self.behind + self.tree.frontier.len()
    }
}
