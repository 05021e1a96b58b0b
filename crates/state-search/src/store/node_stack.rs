//! The stack of a depth-first search: the path from the start, with each node's siblings.
//!
//! Nodes stay where they were written, and each level knows where to go on when it is used up.
//! So going down, across or back up any number of levels is the same few instructions, with no
//! branch to mispredict.

use std::hint::select_unpredictable;

use super::Slots;
use crate::StopReason;
use crate::meter::Meter;

const NOWHERE: usize = usize::MAX;

#[derive(Clone)]
pub(crate) struct Frame<S, M> {
    pub(crate) state: S,
    pub(crate) last: Option<M>,
    pub(crate) depth: u32,
}

pub(crate) struct NodeStack<S, M> {
    nodes: Slots<Frame<S, M>>,
    /// One for each node of the path.
    levels: Slots<Level>,
    /// Where the children of the path's last node begin.
    children: usize,
    /// The node that follows them.
    afterwards: usize,
}

/// The children of one node, as places in `nodes`.
#[derive(Clone, Copy)]
struct Level {
    on_path: usize,
    end: usize,
    afterwards: usize,
}

impl<S, M> Default for NodeStack<S, M> {
    fn default() -> Self {
        Self { nodes: Slots::default(), levels: Slots::default(), children: 0, afterwards: NOWHERE }
    }
}

impl<S: Clone, M: Copy> NodeStack<S, M> {
    /// Adds a child to the last node of the path, if it is `wanted`.
    #[inline(always)]
    pub(crate) fn add_if(
        &mut self,
        wanted: bool,
        child: Frame<S, M>,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        self.nodes.push_if(wanted, child, meter)
    }

    /// Ends the path at the next node in depth-first order.
    #[inline(always)]
    pub(crate) fn advance(&mut self, meter: &Meter) -> Result<Option<Frame<S, M>>, StopReason> {
        let (end, afterwards) = (self.nodes.len(), self.afterwards);
        self.levels.push(Level { on_path: self.children, end, afterwards }, meter)?;
        let place = select_unpredictable(self.children < end, self.children, afterwards);
        let Some(node) = self.nodes.slot(place).cloned() else { return Ok(None) };

        let level = self.levels.end_at(node.depth as usize);
        level.on_path = place;
        self.afterwards = select_unpredictable(place + 1 < level.end, place + 1, level.afterwards);
        self.children = level.end;
        self.nodes.cut_to(level.end);
        Ok(Some(node))
    }

    /// Keeps `length` nodes of the path, and leaves nothing waiting.
    pub(crate) fn rewind(&mut self, length: usize) {
        self.levels.cut_to(length);
        self.children = self.levels.last().map_or(0, |level| level.end);
        self.nodes.cut_to(self.children);
        self.afterwards = NOWHERE;
    }

    pub(crate) fn path(&self) -> impl DoubleEndedIterator<Item = &Frame<S, M>> {
        self.levels.iter().map(|level| &self.nodes[level.on_path])
    }

    /// The moves along the path.
    pub(crate) fn moves(&self) -> Vec<M> {
        self.path().filter_map(|node| node.last).collect()
    }

    /// Whether the path ends in a state that it has passed before.
    #[cold]
    pub(crate) fn is_back_on_path(&self) -> bool
    where
        S: PartialEq,
    {
        let mut states = self.path().map(|node| &node.state).rev();
        states.next().is_some_and(|last| states.any(|state| state == last))
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn copies(&self) -> usize {
        self.nodes.copies()
    }
}

#[cfg(feature = "parallel")]
impl<S, M> NodeStack<S, M> {
    /// The nodes that have not had their turn, the next one last.
    pub(crate) fn waiting(&self) -> impl Iterator<Item = &Frame<S, M>> {
        let siblings = self.levels.iter().map(|level| level.on_path + 1..level.end);
        let places = siblings.chain(std::iter::once(self.children..self.nodes.len()));
        places.flat_map(|places| self.nodes[places].iter().rev())
    }

    pub(crate) fn free(self, meter: &Meter) {
        self.nodes.free(meter);
        self.levels.free(meter);
    }
}
