//! A hash table for searches that outgrow the cache.
//!
//! A key's entry lies at its hash or soon after, so a lookup waits for memory once. A table with
//! control bytes waits twice: for those, and then for the entry.

use std::hash::{BuildHasher, Hash};

use crate::hasher::GOLDEN_RATIO;
use crate::memory::fill;
use crate::{Meter, StopReason};

/// Below this, moving the entries costs more than empty slots do, so a table grows in big steps.
const SMALL_SLOTS: usize = 1 << 16;

/// The slots that a table of `slots` grows to.
#[inline]
pub(crate) fn grown(slots: usize) -> usize {
    (slots * if slots < SMALL_SLOTS { 4 } else { 2 }).max(16)
}

/// `V` should have a niche, so that an empty slot takes no more room.
pub(crate) struct FlatMap<S, V, H> {
    /// A power of two of them, or none.
    slots: Vec<Option<(S, V)>>,
    len: usize,
    /// The bits of a hash that a place has no use for.
    spare_bits: u32,
    hasher: H,
}

/// Where a state is, or would be.
pub(crate) enum Slot<'a, S, V> {
    Taken(&'a mut V),
    Free(FreeSlot<'a, S, V>),
    /// It is not there, and there is no room.
    Full,
}

pub(crate) struct FreeSlot<'a, S, V>(&'a mut Option<(S, V)>, &'a mut usize);

impl<S, V> FreeSlot<'_, S, V> {
    #[inline(always)]
    pub(crate) fn fill(self, state: S, value: V) {
        *self.0 = Some((state, value));
        *self.1 += 1;
    }
}

impl<S, V, H: Default> Default for FlatMap<S, V, H> {
    fn default() -> Self {
        Self { slots: Vec::new(), len: 0, spare_bits: 0, hasher: H::default() }
    }
}

impl<S, V, H> FlatMap<S, V, H> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Empties it. It keeps its slots if the last search made good use of them, and they take at
    /// most `max_bytes`.
    pub(crate) fn reset(&mut self, max_bytes: usize, meter: &Meter) {
        let is_sparse = self.slots.len() > 256.max(16 * self.len);
        if is_sparse || self.bytes() > max_bytes {
            self.free(meter);
        } else if self.len > 0 {
            self.slots.fill_with(|| None);
        }
        self.len = 0;
    }

    pub(crate) fn free(&mut self, meter: &Meter) {
        let bytes = self.bytes();
        (self.slots, self.len) = (Vec::new(), 0);
        meter.memory.release(bytes);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes_for(self.slots.len())
    }

    /// The size of the table once it has grown again.
    pub(crate) fn next_bytes(&self) -> usize {
        self.bytes_for(grown(self.slots.len()))
    }

    fn bytes_for(&self, slots: usize) -> usize {
        slots.saturating_mul(size_of::<Option<(S, V)>>())
    }

    /// Passes each entry to `take` while there is time, and frees the table.
    pub(crate) fn drain(
        &mut self,
        meter: &Meter,
        mut take: impl FnMut(S, V) -> Result<(), StopReason>,
    ) -> Result<(), StopReason> {
        let drained = self.slots.chunks_mut(SMALL_SLOTS).try_for_each(|chunk| {
            meter.check()?;
            for (state, value) in chunk.iter_mut().filter_map(Option::take) {
                take(state, value)?;
            }
            Ok(())
        });
        self.free(meter);
        drained
    }
}

impl<S: Clone + Eq + Hash, V: Copy + Ord, H: BuildHasher> FlatMap<S, V, H> {
    #[inline(always)]
    pub(crate) fn slot(&mut self, state: &S) -> Slot<'_, S, V> {
        if self.slots.is_empty() {
            return Slot::Full;
        }
        let place = self.place_of(state);
        let is_full = self.len >= self.slots.len() / 4 * 3;
        match &mut self.slots[place] {
            Some((_, value)) => Slot::Taken(value),
            None if is_full => Slot::Full,
            free => Slot::Free(FreeSlot(free, &mut self.len)),
        }
    }

    /// It goes by the high bits, so that a table is copied into a larger one from front to back. A
    /// hasher may leave those alike, so the low ones are multiplied up into them.
    #[inline(always)]
    fn home_of(&self, state: &S) -> usize {
        (self.hasher.hash_one(state).wrapping_mul(GOLDEN_RATIO) >> self.spare_bits) as usize
    }

    /// The place of `state`. If it is not there, the place of the first free slot from its home on.
    #[inline(always)]
    fn place_of(&self, state: &S) -> usize {
        let last = self.slots.len() - 1;
        let mut place = self.home_of(state);
        while self.slots[place].as_ref().is_some_and(|(known, _)| known != state) {
            place = (place + 1) & last;
        }
        place
    }

    /// Enlarges the table. A refusal leaves it as it was; running out of time loses entries.
    #[cold]
    #[inline(never)]
    pub(crate) fn grow(&mut self, meter: &Meter) -> Result<(), StopReason> {
        let (length, mut slots) = (grown(self.slots.len()), Vec::new());
        meter.memory.allocate(self.bytes_for(length), || slots.try_reserve_exact(length))?;
        fill(&mut slots, length, || None, &|| meter.check())
            .inspect_err(|_| meter.memory.release(self.bytes_for(length)))?;
        let slots = std::mem::replace(&mut self.slots, slots);
        self.spare_bits = u64::BITS - length.ilog2();
        let mut old = FlatMap { slots, len: 0, spare_bits: 0, hasher: () };
        old.drain(meter, |state, value| {
            let place = self.place_of(&state);
            self.slots[place] = Some((state, value));
            Ok(())
        })
    }
}
