//! How each expanded state was reached: its parent and the move, without the state itself.

use super::Slots;
use crate::StopReason;
use crate::meter::Meter;

/// A place in [`Parents`]. 32 bits halve its size, and limit a search to 4 billion expansions.
#[derive(Clone, Copy)]
pub(crate) struct NodeId(u32);

#[derive(Clone, Copy)]
pub(crate) struct Link<M> {
    pub(crate) parent: NodeId,
    /// `None` for a root.
    pub(crate) step: Option<M>,
}

impl<M> Link<M> {
    pub(crate) const ROOT: Self = Self { parent: NodeId(0), step: None };

    #[inline(always)]
    pub(crate) fn new(parent: NodeId, step: M) -> Self {
        Self { parent, step: Some(step) }
    }

    /// For a node whose own link will be at `place`, just after that of its parent.
    #[inline(always)]
    pub(crate) fn on_path(place: usize, step: Option<M>) -> Self {
        Self { parent: NodeId((place as u32).wrapping_sub(1)), step }
    }
}

/// A [`Link`] without padding, since a search keeps one for every state: 5 bytes for a small move.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Packed<M>(NodeId, Option<M>);

pub(crate) struct Parents<M> {
    links: Slots<Packed<M>>,
}

impl<M> Default for Parents<M> {
    fn default() -> Self {
        Self { links: Slots::default() }
    }
}

impl<M: Copy> Parents<M> {
    pub(crate) fn len(&self) -> usize {
        self.links.len()
    }

    /// Keeps the first `len`, which is no more than it has.
    #[inline(always)]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.links.cut_to(len);
    }

    pub(crate) fn added_after(&self, NodeId(id): NodeId) -> usize {
        self.links.len().saturating_sub(id as usize + 1)
    }

    #[cfg(feature = "parallel")]
    pub(crate) fn free(self, meter: &Meter) {
        self.links.free(meter);
    }

    /// Records a state that is about to be expanded, so that its children can name it.
    #[inline(always)]
    pub(crate) fn add(&mut self, link: Link<M>, meter: &Meter) -> Result<(), StopReason> {
        self.links.push(Packed(link.parent, link.step), meter)
    }

    /// The id of the state that was added last.
    #[inline(always)]
    pub(crate) fn newest(&self) -> NodeId {
        NodeId((self.links.len() - 1) as u32)
    }

    /// The moves from a root, the last being that of `link`.
    #[inline(never)]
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
