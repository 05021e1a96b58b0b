//! A priority queue for any whole priorities: one stack for each that occurs.
//!
//! A search has few priorities at a time and many states with each, so this stays in the cache where
//! a heap would not. Those just above the last one taken lie in a ring, and the others in a tree.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::{Meter, StopReason};

/// What a stack takes in the tree.
const BYTES_PER_STACK: usize = 96;
const RING: usize = u64::BITS as usize;
/// An empty stack of the ring keeps its room, up to this many items.
const KEPT_ITEMS: usize = 1024;

pub(crate) struct PriorityQueue<T> {
    /// The priorities from `base` on, each at its remainder.
    ring: [Vec<T>; RING],
    base: u128,
    /// Bit `n` is set if the ring has items of priority `base + n`.
    in_ring: u64,
    /// None is empty.
    tree: BTreeMap<u128, Vec<T>>,
    len: usize,
}

impl<T> Default for PriorityQueue<T> {
    fn default() -> Self {
        Self {
            ring: [const { Vec::new() }; RING],
            base: 0,
            in_ring: 0,
            tree: BTreeMap::new(),
            len: 0,
        }
    }
}

impl<T> PriorityQueue<T> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn clear(&mut self, meter: &Meter) {
        self.ring.iter_mut().for_each(|stack| empty(stack, meter));
        std::mem::take(&mut self.tree).into_values().for_each(|stack| free(stack, meter));
        (self.base, self.in_ring, self.len) = (0, 0, 0);
    }

    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        priority: u128,
        item: T,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        let offset = priority.wrapping_sub(self.base);
        if offset < RING as u128 {
            meter.memory.push(&mut self.ring[priority as usize % RING], item)?;
            self.in_ring |= 1 << offset;
        } else {
            meter.memory.push(self.stack_in_tree(priority, meter)?, item)?;
        }
        self.len += 1;
        Ok(())
    }

    fn stack_in_tree(&mut self, priority: u128, meter: &Meter) -> Result<&mut Vec<T>, StopReason> {
        Ok(match self.tree.entry(priority) {
            Entry::Occupied(stack) => stack.into_mut(),
            Entry::Vacant(place) => {
                let mut stack = Vec::new();
                let bytes = BYTES_PER_STACK + 2 * size_of::<T>();
                meter.memory.allocate(bytes, || stack.try_reserve_exact(2))?;
                place.insert(stack)
            }
        })
    }

    /// The newest of those with the least priority.
    #[inline(always)]
    pub(crate) fn pop(&mut self, meter: &Meter) -> Option<(u128, T)> {
        self.len = self.len.checked_sub(1)?;
        let offset = self.in_ring.trailing_zeros();
        let priority = self.base + u128::from(offset);
        if self.in_ring == 0 || self.tree.first_key_value().is_some_and(|it| *it.0 < priority) {
            return self.pop_from_tree(meter);
        }
        (self.base, self.in_ring) = (priority, self.in_ring >> offset);
        let stack = &mut self.ring[priority as usize % RING];
        let item = stack.pop()?;
        if stack.is_empty() {
            self.in_ring ^= 1;
            empty(stack, meter);
        }
        Some((priority, item))
    }

    fn pop_from_tree(&mut self, meter: &Meter) -> Option<(u128, T)> {
        let mut first = self.tree.first_entry()?;
        let (priority, item) = (*first.key(), first.get_mut().pop()?);
        if first.get().is_empty() {
            free(first.remove(), meter);
        }
        if self.in_ring == 0 {
            self.base = priority;
        }
        Some((priority, item))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u128, &T)> {
        let ring = (self.base..).take(RING).map(|it| (it, &self.ring[it as usize % RING]));
        let stacks = ring.chain(self.tree.iter().map(|(&priority, stack)| (priority, stack)));
        stacks.flat_map(|(priority, stack)| stack.iter().map(move |it| (priority, it)))
    }
}

fn empty<T>(stack: &mut Vec<T>, meter: &Meter) {
    if stack.capacity() > KEPT_ITEMS {
        meter.memory.free(std::mem::take(stack));
    }
    stack.clear();
}

fn free<T>(stack: Vec<T>, meter: &Meter) {
    meter.memory.free(stack);
    meter.memory.release(BYTES_PER_STACK);
}
