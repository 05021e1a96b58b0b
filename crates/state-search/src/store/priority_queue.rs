//! A priority queue for whole priorities: one stack for each priority that occurs.
//!
//! A search has few priorities at a time and many states with each, so this stays in the cache where
//! a heap would not.

use std::collections::BTreeMap;

use crate::{Meter, StopReason};

/// What a priority takes in the [`Index`].
const BYTES_PER_PRIORITY: usize = 64;
const RING: usize = u64::BITS as usize;
/// An empty stack keeps its room, up to this many items.
const KEPT_ITEMS: usize = 1024;

pub(crate) struct PriorityQueue<T> {
    stacks: Vec<Vec<T>>,
    index: Index,
    len: usize,
}

impl<T> Default for PriorityQueue<T> {
    fn default() -> Self {
        Self { stacks: Vec::new(), index: Index::new(), len: 0 }
    }
}

impl<T> PriorityQueue<T> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn clear(&mut self) {
        self.stacks.iter_mut().for_each(Vec::clear);
        self.index.clear(self.stacks.len());
        self.len = 0;
    }

    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        priority: u128,
        item: T,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        let stack = match self.index.near_stack(priority) {
            Some(stack) => stack,
            None => self.find_or_add_stack(priority, meter)?,
        };
        meter.memory.push(&mut self.stacks[stack], item)?;
        self.len += 1;
        Ok(())
    }

    #[inline(never)]
    fn find_or_add_stack(&mut self, priority: u128, meter: &Meter) -> Result<usize, StopReason> {
        if self.index.unused.is_empty() {
            // Where costs vary widely, most stacks never hold more.
            let mut stack = Vec::new();
            meter.memory.reserve(&mut stack, 2)?;
            meter.memory.charge(BYTES_PER_PRIORITY)?;
            meter.memory.push(&mut self.stacks, stack)?;
            self.index.unused.push(self.stacks.len() - 1);
        }
        Ok(self.index.find_or_add(priority))
    }

    /// The newest of the items with the least priority.
    #[inline(always)]
    pub(crate) fn pop(&mut self, meter: &Meter) -> Option<(u128, T)> {
        let (priority, stack) = self.index.least()?;
        let item = self.stacks[stack].pop()?;
        self.len -= 1;
        if self.stacks[stack].is_empty() {
            self.retire(priority, stack, meter);
        }
        Some((priority, item))
    }

    /// Moves all the items with the least priority to `items`, which is empty. Returns the priority.
    pub(crate) fn pop_all_least(&mut self, items: &mut Vec<T>, meter: &Meter) -> Option<u128> {
        let (priority, stack) = self.index.least()?;
        std::mem::swap(items, &mut self.stacks[stack]);
        self.len -= items.len();
        self.retire(priority, stack, meter);
        Some(priority)
    }

    #[inline(never)]
    fn retire(&mut self, priority: u128, stack: usize, meter: &Meter) {
        self.index.remove_least(priority, stack);
        if self.stacks[stack].capacity() > KEPT_ITEMS {
            meter.memory.free(std::mem::take(&mut self.stacks[stack]));
        }
    }

    /// Calls `visit` with each item, after its priority.
    pub(crate) fn for_each(&self, mut visit: impl FnMut(u128, &T)) {
        for (priority, stack) in self.index.all() {
            self.stacks[stack].iter().for_each(|item| visit(priority, item));
        }
    }
}

/// Which stack has each priority. Those just above the last one taken lie in a ring, and the others
/// in a tree. It is not generic, so it is compiled once.
struct Index {
    /// The stacks of the priorities from `base` on, each at its remainder.
    ring: [usize; RING],
    base: u128,
    /// Bit `n` is set if the ring has the priority `base + n`.
    in_ring: u64,
    tree: BTreeMap<u128, usize>,
    unused: Vec<usize>,
}

impl Index {
    fn new() -> Self {
        Self { ring: [0; RING], base: 0, in_ring: 0, tree: BTreeMap::new(), unused: Vec::new() }
    }

    fn clear(&mut self, stacks: usize) {
        (self.base, self.in_ring) = (0, 0);
        self.tree.clear();
        self.unused.clear();
        self.unused.extend((0..stacks).rev());
    }

    /// The place of `priority` in `in_ring`, if it is within the ring's reach.
    #[inline(always)]
    fn ring_bit(&self, priority: u128) -> Option<u64> {
        let offset = priority.wrapping_sub(self.base);
        (offset < RING as u128).then(|| 1 << offset as u32)
    }

    #[inline(always)]
    fn near_stack(&self, priority: u128) -> Option<usize> {
        let is_there = self.in_ring & self.ring_bit(priority)? != 0;
        is_there.then(|| self.ring[priority as usize % RING])
    }

    /// For a priority that is not in the ring. There is an unused stack.
    fn find_or_add(&mut self, priority: u128) -> usize {
        let ring_bit = self.ring_bit(priority);
        let mut unused = || self.unused.pop().expect("the queue has added one");
        let Some(bit) = ring_bit else {
            return *self.tree.entry(priority).or_insert_with(unused);
        };
        let stack = self.tree.remove(&priority).unwrap_or_else(&mut unused);
        self.in_ring |= bit;
        self.ring[priority as usize % RING] = stack;
        stack
    }

    /// The least priority and its stack. The ring moves on to it, if it can.
    #[inline(always)]
    fn least(&mut self) -> Option<(u128, usize)> {
        if self.in_ring & 1 == 1 && self.tree.is_empty() {
            return Some((self.base, self.ring[self.base as usize % RING]));
        }
        self.find_least()
    }

    fn find_least(&mut self) -> Option<(u128, usize)> {
        let in_tree = self.tree.first_key_value().map(|(&priority, &stack)| (priority, stack));
        if self.in_ring == 0 {
            self.base = in_tree?.0;
            return in_tree;
        }
        let offset = self.in_ring.trailing_zeros();
        let priority = self.base + u128::from(offset);
        if in_tree.is_some_and(|(least, _)| least < priority) {
            return in_tree;
        }
        (self.base, self.in_ring) = (priority, self.in_ring >> offset);
        Some((priority, self.ring[priority as usize % RING]))
    }

    /// `priority` and `stack` are what [`least`](Self::least) gave.
    fn remove_least(&mut self, priority: u128, stack: usize) {
        if self.near_stack(priority).is_some() {
            self.in_ring ^= 1;
        } else {
            self.tree.pop_first();
        }
        self.unused.push(stack);
    }

    fn all(&self) -> Vec<(u128, usize)> {
        let near = (self.base..).take(RING).filter_map(|it| Some((it, self.near_stack(it)?)));
        near.chain(self.tree.iter().map(|(&priority, &stack)| (priority, stack))).collect()
    }
}
