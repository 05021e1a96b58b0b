//! Lets idle threads of the pool help one thread, the leader, which takes no other job meanwhile.
//!
//! A thread that waits at the end of a `rayon` scope steals other jobs meanwhile, so an easy search
//! would last as long as its hard neighbour. Here the leader leaves the scope only once nothing is
//! left to wait for.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

const NAP: Duration = Duration::from_micros(50);

/// Runs `work` on this thread, and again whenever `has_work`, until no helper is left. `work` is
/// given a function that calls another thread to run it too.
pub(super) fn with_helpers(work: &(dyn Fn(&dyn Fn()) + Sync), has_work: &dyn Fn() -> bool) {
    let helpers = &Helpers::default();
    rayon::in_place_scope(|scope| {
        let call_for_help = || {
            if helpers.called.load(SeqCst) + 1 < rayon::current_num_threads() {
                helpers.called.fetch_add(1, SeqCst);
                scope.spawn(move |_| {
                    let _at_work = AtWork::begin(helpers);
                    work(&|| {});
                });
            }
        };
        loop {
            // The helpers are counted before the work is looked at, since one may add work just
            // before it leaves.
            let called = helpers.called.load(SeqCst);
            if has_work() {
                work(&call_for_help);
            } else if called == 0 {
                break;
            } else if helpers.begun.load(SeqCst) >= called
                // If no thread has taken the call for help, it is the newest job in this thread's
                // own queue.
                || rayon::yield_local() != Some(rayon::Yield::Executed)
            {
                std::thread::sleep(NAP);
            }
        }
    });
}

/// The helpers that have been called and have not left.
#[derive(Default)]
struct Helpers {
    called: AtomicUsize,
    begun: AtomicUsize,
}

/// Counts a helper until it leaves, even by a panic.
struct AtWork<'a>(&'a Helpers);

impl<'a> AtWork<'a> {
    fn begin(helpers: &'a Helpers) -> Self {
        helpers.begun.fetch_add(1, SeqCst);
        Self(helpers)
    }
}

impl Drop for AtWork<'_> {
    fn drop(&mut self) {
        self.0.called.fetch_sub(1, SeqCst);
        self.0.begun.fetch_sub(1, SeqCst);
    }
}
