//! A hash set that takes a state with no branch on whether it is new, since the processor could not
//! predict one. It needs one byte beside each state, where a [`FlatMap`](super::FlatMap) would need
//! a whole word to mark a slot as taken.
//!
//! That byte is a tag: 0 for a free slot, and otherwise a high bit and seven bits of the state's
//! hash. The tags of a group of eight slots make one word, so they are compared all at once.

use std::hash::{BuildHasher, Hash};
use std::hint::{black_box, cold_path};
use std::mem::{needs_drop, replace, take};

use super::flat_map::{SMALL_SLOTS, grown};
use crate::memory::fill;
use crate::{Meter, StopReason};

const GROUP: usize = 8;
const LOW_BITS: u64 = u64::from_le_bytes([1; GROUP]);
const HIGH_BITS: u64 = LOW_BITS << 7;

pub(crate) struct StateSet<S, H> {
    table: Table<S>,
    hasher: H,
}

struct Table<S> {
    /// A word for each group: a power of two of them, or none. A group fills up from its start.
    tags: Vec<u64>,
    /// The slots, if states own no memory. A free one holds a copy of any state.
    plain: Vec<S>,
    /// The slots otherwise.
    owning: Vec<Option<S>>,
    len: usize,
}

/// Where a state is, or would be.
struct Slot {
    place: usize,
    is_free: bool,
    tag: u64,
}

impl<S, H: Default> Default for StateSet<S, H> {
    fn default() -> Self {
        Self { table: Table::EMPTY, hasher: H::default() }
    }
}

impl<S: Clone + Eq + Hash, H: BuildHasher> StateSet<S, H> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.table.len
    }

    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        self.table.tags.len() * (GROUP - 1)
    }

    pub(crate) fn clear(&mut self) {
        if take(&mut self.table.len) > 0 {
            self.table.tags.fill(0);
            self.table.owning.fill_with(|| None);
        }
    }

    /// The size of the table once it has grown again.
    pub(crate) fn next_bytes(&self) -> usize {
        Table::<S>::bytes_for(grown(self.table.slots()))
    }

    #[inline(always)]
    pub(crate) fn contains(&self, state: &S) -> bool {
        self.len() > 0 && !self.slot_of(state).is_free
    }

    /// For a table that is below its capacity. Returns whether `state` is new.
    #[inline(always)]
    pub(crate) fn insert(&mut self, state: &S) -> bool {
        let slot @ Slot { is_free, .. } = self.slot_of(state);
        if is_free || !needs_drop::<S>() {
            self.table.put(slot, state.clone());
        }
        is_free
    }

    /// Passes each state to `take` while there is time, and frees the table.
    pub(crate) fn drain(&mut self, meter: &Meter, take: impl FnMut(S)) -> Result<(), StopReason> {
        replace(&mut self.table, Table::EMPTY).drain(meter, take)
    }

    /// Enlarges the table, and adds `state`. A refusal leaves it as it was; running out of time
    /// loses states.
    #[inline(never)]
    pub(crate) fn grow_and_add(&mut self, state: &S, meter: &Meter) -> Result<(), StopReason> {
        let larger = Table::new(grown(self.table.slots()), state, meter)?;
        let old = replace(&mut self.table, larger);
        let mut add = |state| self.table.put(self.slot_of(&state), state);
        add(state.clone());
        old.drain(meter, add)
    }

    #[inline(always)]
    fn slot_of(&self, state: &S) -> Slot {
        let Table { tags, plain, owning, .. } = &self.table;
        let hash = self.hasher.hash_one(state);
        let (tag, mut group, mut stride) = (hash >> 56 | 0x80, hash as usize, 0);
        loop {
            group &= tags.len() - 1;
            let (tags, unlike) = (tags[group], tags[group] ^ (tag * LOW_BITS));
            // The high bit of each byte that is 0 in `tags`, or that may be 0 in `unlike`.
            let mut likely = (!tags | unlike.wrapping_sub(LOW_BITS) & !unlike) & HIGH_BITS;
            while likely != 0 {
                let bit = likely.trailing_zeros();
                let (place, is_free) = (group * GROUP + bit as usize / 8, tags >> bit & 1 == 0);
                let is_found = if needs_drop::<S>() {
                    is_free || owning[place].as_ref() == Some(state)
                } else {
                    // Without `black_box`, the compiler would branch on each of the two.
                    black_box(is_free | (plain[place * usize::from(!is_free)] == *state))
                };
                if is_found {
                    return Slot { place, is_free, tag };
                }
                cold_path();
                likely &= likely - 1;
            }
            cold_path();
            stride += 1;
            group += stride;
        }
    }
}

impl<S> Table<S> {
    const EMPTY: Self = Self { tags: Vec::new(), plain: Vec::new(), owning: Vec::new(), len: 0 };

    fn slots(&self) -> usize {
        self.tags.len() * GROUP
    }

    fn bytes_for(slots: usize) -> usize {
        let each = if needs_drop::<S>() { size_of::<Option<S>>() } else { size_of::<S>() };
        slots.saturating_mul(each + 1)
    }
}

impl<S: Clone> Table<S> {
    fn new(slots: usize, any: &S, meter: &Meter) -> Result<Self, StopReason> {
        let mut table = Self::EMPTY;
        meter.memory.charge(Self::bytes_for(slots))?;
        let check = &|| meter.check();
        let filled = if needs_drop::<S>() {
            fill(&mut table.owning, slots, || None, check)
        } else {
            fill(&mut table.plain, slots, || any.clone(), check)
        };
        filled
            .and_then(|()| fill(&mut table.tags, slots / GROUP, || 0, check))
            .inspect_err(|_| meter.memory.release(Self::bytes_for(slots)))?;
        Ok(table)
    }

    #[inline(always)]
    fn put(&mut self, Slot { place, is_free, tag }: Slot, state: S) {
        self.tags[place / GROUP] |= tag << (place % GROUP * 8);
        self.len += usize::from(is_free);
        if needs_drop::<S>() {
            self.owning[place] = Some(state);
        } else {
            self.plain[place] = state;
        }
    }

    fn drain(mut self, meter: &Meter, mut take: impl FnMut(S)) -> Result<(), StopReason> {
        let drained = self.tags.iter().enumerate().try_for_each(|(group, tags)| {
            if (group * GROUP).is_multiple_of(SMALL_SLOTS) {
                meter.check()?;
            }
            for place in (group * GROUP..).take(GROUP - tags.leading_zeros() as usize / 8) {
                let owning = self.owning.get_mut(place).and_then(Option::take);
                take(owning.unwrap_or_else(|| self.plain[place].clone()));
            }
            Ok(())
        });
        meter.memory.release(Self::bytes_for(self.slots()));
        drained
    }
}
