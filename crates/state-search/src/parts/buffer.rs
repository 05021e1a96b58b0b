//! The buffer that turns a problem's callback into something to loop over.

use std::mem::needs_drop;
use std::slice::IterMut;

use super::{Node, Part, Search};
use crate::memory::Account;
use crate::store::{Link, NodeId, add_slots};
use crate::{SearchProblem, Side, StopReason};

/// Where [`Search::expand`] puts a node's children. The [module's example](super) uses it.
pub struct Buffer<P: SearchProblem> {
    /// A state that owns memory is moved out, and leaves `None`.
    pub(crate) slots: Vec<Option<Linked<P::State, P::Move>>>,
    /// The child that the algorithm's loop has in hand, and those after it.
    left: usize,
}

/// A node less its depth, which it shares with those around it.
pub(crate) struct Linked<S, M> {
    pub(crate) state: S,
    pub(crate) link: Link<M>,
}

/// Not derived, since that would take the link apart to copy it.
impl<S: Clone, M: Copy> Clone for Linked<S, M> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), link: self.link }
    }
}

impl<P: SearchProblem> Buffer<P> {
    #[inline(always)]
    pub(crate) fn fill(&mut self) -> Filling<'_, P> {
        Filling { buffer: self, len: 0 }
    }

    #[inline(always)]
    pub(super) fn take(&mut self, place: usize, depth: u32) -> Option<Node<P>> {
        node_in(&mut self.slots[place], depth)
    }
}

#[inline(always)]
fn node_in<P: SearchProblem>(
    slot: &mut Option<Linked<P::State, P::Move>>,
    depth: u32,
) -> Option<Node<P>> {
    // Cloning the `Option` itself would copy the state twice.
    let Linked { state, link } =
        if needs_drop::<P::State>() { slot.take()? } else { slot.as_ref()?.clone() };
    Some(Node::new(state, depth, link))
}

/// A buffer that is taking children. It is apart, so that its length can stay in a register.
pub(crate) struct Filling<'a, P: SearchProblem> {
    buffer: &'a mut Buffer<P>,
    /// It is beyond the slots once memory has been refused.
    pub(crate) len: usize,
}

impl<'a, P: SearchProblem> Filling<'a, P> {
    #[inline(always)]
    pub(crate) fn add(&mut self, state: P::State, link: Link<P::Move>, memory: &Account) {
        self.add_if(true, state, link, memory);
    }

    /// Every child is written, and only the length depends on whether it is `wanted`.
    #[inline(always)]
    pub(crate) fn add_if(
        &mut self,
        wanted: bool,
        state: P::State,
        link: Link<P::Move>,
        memory: &Account,
    ) {
        let slots = &mut self.buffer.slots;
        if self.len < slots.len() {
            slots[self.len] = Some(Linked { state, link });
        } else if self.len == slots.len() {
            _ = add_slots(slots, Some(Linked { state, link }), memory);
        }
        self.len += usize::from(wanted);
    }

    /// How many children have been added.
    #[inline(always)]
    pub(super) fn count(&self) -> Result<usize, StopReason> {
        if self.len <= self.buffer.slots.len() { Ok(self.len) } else { Err(StopReason::Memory) }
    }

    #[inline(always)]
    pub(super) fn added(&self) -> &[Option<Linked<P::State, P::Move>>] {
        self.buffer.slots.get(..self.len).unwrap_or_default()
    }

    /// All that has been added, as nodes at `depth`.
    #[inline(always)]
    pub(crate) fn children(self, depth: u32) -> Result<Children<'a, P>, StopReason> {
        let Buffer { slots, left } = self.buffer;
        let list = slots.get_mut(..self.len).ok_or(StopReason::Memory)?.iter_mut();
        Ok(Children { list, depth, left })
    }
}

impl<P: SearchProblem> Part<P> for Buffer<P> {
    fn reset(&mut self, _: &mut Search<P>) -> Result<(), StopReason> {
        self.left = 0;
        Ok(())
    }

    /// Children are made ahead of the loop, but those after the goal do not count. The goal counts
    /// as held.
    fn finish(&mut self, search: &mut Search<P>, is_solved: bool) {
        if is_solved && self.left > 0 {
            search.meter.take_back(Side::Forward, 0, self.left - 1);
            search.meter.held += 1;
        }
    }
}

impl<P: SearchProblem> Default for Buffer<P> {
    fn default() -> Self {
        Self { slots: Vec::new(), left: 0 }
    }
}

/// An iterator over the nodes in a [`Buffer`].
pub struct Children<'a, P: SearchProblem> {
    list: IterMut<'a, Option<Linked<P::State, P::Move>>>,
    depth: u32,
    left: &'a mut usize,
}

impl<P: SearchProblem> Iterator for Children<'_, P> {
    type Item = Node<P>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<P>> {
        *self.left = self.list.len();
        node_in(self.list.next()?, self.depth)
    }
}

impl<P: SearchProblem> DoubleEndedIterator for Children<'_, P> {
    fn next_back(&mut self) -> Option<Node<P>> {
        *self.left = self.list.len();
        node_in(self.list.next_back()?, self.depth)
    }
}

/// The `lazy` successors of `parent` if there are such, and otherwise the `buffered` ones.
pub(super) struct EitherChildren<'a, P: SearchProblem, L> {
    pub(super) buffered: Children<'a, P>,
    pub(super) lazy: Option<L>,
    pub(super) parent: NodeId,
}

impl<P: SearchProblem, L> EitherChildren<'_, P, L> {
    #[inline(always)]
    fn node(&self, (step, state): (P::Move, P::State)) -> Node<P> {
        Node::new(state, self.buffered.depth, Link::new(self.parent, step))
    }
}

impl<P, L> Iterator for EitherChildren<'_, P, L>
where
    P: SearchProblem,
    L: ExactSizeIterator<Item = (P::Move, P::State)>,
{
    type Item = Node<P>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<P>> {
        let Some(lazy) = &mut self.lazy else { return self.buffered.next() };
        *self.buffered.left = lazy.len();
        lazy.next().map(|successor| self.node(successor))
    }
}

impl<P, L> DoubleEndedIterator for EitherChildren<'_, P, L>
where
    P: SearchProblem,
    L: ExactSizeIterator<Item = (P::Move, P::State)> + DoubleEndedIterator,
{
    fn next_back(&mut self) -> Option<Node<P>> {
        let Some(lazy) = &mut self.lazy else { return self.buffered.next_back() };
        *self.buffered.left = lazy.len();
        lazy.next_back().map(|successor| self.node(successor))
    }
}
