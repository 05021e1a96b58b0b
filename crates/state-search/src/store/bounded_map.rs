//! A hash table of the least value met for each state, which stops growing at a given size.
//!
//! Entries are never replaced. Iterations go from shallow to deep, so a full table holds the
//! shallowest states, whose repeats cost the most.

use std::hash::{BuildHasher, Hash};

use super::{FlatMap, Slot};
use crate::meter::with_overhead;
use crate::{Meter, StopReason};

/// What a table says of a state just generated.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Lookup {
    /// It is new, or its value is the least so far.
    Improved,
    /// It has been met with a value that is no greater.
    Duplicate,
    /// It is unknown, and the table is full.
    Full,
}

/// It is aligned, so that threads at work on neighbouring tables share no cache line.
#[repr(align(64))]
pub(crate) struct BoundedMap<S, V, H> {
    map: FlatMap<S, V, H>,
    /// What its states own.
    heap_bytes: usize,
    max_bytes: usize,
}

impl<S, V, H: Default> Default for BoundedMap<S, V, H> {
    fn default() -> Self {
        Self { map: FlatMap::default(), heap_bytes: 0, max_bytes: 0 }
    }
}

impl<S, V, H> BoundedMap<S, V, H> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.map.len()
    }

    /// Empties it, and lets it grow to `max_bytes`.
    pub(crate) fn reset(&mut self, max_bytes: usize, meter: &Meter) {
        self.map.reset(max_bytes, meter);
        self.release_heap(meter);
        self.max_bytes = max_bytes;
    }

    /// Passes each entry to `take` while there is time, and frees the table.
    #[cfg(feature = "parallel")]
    pub(crate) fn drain(
        &mut self,
        meter: &Meter,
        take: impl FnMut(S, V) -> Result<(), StopReason>,
    ) -> Result<(), StopReason> {
        self.release_heap(meter);
        self.map.drain(meter, take)
    }

    fn release_heap(&mut self, meter: &Meter) {
        if self.heap_bytes > 0 {
            meter.memory.release(std::mem::take(&mut self.heap_bytes));
        }
    }
}

impl<S: Clone + Eq + Hash, V: Copy + Ord, H: BuildHasher> BoundedMap<S, V, H> {
    /// Notes `value` for `state`, which owns `heap_bytes`. Running out of memory only makes the
    /// table full.
    #[inline(always)]
    pub(crate) fn improve(
        &mut self,
        state: &S,
        heap_bytes: usize,
        value: V,
        meter: &Meter,
    ) -> Result<Lookup, StopReason> {
        match self.map.slot(state) {
            Slot::Taken(least) if *least <= value => return Ok(Lookup::Duplicate),
            Slot::Taken(least) => *least = value,
            Slot::Free(slot) if heap_bytes == 0 => slot.fill(state.clone(), value),
            Slot::Free(_) => return self.pay_and_add(state.clone(), heap_bytes, value, meter),
            Slot::Full => return self.grow_and_add(state.clone(), heap_bytes, value, meter),
        }
        Ok(Lookup::Improved)
    }

    #[inline(never)]
    fn grow_and_add(
        &mut self,
        state: S,
        heap_bytes: usize,
        value: V,
        meter: &Meter,
    ) -> Result<Lookup, StopReason> {
        if self.map.next_bytes() + self.heap_bytes > self.max_bytes {
            return Ok(Lookup::Full);
        }
        match self.map.grow(meter) {
            Ok(()) => self.pay_and_add(state, heap_bytes, value, meter),
            Err(StopReason::Memory) => {
                self.max_bytes = 0;
                Ok(Lookup::Full)
            }
            Err(reason) => Err(reason),
        }
    }

    /// For a new state that has a free slot.
    #[inline(never)]
    fn pay_and_add(
        &mut self,
        state: S,
        heap_bytes: usize,
        value: V,
        meter: &Meter,
    ) -> Result<Lookup, StopReason> {
        let bytes = with_overhead(heap_bytes);
        // The search's stack cannot do without memory, so the table leaves it some.
        let is_paid = self.map.bytes() + self.heap_bytes + bytes <= self.max_bytes
            && meter.memory.has_room_for(bytes + self.heap_bytes / 8)
            && meter.memory.charge(bytes).is_ok();
        if !is_paid {
            return Ok(Lookup::Full);
        }
        self.heap_bytes += bytes;
        if let Slot::Free(slot) = self.map.slot(&state) {
            slot.fill(state, value);
        }
        Ok(Lookup::Improved)
    }
}
