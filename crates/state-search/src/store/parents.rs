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
    is_discarding: bool,
}

impl<M> Default for Parents<M> {
    fn default() -> Self {
        Self { links: Vec::new(), is_discarding: false }
    }
}

impl<M> Parents<M> {
    /// For a search that wants no path. It writes over its links in place of growing.
    pub(crate) fn discarding() -> Self {
        Self { links: Vec::new(), is_discarding: true }
    }
}

impl<M: Copy> Parents<M> {
    pub(crate) fn clear(&mut self) {
        self.links.clear();
    }

    /// Records a state that is about to be expanded, so that its children can name it.
    #[inline(always)]
    pub(crate) fn add(&mut self, link: Link<M>, meter: &Meter) -> Result<NodeId, StopReason> {
        if self.links.len() == self.links.capacity() {
            self.make_room(meter)?;
        }
        let id = u32::try_from(self.links.len()).map_err(|_| StopReason::Memory)?;
        self.links.push(Packed(link.parent, link.step));
        Ok(NodeId(id))
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self, meter: &Meter) -> Result<(), StopReason> {
        const REUSED_LINKS: usize = 1024;
        if self.is_discarding && self.links.len() >= REUSED_LINKS {
            self.links.clear();
            return Ok(());
        }
        meter.memory.grow(&mut self.links)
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
