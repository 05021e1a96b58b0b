//! The priority queue of a best-first search.
//!
//! The priorities that wait at one time mostly lie close together. So each within a window has a
//! stack of its own, found by its remainder, and only the others need a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Part, Place, Search};
use crate::memory::Account;
use crate::{SearchProblem, StopReason};

const WINDOW: usize = 4096;
/// So that a chunk fills a cache line.
const CHUNK_PLACES: usize = 7;
const NO_CHUNK: u32 = u32::MAX;

/// Which of the nodes with the least priority leaves an [`OpenList`] first. In A*, it decides how many
/// nodes with the last f are searched before a goal is met.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// The deepest, which the bound takes to be nearest to a goal. Nodes are put in that order when
    /// the turn of their priority comes; any that join them later go first.
    #[default]
    Deepest,
    /// The one queued last.
    Newest,
}

/// What sets one best-first search apart from another. `astar.rs` has an example.
pub trait Order<P: SearchProblem> {
    /// The estimate of what is left from `state`, or `None` for a dead end.
    fn h(&self, search: &Search<P>, state: &P::State) -> Option<u64>;

    /// The priority of a node, of which the least goes first.
    fn priority(&self, g: u64, h: u64) -> u64;

    /// What every solution costs at least, if no waiting node has a lower priority.
    fn proved_by(&self, least_priority: u64) -> u64;
}

/// The [`Place`]s of nodes, by least priority. A priority may be lower than one that has left, and a
/// place may wait several times. [`Reached`](super::Reached) has an example.
#[derive(Default)]
pub struct OpenList {
    /// Which of the nodes with the least priority leaves first.
    pub ties: Ties,
    window: Window,
    others: BinaryHeap<(Reverse<u64>, Place)>,
    /// The stacks of lower priorities have had their turn.
    unsorted_from: u64,
    /// Scratch space for sorting a stack.
    sorted: Vec<Place>,
}

impl OpenList {
    /// Adds `place`.
    #[inline(always)]
    pub fn push<P: SearchProblem>(
        &mut self,
        search: &Search<P>,
        priority: u64,
        place: Place,
    ) -> Result<(), StopReason> {
        if self.window.admits(priority) {
            self.window.push(priority, place, search.meter.memory)
        } else {
            self.push_other(priority, place, search.meter.memory)
        }
    }

    #[inline(never)]
    fn push_other(
        &mut self,
        priority: u64,
        place: Place,
        memory: &Account,
    ) -> Result<(), StopReason> {
        if self.others.len() == self.others.capacity() {
            let (bytes, more) = (size_of_val(self.others.as_slice()), self.others.len().max(16));
            let grow = || self.others.try_reserve_exact(more);
            memory.allocate(bytes + more * size_of::<(u64, Place)>(), grow)?;
            memory.release(bytes);
        }
        self.others.push((Reverse(priority), place));
        Ok(())
    }

    /// The least priority and a place that has it, without taking that.
    pub fn peek(&self) -> Option<(u64, Place)> {
        let other = self.others.peek().map(|&(Reverse(priority), place)| (priority, place));
        if self.is_least_in_window() {
            Some((self.window.least, self.window.peek()))
        } else {
            other
        }
    }

    /// Takes a place with the least priority, and gives both.
    #[inline(always)]
    pub fn pop<P: SearchProblem>(
        &mut self,
        search: &Search<P>,
    ) -> Result<Option<(u64, Place)>, StopReason> {
        if !self.is_least_in_window() {
            return Ok(self.pop_other());
        }
        let priority = self.window.least;
        if self.ties == Ties::Deepest && priority >= self.unsorted_from {
            self.sort_least(search.meter.memory)?;
        }
        Ok(Some((priority, self.window.pop())))
    }

    #[inline(always)]
    fn is_least_in_window(&self) -> bool {
        self.window.len > 0
            && self.others.peek().is_none_or(|&(Reverse(other), _)| self.window.least <= other)
    }

    #[inline(never)]
    fn pop_other(&mut self) -> Option<(u64, Place)> {
        self.others.pop().map(|(Reverse(priority), place)| (priority, place))
    }

    /// Puts the deepest of the least priority on top, and among those the newest state.
    #[inline(never)]
    fn sort_least(&mut self, memory: &Account) -> Result<(), StopReason> {
        let Self { window, sorted, .. } = self;
        let priority = window.least;
        self.unsorted_from = priority.saturating_add(1);
        sorted.clear();
        while window.len > 0 && window.least == priority {
            memory.push(sorted, window.pop())?;
        }
        sorted.sort_unstable_by_key(Place::rank);
        for &place in &*sorted {
            window.admits(priority);
            window.push(priority, place, memory)?;
        }
        Ok(())
    }
}

impl<P: SearchProblem> Part<P> for OpenList {
    fn reset(&mut self, search: &mut Search<P>) -> Result<(), StopReason> {
        self.others.clear();
        self.unsorted_from = 0;
        self.window.reset(search.meter.memory)
    }
}

/// A stack for each priority from `least` to `most`, which are less than [`WINDOW`] apart.
#[derive(Default)]
struct Window {
    len: usize,
    least: u64,
    most: u64,
    /// By a priority's remainder: a bit that is set if it has a stack, and the top chunk of that.
    has_stack: Vec<u64>,
    tops: Vec<u32>,
    chunks: Vec<Chunk>,
    /// The first of a chain of chunks that are free.
    free: u32,
}

/// A part of a stack. All stacks share one list of these, so that a new priority allocates nothing.
#[derive(Clone, Copy)]
struct Chunk {
    places: [Place; CHUNK_PLACES],
    len: u32,
    below: u32,
}

impl Window {
    fn reset(&mut self, memory: &Account) -> Result<(), StopReason> {
        memory.reserve(&mut self.has_stack, WINDOW / 64)?;
        memory.reserve(&mut self.tops, WINDOW)?;
        self.has_stack.clear();
        self.has_stack.resize(WINDOW / 64, 0);
        self.tops.resize(WINDOW, NO_CHUNK);
        self.chunks.clear();
        (self.len, self.free) = (0, NO_CHUNK);
        Ok(())
    }

    /// Stretches the window to `priority`, if that is near enough.
    #[inline(always)]
    fn admits(&mut self, priority: u64) -> bool {
        let (least, most) = match self.len {
            0 => (priority, priority),
            _ => (self.least.min(priority), self.most.max(priority)),
        };
        if most - least >= WINDOW as u64 {
            return false;
        }
        (self.least, self.most) = (least, most);
        true
    }

    /// For a priority that it [admits](Self::admits).
    #[inline(always)]
    fn push(&mut self, priority: u64, place: Place, memory: &Account) -> Result<(), StopReason> {
        let slot = priority as usize % WINDOW;
        let has_stack = self.has_stack[slot / 64] >> (slot % 64) & 1 == 1;
        let top = if has_stack { self.tops[slot] } else { NO_CHUNK };
        match self.chunks.get_mut(top as usize) {
            Some(chunk) if (chunk.len as usize) < CHUNK_PLACES => {
                chunk.places[chunk.len as usize] = place;
                chunk.len += 1;
            }
            _ => {
                self.tops[slot] = self.new_chunk(place, top, memory)?;
                self.has_stack[slot / 64] |= 1 << (slot % 64);
            }
        }
        self.len += 1;
        Ok(())
    }

    #[inline]
    fn new_chunk(&mut self, place: Place, below: u32, memory: &Account) -> Result<u32, StopReason> {
        let new = self.free;
        if let Some(chunk) = self.chunks.get_mut(new as usize) {
            self.free = chunk.below;
            (chunk.places[0], chunk.len, chunk.below) = (place, 1, below);
            return Ok(new);
        }
        let new = u32::try_from(self.chunks.len() + 1).map_err(|_| StopReason::Memory)? - 1;
        memory.push(&mut self.chunks, Chunk { places: [place; _], len: 1, below })?;
        Ok(new)
    }

    /// For a window that is not empty.
    fn peek(&self) -> Place {
        let chunk = &self.chunks[self.tops[self.least as usize % WINDOW] as usize];
        chunk.places[chunk.len as usize - 1]
    }

    /// For a window that is not empty.
    #[inline(always)]
    fn pop(&mut self) -> Place {
        let slot = self.least as usize % WINDOW;
        let top = self.tops[slot];
        let chunk = &mut self.chunks[top as usize];
        chunk.len -= 1;
        self.len -= 1;
        let place = chunk.places[chunk.len as usize];
        if chunk.len == 0 {
            self.tops[slot] = std::mem::replace(&mut chunk.below, self.free);
            self.free = top;
            if self.tops[slot] == NO_CHUNK {
                self.has_stack[slot / 64] &= !(1 << (slot % 64));
                self.find_least();
            }
        }
        place
    }

    #[inline]
    fn find_least(&mut self) {
        while self.len > 0 {
            let slot = self.least as usize % WINDOW;
            match self.has_stack[slot / 64] >> (slot % 64) {
                0 => self.least += 64 - self.least % 64,
                bits => return self.least += u64::from(bits.trailing_zeros()),
            }
        }
    }
}
