//! How each expanded state was reached: its parent and the move, without the state itself.

use crate::StopReason;
use crate::meter::Meter;

/// A place in [`Parents`]. 32 bits halve its size, and limit a search to 4 billion expansions.
#[derive(Clone, Copy)]
pub(crate) struct NodeId(u32);

#[derive(Clone, Copy)]
pub(crate) struct Link<M> {
    parent: NodeId,
    /// `None` for a root.
    pub(crate) step: Option<M>,
}

impl<M> Link<M> {
    pub(crate) const ROOT: Self = Self { parent: NodeId(0), step: None };

    #[inline(always)]
    pub(crate) fn new(parent: NodeId, step: M) -> Self {
        Self { parent, step: Some(step) }
    }
}

/// A [`Link`] without padding, since a search keeps one for every state: 5 bytes for a small move.
#[repr(C, packed)]
struct Packed<M>(NodeId, Option<M>);

pub(crate) struct Parents<M> {
    links: Vec<Packed<M>>,
}

impl<M> Default for Parents<M> {
    fn default() -> Self {
        Self { links: Vec::new() }
    }
}

impl<M: Copy> Parents<M> {
    pub(crate) fn clear(&mut self) {
        self.links.clear();
    }

    /// Records a state that is about to be expanded, so that its children can name it.
    #[inline(always)]
    pub(crate) fn add(&mut self, link: Link<M>, meter: &Meter) -> Result<NodeId, StopReason> {
        let id = u32::try_from(self.links.len()).map_err(|_| StopReason::Memory)?;
        meter.memory.push(&mut self.links, Packed(link.parent, link.step))?;
        Ok(NodeId(id))
    }

    /// The moves from a root, the last being that of `link`.
    pub(crate) fn moves_to(&self, mut link: Link<M>) -> Vec<M> {
        let mut moves = Vec::with_capacity(32);
        while let Link { parent: NodeId(parent), step: Some(step) } = link {
            moves.push(step);
            let Packed(parent, step) = self.links[parent as usize];
            link = Link { parent, step };
        }
        moves.reverse();
        moves
    }
}
