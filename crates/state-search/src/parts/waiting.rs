//! The nodes of a queue, and their expansion in batches.
//!
//! One long loop over the children of many nodes is faster than a short one for each: the processor
//! mispredicts its end only once, and the look-ups of the children wait for memory together.

use std::mem::needs_drop;

use super::{Filling, Node, Search};
use crate::store::Slots;
use crate::{SearchProblem, Side, StopReason};

/// A batch ends once it has so many nodes and children.
pub(crate) const BATCH: usize = 192;

pub(crate) struct Waiting<P: SearchProblem> {
    /// Nodes leave this list. When it is used up, `back` takes its place.
    pub(crate) front: Slots<Node<P>>,
    pub(crate) back: Slots<Node<P>>,
    /// How many nodes of `front` have left.
    pub(crate) taken: usize,
    copies: usize,
}

impl<P: SearchProblem> Waiting<P> {
    pub(crate) fn clear(&mut self) {
        self.front.cut_to(0);
        self.back.cut_to(0);
        self.taken = 0;
    }

    /// Makes `back` the front, if that is used up.
    #[inline(always)]
    pub(crate) fn advance(&mut self) {
        if self.taken == self.front.len() {
            std::mem::swap(&mut self.front, &mut self.back);
            self.back.cut_to(0);
            self.taken = 0;
        }
    }

    /// Pays for what the states own, if `state` is like them.
    #[inline(always)]
    pub(super) fn recount(
        &mut self,
        search: &mut Search<P>,
        state: &P::State,
    ) -> Result<(), StopReason> {
        search.recount(state, &mut self.copies, self.front.copies() + self.back.copies())
    }

    /// Lets `expand` make a batch of the nodes at the front.
    /// It is told how much room is left, and returns how many nodes it took.
    ///
    /// A batch is the same on every run, whenever the clock is read. It ends at the limit on nodes,
    /// since a goal may be among the children.
    #[inline(always)]
    pub(crate) fn expand_batch<'a>(
        &mut self,
        side: Side,
        search: &mut Search<'a, P>,
        children: &mut Filling<P>,
        mut expand: impl FnMut(
            &mut Search<'a, P>,
            &[Node<P>],
            usize,
            &mut Filling<P>,
        ) -> Result<usize, StopReason>,
    ) -> Result<(), StopReason> {
        // A watcher must see no expansion that turns out not to count, and states that own memory
        // must not pile up unpaid.
        let is_single = search.problem.watcher().is_some() || needs_drop::<P::State>();
        let mut room = if is_single { 1 } else { BATCH };
        while let waiting @ [first, ..] = &self.front[self.taken..] {
            search.meter.check_if_due(search.problem, &first.state)?;
            search.recount(
                &first.state,
                &mut self.copies,
                self.front.copies() + self.back.copies(),
            )?;
            let before = children.len;
            let expanded =
                expand(search, waiting, room.min(search.meter.work_until_check()), children)?;
            self.taken += expanded;
            search.meter.add_work(side, expanded, children.len - before);
            room = room.saturating_sub(expanded + children.len - before);
            if room == 0 || expanded == 0 || search.meter.has_no_nodes_left() {
                break;
            }
        }
        search.prefetch_marks(children);
        Ok(())
    }
}

/// Expands the first of `nodes` that are at `depth`, until they and their children fill `room`.
#[inline(always)]
pub(crate) fn expand_each<'a, P: SearchProblem>(
    side: Side,
    depth: u32,
    search: &mut Search<'a, P>,
    nodes: &[Node<P>],
    room: usize,
    children: &mut Filling<P>,
    add_children: impl Fn(&Search<'a, P>, &Node<P>, &mut Filling<P>),
) -> Result<usize, StopReason> {
    let (mut expanded, end) = (0, children.len + room);
    for node in nodes.iter().take_while(|node| node.depth == depth) {
        search.add_parent(side, node)?;
        add_children(search, node, children);
        expanded += 1;
        if expanded + children.len >= end {
            break;
        }
    }
    Ok(expanded)
}

impl<P: SearchProblem> Default for Waiting<P> {
    fn default() -> Self {
        let (front, back, taken, copies) = Default::default();
        Self { front, back, taken, copies }
    }
}
