//! The stack of a depth-first search.

use super::{Node, Part, Search};
use crate::store::{Frame, Link, NodeStack};
use crate::{SearchProblem, Side, StopReason};

/// The path from the start, with each node's waiting siblings. Push the start, and after that only
/// children of the node popped last. They leave in the order in which they came. The links to parents
/// are reused, so memory is proportional to depth. A node that it has given keeps its path until the
/// next `pop`, or for good once it is in another part.
///
/// ```
/// use state_search::parts::{Buffer, Stack, Workspace};
/// use state_search::{Limits, Outcome, problem};
///
/// let doubling = problem(1, |&n| [n + 1, n * 2], |_| false);
/// let mut workspace = Workspace::<_, (Stack<_>, Buffer<_>)>::default();
/// let every_short_path = workspace.run(&doubling, &Limits::new(), |search, (stack, buffer)| {
///     stack.push(search, search.start())?;
///     while let Some(node) = stack.pop(search)? {
///         for child in search.expand(&node, buffer)? {
///             stack.push_if(child.depth < 5, search, child)?;
///         }
///     }
///     Ok(Outcome::GaveUp { lower_bound: 0 })
/// });
/// assert_eq!(every_short_path.stats.expanded, 31);
/// ```
pub struct Stack<P: SearchProblem> {
    pub(crate) frames: NodeStack<P::State, P::Move>,
    /// It seems empty once the meter has counted this many expansions, so that threads can share.
    pub(crate) pause_at: u64,
    /// Where the links of its path begin, among those of the search.
    first_link: usize,
    copies: usize,
}

impl<P: SearchProblem> Stack<P> {
    /// Adds `node`.
    #[inline(always)]
    pub fn push(&mut self, search: &mut Search<P>, node: Node<P>) -> Result<(), StopReason> {
        self.push_if(true, search, node)
    }

    /// Adds `node` if it is `wanted`. Where that is a coin toss, this is faster than an `if`.
    #[inline(always)]
    pub fn push_if(
        &mut self,
        wanted: bool,
        search: &mut Search<P>,
        node: Node<P>,
    ) -> Result<(), StopReason> {
        let frame = Frame { last: node.link().step, state: node.state, depth: node.depth };
        self.frames.add_if(wanted, frame, &search.meter)
    }

    /// Takes the next node in depth-first order.
    #[inline(always)]
    pub fn pop(&mut self, search: &mut Search<P>) -> Result<Option<Node<P>>, StopReason> {
        search.meter.hold(search.meter.held + self.frames.len());
        if search.meter.expanded == self.pause_at {
            return Ok(None);
        }
        while let Some(Frame { state, last, depth }) = self.frames.advance(&search.meter)? {
            // Beyond a full table, a cycle could keep the search going for ever.
            if search.is_table_full && self.frames.is_back_on_path() {
                continue;
            }
            search.recount(&state, &mut self.copies, self.frames.copies())?;
            if search.reusable_links != self.first_link {
                self.link_path_anew(search)?;
            }
            let place = self.first_link + depth as usize;
            search.parents.truncate(place);
            return Ok(Some(Node::new(state, depth, Link::on_path(place, last))));
        }
        Ok(None)
    }

    /// Leaves the links so far to the other parts, and goes on after them.
    #[cold]
    #[inline(never)]
    fn link_path_anew(&mut self, search: &mut Search<P>) -> Result<(), StopReason> {
        self.first_link = search.parents.len();
        search.reusable_links = self.first_link;
        for (place, node) in (self.first_link..).zip(self.frames.path()) {
            search.parents.add(Link::on_path(place, node.last), &search.meter)?;
        }
        Ok(())
    }

    /// The siblings that come after each node of the path. Children are sifted all at once, for
    /// speed, but a search that goes child by child would not have reached these.
    fn unreached_siblings(&self, Search { problem, pruning, .. }: &Search<P>) -> usize {
        let mut unreached = 0;
        for (parent, child) in self.frames.path().zip(self.frames.path().skip(1)) {
            let mut passed = false;
            problem.successors(&parent.state, pruning.last_move(parent.last), |_, state| {
                unreached += usize::from(passed);
                passed |= state == child.state;
            });
        }
        unreached
    }
}

impl<P: SearchProblem> Part<P> for Stack<P> {
    fn reset(&mut self, _: &mut Search<P>) -> Result<(), StopReason> {
        self.frames.rewind(0);
        Ok(())
    }

    fn finish(&mut self, search: &mut Search<P>, is_solved: bool) {
        if is_solved {
            search.meter.take_back(Side::Forward, 0, self.unreached_siblings(search));
            search.meter.held += self.frames.len();
        }
    }
}

impl<P: SearchProblem> Default for Stack<P> {
    fn default() -> Self {
        Self { frames: NodeStack::default(), pause_at: u64::MAX, first_link: 0, copies: 0 }
    }
}
