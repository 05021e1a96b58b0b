//! What a caller allows a search to use.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::{MemoryBudget, StopReason};

/// Limits, cancellation and progress for a search. By default there are none.
///
/// ```
/// use std::time::Duration;
/// use state_search::{Limits, MemoryBudget};
///
/// let limits = Limits::new()
///     .with_max_moves(10)
///     .with_timeout(Duration::from_secs(5))
///     .with_memory(MemoryBudget::new(1 << 30));
/// assert_eq!(limits.max_nodes, None);
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The longest solution of interest. In a search that honours [costs](crate::costs), the dearest.
    pub max_moves: Option<u32>,
    /// The most states to expand.
    pub max_nodes: Option<u64>,
    /// The time that each search may take.
    pub timeout: Option<Duration>,
    /// When all work must end, set-up included.
    pub deadline: Option<Instant>,
    /// The memory that may be allocated.
    pub memory: Option<MemoryBudget>,
    /// Lets another thread stop the search.
    pub cancel: Option<CancelToken>,
    observer: Option<Observer>,
    memory_watch: Option<MemoryWatch>,
}

impl Limits {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`max_moves`](Self::max_moves). Where moves have [costs](crate::costs) and the search
    /// honours them, this limits the cost of a solution and not its length.
    #[must_use]
    pub fn with_max_moves(mut self, moves: u32) -> Self {
        self.max_moves = Some(moves);
        self
    }

    /// Sets [`max_nodes`](Self::max_nodes).
    #[must_use]
    pub fn with_max_nodes(mut self, nodes: u64) -> Self {
        self.max_nodes = Some(nodes);
        self
    }

    /// Sets [`timeout`](Self::timeout).
    #[must_use]
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Sets [`memory`](Self::memory).
    #[must_use]
    pub fn with_memory(mut self, budget: MemoryBudget) -> Self {
        self.memory = Some(budget);
        self
    }

    /// Sets [`cancel`](Self::cancel).
    #[must_use]
    pub fn with_cancel(mut self, token: CancelToken) -> Self {
        self.cancel = Some(token);
        self
    }

    /// Calls `observer` every so often during long work, from whichever thread does it.
    #[must_use]
    pub fn with_progress(mut self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.observer = Some(Observer(Arc::new(observer)));
        self
    }

    /// For long work outside a search, such as building a table: may it go on?
    ///
    /// # Errors
    ///
    /// After cancellation, or past the [`deadline`](Self::deadline).
    #[inline]
    pub fn check(&self) -> Result<(), StopReason> {
        self.check_until(self.deadline)
    }

    /// Stops the work as for memory whenever `is_over` says so, or an earlier watch does. That catches
    /// what a budget cannot see. It is asked as often as the clock is, so it must be quick.
    #[must_use]
    pub fn with_memory_watch(mut self, is_over: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let earlier = self.memory_watch.take();
        let either = move || is_over() || earlier.as_ref().is_some_and(|it| it.0());
        self.memory_watch = Some(MemoryWatch(Arc::new(either)));
        self
    }

    /// Passes `progress` to the observer, if there is one.
    pub fn report(&self, progress: Progress) {
        if let Some(Observer(observer)) = &self.observer {
            observer(progress);
        }
    }

    /// Whether anyone can cancel the work, or waits for its progress.
    #[inline]
    pub(crate) fn is_attended(&self) -> bool {
        self.cancel.is_some() || self.observer.is_some() || self.memory_watch.is_some()
    }

    #[inline]
    pub(crate) fn check_until(&self, deadline: Option<Instant>) -> Result<(), StopReason> {
        if self.cancel.as_ref().is_some_and(CancelToken::is_cancelled) {
            Err(StopReason::Cancelled)
        } else if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(StopReason::Time)
        } else if self.memory_watch.as_ref().is_some_and(|it| it.0()) {
            Err(StopReason::Memory)
        } else {
            Ok(())
        }
    }

    /// When work that starts now must end: the earlier of the deadline and the timeout.
    #[inline]
    pub fn deadline_from_now(&self) -> Option<Instant> {
        let timed_out = self.timeout.and_then(|t| Instant::now().checked_add(t));
        timed_out.into_iter().chain(self.deadline).min()
    }
}

#[derive(Clone)]
struct MemoryWatch(Arc<dyn Fn() -> bool + Send + Sync>);

impl fmt::Debug for MemoryWatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("MemoryWatch")
    }
}

/// A switch that stops every search that was given a clone of it.
#[derive(Debug, Clone, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the token, for good.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the token is set.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How far long work has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// A search is running.
    #[non_exhaustive]
    Search {
        /// States expanded so far.
        expanded: u64,
        /// The depth it has reached: no solution is shorter.
        lower_bound: u32,
    },
    /// A problem is building a table.
    Table {
        /// What the table is.
        name: &'static str,
        /// Entries filled.
        done: u64,
        /// Entries in all.
        total: u64,
    },
}

#[derive(Clone)]
struct Observer(Arc<dyn Fn(Progress) + Send + Sync>);

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}
