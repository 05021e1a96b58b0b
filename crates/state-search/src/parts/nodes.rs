//! Nodes, and a plain list of them.

use super::{NO_LINKS, Part, Search};
use crate::store::{Link, NodeId};
use crate::{SearchProblem, StopReason};

/// A state, and the path by which a [`Search`] has reached it.
// The state must come last. Otherwise an error overlaps it in a `Result`, which is then copied in
// pieces, and rustc 1.95 has mixed a state's padding into the depth that followed it.
#[repr(C)]
pub struct Node<P: SearchProblem> {
    /// The length of the path, which is also called g.
    pub depth: u32,
    // A `Link`, taken apart. As one value, the compiler would pack and unpack it at every step.
    parent: NodeId,
    step: Option<P::Move>,
    /// Where the path ends.
    pub state: P::State,
}

impl<P: SearchProblem> Node<P> {
    #[inline(always)]
    pub(crate) fn new(state: P::State, depth: u32, Link { parent, step }: Link<P::Move>) -> Self {
        Self { depth, parent, step, state }
    }

    #[inline(always)]
    pub(crate) fn link(&self) -> Link<P::Move> {
        Link { parent: self.parent, step: self.step }
    }
    /// The last move of the path, unless that is empty.
    #[inline(always)]
    pub fn last_move(&self) -> Option<P::Move> {
        self.step
    }
}

impl<P: SearchProblem> Clone for Node<P> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), ..*self }
    }
}

/// A list of nodes that grows within the memory limit. The [module's example](super) uses it.
pub struct Nodes<P: SearchProblem> {
    list: Vec<Node<P>>,
    copies: usize,
}

impl<P: SearchProblem> Nodes<P> {
    /// Adds `node` at the end.
    #[inline]
    pub fn push(&mut self, search: &mut Search<P>, node: Node<P>) -> Result<(), StopReason> {
        search.reusable_links = NO_LINKS;
        search.recount(&node.state, &mut self.copies, self.list.len() + 1)?;
        search.meter.memory.push(&mut self.list, node)
    }

    /// Takes the node that was added last.
    #[inline]
    pub fn pop(&mut self) -> Option<Node<P>> {
        self.list.pop()
    }

    /// Whether it has no node.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }
}

impl<P: SearchProblem> Part<P> for Nodes<P> {
    fn reset(&mut self, _: &mut Search<P>) -> Result<(), StopReason> {
        self.list.clear();
        Ok(())
    }
}

impl<P: SearchProblem> Default for Nodes<P> {
    fn default() -> Self {
        Self { list: Vec::new(), copies: 0 }
    }
}
