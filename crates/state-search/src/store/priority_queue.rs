//! A priority queue for any whole priorities: one stack for each that occurs.
//!
//! A search has few priorities at a time and many states with each, so this stays in the cache where
//! a heap would not.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::{Meter, StopReason};

/// What a stack takes in the tree.
const BYTES_PER_STACK: usize = 96;

pub(crate) struct PriorityQueue<T> {
    /// None is empty.
    stacks: BTreeMap<u128, Vec<T>>,
    len: usize,
}

impl<T> Default for PriorityQueue<T> {
    fn default() -> Self {
        Self { stacks: BTreeMap::new(), len: 0 }
    }
}

impl<T> PriorityQueue<T> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn clear(&mut self, meter: &Meter) {
        std::mem::take(self).stacks.into_values().for_each(|stack| free(stack, meter));
    }

    #[inline]
    pub(crate) fn push(
        &mut self,
        priority: u128,
        item: T,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        let stack = match self.stacks.entry(priority) {
            Entry::Occupied(stack) => stack.into_mut(),
            Entry::Vacant(place) => {
                let mut stack = Vec::new();
                let bytes = BYTES_PER_STACK + 2 * size_of::<T>();
                meter.memory.allocate(bytes, || stack.try_reserve_exact(2))?;
                place.insert(stack)
            }
        };
        meter.memory.push(stack, item)?;
        self.len += 1;
        Ok(())
    }

    /// The newest of those with the least priority.
    #[inline]
    pub(crate) fn pop(&mut self, meter: &Meter) -> Option<(u128, T)> {
        let mut first = self.stacks.first_entry()?;
        let popped = (*first.key(), first.get_mut().pop()?);
        if first.get().is_empty() {
            free(first.remove(), meter);
        }
        self.len -= 1;
        Some(popped)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u128, &T)> {
        self.stacks.iter().flat_map(|(&priority, stack)| stack.iter().map(move |it| (priority, it)))
    }
}

fn free<T>(stack: Vec<T>, meter: &Meter) {
    meter.memory.free(stack);
    meter.memory.release(BYTES_PER_STACK);
}
