//! One thread's stack, and the limit on f at which it cuts paths off.

use std::hash::{BuildHasher, Hash};

use crate::iddfs::depth_first;
use crate::store::{Lookup, Node, NodeStack, Transpositions};
use crate::{Meter, Pruning, SearchProblem, StopReason};

/// Stands for "nothing was over the limit". Lower bounds are capped well below it.
pub(crate) const NO_LIMIT: u32 = u32::MAX;

pub(crate) struct Walk<S, M> {
    pub(crate) stack: NodeStack<S, M>,
    pub(crate) limit: u32,
    /// The least f that was over the limit.
    pub(crate) next_limit: u32,
    /// It pauses when its meter has counted this many expansions, so that threads can share work.
    pub(crate) pause_at: u64,
}

impl<S, M> Default for Walk<S, M> {
    fn default() -> Self {
        Self { stack: NodeStack::default(), limit: 0, next_limit: NO_LIMIT, pause_at: u64::MAX }
    }
}

impl<S: Clone + Eq + Hash, M: Copy> Walk<S, M> {
    /// Forgets everything, and makes `start` the only node waiting.
    pub(crate) fn restart(
        &mut self,
        start: S,
        limit: u32,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        (self.limit, self.next_limit) = (limit, NO_LIMIT);
        self.stack.rewind(0);
        self.stack.add_if(true, Node { state: start, last: None, depth: 0 }, meter)
    }

    #[inline(always)]
    pub(crate) fn is_paused(&self, meter: &Meter) -> bool {
        meter.expanded == self.pause_at
    }

    /// The next node in depth-first order, unless it is time to pause.
    #[inline(always)]
    pub(crate) fn pop(&mut self, meter: &Meter) -> Result<Option<Node<S, M>>, StopReason> {
        if self.is_paused(meter) { Ok(None) } else { self.stack.advance(meter) }
    }

    /// Whether `table` shows that searching `child` would find nothing new.
    #[inline(always)]
    pub(crate) fn is_repeat<P: SearchProblem<State = S>, H: BuildHasher>(
        &self,
        problem: &P,
        child: &Node<S, M>,
        f: u32,
        table: &mut Transpositions<S, H>,
        meter: &Meter,
    ) -> Result<bool, StopReason> {
        if matches!(table, Transpositions::Off) {
            return Ok(false);
        } else if f >= self.next_limit {
            return Ok(true); // Whatever the table says of it, it changes nothing.
        }
        // This comes before the limit: only a new state over the limit calls for another iteration.
        Ok(match table.visit(problem, &child.state, child.depth, self.limit, meter)? {
            Lookup::Improved => false,
            Lookup::Duplicate => true,
            // Beyond a full table, a cycle could keep the search going for ever.
            Lookup::Full => f <= self.limit && self.stack.path().any(|it| it.state == child.state),
        })
    }

    /// Keeps the least f that is over `limit`, for the next iteration.
    #[inline(always)]
    pub(crate) fn note_if_over(&mut self, f: u32, limit: u32) {
        // An f within the limit wraps round to a huge excess, so one test, rarely true, is enough.
        let excess = |f: u32| f.wrapping_sub(limit + 1);
        if excess(f) < excess(self.next_limit) {
            std::hint::cold_path();
            self.next_limit = f;
        }
    }

    /// Calls [`depth_first`]. Without a table an expansion is so quick that testing switches would
    /// show, so the usual case of that is compiled apart.
    #[inline(never)]
    pub(crate) fn search<P: SearchProblem<State = S, Move = M>, H: BuildHasher>(
        &mut self,
        problem: &P,
        pruning: Pruning,
        table: Transpositions<S, H>,
        meter: &mut Meter,
    ) -> Result<bool, StopReason> {
        const WITHOUT_TABLE: Pruning = Pruning::ALL.with_table(None);
        if pruning == WITHOUT_TABLE {
            depth_first::<P, H>(problem, WITHOUT_TABLE, self, Transpositions::Off, meter)
        } else {
            depth_first(problem, pruning, self, table, meter)
        }
    }

    /// The moves to the goal that has just been found.
    pub(crate) fn solution(&self) -> Vec<M> {
        let mut moves = self.stack.moves();
        moves.extend(self.stack.newest().and_then(|goal| goal.last));
        moves
    }

    /// The siblings that come after each node of the path. Children are sifted all at once, for
    /// speed, but a search that goes child by child would not have reached these.
    pub(crate) fn unreached_siblings<P: SearchProblem<State = S, Move = M>>(
        &self,
        problem: &P,
        pruning: Pruning,
    ) -> u64 {
        let mut unreached = 0;
        for (parent, child) in self.stack.path().zip(self.stack.path().skip(1)) {
            let mut passed = false;
            problem.successors(&parent.state, pruning.last_move(parent.last), |_, state| {
                unreached += u64::from(passed);
                passed |= state == child.state;
            });
        }
        unreached
    }
}
