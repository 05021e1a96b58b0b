//! How each state was reached: its parent and the move, without the state itself.

use crate::StopReason;
use crate::meter::Meter;

/// A place in a [`Trail`]. 32 bits halve its size, and limit a search to 4 billion states.
#[derive(Clone, Copy)]
pub(crate) struct NodeId(pub(super) u32);

/// Packed, since a search keeps one for every state: 5 bytes for a one-byte move.
#[repr(C, packed)]
struct Link<M: Copy> {
    parent: NodeId,
    /// `None` for a root.
    step: Option<M>,
}

pub(crate) struct Trail<M: Copy> {
    links: Vec<Link<M>>,
}

impl<M: Copy> Default for Trail<M> {
    fn default() -> Self {
        Self { links: Vec::new() }
    }
}

impl<M: Copy> Trail<M> {
    pub(crate) fn clear(&mut self) {
        self.links.clear();
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.links.len()
    }

    /// The name of the next node to be added.
    #[inline(always)]
    pub(super) fn next_id(&self) -> Result<NodeId, StopReason> {
        let id = u32::try_from(self.links.len());
        id.map(NodeId).map_err(|_| StopReason::Memory)
    }

    #[inline]
    pub(crate) fn add_root(&mut self, meter: &Meter) -> Result<NodeId, StopReason> {
        let parent = self.next_id()?;
        meter.memory.push(&mut self.links, Link { parent, step: None })?;
        Ok(parent)
    }

    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        parent: NodeId,
        step: M,
        meter: &Meter,
    ) -> Result<NodeId, StopReason> {
        let node = self.next_id()?;
        self.add_if(true, parent, step, meter)?;
        Ok(node)
    }

    #[inline(always)]
    pub(super) fn add_if(
        &mut self,
        wanted: bool,
        parent: NodeId,
        step: M,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        let step = Some(step);
        meter.memory.push_if(wanted, &mut self.links, Link { parent, step })
    }

    #[inline(always)]
    pub(crate) fn last_move(&self, node: NodeId) -> Option<M> {
        self.links[node.0 as usize].step
    }

    /// The moves from a root to the node added last.
    pub(crate) fn moves_to_newest(&self) -> Vec<M> {
        self.moves_to(self.links.len() - 1)
    }

    pub(super) fn moves_to(&self, mut place: usize) -> Vec<M> {
        let mut moves = Vec::with_capacity(32);
        while let Link { parent, step: Some(step) } = self.links[place] {
            moves.push(step);
            place = parent.0 as usize;
        }
        moves.reverse();
        moves
    }
}
