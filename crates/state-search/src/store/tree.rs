//! What a breadth-first search keeps.
//!
//! Only two layers exist as states. Older ones survive as their mark in the visited set and their
//! link to a parent.

use std::hash::BuildHasher;

use super::{Link, Parents, Stack, Visited};
use crate::strategy::Buffers;
use crate::{Meter, SearchProblem, StopReason};

pub(crate) struct SearchTree<P: SearchProblem, H> {
    pub(crate) queue: Queue<Queued<P>>,
    pub(crate) visited: Visited<P, H>,
    pub(crate) parents: Parents<P::Move>,
    /// One for each state in the queue, if the problem numbers its moves.
    pub(crate) sleep_sets: Queue<u64>,
}

/// A state that has yet to be expanded, and how it was reached.
pub(crate) struct Queued<P: SearchProblem> {
    pub(crate) state: P::State,
    pub(crate) link: Link<P::Move>,
}

/// First in, first out, a layer at a time.
pub(crate) struct Queue<T> {
    layer: Stack<T>,
    next_layer: Stack<T>,
    /// The items that have left `next_layer`, and are not forgotten.
    behind: usize,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { layer: Stack::default(), next_layer: Stack::default(), behind: 0 }
    }
}

impl<T> Queue<T> {
    /// The size of the next layer.
    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.next_layer.len()
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T, meter: &Meter) -> Result<(), StopReason>
    where
        T: Clone,
    {
        self.next_layer.push(item, meter)
    }

    /// The size of the layer that was taken last.
    pub(crate) fn last_width(&self) -> usize {
        self.layer.len()
    }

    /// All the items that it has had, and that are not forgotten.
    #[inline]
    pub(crate) fn total(&self) -> usize {
        self.behind + self.width()
    }

    /// Takes the next layer to expand, and lends an empty one for its children.
    #[inline(always)]
    pub(crate) fn advance(&mut self) -> (&Stack<T>, &mut Stack<T>) {
        self.behind += self.width();
        self.layer.cut_to(0);
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        (&self.layer, &mut self.next_layer)
    }
}

impl<P: SearchProblem, H: BuildHasher> SearchTree<P, H> {
    #[inline]
    pub(crate) fn reset(
        &mut self,
        problem: &P,
        uses_symmetry: bool,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        self.visited.uses_symmetry = uses_symmetry;
        self.sleep_sets.next_layer.cut_to(0);
        self.queue.behind = 0;
        self.queue.next_layer.cut_to(0);
        self.parents.clear();
        self.visited.reset(problem, meter)
    }

    #[inline]
    pub(crate) fn add_root(
        &mut self,
        problem: &P,
        state: P::State,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        let root = Queued { state, link: Link::ROOT };
        self.visited.enqueue_if_new(problem, root, &mut self.queue.next_layer, meter).map(drop)
    }

    /// Where moves can be undone, the successors of the next layer lie in it, in the one before or in
    /// a new one. The visited set is cut down to those two whenever that saves it from growing.
    pub(crate) fn forget_old_layers(
        &mut self,
        problem: &P,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        let Queue { layer, next_layer, behind } = &mut self.queue;
        if self.visited.is_worth_cutting_to(layer.len() + next_layer.len(), next_layer.len()) {
            self.visited.clear_table();
            *behind = layer.len();
            for (nth, queued) in layer.iter().chain(next_layer.iter()).enumerate() {
                self.visited.insert_key(problem, &queued.state, meter)?;
                if nth % (1 << 16) == 0 {
                    meter.check()?;
                }
            }
        }
        Ok(())
    }

    /// The moves from a root to `state`, if that is in the next layer.
    pub(crate) fn moves_to(&self, state: &P::State) -> Option<Vec<P::Move>> {
        let queued = self.queue.next_layer.iter().rfind(|queued| queued.state == *state)?;
        Some(self.parents.moves_to(queued.link))
    }

    /// How many values of the state's type it holds.
    pub(crate) fn copies(&self) -> usize {
        self.visited.copies() + self.queue.layer.copies() + self.queue.next_layer.copies()
    }
}

impl<P: SearchProblem, H: BuildHasher> Visited<P, H> {
    /// Returns whether it was new.
    #[inline(always)]
    pub(crate) fn enqueue_if_new(
        &mut self,
        problem: &P,
        child: Queued<P>,
        layer: &mut Stack<Queued<P>>,
        meter: &Meter,
    ) -> Result<bool, StopReason> {
        let is_hashed = self.is_hashed();
        let is_new = self.insert_key(problem, &child.state, meter)?;
        // A hash table has branched on this already, and a bit set need not.
        if is_hashed && !is_new {
            return Ok(false);
        }
        layer.push_if(is_new, child, meter)?;
        Ok(is_new)
    }
}

impl<P: SearchProblem> Clone for Queued<P> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), link: self.link }
    }
}

impl<P: SearchProblem, H: Default> Default for SearchTree<P, H> {
    fn default() -> Self {
        let (queue, visited, parents, sleep_sets) = Default::default();
        Self { queue, visited, parents, sleep_sets }
    }
}

impl<P: SearchProblem, H: Default> Buffers for SearchTree<P, H> {
    fn states(&self) -> usize {
        self.queue.total()
    }
}
