//! One iteration of IDDFS or IDA*, on one thread or on several.

use std::hash::BuildHasher;

use super::{Buffer, Search, Stack, Table};
use crate::{DefaultHasher, SearchProblem, Side, StopReason};

/// The parts of a depth-first search.
pub type DepthFirst<P, H = DefaultHasher> = (Stack<P>, Table<P, H>, Buffer<P>);

/// Searches below the nodes on the stack, as far as a limit.
pub type DepthLimited<'a, P, H> =
    &'a (dyn Fn(&mut Search<P>, &mut DepthFirst<P, H>) -> Iterated<P> + Sync);

/// How an iteration ended, or what stopped the search.
pub type Iterated<P> = Result<Iteration<<P as SearchProblem>::Move>, StopReason>;

/// How an iteration ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Iteration<M> {
    /// With these moves to a goal.
    Found(Vec<M>),
    /// The limit cut nothing off, so there is no solution at any depth.
    Exhausted,
    /// The limit cut some path off.
    CutOff {
        /// No lesser limit lets the search go further.
        next_limit: u32,
    },
}

impl<M> Iteration<M> {
    /// `next_limit` is `u32::MAX` if nothing was cut off.
    pub fn without_goal(next_limit: u32) -> Self {
        if next_limit == u32::MAX { Self::Exhausted } else { Self::CutOff { next_limit } }
    }
}

type ShareOut<P, H> =
    fn(DepthLimited<P, H>, &mut Search<P>, &mut DepthFirst<P, H>, u64) -> Iterated<P>;

/// Runs the iterations of a depth-first search, by default on the calling thread alone. `iddfs.rs`
/// is the example.
pub struct Threads<P: SearchProblem, H = DefaultHasher> {
    /// A pointer, so that only a parallel search needs `Send` and `Sync` of its problem.
    pub(crate) share_out: Option<ShareOut<P, H>>,
    pub(crate) grain: u64,
}

impl<P: SearchProblem, H: BuildHasher> Threads<P, H> {
    /// Begins the counters' layer `limit`, and an iteration of the table. Then it runs `depth_limited`
    /// with the start alone on the stack. Other threads may take over parts of the stack.
    pub fn iterate(
        &self,
        depth_limited: DepthLimited<P, H>,
        search: &mut Search<P>,
        parts: &mut DepthFirst<P, H>,
        limit: u32,
    ) -> Iterated<P> {
        let (start, (stack, table, _)) = (search.start(), &mut *parts);
        search.meter.begin_layer(Side::Forward, limit)?;
        table.next_iteration();
        table.insert(search, &start)?;
        stack.frames.rewind(0);
        stack.push(search, start)?;
        match self.share_out.filter(|_| search.meter.expanded >= self.grain) {
            Some(share_out) => share_out(depth_limited, search, parts, self.grain),
            None => depth_limited(search, parts),
        }
    }
}

impl<P: SearchProblem, H> Default for Threads<P, H> {
    fn default() -> Self {
        Self { share_out: None, grain: 0 }
    }
}
