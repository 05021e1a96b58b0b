//! The open and closed lists of A*, where every move costs 1.
//!
//! The states with the least f are a bucket of their own. A state with a greater f is not looked up
//! in the closed list until its bucket's turn comes: many never get one, and the others are looked
//! up together, so that their waits for memory overlap.

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use super::{NO_LINKS, Node, Part, Search, Visited};
use crate::store::{Dominators, FlatMap, PriorityQueue};
use crate::{DefaultHasher, Halt, Meter, SearchProblem, Side, StopReason, Tuning};

const READ_AHEAD: usize = 32;

/// Which of the states with the least f [`AStar`](crate::AStar) expands first. It decides how much
/// of the last bucket is searched before a goal is met.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// One with the greatest g, which the bound takes to be nearest to a goal.
    #[default]
    Deepest,
    /// The one queued last. That is deep within a bucket, but those carried over from the bucket
    /// before are in no useful order.
    Newest,
}

/// Gives nodes back by least f. It drops a node if a path as short to its state is known, or if
/// one that has left [dominates](crate::Tuning::dominance_masks) it. `H` hashes states.
///
/// ```
/// # use state_search::{Halt, SearchProblem, parts::*};
/// /// Queues `node` as weighted A* would.
/// fn weigh<P: SearchProblem>(search: &mut Search<P>, open: &mut OpenList<P>, node: Node<P>) -> Result<(), Halt> {
///     let Some(h) = search.moves_left(&node) else { return Ok(()) };
///     Ok(open.push(search, node.depth + 2 * h, node)?)
/// }
/// ```
pub struct OpenList<P: SearchProblem, H = DefaultHasher> {
    /// Which of the nodes with the least f leaves first.
    pub ties: Ties,
    /// The nodes with the least f, the next to leave last.
    bucket: Vec<Node<P>>,
    f: u32,
    later: PriorityQueue<Node<P>>,
    reached: Reached<P, H>,
    expanded: Dominators,
    copies: usize,
    /// Scratch space for sorting the bucket.
    order: Vec<Place>,
}

impl<P: SearchProblem, H: BuildHasher> OpenList<P, H> {
    /// Adds `node`, with the priority `f`.
    #[inline(always)]
    pub fn push(
        &mut self,
        search: &mut Search<P>,
        f: u32,
        node: Node<P>,
    ) -> Result<(), StopReason> {
        search.reusable_links = NO_LINKS;
        if f > self.f {
            return self.later.push(f.into(), node, &search.meter);
        }
        if f < self.f {
            // The bound is inconsistent, so the states reached so far may be expanded once more.
            self.reached.is_first_way_best = false;
        }
        if self.reached.improve(search, &node)? {
            search.meter.memory.push(&mut self.bucket, node)?;
        }
        Ok(())
    }

    /// Takes a node with the least f. Whenever that rises, a layer of the counters begins, and the
    /// meter is told that no solution is shorter.
    ///
    /// # Errors
    ///
    /// If that is beyond the move limit, or another limit stops the search.
    #[inline(always)]
    pub fn pop(&mut self, search: &mut Search<P>) -> Result<Option<Node<P>>, Halt> {
        loop {
            if self.bucket.is_empty() {
                self.refill(search)?;
            }
            let Some(node) = self.bucket.pop() else { return Ok(None) };
            let copies = self.states() + self.bucket.len();
            search.recount(&node.state, &mut self.copies, copies)?;
            if self.expanded.admit(search.problem, &node.state, node.depth, &search.meter)? {
                return Ok(Some(node));
            }
        }
    }

    /// Those that the search does not count as held yet. The bucket's are among the reached.
    fn states(&self) -> usize {
        self.reached.least_g.len() + self.later.len()
    }

    /// Moves on to the next bucket that has a state worth expanding, if there is one.
    #[inline(never)]
    fn refill(&mut self, search: &mut Search<P>) -> Result<(), Halt> {
        search.meter.hold(search.meter.held + self.states());
        while self.bucket.is_empty() {
            let least = self.later.pop_all_least(&mut self.bucket, &search.meter);
            let Some(f) = least else { return Ok(()) };
            self.f = f as u32;
            self.drop_longer_ways(search)?;
        }
        if self.ties == Ties::Deepest {
            // Children are deeper than their parent, so the bucket stays sorted as they join it.
            self.sort_by_g(&search.meter)?;
        }
        search.meter.prove(self.f)?;
        Ok(search.meter.begin_layer(Side::Forward, self.f)?)
    }

    #[inline(never)] // Within `refill` it would take longer to compile.
    fn drop_longer_ways(&mut self, search: &mut Search<P>) -> Result<(), StopReason> {
        let before = self.states() + self.bucket.len();
        let Self { bucket, reached, copies, .. } = self;
        let mut kept = 0;
        for nth in 0..bucket.len() {
            if nth % READ_AHEAD == 0 {
                let coming = bucket[nth..].iter().take(READ_AHEAD);
                reached.least_g.read_ahead(coming.map(|node| &node.state));
            }
            search.meter.check_at(nth)?;
            let is_shorter = reached.improve(search, &bucket[nth])?;
            search.recount(&bucket[nth].state, copies, before + kept)?;
            bucket.swap(kept, nth);
            kept += usize::from(is_shorter);
        }
        bucket.truncate(kept);
        Ok(())
    }

    /// A stable sort. It sorts places and then follows them, since sorting the states themselves
    /// would be compiled anew for each type of state.
    fn sort_by_g(&mut self, meter: &Meter) -> Result<(), StopReason> {
        let Self { bucket, order, .. } = self;
        if bucket.is_sorted_by_key(|node| node.depth) {
            return Ok(());
        }
        u32::try_from(bucket.len()).map_err(|_| StopReason::Memory)?;
        order.clear();
        meter.memory.reserve(order, bucket.len())?;
        order.extend(bucket.iter().zip(0..).map(|(node, from)| Place { g: node.depth, from }));
        sort_places(order, meter)?;
        for first in 0..bucket.len() {
            // Each cycle of the permutation is followed once, and marked as done on the way.
            let mut to = first;
            loop {
                let from = std::mem::replace(&mut order[to].from, to as u32) as usize;
                if from == first || from == to {
                    break;
                }
                bucket.swap(to, from);
                to = from;
            }
        }
        Ok(())
    }
}

impl<P: SearchProblem, H: BuildHasher + Default> Part<P> for OpenList<P, H> {
    fn reset(&mut self, search: &mut Search<P>) -> Result<(), StopReason> {
        self.bucket.clear();
        self.f = 0;
        self.later.clear();
        self.expanded.clear();
        self.reached.is_first_way_best = search.problem.tuning().index_bound().is_some();
        self.reached.least_g.reset(usize::MAX, &search.meter);
        self.reached.visited.reset(search)
    }

    fn finish(&mut self, search: &mut Search<P>, _: bool) {
        search.meter.held += self.states();
    }
}

impl<P: SearchProblem, H: Default> Default for OpenList<P, H> {
    fn default() -> Self {
        let (is_first_way_best, visited, least_g) = Default::default();
        let (ties, bucket, f, later, expanded, copies, order) = Default::default();
        let reached = Reached { is_first_way_best, visited, least_g };
        Self { ties, bucket, f, later, reached, expanded, copies, order }
    }
}

/// Where a state stood in the bucket before it was sorted.
#[derive(Clone, Copy)]
struct Place {
    g: u32,
    from: u32,
}

fn sort_places(places: &mut [Place], meter: &Meter) -> Result<(), StopReason> {
    /// Up to this many bytes, a stable sort has its scratch space on the stack.
    const ON_STACK: usize = 4096;
    let scratch_bytes = size_of_val(places);
    if scratch_bytes > ON_STACK {
        meter
            .memory
            .allocate(scratch_bytes, || Vec::<u8>::new().try_reserve_exact(scratch_bytes))?;
        meter.memory.release(scratch_bytes);
    }
    places.sort_by_key(|place| place.g);
    Ok(())
}

/// The closed list. While f never falls along a move, the first way to a state is a shortest one, so
/// if the problem numbers its states a bit for each is enough. Otherwise a table has the least g.
struct Reached<P: SearchProblem, H> {
    is_first_way_best: bool,
    visited: Visited<P, H>,
    /// One more than the least g, since zero marks a free slot.
    least_g: FlatMap<P::State, NonZeroU32, H>,
}

impl<P: SearchProblem, H: BuildHasher> Reached<P, H> {
    /// Notes the path of `node`. Returns whether none so short was known.
    #[inline(always)]
    fn improve(&mut self, search: &mut Search<P>, node: &Node<P>) -> Result<bool, StopReason> {
        if self.is_first_way_best {
            return self.visited.insert(search, &node.state);
        }
        self.least_g.improve(&node.state, NonZeroU32::MIN.saturating_add(node.depth), &search.meter)
    }
}
