//! What a breadth-first search keeps.
//!
//! Only two layers exist as states. Older ones survive as their mark in the visited set and their
//! link to a parent.

use std::hash::{BuildHasher, Hash};

use super::{Link, Parents, Stack, Visited};
use crate::strategy::Buffers;
use crate::{Meter, SearchProblem, Shortcuts, StopReason};

/// For states `S`, moves `M`, the hasher `H` and sleep sets `A`.
pub(crate) struct SearchTree<S, M, H, A = ()> {
    pub(crate) queue: Queue<Queued<S, M, A>>,
    pub(crate) visited: Visited<S, H>,
    pub(crate) parents: Parents<M>,
    pub(crate) goal_test: GoalTest,
}

/// A state that has yet to be expanded, and how it was reached.
#[derive(Clone)]
pub(crate) struct Queued<S, M, A = ()> {
    pub(crate) state: S,
    pub(crate) link: Link<M>,
    pub(crate) asleep: A,
}

/// A search ends at a goal, and a count of states goes on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GoalTest {
    On,
    Off,
}

impl GoalTest {
    #[inline(always)]
    pub(crate) fn accepts<P: SearchProblem>(self, problem: &P, state: &P::State) -> bool {
        problem.is_goal(state) && self == Self::On
    }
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
    pub(crate) fn is_empty(&self) -> bool {
        self.width() == 0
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

impl<S: Clone + Eq + Hash, M: Copy, H: BuildHasher, A: Copy + Default> SearchTree<S, M, H, A> {
    /// Empties it.
    pub(crate) fn reset<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        shortcuts: Shortcuts,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        self.queue.behind = 0;
        self.queue.next_layer.cut_to(0);
        self.parents.clear();
        self.visited.reset(problem, shortcuts, meter)
    }

    /// Leaves it with the start alone.
    pub(crate) fn restart<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        shortcuts: Shortcuts,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        self.reset(problem, shortcuts, meter)?;
        self.add_root(problem, problem.start(), meter)
    }

    #[inline(never)]
    pub(crate) fn add_root<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        state: S,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        let root = Queued { state, link: Link::ROOT, asleep: A::default() };
        self.visited.enqueue_if_new(problem, root, &mut self.queue.next_layer, meter)?;
        Ok(())
    }

    /// The moves from a root to `state`, if that is in the next layer.
    pub(crate) fn moves_to(&self, state: &S) -> Option<Vec<M>> {
        let queued = self.queue.next_layer.iter().rfind(|queued| queued.state == *state)?;
        Some(self.parents.moves_to(queued.link))
    }

    /// How many values of the state's type it holds.
    pub(crate) fn copies(&self) -> usize {
        self.visited.copies() + self.queue.layer.copies() + self.queue.next_layer.copies()
    }
}

impl<S: Clone + Eq + Hash, H: BuildHasher> Visited<S, H> {
    /// Returns whether it was new.
    #[inline(always)]
    pub(crate) fn enqueue_if_new<P: SearchProblem<State = S>, M: Copy, A: Copy>(
        &mut self,
        problem: &P,
        child: Queued<S, M, A>,
        layer: &mut Stack<Queued<S, M, A>>,
        meter: &Meter,
    ) -> Result<bool, StopReason> {
        let is_hashed = self.is_hashed();
        let is_new = self.insert(problem, &child.state, meter)?;
        // A hash table has branched on this already, and a bit set need not.
        if is_hashed && !is_new {
            return Ok(false);
        }
        layer.push_if(is_new, child, meter)?;
        Ok(is_new)
    }

    /// Frontier search. Where moves can be undone, the successors of the next layer lie in it, in
    /// the one before or in a new one. The set is cut down to those two if that saves it from growing.
    #[inline]
    pub(crate) fn forget_old_layers<P: SearchProblem<State = S>, M, A>(
        &mut self,
        problem: &P,
        Queue { layer, next_layer, behind }: &mut Queue<Queued<S, M, A>>,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        const CHECK_EVERY: usize = 1 << 16;
        if problem.is_undirected() && self.clear_if_mostly_old(layer.len(), next_layer.len()) {
            *behind = layer.len();
            for (nth, queued) in layer.iter().chain(next_layer.iter()).enumerate() {
                self.insert(problem, &queued.state, meter)?;
                if nth % CHECK_EVERY == 0 {
                    meter.check()?;
                }
            }
        }
        Ok(())
    }
}

impl<S, M, H: Default, A> SearchTree<S, M, H, A> {
    /// For counting states: it looks for no goal, and keeps no paths.
    pub(crate) fn for_counting() -> Self {
        Self { parents: Parents::discarding(), goal_test: GoalTest::Off, ..Self::default() }
    }
}

impl<S, M, H: Default, A> Default for SearchTree<S, M, H, A> {
    fn default() -> Self {
        Self {
            queue: Queue::default(),
            visited: Visited::default(),
            parents: Parents::default(),
            goal_test: GoalTest::On,
        }
    }
}

impl<S, M, H: Default, A> Buffers for SearchTree<S, M, H, A> {
    fn states(&self) -> usize {
        self.queue.total()
    }
}
