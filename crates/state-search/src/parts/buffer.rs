//! The buffer that turns a problem's callback into something to loop over.

use std::mem::needs_drop;

use super::{Node, Part, Search};
use crate::memory::Account;
use crate::store::{Link, NodeId, add_slots};
use crate::{SearchProblem, Side, StopReason};

/// Where [`Search::expand`] puts a node's children. The [module's example](super) uses it.
pub struct Buffer<P: SearchProblem> {
    /// A state that owns memory is moved out, and leaves `None`. Those from `len` on are spare.
    pub(crate) slots: Vec<Option<Linked<P::State, P::Move>>>,
    len: usize,
    side: Side,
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
    pub(super) fn fill(&mut self, side: Side) -> Filling<'_, P> {
        self.side = side;
        Filling { buffer: self, len: 0 }
    }
}

/// A buffer that is taking children. It is apart, so that its length can stay in a register.
pub(super) struct Filling<'a, P: SearchProblem> {
    buffer: &'a mut Buffer<P>,
    /// It is beyond the slots once memory has been refused.
    pub(super) len: usize,
}

impl<'a, P: SearchProblem> Filling<'a, P> {
    #[inline(always)]
    pub(super) fn add(&mut self, state: P::State, link: Link<P::Move>, memory: &Account) {
        self.add_if(true, state, link, memory);
    }

    /// Every child is written, and only the length depends on whether it is `wanted`.
    #[inline(always)]
    pub(super) fn add_if(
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

    /// All that has been added, as nodes at `depth`.
    #[inline(always)]
    pub(super) fn children(self, depth: u32) -> Result<Children<'a, P>, StopReason> {
        let Buffer { slots, len, left, .. } = self.buffer;
        let list = slots.get_mut(..self.len).ok_or(StopReason::Memory)?;
        *len = self.len;
        Ok(Children { list, place: 0, depth, left })
    }
}

impl<P: SearchProblem> Part<P> for Buffer<P> {
    fn reset(&mut self, _: &mut Search<P>) -> Result<(), StopReason> {
        self.left = 0;
        Ok(())
    }

    /// Children are made ahead of the loop. Those after the goal do not count, and nor do their
    /// parents. The goal counts as held.
    fn finish(&mut self, search: &mut Search<P>, is_solved: bool) {
        if is_solved && self.left > 0 {
            let goal = self.len.checked_sub(self.left).and_then(|it| self.slots[it].as_ref());
            let parents = goal.map_or(0, |it| search.parents.added_after(it.link.parent));
            search.meter.take_back(self.side, parents, self.left - 1);
            search.held += 1;
        }
    }
}

impl<P: SearchProblem> Default for Buffer<P> {
    fn default() -> Self {
        Self { slots: Vec::new(), len: 0, side: Side::Forward, left: 0 }
    }
}

/// An iterator over the nodes in a [`Buffer`].
pub struct Children<'a, P: SearchProblem> {
    list: &'a mut [Option<Linked<P::State, P::Move>>],
    place: usize,
    depth: u32,
    left: &'a mut usize,
}

impl<P: SearchProblem> Children<'_, P> {
    #[inline(always)]
    pub(super) fn states(&self) -> impl Iterator<Item = &P::State> {
        self.list.iter().flatten().map(|child| &child.state)
    }

    /// The `lazy` successors of `parent` if there are such, and otherwise these.
    #[inline(always)]
    pub(super) fn or_lazy(
        mut self,
        mut lazy: Option<impl ExactSizeIterator<Item = (P::Move, P::State)>>,
        parent: NodeId,
    ) -> impl Iterator<Item = Node<P>> {
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let Some(lazy) = &mut lazy else { return self.next() };
                *self.left = lazy.len();
                let (step, state) = lazy.next()?;
                Some(Node::new(state, self.depth, Link::new(parent, step)))
            },
        )
    }
}

impl<P: SearchProblem> Iterator for Children<'_, P> {
    type Item = Node<P>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<P>> {
        let place = self.place;
        *self.left = self.list.len() - place;
        let slot = self.list.get_mut(place)?;
        self.place += 1;
        // Cloning the `Option` itself would copy the state twice.
        let Linked { state, link } =
            if needs_drop::<P::State>() { slot.take()? } else { slot.as_ref()?.clone() };
        let mut child = Node::new(state, self.depth, link);
        child.place = place as u8;
        Some(child)
    }
}
