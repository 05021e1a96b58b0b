//! Sleep sets: of the orders in which commuting moves can be made, only one is tried.
//!
//! A first-in, first-out search reaches each state by the shortest path whose move numbers come
//! first in dictionary order. That path never has a move just after a higher one with which it
//! commutes, since swapping the two would give an earlier path. So such moves can sleep.
use super::{Link, Slots};
use crate::parts::{BATCH, Filling, Node, Search};
use crate::{Meter, NumberedMove, SearchProblem, Side, StopReason, Tuning};

/// The moves of this many nodes are worked out together. With no branch between them, that overlaps.
const AHEAD: usize = 64;

#[derive(Clone, Copy, Default)]
struct Moves {
    legal: u64,
    awake: u64,
}

/// The set of each node of a queue, as a bit for each move number.
pub(crate) struct SleepSets {
    layer: Slots<u64>,
    /// How many nodes of `layer` have been expanded.
    taken: usize,
    next_layer: Slots<u64>,
    /// The sets of the children in the last batch. One node adds at most 64 children to a batch.
    batch: [u64; BATCH + 64],
}

impl Default for SleepSets {
    fn default() -> Self {
        Self { layer: Slots::default(), taken: 0, next_layer: Slots::default(), batch: [0; _] }
    }
}

impl SleepSets {
    /// Makes the start the next layer. Nothing sleeps there.
    pub(crate) fn begin(&mut self, meter: &Meter) -> Result<(), StopReason> {
        self.next_layer.cut_to(0);
        self.next_layer.push(0, meter)
    }

    #[inline]
    pub(crate) fn advance(&mut self) {
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        self.taken = 0;
        self.next_layer.cut_to(0);
    }

    /// Keeps the set of the child at `place`, if it `is_queued`.
    #[inline(always)]
    pub(crate) fn keep(
        &mut self,
        place: usize,
        is_queued: bool,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        self.next_layer.push_if(is_queued, self.batch[place % self.batch.len()], meter)
    }

    /// Expands the first few of `nodes` by the moves that are awake, and returns how many.
    #[inline(always)]
    pub(crate) fn expand<P: SearchProblem>(
        &mut self,
        search: &mut Search<P>,
        nodes: &[Node<P>],
        buffer: &mut Filling<P>,
    ) -> Result<usize, StopReason> {
        let (problem, mut ahead, mut expanded) = (search.problem, [Moves::default(); AHEAD], 0);
        let coming = nodes.iter().zip(&self.layer[self.taken..]);
        for (moves, (node @ Node { state, .. }, asleep)) in ahead.iter_mut().zip(coming) {
            // Asked for together, so that the work which they share is done once.
            let both = problem
                .tuning()
                .numbered_moves(state, None)
                .zip(problem.tuning().numbered_moves(state, node.last_move()));
            let (legal, unskipped) = both.unwrap_or_default();
            *moves = Moves { legal, awake: unskipped & !asleep };
        }
        for (node, &Moves { legal, mut awake }) in nodes.iter().zip(&ahead) {
            let parent = search.add_parent(Side::Forward, node)?;
            while awake != 0
                && let Some(NumberedMove { step, state, commuting }) =
                    problem.tuning().numbered_move(&node.state, awake.trailing_zeros())
            {
                // The moves that were skipped or asleep, and those that have had their turn.
                self.batch[buffer.len % self.batch.len()] = legal & !awake & commuting;
                buffer.add(state, Link::new(parent, step), search.meter.memory);
                awake &= awake - 1;
            }
            expanded += 1;
            if buffer.len >= BATCH {
                break;
            }
        }
        self.taken += expanded;
        Ok(expanded)
    }
}
