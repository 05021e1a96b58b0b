//! The one implementation of counters, limits, cancellation and progress.
//!
//! A strategy tells its meter what it does and passes any [`Halt`] up with `?`.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use crate::memory::Account;
use crate::{Layer, Limits, Outcome, Progress, Report, Side, Stats, StopReason};

/// Expansions between looks at the clock.
const CHECK_EVERY: u64 = 512;
/// Expansions between progress reports.
const REPORT_EVERY: u64 = 128 * CHECK_EVERY;
/// Layers that can be recorded before the record counts as memory in use.
const FREE_LAYERS: usize = 24;

/// A limit ended the search.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Halt {
    TooDeep,
    Stopped(StopReason),
}

impl From<StopReason> for Halt {
    #[inline]
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

/// A shortest solution, `None` if there is none, or the limit that got in the way.
pub(crate) type Searched<M> = Result<Option<Vec<M>>, Halt>;

pub(crate) struct Meter<'a> {
    pub(crate) memory: &'a Account<'a>,
    pub(crate) expanded: u64,
    pub(crate) generated: u64,
    stored: u64,
    lower_bound: u32,
    /// Each holds the totals at its beginning, until `finish` takes the differences.
    layers: Vec<Layer>,
    next_check: u64,
    limits: &'a Limits,
    deadline: Option<Instant>,
    /// Expansions granted to all the threads of a parallel search.
    granted: Option<&'a AtomicU64>,
}

impl<'a> Meter<'a> {
    #[inline]
    pub(crate) fn new(limits: &'a Limits, memory: &'a Account<'a>) -> Self {
        Self {
            memory,
            expanded: 0,
            generated: 0,
            stored: 0,
            lower_bound: 0,
            layers: Vec::with_capacity(FREE_LAYERS),
            next_check: 0,
            limits,
            deadline: limits.deadline_from_now(),
            granted: None,
        }
    }

    /// Counts an expansion, if the limits allow one more.
    #[inline(always)]
    pub(crate) fn expand(&mut self) -> Result<(), StopReason> {
        if self.expanded == self.next_check {
            self.grant_expansions()?;
        }
        self.expanded += 1;
        Ok(())
    }

    #[cold]
    fn grant_expansions(&mut self) -> Result<(), StopReason> {
        self.check()?;
        let expanded = match self.granted {
            Some(granted) => granted.fetch_add(CHECK_EVERY, Ordering::Relaxed),
            None => self.expanded,
        };
        let max_nodes = self.limits.max_nodes.unwrap_or(u64::MAX);
        if expanded >= max_nodes {
            return Err(StopReason::Nodes);
        }
        self.next_check += CHECK_EVERY.min(max_nodes - expanded);
        if expanded >= REPORT_EVERY && expanded % REPORT_EVERY < CHECK_EVERY {
            let lower_bound = self.lower_bound;
            self.limits.report(Progress::Search { expanded, lower_bound });
        }
        Ok(())
    }

    /// For long steps between expansions: is there still time?
    pub(crate) fn check(&self) -> Result<(), StopReason> {
        self.limits.check_until(self.deadline)
    }

    /// Notes that `states` are held now.
    #[inline(always)]
    pub(crate) fn hold(&mut self, states: usize) {
        if states as u64 > self.stored {
            std::hint::cold_path();
            self.stored = states as u64;
        }
    }

    /// Notes that no solution is shorter than `moves`.
    #[inline(always)]
    pub(crate) fn prove(&mut self, moves: u32) -> Result<(), Halt> {
        self.lower_bound = moves;
        match self.limits.max_moves {
            Some(max_moves) if moves > max_moves => Err(Halt::TooDeep),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    pub(crate) fn begin_layer(&mut self, side: Side, depth: u32) -> Result<(), StopReason> {
        if self.layers.len() == self.layers.capacity() {
            self.grow_layers()?;
        }
        self.layers.push(Layer {
            side,
            depth,
            expanded: self.expanded,
            generated: self.generated,
            stored: self.stored,
        });
        Ok(())
    }

    /// The layers leave with the report, so they are paid for but never released.
    #[cold]
    fn grow_layers(&mut self) -> Result<(), StopReason> {
        let more = self.layers.len();
        let grow = || self.layers.try_reserve_exact(more);
        self.memory.allocate(more * size_of::<Layer>(), grow)
    }

    /// The bytes of the account that leave with the report.
    #[inline]
    pub(crate) fn report_bytes(&self) -> usize {
        (self.layers.capacity() - FREE_LAYERS) * size_of::<Layer>()
    }

    #[inline]
    pub(crate) fn finish<M>(mut self, searched: Searched<M>) -> Report<M> {
        let (mut expanded, mut generated) = (self.expanded, self.generated);
        let mut stored = self.stored;
        for layer in self.layers.iter_mut().rev() {
            let beginning = *layer;
            layer.expanded = expanded - beginning.expanded;
            layer.generated = generated - beginning.generated;
            layer.stored = stored;
            Layer { expanded, generated, stored, .. } = beginning;
        }
        let outcome = match searched {
            Ok(Some(moves)) => Outcome::Solved(moves),
            Ok(None) => Outcome::Unsolvable,
            Err(Halt::TooDeep) => Outcome::TooDeep,
            Err(Halt::Stopped(reason)) => {
                Outcome::Stopped { reason, lower_bound: self.lower_bound }
            }
        };
        let stats = Stats {
            expanded: self.expanded,
            generated: self.generated,
            stored: self.stored,
            peak_bytes: self.memory.peak() as u64,
            layers: self.layers,
        };
        Report { outcome, stats }
    }
}

#[cfg(feature = "parallel")]
impl Meter<'_> {
    /// A meter for one of several threads, which draw their expansions from `granted`.
    pub(crate) fn fork<'b>(&'b self, granted: &'b AtomicU64) -> Meter<'b> {
        Meter {
            expanded: 0,
            generated: 0,
            stored: 0,
            layers: Vec::new(),
            next_check: 0,
            granted: Some(granted),
            ..*self
        }
    }

    /// Ends a fork, returning the expansions that it was granted and did not use.
    pub(crate) fn leave(self) -> Stats {
        let unused = self.next_check - self.expanded;
        self.granted.inspect(|it| _ = it.fetch_sub(unused, Ordering::Relaxed));
        Stats {
            expanded: self.expanded,
            generated: self.generated,
            stored: self.stored,
            ..Stats::default()
        }
    }

    /// Adds the work of forks.
    pub(crate) fn absorb(&mut self, forks: &Stats) {
        self.expanded += forks.expanded;
        self.generated += forks.generated;
        self.next_check = self.expanded;
    }
}
