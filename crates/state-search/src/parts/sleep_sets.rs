//! Sleep sets: of the orders in which commuting moves can be made, only one is tried.
//!
//! A first-in, first-out search reaches each state by the shortest path whose move numbers come
//! first in dictionary order. That path never has a move just after a higher one with which it
//! commutes, since swapping the two would give an earlier path. So such moves can sleep.
//!
//! That holds only while every child is offered to the queue, in order. Otherwise all moves wake.

use super::Search;
use super::buffer::{Filling, Linked};
use super::queue::BATCH;
use crate::store::{Link, Slots};
use crate::{Meter, NumberedMove, SearchProblem, Side, StopReason};

/// The moves of this many nodes are worked out together. With no branch between them, that overlaps.
const AHEAD: usize = 64;

#[derive(Clone, Copy, Default)]
struct Moves {
    legal: u64,
    awake: u64,
}

/// The set of each node of a queue, as a bit for each move number.
pub(super) struct SleepSets {
    pub(super) is_sound: bool,
    layer: Slots<u64>,
    next_layer: Slots<u64>,
    /// Those of the children that were made last, by their places.
    batch: [u64; 256],
    made: usize,
    /// How many of those children have been offered to the queue.
    offered: usize,
}

impl Default for SleepSets {
    fn default() -> Self {
        let (is_sound, layer, next_layer, made, offered) = Default::default();
        Self { is_sound, layer, next_layer, batch: [0; 256], made, offered }
    }
}

impl SleepSets {
    /// The first node offered is the start, at which nothing sleeps.
    pub(super) fn reset(&mut self, is_wanted: bool) {
        (self.is_sound, self.batch[0], self.made, self.offered) = (is_wanted, 0, 1, 0);
        self.next_layer.cut_to(0);
    }

    /// For a problem without numbered moves, this compiles to `false`.
    #[inline(always)]
    pub(super) fn are_used<P: SearchProblem>(&self, problem: &P, state: &P::State) -> bool {
        self.is_sound && problem.numbered_moves(state, None).is_some()
    }

    #[inline]
    pub(super) fn begin_layer(&mut self) {
        if self.is_sound {
            std::mem::swap(&mut self.layer, &mut self.next_layer);
            self.next_layer.cut_to(0);
        }
    }

    #[inline]
    pub(super) fn begin_batch(&mut self) {
        self.is_sound &= self.offered == self.made;
        self.offered = 0;
    }

    /// Notes that the child at `place` has been offered.
    #[inline(always)]
    pub(super) fn offer(&mut self, place: u8) {
        self.offered = if self.offered == place.into() { self.offered + 1 } else { usize::MAX };
    }

    /// Keeps the set of the child at `place`, if it `is_queued`.
    #[inline(always)]
    pub(super) fn keep(
        &mut self,
        place: u8,
        is_queued: bool,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        self.next_layer.push_if(is_queued, self.batch[usize::from(place)], meter)
    }

    /// Expands the first few of `nodes` by the moves that are awake, and returns how many. They are
    /// at `depth`, and begin at the place `first` of their layer.
    #[inline(always)]
    pub(super) fn expand<P: SearchProblem>(
        &mut self,
        search: &mut Search<P>,
        nodes: &[Linked<P::State, P::Move>],
        first: usize,
        depth: u32,
        buffer: &mut Filling<P>,
    ) -> Result<usize, StopReason> {
        let (problem, mut ahead, mut expanded) = (search.problem, [Moves::default(); AHEAD], 0);
        let coming = nodes.iter().zip(&self.layer[first..]);
        for (moves, (Linked { state, link }, asleep)) in ahead.iter_mut().zip(coming) {
            // Asked for together, so that the work which they share is done once.
            let both =
                problem.numbered_moves(state, None).zip(problem.numbered_moves(state, link.step));
            let (legal, unskipped) = both.unwrap_or_default();
            *moves = Moves { legal, awake: unskipped & !asleep };
        }
        for (node, &Moves { legal, mut awake }) in nodes.iter().zip(&ahead) {
            let parent = search.add_parent(Side::Forward, node, depth)?;
            while awake != 0
                && let Some(NumberedMove { step, state, commuting }) =
                    problem.numbered_move(&node.state, awake.trailing_zeros())
            {
                // The moves that were skipped or asleep, and those that have had their turn.
                self.batch[buffer.len % 256] = legal & !awake & commuting;
                buffer.add(state, Link::new(parent, step), search.meter.memory);
                awake &= awake - 1;
            }
            expanded += 1;
            if buffer.len >= BATCH {
                break;
            }
        }
        self.made = buffer.len;
        Ok(expanded)
    }
}
