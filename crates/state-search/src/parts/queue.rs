//! The queue of a breadth-first search.

use super::{Buffer, Filling, NO_LINKS, Node, Part, Search, Visited, Waiting, expand_each};
use crate::{Reversible, SearchProblem, Side, StopReason};
use std::hash::BuildHasher;
use std::ops::Range;

/// Nodes, first in and first out.
///
/// ```
/// use state_search::parts::{Buffer, Queue, Workspace};
/// use state_search::{Limits, Outcome, problem};
///
/// let doubling = problem(1, |&n| [n + 1, n * 2], |_| false);
/// let mut workspace = Workspace::<_, (Queue<_>, Buffer<_>)>::default();
/// workspace.run(&doubling, &Limits::new(), |search, (queue, buffer)| {
///     queue.push(search, search.start())?;
///     // One layer, node by node.
///     while let Some(node) = queue.pop_at(0) {
///         for child in search.expand(&node, buffer)? {
///             queue.push(search, child)?;
///         }
///     }
///     // The next, in a way that is faster and does the same.
///     while let Some(child) = queue.next_child(search, 1)? {
///         queue.push(search, child)?;
///     }
///     assert_eq!((queue.depth(), queue.len()), (Some(2), 4));
///     Ok(Outcome::GaveUp { lower_bound: 0 })
/// });
/// ```
pub struct Queue<P: SearchProblem> {
    nodes: Waiting<P>,
    /// The children of the nodes that `next_child` has expanded last.
    batch: Buffer<P>,
    /// The places in `batch` of those that it has yet to give.
    coming: Range<usize>,
    batch_depth: u32,
    batch_side: Side,
}

impl<P: SearchProblem> Queue<P> {
    /// How many nodes wait.
    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.front.len() - self.nodes.taken + self.nodes.back.len()
    }

    /// Whether no node waits.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The depth of the first node, if there is one.
    #[inline]
    pub fn depth(&self) -> Option<u32> {
        Some(self.nodes.front.get(self.nodes.taken).or(self.nodes.back.first())?.depth)
    }

    /// Adds `node` at the end.
    #[inline(always)]
    pub fn push(&mut self, search: &mut Search<P>, node: Node<P>) -> Result<(), StopReason> {
        search.reusable_links = NO_LINKS;
        self.nodes.recount(search, &node.state)?;
        self.nodes.back.push(node, &search.meter)
    }

    /// Adds `node` if its state is new to `visited`, and marks it there. It does what
    /// [`Visited::insert`] and [`push`](Self::push) would, without a branch between them.
    #[inline(always)]
    pub fn push_if_new<H: BuildHasher>(
        &mut self,
        search: &mut Search<P>,
        visited: &mut Visited<P, H>,
        node: Node<P>,
    ) -> Result<(), StopReason> {
        let is_hashed = visited.is_hashed();
        let is_new = visited.insert(search, &node.state)?;
        // A hash table has branched on this already.
        if is_hashed && !is_new {
            return Ok(());
        }
        search.reusable_links = NO_LINKS;
        self.nodes.recount(search, &node.state)?;
        self.nodes.back.push_if(is_new, node, &search.meter)
    }

    /// Takes the first node.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Node<P>> {
        self.pop_at(self.depth()?)
    }

    /// Takes the first node, if it is at `depth`. That gives a layer at a time.
    #[inline(always)]
    pub fn pop_at(&mut self, depth: u32) -> Option<Node<P>> {
        self.nodes.advance();
        let node = self.nodes.front.get(self.nodes.taken).filter(|node| node.depth == depth)?;
        self.nodes.taken += 1;
        Some(node.clone())
    }

    /// The children of the first nodes, one by one, for as long as those are at `depth`.
    ///
    /// They are what [`pop_at`](Self::pop_at) and [`Search::expand`] would give, in the same order
    /// and with the same counts. It is faster, since nodes leave the queue a few dozen at a time.
    #[inline(always)]
    pub fn next_child(
        &mut self,
        search: &mut Search<P>,
        depth: u32,
    ) -> Result<Option<Node<P>>, StopReason> {
        while self.coming.is_empty() {
            if !self.expand_forward(search, depth)? {
                return Ok(None);
            }
        }
        Ok(self.take_child())
    }

    #[inline(always)]
    fn take_child(&mut self) -> Option<Node<P>> {
        self.coming.start += 1;
        self.batch.take(self.coming.start - 1, self.batch_depth)
    }

    #[inline(never)] // Each of the two loops then has the registers to itself.
    fn expand_forward(&mut self, search: &mut Search<P>, depth: u32) -> Result<bool, StopReason> {
        self.expand_batch(
            Side::Forward,
            search,
            depth,
            #[inline(always)]
            |search, node, children| search.add_to_batch(node, children),
        )
    }

    /// Returns whether any node was at `depth`.
    #[inline(always)]
    fn expand_batch<'a>(
        &mut self,
        side: Side,
        search: &mut Search<'a, P>,
        depth: u32,
        add_children: impl Fn(&Search<'a, P>, &Node<P>, &mut Filling<P>) + Copy,
    ) -> Result<bool, StopReason> {
        self.coming = 0..0;
        if self.depth() != Some(depth) {
            return Ok(false);
        }
        self.nodes.advance();
        let mut children = self.batch.fill();
        self.nodes.expand_batch(
            side,
            search,
            &mut children,
            #[inline(always)]
            |search, nodes, room, children| {
                expand_each(side, depth, search, nodes, room, children, add_children)
            },
        )?;
        (self.coming, self.batch_depth, self.batch_side) = (0..children.count()?, depth + 1, side);
        Ok(true)
    }

    /// The node with `state`, if one waits. It looks through the whole queue.
    #[inline(always)]
    pub fn find(&self, state: &P::State) -> Option<&Node<P>> {
        std::hint::cold_path();
        let Waiting { front, back, taken, .. } = &self.nodes;
        front[*taken..].iter().chain(&**back).find(|node| node.state == *state)
    }
}

impl<P: Reversible> Queue<P> {
    /// As [`next_child`](Self::next_child), for the queue of either side.
    #[inline(always)]
    pub fn next_child_on(
        &mut self,
        side: Side,
        search: &mut Search<P>,
        depth: u32,
    ) -> Result<Option<Node<P>>, StopReason> {
        while self.coming.is_empty() {
            let has_more = match side {
                Side::Forward => self.expand_forward(search, depth)?,
                Side::Backward => self.expand_backward(search, depth)?,
            };
            if !has_more {
                return Ok(None);
            }
        }
        Ok(self.take_child())
    }

    #[inline(never)]
    fn expand_backward(&mut self, search: &mut Search<P>, depth: u32) -> Result<bool, StopReason> {
        self.expand_batch(
            Side::Backward,
            search,
            depth,
            #[inline(always)]
            |search, node, children| search.add_predecessors(node, children),
        )
    }
}

impl<P: SearchProblem> Part<P> for Queue<P> {
    fn reset(&mut self, _: &mut Search<P>) -> Result<(), StopReason> {
        self.nodes.clear();
        self.coming = 0..0;
        Ok(())
    }

    /// The children after the goal do not count, and nor do their parents. The goal counts as held.
    fn finish(&mut self, search: &mut Search<P>, is_solved: bool) {
        if is_solved && let Some(goal) = self.coming.start.checked_sub(1) {
            let parent = self.batch.slots[goal].as_ref().map(|goal| goal.link.parent);
            let parents = parent.map_or(0, |parent| search.parents.added_after(parent));
            search.meter.take_back(self.batch_side, parents, self.coming.len());
            search.meter.held += 1;
        }
    }
}

impl<P: SearchProblem> Default for Queue<P> {
    fn default() -> Self {
        let (nodes, batch, coming, batch_depth) = Default::default();
        Self { nodes, batch, coming, batch_depth, batch_side: Side::Forward }
    }
}
