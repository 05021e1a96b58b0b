//! The transposition table: the least depth at which a search has met each state.

use std::cmp::Reverse;
use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};

use super::{Node, Part, Search};
use crate::store::{BoundedMap, Lookup, lock};
use crate::{DefaultHasher, Meter, SearchProblem, StopReason};

const SHARDS: usize = 64;

/// A visit is worth making if it is less than the last: shallower, or as deep in a later iteration.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    depth: u32,
    iteration: Reverse<NonZeroU32>,
}

type Visits<S, H> = BoundedMap<S, Visit, H>;
/// Parts of one table, with a lock each.
type Shards<S, H> = [Mutex<Visits<S, H>>];

/// The least depth at which each state has been met, within the size that the
/// [`Pruning`](crate::Pruning) allows. A full table costs time, never correctness. `H` hashes states.
///
/// ```
/// use state_search::parts::{Table, Workspace};
/// use state_search::{Limits, Outcome, problem};
///
/// let counting = problem(1, |&n| [n + 1], |_| false);
/// Workspace::<_, Table<_>>::default().run(&counting, &Limits::new(), |search, table| {
///     let start = search.start();
///     assert!(table.insert(search, &start)? && !table.insert(search, &start)?);
///     table.next_iteration();
///     assert!(table.insert(search, &start)?);
///     Ok(Outcome::GaveUp { lower_bound: 0 })
/// });
/// ```
pub struct Table<P: SearchProblem, H = DefaultHasher> {
    is_on: bool,
    iteration: NonZeroU32,
    whole: Visits<P::State, H>,
    /// They take over from `whole` when the search goes parallel.
    shards: Option<Arc<Shards<P::State, H>>>,
}

impl<P: SearchProblem, H: BuildHasher> Table<P, H> {
    /// Whether the pruning has a table at all. If not, every node is new to it.
    #[inline(always)]
    pub fn is_on(&self) -> bool {
        if self.is_on {
            // A jump is nothing beside a look-up, but it would show in a search without one.
            std::hint::cold_path();
            return true;
        }
        false
    }

    /// Notes `node`, and returns whether it is worth searching. It is not if its state has been met
    /// at a lesser depth, or at the same depth in this iteration.
    #[inline(always)]
    pub fn insert(&mut self, search: &mut Search<P>, node: &Node<P>) -> Result<bool, StopReason> {
        if !self.is_on {
            return Ok(true);
        }
        let visit = Visit { depth: node.depth, iteration: Reverse(self.iteration) };
        let (heap_bytes, before) = (search.problem.heap_bytes(&node.state), self.whole.len());
        let lookup = match &self.shards {
            None => self.whole.improve(&node.state, heap_bytes, visit, &search.meter)?,
            Some(shards) => {
                visit_shard(shards, node.state.clone(), heap_bytes, visit, &search.meter)?
            }
        };
        search.meter.held += self.whole.len() - before;
        if lookup == Lookup::Full {
            search.is_table_full = true;
        }
        Ok(lookup != Lookup::Duplicate)
    }

    /// From now on, each state is worth searching once more at its least depth.
    pub fn next_iteration(&mut self) {
        self.iteration = self.iteration.saturating_add(1);
    }
}

#[cfg(feature = "parallel")]
impl<P: SearchProblem, H: BuildHasher + Default> Table<P, H> {
    /// Spreads the entries over shards, unless that has been done.
    pub(crate) fn split(&mut self, search: &mut Search<P>) -> Result<(), StopReason> {
        let (None, Some(bytes)) = (&self.shards, search.pruning.table_bytes) else { return Ok(()) };
        let Search { problem, meter, .. } = search;
        let shards = self.shards.insert((0..SHARDS).map(|_| Mutex::default()).collect());
        shards.iter().for_each(|shard| lock(shard).reset(bytes / SHARDS, meter));
        meter.held -= self.whole.len();
        self.whole.drain(meter, |state, visit| {
            let heap_bytes = problem.heap_bytes(&state);
            visit_shard(shards, state, heap_bytes, visit, meter).map(drop)
        })
    }

    /// The same table for another thread, once it is [split](Self::split).
    pub(crate) fn share(&self) -> Self {
        Self { whole: Visits::default(), shards: self.shards.clone(), ..*self }
    }

    pub(crate) fn shared_states(&self) -> usize {
        self.shards.iter().flat_map(|it| it.iter()).map(|shard| lock(shard).len()).sum()
    }
}

impl<P: SearchProblem, H: Default> Part<P> for Table<P, H> {
    fn reset(&mut self, Search { pruning, meter, .. }: &mut Search<P>) -> Result<(), StopReason> {
        meter.let_go(self.whole.len());
        (self.is_on, self.iteration) = (pruning.table_bytes.is_some(), NonZeroU32::MIN);
        self.whole.reset(pruning.table_bytes.unwrap_or(0), meter);
        if let Some(shards) = self.shards.take() {
            shards.iter().for_each(|shard| lock(shard).reset(0, meter));
        }
        Ok(())
    }

    /// The goal counts as an entry.
    fn finish(&mut self, search: &mut Search<P>, is_solved: bool) {
        search.meter.held += usize::from(is_solved && self.whole.len() > 0);
    }
}

impl<P: SearchProblem, H: Default> Default for Table<P, H> {
    fn default() -> Self {
        Self { is_on: false, iteration: NonZeroU32::MIN, whole: Visits::default(), shards: None }
    }
}

/// It takes the state by value, so that the caller can keep its own in a register.
#[inline(never)]
fn visit_shard<S: Clone + Eq + Hash, H: BuildHasher>(
    shards: &Shards<S, H>,
    state: S,
    heap_bytes: usize,
    visit: Visit,
    meter: &Meter,
) -> Result<Lookup, StopReason> {
    // The low bits of the hash, since a shard's table uses the high ones.
    let shard = DefaultHasher::new().hash_one(&state) as usize % SHARDS;
    lock(&shards[shard]).improve(&state, heap_bytes, visit, meter)
}
