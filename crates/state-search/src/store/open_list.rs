//! The open and closed lists of A*, where every move costs 1.
//!
//! The states with the least f are a bucket of their own. A state with a greater f is not looked up
//! in the closed list until its bucket's turn comes: many never get one, and the others are looked
//! up together, so that their waits for memory overlap.

use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;

use super::{FlatMap, Link, PriorityQueue, Visited};
use crate::{Halt, Meter, SearchProblem, Shortcuts, Side, StopReason, Ties};

const READ_AHEAD: usize = 32;
const CHECK_EVERY: usize = 1 << 16;

/// A state waiting to be expanded.
pub(crate) struct Open<S, M> {
    pub(crate) state: S,
    pub(crate) link: Link<M>,
    pub(crate) g: u32,
}

pub(crate) struct OpenList<S, M, H> {
    /// The states with the least f, the next to leave last.
    bucket: Vec<Open<S, M>>,
    f: u32,
    later: PriorityQueue<Open<S, M>>,
    reached: Reached<S, H>,
    ties: Ties,
    /// Scratch space for sorting the bucket.
    order: Vec<Place>,
}

impl<S, M, H: Default> Default for OpenList<S, M, H> {
    fn default() -> Self {
        let reached = Reached {
            is_first_way_best: false,
            visited: Visited::default(),
            visits: 0,
            least_g: FlatMap::default(),
        };
        let (later, ties) = (PriorityQueue::default(), Ties::default());
        Self { bucket: Vec::new(), f: 0, later, reached, ties, order: Vec::new() }
    }
}

impl<S, M, H> OpenList<S, M, H> {
    /// Those of the bucket are among the reached, and count once.
    pub(crate) fn states(&self) -> usize {
        self.reached.visits + self.reached.least_g.len() + self.later.len()
    }

    /// How many values of the state's type it holds, at most.
    pub(crate) fn copies(&self) -> usize {
        self.states() + self.bucket.len()
    }
}

impl<S: Clone + Eq + Hash, M: Copy, H: BuildHasher> OpenList<S, M, H> {
    pub(crate) fn reset<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        ties: Ties,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        self.ties = ties;
        self.bucket.clear();
        self.later.clear();
        self.reached.is_first_way_best = problem.index_bound().is_some();
        self.reached.visits = 0;
        self.reached.least_g.reset(usize::MAX, meter);
        self.reached.visited.reset(problem, Shortcuts::NONE, meter)
    }

    #[inline(always)]
    pub(crate) fn push_for_later(
        &mut self,
        f: u32,
        node: Open<S, M>,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        self.later.push(f.into(), node, meter)
    }

    /// Queues `node`. It will leave the list only if no way so short to its state is known.
    #[inline(always)]
    pub(crate) fn push_if_shorter<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        f: u32,
        node: Open<S, M>,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        if f > self.f {
            return self.push_for_later(f, node, meter);
        }
        if f < self.f {
            // The bound is inconsistent, so the states reached so far may be expanded once more.
            self.reached.is_first_way_best = false;
        }
        if self.reached.improve(problem, &node.state, node.g, meter)? {
            meter.memory.push(&mut self.bucket, node)?;
        }
        Ok(())
    }

    /// A state with the least f. The meter is told whenever that rises.
    #[inline(always)]
    pub(crate) fn pop<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<Option<Open<S, M>>, Halt> {
        if self.bucket.is_empty() {
            self.refill(problem, meter)?;
        }
        Ok(self.bucket.pop())
    }

    /// Moves on to the next bucket that has a state worth expanding, if there is one.
    #[inline(never)]
    fn refill<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        meter.hold(self.states());
        while self.bucket.is_empty() {
            let Some(f) = self.later.pop_all_least(&mut self.bucket, meter) else { return Ok(()) };
            self.f = f as u32;
            self.drop_longer_ways(problem, meter)?;
        }
        if self.ties == Ties::Deepest {
            // Children are deeper than their parent, so the bucket stays sorted as they join it.
            self.sort_by_g(meter)?;
        }
        meter.prove(self.f)?;
        Ok(meter.begin_layer(Side::Forward, self.f)?)
    }

    fn drop_longer_ways<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let copies = self.copies();
        let Self { bucket, reached, .. } = self;
        let mut kept = 0;
        for nth in 0..bucket.len() {
            if nth % READ_AHEAD == 0 {
                let coming = bucket[nth..].iter().take(READ_AHEAD);
                reached.least_g.read_ahead(coming.map(|node| &node.state));
            }
            if nth % CHECK_EVERY == CHECK_EVERY - 1 {
                meter.check()?;
            }
            let is_shorter = reached.improve(problem, &bucket[nth].state, bucket[nth].g, meter)?;
            meter.charge_heap(problem, &bucket[nth].state, || copies + kept)?;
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
        if bucket.is_sorted_by_key(|node| node.g) {
            return Ok(());
        }
        u32::try_from(bucket.len()).map_err(|_| StopReason::Memory)?;
        order.clear();
        meter.memory.reserve(order, bucket.len())?;
        order.extend(bucket.iter().zip(0..).map(|(node, from)| Place { g: node.g, from }));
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
struct Reached<S, H> {
    is_first_way_best: bool,
    visited: Visited<S, H>,
    visits: usize,
    /// One more than the least g, since zero marks a free slot.
    least_g: FlatMap<S, NonZeroU32, H>,
}

impl<S: Clone + Eq + Hash, H: BuildHasher> Reached<S, H> {
    /// Notes that `state` is reached in `g` moves. Returns whether no way so short was known.
    #[inline(always)]
    fn improve<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        state: &S,
        g: u32,
        meter: &Meter,
    ) -> Result<bool, StopReason> {
        if !self.is_first_way_best {
            return self.least_g.improve(state, NonZeroU32::MIN.saturating_add(g), meter);
        }
        let is_new = self.visited.insert(problem, state, meter)?;
        self.visits += usize::from(is_new);
        Ok(is_new)
    }
}
