//! A list that can be pushed to without a branch.
//!
//! The processor cannot predict whether a search wants a state, and a wasted write costs much less
//! than a mispredicted branch. So every item is written, and only the length depends on the answer.

use std::ops::Deref;

use crate::StopReason;
use crate::memory::Account;
use crate::meter::Meter;

/// Slots are filled in ahead, but not so far that memory is touched before it is needed.
const SPARE_SLOTS: usize = 256;

pub(crate) struct Slots<T> {
    /// The slots from `len` on hold leftovers.
    slots: Vec<T>,
    len: usize,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), len: 0 }
    }
}

impl<T: Clone> Slots<T> {
    #[inline(always)]
    pub(crate) fn push_if(
        &mut self,
        wanted: bool,
        item: T,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        let len = self.len;
        match self.slots.get_mut(len) {
            Some(slot) => *slot = item,
            None => add_slots(&mut self.slots, item, meter.memory)?,
        }
        self.len = len + usize::from(wanted);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T, meter: &Meter) -> Result<(), StopReason> {
        self.push_if(true, item, meter)
    }
}

/// Adds `item`, and some spare copies of it. Every place fits in 32 bits.
#[cold]
#[inline(never)]
pub(crate) fn add_slots<T: Clone>(
    slots: &mut Vec<T>,
    item: T,
    memory: &Account,
) -> Result<(), StopReason> {
    u32::try_from(slots.len() + SPARE_SLOTS).map_err(|_| StopReason::Memory)?;
    memory.push(slots, item.clone())?;
    // Spare copies of an item that owns memory would each allocate.
    let spare = if std::mem::needs_drop::<T>() { 0 } else { SPARE_SLOTS };
    slots.resize(slots.capacity().min(slots.len() + spare), item);
    Ok(())
}

impl<T> Slots<T> {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The items and the leftovers.
    pub(crate) fn copies(&self) -> usize {
        self.slots.len()
    }

    /// Shortens it to `len`, which is no more than it has.
    #[inline(always)]
    pub(crate) fn cut_to(&mut self, len: usize) {
        debug_assert!(len <= self.len);
        self.len = len;
    }

    /// Makes the item at `place` the last.
    #[inline(always)]
    pub(crate) fn end_at(&mut self, place: usize) -> &mut T {
        self.cut_to(place + 1);
        &mut self.slots[place]
    }

    /// Like `get`, but it does not check `len`. So past the end it may return a leftover.
    #[inline(always)]
    pub(crate) fn slot(&self, place: usize) -> Option<&T> {
        self.slots.get(place)
    }

    pub(crate) fn free(self, meter: &Meter) {
        meter.memory.free(self.slots);
    }
}

impl<T> Deref for Slots<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.slots[..self.len]
    }
}
