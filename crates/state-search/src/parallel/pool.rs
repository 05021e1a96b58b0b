//! Jobs that threads share, within the limits of one search.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use super::helpers::with_helpers;
use crate::store::lock;
use crate::{CancelToken, Meter, Stats, StopReason};

/// Has threads `work` on `jobs`, the last first, until none is left or one of them ends the search.
/// Their counts are added to `meter`, and so are the states that are `held` outside them.
pub(crate) fn share_jobs<J: Send, R: Send>(
    meter: &mut Meter,
    jobs: Vec<J>,
    held: &dyn Fn() -> usize,
    work: &(dyn Fn(&Worker<J, R>) + Sync),
) -> Result<Option<R>, StopReason> {
    let pool = &Mutex::new(Pool { jobs, workers: 0, work: Stats::default(), end: None });
    let (granted, is_over) = (&AtomicU64::new(meter.expanded), &CancelToken::new());
    // A thread leaves when it finds no job, and is called again if more are added.
    let join = |call_for_help: &dyn Fn()| {
        lock(pool).workers += 1;
        work(&Worker { pool, leader: meter, granted, is_over, call_for_help });
        lock(pool).workers -= 1;
    };
    with_helpers(&join, &|| !is_over.is_cancelled() && !lock(pool).jobs.is_empty());

    let Pool { work, end, .. } = &mut *lock(pool);
    meter.absorb(work);
    meter.hold(work.stored as usize + held());
    end.take().transpose()
}

struct Pool<J, R> {
    jobs: Vec<J>,
    workers: usize,
    work: Stats,
    end: Option<Result<R, StopReason>>,
}

/// One thread's access to the jobs.
pub(crate) struct Worker<'a, J, R> {
    pool: &'a Mutex<Pool<J, R>>,
    leader: &'a Meter<'a>,
    granted: &'a AtomicU64,
    is_over: &'a CancelToken,
    call_for_help: &'a dyn Fn(),
}

impl<J, R> Worker<'_, J, R> {
    /// A meter for this thread, which it must [hand in](Self::hand_in).
    pub(crate) fn meter(&self) -> Meter<'_> {
        self.leader.fork(self.granted, self.is_over)
    }

    pub(crate) fn hand_in(&self, meter: Meter) {
        let Pool { work, workers, .. } = &mut *lock(self.pool);
        meter.leave(work, *workers);
    }

    pub(crate) fn take_job(&self) -> Option<J> {
        let Pool { jobs, end: None, .. } = &mut *lock(self.pool) else { return None };
        if jobs.len() > 1 {
            (self.call_for_help)();
        }
        jobs.pop()
    }

    pub(crate) fn add_jobs(&self, jobs: Vec<J>) {
        lock(self.pool).jobs.extend(jobs);
    }

    /// Stops all the threads. A result counts for more than a limit that another has met.
    pub(crate) fn end_with(&self, result: Result<R, StopReason>) {
        let end = &mut lock(self.pool).end;
        if end.is_none() || result.is_ok() {
            *end = Some(result);
        }
        self.is_over.cancel();
    }
}
