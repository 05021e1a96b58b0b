//! The queue of a breadth-first search. Only two layers exist as states. Older ones survive as their
//! mark in the visited set and their link to a parent.

use std::hash::BuildHasher;
use std::mem::needs_drop;

use super::buffer::{Filling, Linked};
use super::sleep_sets::SleepSets;
use super::{Buffer, Children, Node, Part, Search, Visited};
use crate::memory::prefetch;
use crate::store::Slots;
use crate::{Outcome, Reversible, SearchProblem, Side, StopReason};

/// Nodes and their children in a batch, so that the look-ups of the children can overlap. With 64
/// more, a child's place still fits in a byte.
pub(super) const BATCH: usize = 192;

/// First in, first out, a layer at a time: what is pushed while one layer is expanded is the next.
///
/// ```
/// # use state_search::{SearchProblem, Side, StopReason, parts::*};
/// /// Replaces the waiting nodes by their children, repeats and all.
/// fn grow<P: SearchProblem>(search: &mut Search<P>, queue: &mut Queue<P>) -> Result<(), StopReason> {
///     let buffer = &mut Buffer::default();
///     queue.begin_layer(search, Side::Forward)?;
///     while let Some(mut children) = queue.expand(search, buffer)? {
///         children.try_for_each(|child| queue.push(search, child))?;
///     }
///     Ok(())
/// }
/// ```
pub struct Queue<P: SearchProblem> {
    layer: Slots<Linked<P::State, P::Move>>,
    next_layer: Slots<Linked<P::State, P::Move>>,
    /// How many nodes of `layer` have left it.
    taken: usize,
    /// That of `next_layer`.
    depth: u32,
    copies: usize,
    sleep_sets: SleepSets,
}

impl<P: SearchProblem> Queue<P> {
    /// How many nodes wait in the next layer.
    pub fn len(&self) -> usize {
        self.next_layer.len()
    }

    /// Whether the next layer is empty.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The depth of the next layer.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Adds `node` to the next layer.
    #[inline(always)]
    pub fn push(&mut self, search: &mut Search<P>, node: Node<P>) -> Result<(), StopReason> {
        self.sleep_sets.is_sound = false;
        self.next_layer.push(Linked { link: node.link(), state: node.state }, &search.meter)
    }

    /// Adds `node` to the next layer if its state is new to `visited`, and marks it there. It is
    /// faster than a test and a [`push`](Self::push), and lets commuting moves
    /// [be skipped](crate::Shortcuts::commuting).
    #[inline(always)]
    pub fn push_if_new<H: BuildHasher>(
        &mut self,
        search: &mut Search<P>,
        visited: &mut Visited<P, H>,
        node: Node<P>,
    ) -> Result<(), StopReason> {
        let is_hashed = visited.is_hashed();
        let is_new = visited.insert(search, &node.state)?;
        let has_sleep_set = self.sleep_sets.are_used(search.problem, &node.state);
        if has_sleep_set {
            self.sleep_sets.offer(node.place);
        }
        // A hash table has branched on this already, and a bit set need not.
        if is_hashed && !is_new {
            return Ok(());
        } else if has_sleep_set {
            self.sleep_sets.keep(node.place, is_new, &search.meter)?;
        }
        let queued = Linked { link: node.link(), state: node.state };
        self.next_layer.push_if(is_new, queued, &search.meter)
    }

    /// Goes on to the next layer, which the counters show as one of `side`.
    #[inline(always)]
    pub fn begin_layer(&mut self, search: &mut Search<P>, side: Side) -> Result<(), StopReason> {
        search.meter.hold(search.held);
        search.meter.begin_layer(side, self.depth)?;
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        self.next_layer.cut_to(0);
        self.sleep_sets.begin_layer();
        (self.taken, self.depth) = (0, self.depth + 1);
        Ok(())
    }

    /// Takes the first node of this layer.
    pub fn pop(&mut self) -> Option<Node<P>> {
        let Linked { state, link } = self.layer.get(self.taken)?.clone();
        (self.taken, self.sleep_sets.is_sound) = (self.taken + 1, false);
        Some(Node::new(state, self.depth - 1, link))
    }

    /// Takes the first few nodes of this layer, and gives their children in order. `None` at its end.
    #[inline(always)]
    pub fn expand<'b>(
        &mut self,
        search: &mut Search<P>,
        buffer: &'b mut Buffer<P>,
    ) -> Result<Option<Children<'b, P>>, StopReason> {
        self.expand_by(
            Side::Forward,
            search,
            buffer,
            #[inline(always)]
            |search, state, last, buffer| search.add_successors(state, last, buffer),
        )
    }

    /// Frontier search, if that is among the [`Shortcuts`](crate::Shortcuts). Where moves can be
    /// undone, the children of the next layer lie in it, in this one or in a new one. So `visited`
    /// is cut down to those two, if that saves it from growing.
    #[inline]
    pub fn forget_old_layers<H: BuildHasher>(
        &self,
        search: &mut Search<P>,
        visited: &mut Visited<P, H>,
    ) -> Result<(), StopReason> {
        if search.problem.is_undirected()
            && visited.clear_if_mostly_old(search, self.layer.len(), self.len())
        {
            for (nth, queued) in self.layer.iter().chain(&*self.next_layer).enumerate() {
                visited.insert(search, &queued.state)?;
                search.meter.check_at(nth)?;
            }
        }
        Ok(())
    }

    /// Expands a batch of nodes with `add_children`, or by their sleep sets. The batch ends before a
    /// limit could stop the search, since a goal may be among the children.
    #[inline(always)]
    fn expand_by<'a, 'b>(
        &mut self,
        side: Side,
        search: &mut Search<'a, P>,
        buffer: &'b mut Buffer<P>,
        add_children: impl Fn(&Search<'a, P>, &P::State, Option<P::Move>, &mut Filling<P>),
    ) -> Result<Option<Children<'b, P>>, StopReason> {
        let waiting = &self.layer[self.taken..];
        let Some(Linked { state: first, .. }) = waiting.first() else { return Ok(None) };
        let (problem, depth) = (search.problem, self.depth - 1);
        search.meter.check_if_due(problem, first)?;
        // A watcher must see no expansion that turns out not to count, and states that own memory
        // must not pile up unpaid.
        let is_single = problem.is_watched() || needs_drop::<P::State>();
        let room = if is_single { 1 } else { search.meter.work_until_check().min(BATCH) };
        let (mut expanded, mut filling) = (0, buffer.fill(side));
        self.sleep_sets.begin_batch();
        if side == Side::Forward && self.sleep_sets.are_used(problem, first) {
            let nodes = &waiting[..room.min(waiting.len())];
            expanded = self.sleep_sets.expand(search, nodes, self.taken, depth, &mut filling)?;
        } else {
            for node in waiting {
                search.add_parent(side, node, depth)?;
                add_children(search, &node.state, node.link.step, &mut filling);
                expanded += 1;
                if expanded + filling.len >= room {
                    break;
                }
            }
        }
        self.taken += expanded;
        search.meter.add_work(side, expanded, filling.len);
        search.recount(first, &mut self.copies, self.layer.copies() + self.next_layer.copies())?;
        let children = filling.children(self.depth)?;
        if let Some(bits) = search.large_bits {
            children.states().for_each(|state| prefetch(bits.get() + problem.index(state) / 8));
        }
        Ok(Some(children))
    }
}

impl<P: Reversible> Queue<P> {
    /// As [`expand`](Self::expand), for the queue of either side.
    #[inline(always)]
    pub fn expand_on<'b>(
        &mut self,
        side: Side,
        search: &mut Search<P>,
        buffer: &'b mut Buffer<P>,
    ) -> Result<Option<Children<'b, P>>, StopReason> {
        match side {
            Side::Forward => self.expand(search, buffer),
            Side::Backward => self.expand_by(side, search, buffer, |search, state, _, buffer| {
                search.add_predecessors(state, buffer);
            }),
        }
    }

    /// The solution through `node`, which `side` has reached, and whose state is in this queue's
    /// next layer. If it is not there the problem breaks a law, and the search gives up.
    pub fn meet(&self, search: &Search<P>, side: Side, node: &Node<P>) -> Outcome<P::Move> {
        match self.next_layer.iter().rfind(|queued| queued.state == node.state).cloned() {
            Some(Linked { state, link }) => {
                Outcome::Solved(search.moves_through(side, node, &Node::new(state, 0, link)))
            }
            None => Outcome::GaveUp { lower_bound: search.meter.lower_bound },
        }
    }
}

impl<P: SearchProblem> Part<P> for Queue<P> {
    fn reset(&mut self, search: &mut Search<P>) -> Result<(), StopReason> {
        self.layer.cut_to(0);
        self.next_layer.cut_to(0);
        (self.taken, self.depth) = (0, 0);
        self.sleep_sets.reset(search.shortcuts.commuting);
        Ok(())
    }
}

impl<P: SearchProblem> Default for Queue<P> {
    fn default() -> Self {
        let (layer, next_layer, taken, depth, copies, sleep_sets) = Default::default();
        Self { layer, next_layer, taken, depth, copies, sleep_sets }
    }
}
