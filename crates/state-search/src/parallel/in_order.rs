//! A stream of jobs, worked on by every thread and delivered in input order.
//!
//! Quick jobs travel in batches, so that locks cost little. A batch that turns out slow is given
//! back, so that one thread does not sit on all the hard jobs.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use crate::store::lock;

const MAX_BATCH: usize = 256;
const SLOW_BATCH: Duration = Duration::from_millis(2);
/// How many jobs may be read but not delivered. This keeps memory constant.
const WINDOW: usize = 64 * MAX_BATCH;

/// Where the jobs of [`in_order`] come from. `next` is not called again after `None`.
pub trait Source: Iterator + Send {
    /// Whether to read another job into the batch: `false` if that could mean a wait, or if the
    /// last job was large.
    fn has_more_at_hand(&self) -> bool {
        true
    }

    /// How many jobs may be under way, or done and waiting for their turn. Lower it for large jobs.
    fn most_under_way(&self) -> usize {
        WINDOW
    }
}

/// A [`Source`] of small jobs that never keep a thread waiting.
#[derive(Debug, Clone)]
pub struct AtHand<I>(pub I);

impl<I: Iterator> Iterator for AtHand<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }
}

impl<I: Iterator + Send> Source for AtHand<I> {}

impl<S: Source + ?Sized> Source for &mut S {
    fn has_more_at_hand(&self) -> bool {
        (**self).has_more_at_hand()
    }

    fn most_under_way(&self) -> usize {
        (**self).most_under_way()
    }
}

impl<T: Send> Source for std::vec::IntoIter<T> {}

/// Works through `source` on all threads of the current `rayon` pool. Each calls `make_worker`
/// once. `deliver` gets the results in input order, as soon as they are ready, and may break to
/// end the work early.
///
/// ```
/// use std::ops::ControlFlow;
///
/// let mut squares = Vec::new();
/// let jobs = vec![1, 2, 3].into_iter();
/// state_search::parallel::in_order(jobs, || |job: u32| job * job, |results| {
///     squares.extend(results);
///     ControlFlow::Continue(())
/// });
/// assert_eq!(squares, [1, 4, 9]);
/// ```
pub fn in_order<S, R, W>(
    source: S,
    make_worker: impl Fn() -> W + Sync,
    deliver: impl FnMut(Vec<R>) -> ControlFlow<()> + Send,
) where
    S: Source<Item: Send>,
    R: Send,
    W: FnMut(S::Item) -> R,
{
    let stream = Stream {
        source: Mutex::new(Some(source)),
        given_back: Mutex::new(BTreeMap::new()),
        outlet: Mutex::new(Outlet { waiting: BTreeMap::new(), deliver }),
        read: AtomicUsize::new(0),
        delivered: AtomicUsize::new(0),
        done: AtomicBool::new(false),
    };
    on_every_thread(&|| stream.work(make_worker()));
}

/// Not generic, so that `rayon`'s part is compiled once.
fn on_every_thread(work: &(dyn Fn() + Sync)) {
    rayon::broadcast(|_| work());
}

struct Stream<S: Iterator, R, D> {
    /// `None` once it is used up.
    source: Mutex<Option<S>>,
    given_back: Mutex<BTreeMap<usize, S::Item>>,
    outlet: Mutex<Outlet<R, D>>,
    read: AtomicUsize,
    delivered: AtomicUsize,
    done: AtomicBool,
}

struct Outlet<R, D> {
    /// Results that are ahead of their turn, by the place of their first job.
    waiting: BTreeMap<usize, Vec<R>>,
    deliver: D,
}

struct Batch<T> {
    first: usize,
    jobs: VecDeque<T>,
}

/// Lets the other threads go when one leaves, even by a panic.
struct DoneOnDrop<'a>(&'a AtomicBool);

impl Drop for DoneOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, SeqCst);
    }
}

impl<S: Source, R, D: FnMut(Vec<R>) -> ControlFlow<()>> Stream<S, R, D> {
    fn work(&self, mut worker: impl FnMut(S::Item) -> R) {
        let _leaving = DoneOnDrop(&self.done);
        let mut size = 1;
        let mut idle = Idle::default();
        while !self.done.load(SeqCst) {
            let Some(Batch { first, mut jobs }) = self.take(size) else {
                idle.wait();
                continue;
            };
            idle = Idle::default();
            let slow_from = Instant::now() + SLOW_BATCH;
            let mut results = Vec::with_capacity(jobs.len());
            size = MAX_BATCH.min(size * 2);
            while let Some(job) = jobs.pop_front() {
                results.push(worker(job));
                if Instant::now() > slow_from {
                    size = results.len().div_ceil(2);
                    let mut given_back = lock(&self.given_back);
                    for (place, job) in (first + results.len()..).zip(std::mem::take(&mut jobs)) {
                        given_back.insert(place, job);
                    }
                }
            }
            self.deliver(first, results);
        }
    }

    fn take(&self, size: usize) -> Option<Batch<S::Item>> {
        if let Some((first, job)) = lock(&self.given_back).pop_first() {
            let jobs = VecDeque::from([job]);
            return Some(Batch { first, jobs });
        }
        // A thread that waits for input holds this lock. The others do not wait for it, but help
        // with searches.
        let mut source = self.source.try_lock().ok()?;
        let first = self.read.load(SeqCst);
        let undelivered = first - self.delivered.load(SeqCst);
        let mut jobs = VecDeque::new();
        while jobs.len() < size
            && let Some(open) = source.as_mut()
            && undelivered < open.most_under_way().clamp(1, WINDOW)
        {
            match open.next() {
                Some(job) => jobs.push_back(job),
                None => *source = None,
            }
            if !source.as_ref().is_some_and(S::has_more_at_hand) {
                break;
            }
        }
        self.read.store(first + jobs.len(), SeqCst);
        if source.is_none() && undelivered == 0 && jobs.is_empty() {
            self.done.store(true, SeqCst);
        }
        (!jobs.is_empty()).then_some(Batch { first, jobs })
    }

    fn deliver(&self, first: usize, results: Vec<R>) {
        let mut outlet = lock(&self.outlet);
        outlet.waiting.insert(first, results);
        while !self.done.load(SeqCst)
            && let Some(results) = outlet.waiting.remove(&self.delivered.load(SeqCst))
        {
            let count = results.len();
            if (outlet.deliver)(results).is_break() {
                self.done.store(true, SeqCst);
            }
            self.delivered.fetch_add(count, SeqCst);
        }
    }
}

/// A thread without a job helps with subtrees if it can, and otherwise waits ever longer.
#[derive(Default)]
struct Idle {
    rounds: u64,
}

impl Idle {
    fn wait(&mut self) {
        const BUSY_ROUNDS: u64 = 16;
        self.rounds += 1;
        if rayon::yield_now() == Some(rayon::Yield::Executed) {
            self.rounds = 0;
        } else if self.rounds < BUSY_ROUNDS {
            std::thread::yield_now();
        } else {
            std::thread::sleep(Duration::from_micros((self.rounds - BUSY_ROUNDS).min(2000)));
        }
    }
}
