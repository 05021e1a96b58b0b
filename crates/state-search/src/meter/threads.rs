//! The meters of a search on several threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::CancelToken;
#[cfg(feature = "parallel")]
use {
    super::{Foreign, Meter},
    crate::Stats,
};

/// One thread's part in the node limit of a parallel search.
pub(super) struct Share<'a> {
    /// Expansions granted to all the threads.
    granted: &'a AtomicU64,
    own: u64,
    /// Set when one of them has ended the work of all.
    pub(super) is_over: &'a CancelToken,
}

impl Share<'_> {
    /// Gives back the expansions that it has not used, and takes `batch` new ones. Returns the
    /// number that all threads have taken.
    pub(super) fn renew(&mut self, expanded: u64, batch: u64) -> u64 {
        let unused = std::mem::replace(&mut self.own, expanded + batch) - expanded;
        self.granted.fetch_add(batch.wrapping_sub(unused), Relaxed) - unused
    }
}

#[cfg(feature = "parallel")]
impl Meter<'_> {
    /// A meter for one of several threads, which draw their expansions from `granted`.
    pub(crate) fn fork<'b>(
        &'b self,
        granted: &'b AtomicU64,
        is_over: &'b CancelToken,
    ) -> Meter<'b> {
        Meter {
            expanded: 0,
            generated: 0,
            held: 0,
            stored: 0,
            layers: Vec::new(),
            counters: Default::default(),
            next_check: 0,
            foreign: Foreign::default(),
            share: Some(Share { granted, own: 0, is_over }),
            ..*self
        }
    }

    /// Ends a fork, giving back the expansions and the memory that it was granted. Its work is added
    /// to `all`, as that of one of `threads`.
    pub(crate) fn leave(mut self, all: &mut Stats, threads: usize) {
        if let Some(share) = &mut self.share {
            share.renew(self.expanded, 0);
        }
        self.memory.release(self.foreign.bytes);
        all.expanded += self.expanded;
        all.generated += self.generated;
        all.stored = all.stored.max(self.stored * threads as u64);
    }

    /// Adds the work of forks.
    pub(crate) fn absorb(&mut self, forks: &Stats) {
        self.expanded += forks.expanded;
        self.generated += forks.generated;
        self.next_check = 0;
    }
}
