//! One search under way: the problem, the meter and the links to parents.

use std::num::NonZeroUsize;

use super::buffer::{EitherChildren, Filling};
use super::{Buffer, Children, Node};
use crate::memory::prefetch;
use crate::store::{Link, NodeId, Parents};
use crate::{Meter, Outcome, Pruning, Reversible, SearchProblem, Side, StopReason, Tuning};

/// The value of [`Search::reusable_links`] while every link must be kept.
pub(crate) const NO_LINKS: usize = usize::MAX;

/// What an algorithm asks for nodes, and hands to its parts. The [module's example](super) uses it.
pub struct Search<'a, P: SearchProblem> {
    /// What is being solved.
    pub problem: &'a P,
    /// Tell it what you [prove](Meter::prove), and what else you [count](Meter::count).
    pub meter: Meter<'a>,
    pub(crate) pruning: Pruning,
    has_costs: bool,
    pub(crate) parents: Parents<P::Move>,
    /// The links from this place on are those of a stack's path, which it may write over.
    pub(crate) reusable_links: usize,
    /// The values of the state's type in all parts. Counted only where states own memory.
    copies: usize,
    /// Whether the table is full. If so, a cycle is found by looking along the current path.
    pub(crate) is_table_full: bool,
    /// The address of a visited set's bits, if they outgrow the cache. It is only for prefetching.
    pub(super) large_bits: Option<NonZeroUsize>,
}

impl<'a, P: SearchProblem> Search<'a, P> {
    pub(crate) fn new(problem: &'a P, mut meter: Meter<'a>, pruning: Pruning) -> Self {
        // A detour may be cheaper than the move that it replaces.
        let has_costs = meter.has_costs(problem);
        let pruning = if has_costs { pruning.with_redundant_moves(false) } else { pruning };
        let (parents, copies, is_table_full, large_bits) = Default::default();
        Self {
            problem,
            meter,
            pruning,
            has_costs,
            parents,
            reusable_links: NO_LINKS,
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

    /// The h of `state` in a search by cost: the bound on cost, or where moves have no costs what
    /// [`moves_left`](Self::moves_left) gives.
    #[inline(always)]
    pub fn cost_left(&self, state: &P::State) -> Option<u64> {
        match (self.has_costs, self.pruning.uses_lower_bound()) {
            (false, _) => self.pruning.moves_left(self.problem, state).map(u64::from),
            (true, true) => self.problem.cost_bound(state),
            (true, false) => Some(0),
        }
    }

    /// What it costs to go from `node` to its `child`. That is 1 where moves have no costs.
    #[inline(always)]
    pub fn cost(&self, node: &Node<P>, child: &Node<P>) -> u64 {
        let step = child.last_move();
        step.and_then(|step| self.problem.cost(&node.state, step, &child.state)).unwrap_or(1)
    }

    /// The outcome for the path to `goal`, which costs so much. It is `Solved` if the meter has been
    /// [told](Meter::raise_bound) that none is cheaper, and otherwise only `Found`.
    #[inline(always)]
    pub fn found(&mut self, goal: &Node<P>, cost: u64) -> Outcome<P::Move> {
        self.meter.solution_cost = Some(cost);
        let (moves, lower_bound) = (self.moves_to(goal), self.meter.lower_bound);
        if lower_bound >= cost {
            Outcome::Solved(moves)
        } else {
            Outcome::Found { moves, lower_bound }
        }
    }

    /// The children of `node`, in the problem's order; `.rev()` turns that round. They come by way of
    /// `buffer`, unless the problem has [lazy successors](crate::Tuning::lazy_successors).
    #[inline(always)]
    pub fn expand<'b>(
        &mut self,
        node: &'b Node<P>,
        buffer: &'b mut Buffer<P>,
    ) -> Result<impl DoubleEndedIterator<Item = Node<P>> + use<'a, 'b, P>, StopReason> {
        self.parents.add(node.link(), &self.meter)?;
        self.meter.expand(self.problem, &node.state, node.depth)?;
        let (last, mut filling) = (node.link().step, buffer.fill());
        let lazy = self.problem.tuning().lazy_successors(&node.state, self.pruning.last_move(last));
        if lazy.is_none() {
            self.add_successors(node, &mut filling);
        }
        self.meter.generated += lazy.as_ref().map_or(filling.len, |it| it.len()) as u64;
        let buffered = filling.children(node.depth + 1)?;
        Ok(EitherChildren { buffered, lazy, parent: self.parents.newest() })
    }

    /// The moves from the start to `node`. If it was reached backwards, they come last first.
    #[inline(always)]
    pub fn moves_to(&self, node: &Node<P>) -> Vec<P::Move> {
        self.parents.moves_to(node.link())
    }

    /// Whether the problem's moves have [costs](crate::costs). If so, no move is skipped.
    #[inline(always)]
    pub fn has_costs(&self) -> bool {
        self.has_costs
    }

    /// Counts a state that the algorithm keeps in a collection of its own. The memory for it is
    /// estimated, as by [`Meter::hold`].
    pub fn hold_one_more(&mut self) {
        self.meter.held += 1;
        self.meter.hold_by_estimate(self.meter.held);
    }

    /// Makes `node` the newest parent, as a batch expands it. The batch does the counting.
    #[inline(always)]
    pub(crate) fn add_parent(&mut self, side: Side, node: &Node<P>) -> Result<NodeId, StopReason> {
        self.meter.show(side, self.problem, &node.state, node.depth);
        self.parents.add(node.link(), &self.meter)?;
        Ok(self.parents.newest())
    }

    /// Brings the marks of `children` into the cache, if the visited set is too large to stay there.
    #[inline(always)]
    pub(super) fn prefetch_marks(&self, children: &Filling<P>) {
        if let Some(bits) = self.large_bits {
            let tuning = self.problem.tuning();
            for child in children.added().iter().filter_map(Option::as_ref) {
                prefetch(bits.get() + tuning.index(&child.state) / 8);
            }
        }
    }

    /// Adds the successors of `node`, which is the newest parent.
    #[inline(always)]
    fn add_successors(&self, node: &Node<P>, buffer: &mut Filling<P>) {
        let parent = self.parents.newest();
        self.problem.successors(
            &node.state,
            self.pruning.last_move(node.last_move()),
            #[inline(always)]
            |step, next| buffer.add(next, Link::new(parent, step), self.meter.memory),
        );
    }

    /// Adds the successors of `node` to a batch, by way of the problem's candidates if it has any.
    /// For the children of a single node, those cost more than they save.
    #[inline(always)]
    pub(crate) fn add_to_batch(&self, node: &Node<P>, batch: &mut Filling<P>) {
        let parent = self.parents.newest();
        let has_candidates = self.problem.tuning().candidates(
            &node.state,
            self.pruning.last_move(node.last_move()),
            #[inline(always)]
            |step, next, is_legal| {
                batch.add_if(is_legal, next, Link::new(parent, step), self.meter.memory);
            },
        );
        if !has_candidates {
            self.add_successors(node, batch);
        }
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
        let mut filling = buffer.fill();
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
        let mut filling = buffer.fill();
        match side {
            Side::Forward => self.add_successors(node, &mut filling),
            Side::Backward => self.add_predecessors(node, &mut filling),
        }
        self.meter.generated += filling.len as u64;
        filling.children(node.depth + 1)
    }

    /// The solution through a state that `side` has reached as `own`, and the other side as `other`.
    #[inline(always)]
    pub fn moves_through(&self, side: Side, own: &Node<P>, other: &Node<P>) -> Vec<P::Move> {
        let (forward, backward) = side.own_first(own.link(), other.link());
        let mut moves = self.parents.moves_to(forward);
        moves.extend(self.parents.moves_to(backward).iter().rev());
        moves
    }

    #[inline(always)]
    pub(super) fn add_predecessors(&self, node: &Node<P>, buffer: &mut Filling<P>) {
        let parent = self.parents.newest();
        self.problem.predecessors(&node.state, |step, previous| {
            buffer.add(previous, Link::new(parent, step), self.meter.memory);
        });
    }
}
