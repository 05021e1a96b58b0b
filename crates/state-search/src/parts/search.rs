//! One search under way: the problem, the meter and the links to parents.

use std::num::NonZeroUsize;

use super::buffer::{Filling, Linked};
use super::{Buffer, Children, Node};
use crate::store::{Link, NodeId, Parents};
use crate::{Expansion, Meter, Pruning, Reversible, SearchProblem, Shortcuts, Side, StopReason};

/// What an algorithm asks for nodes, and hands to its parts. The [module's example](super) uses it.
pub struct Search<'a, P: SearchProblem> {
    /// What is being solved.
    pub problem: &'a P,
    /// Tell it what you [prove](Meter::prove), and what else you [count](Meter::count).
    pub meter: Meter<'a>,
    pub(crate) pruning: Pruning,
    pub(crate) shortcuts: Shortcuts,
    pub(crate) parents: Parents<P::Move>,
    /// The states in the parts' sets and tables, be it as bits.
    pub(crate) held: usize,
    /// The values of the state's type in all parts. Counted only where states own memory.
    copies: usize,
    /// Then only the path can tell a cycle.
    pub(crate) is_table_full: bool,
    /// The address of a visited set's bits, if they outgrow the cache. It is only for prefetching.
    pub(super) large_bits: Option<NonZeroUsize>,
}

impl<'a, P: SearchProblem> Search<'a, P> {
    pub(crate) fn new(problem: &'a P, meter: Meter<'a>, pruning: Pruning) -> Self {
        let (parents, held, copies, is_table_full, large_bits) = Default::default();
        let shortcuts = Shortcuts::NONE;
        Self {
            problem,
            meter,
            pruning,
            shortcuts,
            parents,
            held,
            copies,
            is_table_full,
            large_bits,
        }
    }

    /// The node at which every path begins.
    #[inline]
    pub fn start(&self) -> Node<P> {
        Node::new(self.problem.start(), 0, Link::ROOT)
    }

    /// Whether the state of `node` solves the problem.
    #[inline(always)]
    pub fn is_goal(&self, node: &Node<P>) -> bool {
        self.problem.is_goal(&node.state)
    }

    /// The h of `node`: 0 for a goal, `None` for a dead end, and otherwise the lower bound or 1.
    #[inline(always)]
    pub fn moves_left(&self, node: &Node<P>) -> Option<u32> {
        self.pruning.moves_left(self.problem, &node.state)
    }

    /// The children of `node`. They come by way of `buffer`, unless the problem has
    /// [lazy successors](SearchProblem::lazy_successors).
    #[inline(always)]
    pub fn expand<'b>(
        &mut self,
        node: &'b Node<P>,
        buffer: &'b mut Buffer<P>,
    ) -> Result<impl Iterator<Item = Node<P>> + use<'a, 'b, P>, StopReason> {
        self.parents.add(node.link(), &self.meter)?;
        self.meter.expand(self.problem, &node.state, node.depth)?;
        let (last, mut filling) = (node.link().step, buffer.fill(Side::Forward));
        let lazy = self.problem.lazy_successors(&node.state, self.pruning.last_move(last));
        if lazy.is_none() {
            self.add_successors(&node.state, last, &mut filling);
        }
        self.meter.generated += lazy.as_ref().map_or(filling.len, |it| it.len()) as u64;
        Ok(filling.children(node.depth + 1)?.or_lazy(lazy, self.parents.newest()))
    }

    /// The moves from the start to `node`. If it was reached backwards, they come last first.
    #[inline(always)]
    pub fn moves_to(&self, node: &Node<P>) -> Vec<P::Move> {
        self.parents.moves_to(node.link())
    }

    /// Whether the problem's moves have [costs](crate::costs).
    pub fn has_costs(&mut self) -> bool {
        self.meter.has_costs(self.problem)
    }

    /// Counts a state that the algorithm keeps in a collection of its own. The memory for it is
    /// estimated, as by [`Meter::hold`].
    pub fn hold_one_more(&mut self) {
        self.held += 1;
        self.meter.hold_by_estimate(self.held);
    }

    /// Makes `node` the newest parent, as a batch expands it. The batch does the counting.
    #[inline(always)]
    pub(super) fn add_parent(
        &mut self,
        side: Side,
        Linked { state, link }: &Linked<P::State, P::Move>,
        depth: u32,
    ) -> Result<NodeId, StopReason> {
        self.problem.on_expand(Expansion { state, side, depth, bound: self.meter.lower_bound });
        self.parents.add(*link, &self.meter)?;
        Ok(self.parents.newest())
    }

    /// `state` is that of the newest parent.
    #[inline(always)]
    pub(super) fn add_successors(
        &self,
        state: &P::State,
        last: Option<P::Move>,
        buffer: &mut Filling<P>,
    ) {
        let parent = self.parents.newest();
        self.problem.candidates(
            state,
            self.pruning.last_move(last),
            #[inline(always)]
            |step, next, is_legal| {
                buffer.add_if(is_legal, next, Link::new(parent, step), self.meter.memory);
            },
        );
    }

    /// Pays for what states like `state` own, now that a part which had `counted` has `copies`. For
    /// a problem whose states own nothing, this compiles to nothing.
    #[inline(always)]
    pub(crate) fn recount(
        &mut self,
        state: &P::State,
        counted: &mut usize,
        copies: usize,
    ) -> Result<(), StopReason> {
        self.meter.charge_heap(self.problem, state, || {
            self.copies = self.copies + copies - std::mem::replace(counted, copies);
            self.copies
        })
    }
}

impl<P: Reversible> Search<'_, P> {
    /// The nodes at which a backward search begins.
    pub fn goals<'b>(&mut self, buffer: &'b mut Buffer<P>) -> Result<Children<'b, P>, StopReason> {
        let mut filling = buffer.fill(Side::Backward);
        self.problem.goals(|goal| filling.add(goal, Link::ROOT, self.meter.memory));
        filling.children(0)
    }

    /// As [`expand`](Self::expand), for a node of either side.
    pub fn expand_on<'b>(
        &mut self,
        side: Side,
        node: &Node<P>,
        buffer: &'b mut Buffer<P>,
    ) -> Result<Children<'b, P>, StopReason> {
        self.meter.expand_on(side, self.problem, &node.state, node.depth)?;
        self.parents.add(node.link(), &self.meter)?;
        let mut filling = buffer.fill(side);
        match side {
            Side::Forward => self.add_successors(&node.state, node.link().step, &mut filling),
            Side::Backward => self.add_predecessors(&node.state, &mut filling),
        }
        self.meter.generated += filling.len as u64;
        filling.children(node.depth + 1)
    }

    /// The solution through a state that `side` has reached as `own`, and the other side as `other`.
    pub fn moves_through(&self, side: Side, own: &Node<P>, other: &Node<P>) -> Vec<P::Move> {
        let (forward, backward) = side.own_first(own, other);
        let mut moves = self.moves_to(forward);
        moves.extend(self.moves_to(backward).iter().rev());
        moves
    }

    #[inline(always)]
    pub(super) fn add_predecessors(&self, state: &P::State, buffer: &mut Filling<P>) {
        let parent = self.parents.newest();
        self.problem.predecessors(state, |step, previous| {
            buffer.add(previous, Link::new(parent, step), self.meter.memory);
        });
    }
}
