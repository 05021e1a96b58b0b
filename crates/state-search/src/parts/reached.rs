//! Every node of a best-first search, kept once.

use std::hash::BuildHasher;

use hashbrown::HashTable;

use super::{NO_LINKS, Node, Part, Search};
use crate::memory::fill;
use crate::store::{Link, NodeId, grown, reserved_table, table_bytes};
use crate::{DefaultHasher, SearchProblem, StopReason, Tuning};

/// An array by index takes over from the hash table once it has at most so many times the slots.
const TAKEOVER_RATIO: usize = 16;
/// An index for which no state has been reached.
const UNREACHED: u32 = u32::MAX;

/// Where a node is in [`Reached`]. The deeper of two places is the greater, and then the newer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    depth: u32,
    pub(crate) nth: u32,
}

impl Place {
    /// In the same order, and quicker to compare.
    #[inline]
    pub(super) fn rank(&self) -> u64 {
        u64::from(self.depth) << 32 | u64::from(self.nth)
    }
}

/// For each state that has been reached, the cheapest path to it that is known, and that path's cost
/// g. A node is *open* until it is [closed](Self::close) to be expanded. `H` hashes states.
///
/// Here is Dijkstra's algorithm:
///
/// ```
/// use state_search::parts::{Buffer, OpenList, Reached, Workspace};
/// use state_search::{Limits, Outcome, problem_with_costs};
///
/// let counting = problem_with_costs(0, |&n| [(n + 1, 2), (n + 3, 5)], |&n| n == 7);
/// let mut workspace = Workspace::<_, (OpenList, Reached<_>, Buffer<_>)>::default();
/// let report = workspace.run(&counting, &Limits::new(), |search, (open, reached, buffer)| {
///     let start = reached.add_root(search, search.start())?;
///     open.push(search, 0, start)?;
///     while let Some((_, place)) = open.pop(search)? {
///         let Some((node, g)) = reached.close(place) else { continue };
///         search.meter.raise_bound(g)?;
///         if search.is_goal(&node) {
///             return Ok(search.found(&node, g));
///         }
///         for child in search.expand(&node, buffer)? {
///             let g = g + search.cost(&node, &child);
///             if let Some(place) = reached.improve(search, child, g)? {
///                 open.push(search, g, place)?;
///             }
///         }
///     }
///     Ok(Outcome::Unsolvable)
/// });
/// assert_eq!(report.cost, Some(12));
/// ```
pub struct Reached<P: SearchProblem, H = DefaultHasher> {
    /// Whether a cheaper path replaces the one that is known. It does by default.
    pub takes_cheaper_paths: bool,
    entries: Vec<Entry<P>>,
    /// Places in `entries`, by the hash of their state.
    table: HashTable<u32>,
    /// Places in `entries` by a state's index, once that has taken over.
    by_index: Vec<u32>,
    hasher: H,
    copies: usize,
}

/// A [`Node`] taken apart, so that there is little padding.
struct Entry<P: SearchProblem> {
    state: P::State,
    g: u64,
    depth: u32,
    parent: NodeId,
    step: Option<P::Move>,
    is_open: bool,
}

impl<P: SearchProblem> Entry<P> {
    #[inline(always)]
    fn new(node: Node<P>, g: u64) -> Self {
        let Link { parent, step } = node.link();
        Self { state: node.state, g, depth: node.depth, parent, step, is_open: true }
    }
}

impl<P: SearchProblem, H: BuildHasher> Reached<P, H> {
    /// Adds the start or a goal, at a cost of 0, unless its state has been reached.
    pub fn add_root(&mut self, search: &mut Search<P>, node: Node<P>) -> Result<Place, StopReason> {
        match self.find(search, &node.state) {
            Some(place) => Ok(place),
            None => self.add(search, self.hasher.hash_one(&node.state), node, 0),
        }
    }

    /// Keeps `node` if no path to its state is known that costs at most `g`. If so, it is now open,
    /// and its place is returned.
    #[inline(always)]
    pub fn improve(
        &mut self,
        search: &mut Search<P>,
        node: Node<P>,
        g: u64,
    ) -> Result<Option<Place>, StopReason> {
        let (hash, known) = self.look_up(search, &node.state);
        let Some(nth) = known else { return self.add(search, hash, node, g).map(Some) };
        let entry = &mut self.entries[nth as usize];
        if g >= entry.g || !self.takes_cheaper_paths {
            return Ok(None);
        }
        search.reusable_links = NO_LINKS;
        *entry = Entry::new(node, g);
        Ok(Some(Place { depth: entry.depth, nth }))
    }

    /// The place of `state`, if it has been reached.
    #[inline]
    pub fn find(&self, search: &Search<P>, state: &P::State) -> Option<Place> {
        let nth = self.look_up(search, state).1?;
        Some(Place { depth: self.entries[nth as usize].depth, nth })
    }

    /// The hash of `state` while the table is in use, and the number of its entry.
    #[inline(always)]
    fn look_up(&self, search: &Search<P>, state: &P::State) -> (u64, Option<u32>) {
        if !self.by_index.is_empty() {
            let nth = self.by_index[search.problem.tuning().index(state)];
            return (0, (nth != UNREACHED).then_some(nth));
        }
        let hash = self.hasher.hash_one(state);
        (hash, self.table.find(hash, |&nth| self.entries[nth as usize].state == *state).copied())
    }

    #[inline(always)]
    fn add(
        &mut self,
        search: &mut Search<P>,
        hash: u64,
        node: Node<P>,
        g: u64,
    ) -> Result<Place, StopReason> {
        if self.by_index.is_empty() && self.table.len() == self.table.capacity() {
            self.grow(search)?;
        }
        let place = Place { depth: node.depth, nth: self.entries.len() as u32 };
        search.recount(&node.state, &mut self.copies, self.entries.len() + 1)?;
        search.meter.memory.push(&mut self.entries, Entry::new(node, g))?;
        if self.by_index.is_empty() {
            self.table.insert_unique(hash, place.nth, never_rehashed);
        } else {
            let index = search.problem.tuning().index(self.state(place));
            self.by_index[index] = place.nth;
        }
        search.meter.held += 1;
        search.reusable_links = NO_LINKS;
        Ok(place)
    }

    /// Replaces the full table by a larger one or by an array, filled from the entries.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, Search { problem, meter, .. }: &Search<P>) -> Result<(), StopReason> {
        let slots = grown(self.table.capacity() / 7 * 8).max(256);
        u32::try_from(slots).map_err(|_| StopReason::Memory)?;
        meter.memory.release(table_bytes(&std::mem::take(&mut self.table)));
        let is_small =
            |&bound: &usize| bound <= TAKEOVER_RATIO * slots && bound < UNREACHED as usize;
        if let Some(bound) = problem.tuning().index_bound().filter(is_small)
            && meter.memory.reserve(&mut self.by_index, bound).is_ok()
        {
            fill(&mut self.by_index, bound, || UNREACHED, &|| meter.check())?;
        } else {
            self.table = reserved_table(slots, meter)?;
            // The list takes the table's big steps, if there is room for those.
            let capacity = self.table.capacity();
            if meter.memory.has_room_for(capacity * size_of::<Entry<P>>()) {
                meter.memory.reserve(&mut self.entries, capacity)?;
            }
        }
        for (nth, Entry { state, .. }) in self.entries.iter().enumerate() {
            if self.by_index.is_empty() {
                self.table.insert_unique(self.hasher.hash_one(state), nth as u32, never_rehashed);
            } else {
                self.by_index[problem.tuning().index(state)] = nth as u32;
            }
            meter.check_at(nth)?;
        }
        Ok(())
    }
}

/// A table is replaced before it is full, so it never asks for a hash.
fn never_rehashed(_: &u32) -> u64 {
    0
}

impl<P: SearchProblem, H> Reached<P, H> {
    /// Closes the node at `place`, and gives it with its g. If it is closed already, that is `None`:
    /// a cheaper path has overtaken the one for which `place` was queued.
    #[inline(always)]
    pub fn close(&mut self, place: Place) -> Option<(Node<P>, u64)> {
        let was_open = std::mem::replace(&mut self.entries[place.nth as usize].is_open, false);
        was_open.then(|| (self.node(place), self.g(place)))
    }

    /// Opens the node at `place` once more, so that it can be queued again.
    pub fn reopen(&mut self, place: Place) {
        self.entries[place.nth as usize].is_open = true;
    }

    /// Whether the node at `place` is open.
    pub fn is_open(&self, place: Place) -> bool {
        self.entries[place.nth as usize].is_open
    }

    /// A copy of the node at `place`.
    #[inline(always)]
    pub fn node(&self, place: Place) -> Node<P> {
        let Entry { ref state, depth, parent, step, .. } = self.entries[place.nth as usize];
        Node::new(state.clone(), depth, Link { parent, step })
    }

    /// The state at `place`.
    #[inline(always)]
    pub fn state(&self, place: Place) -> &P::State {
        &self.entries[place.nth as usize].state
    }

    /// The cost of the cheapest known path to the state at `place`.
    #[inline(always)]
    pub fn g(&self, place: Place) -> u64 {
        self.entries[place.nth as usize].g
    }

    /// Every place, in the order in which the states were first reached.
    pub fn places(&self) -> impl ExactSizeIterator<Item = Place> {
        let place =
            |(nth, entry): (usize, &Entry<P>)| Place { depth: entry.depth, nth: nth as u32 };
        self.entries.iter().enumerate().map(place)
    }

    /// Gives up each state with its g. Nothing more can be looked up before a reset.
    pub(crate) fn drain(&mut self) -> impl ExactSizeIterator<Item = (P::State, u64)> {
        self.entries.drain(..).map(|entry| (entry.state, entry.g))
    }
}

impl<P: SearchProblem, H: Default> Part<P> for Reached<P, H> {
    fn reset(&mut self, search: &mut Search<P>) -> Result<(), StopReason> {
        search.meter.let_go(self.entries.len());
        self.entries.clear();
        self.table.clear();
        self.by_index.clear();
        Ok(())
    }
}

impl<P: SearchProblem, H: Default> Default for Reached<P, H> {
    fn default() -> Self {
        let (entries, table, by_index, hasher, copies) = Default::default();
        Self { takes_cheaper_paths: true, entries, table, by_index, hasher, copies }
    }
}
