//! Runs a command's jobs on its threads, within its limits, and prints the results in order.

use std::any::Any;
use std::io::Write;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, PoisonError};

use crossbeam_utils::sync::ShardedLock;
use rayon::{ThreadPool, ThreadPoolBuilder};
use state_search::parallel::{Source, in_order};
use state_search::{Limits, MemoryBudget, StopReason};

use crate::running::args::Bounds;
use crate::system::context::Context;
use crate::system::exit::{Error, Exit};
use crate::system::{machine, resident};

/// The address space that the system's allocator sets aside for a thread, several times over.
const ULIMIT_PER_THREAD: u64 = 512 << 20;

pub(crate) struct Engine<'a> {
    context: &'a Context,
    pub(crate) limits: Limits,
    /// What all searches together may use.
    pub(crate) memory_bytes: usize,
    pool: ThreadPool,
    /// Jobs share it, and one that needs all the memory takes it for itself.
    turn: ShardedLock<()>,
    has_many_jobs: AtomicBool,
}

impl<'a> Engine<'a> {
    pub(crate) fn new(bounds: &Bounds, context: &'a Context) -> Result<Self, Error> {
        let Bounds { max_moves, resources } = bounds;
        let memory_bytes = machine::memory_limit(resources.max_memory);
        let console = Arc::clone(&context.console);
        let mut limits = Limits::new()
            .with_memory(MemoryBudget::new(memory_bytes))
            .with_cancel(context.cancel.clone())
            .with_progress(move |progress| console.show_progress(progress));
        (limits.max_moves, limits.max_nodes) = (*max_moves, resources.max_nodes);
        limits.timeout = resources.timeout;
        let threads = resources.threads.map_or_else(machine::cores, usize::from);
        // Before there is any other thread.
        machine::limit_hoarding(memory_bytes / threads);
        context.catch_signals();
        let limits = limits.with_memory_watch(resident::watch(memory_bytes));
        let pool = pool(threads)?;
        let (turn, has_many_jobs) = Default::default();
        Ok(Self { context, limits, memory_bytes, pool, turn, has_many_jobs })
    }

    pub(crate) fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// Runs `search` for board `number`. If it lacked memory that other boards may have held, it
    /// runs again on its own, so that the answer does not depend on the number of threads.
    pub(crate) fn with_all_memory_if_need_be<R>(
        &self,
        number: u64,
        mut search: impl FnMut() -> R,
        stop_reason: impl Fn(&R) -> Option<StopReason>,
    ) -> R {
        let mut result = None;
        self.in_turn(number, &mut || stop_reason(result.insert(search())));
        result.expect("it has run at least once")
    }

    fn in_turn(&self, number: u64, search: &mut dyn FnMut() -> Option<StopReason>) {
        if self.threads() == 1 {
            search();
            return;
        }
        if number > 1 && !self.has_many_jobs.load(Relaxed) {
            self.has_many_jobs.store(true, Relaxed);
        }
        let shared = self.turn.read().unwrap_or_else(PoisonError::into_inner);
        let stopped = search();
        drop(shared);
        if stopped == Some(StopReason::Memory) && self.has_many_jobs.load(Relaxed) {
            let _alone = self.turn.write().unwrap_or_else(PoisonError::into_inner);
            search();
        }
    }

    /// Works through `jobs` until the first error, and returns the worst exit of `print`.
    /// After Ctrl-C no job is begun, and those that are finished are still printed.
    pub(crate) fn run<J: Send + 'static, R: Send + 'static, W: FnMut(J) -> Result<R, Error>>(
        &self,
        jobs: impl Source<Item = Result<J, Error>>,
        make_worker: impl Fn() -> W + Sync,
        mut print: impl FnMut(R, &mut dyn Write) -> Result<Exit, Error> + Send,
    ) -> Result<Exit, Error> {
        let make_worker = || -> Worker {
            let mut work = make_worker();
            Box::new(move |job| Ok(Box::new(work(unbox(job))?)))
        };
        self.run_boxed(&mut Boxing(jobs, self), &make_worker, &mut |result, out| {
            print(unbox(result), out)
        })
    }

    /// Not generic, so that the threads' part is compiled once and not for each command and puzzle.
    fn run_boxed<'w>(
        &self,
        jobs: &mut dyn Source<Item = Result<Boxed, Error>>,
        make_worker: &(dyn Fn() -> Worker<'w> + Sync),
        print: &mut Print,
    ) -> Result<Exit, Error> {
        let Context { console, cancel, .. } = self.context;
        let make_worker = || {
            let mut work = make_worker();
            move |job: Result<Boxed, Error>| {
                (!cancel.is_cancelled()).then(|| job.and_then(&mut work))
            }
        };
        let (mut worst, mut failure, mut done) = (Exit::Answered, None, 0);
        let deliver = |results: Vec<Option<Result<Boxed, Error>>>| {
            done += results.len() as u64;
            let printed = console.print(|out| {
                results.into_iter().flatten().try_for_each(|result| {
                    worst = worst.max(print(result?, out)?);
                    Ok(())
                })
            });
            console.show_done(done, "board");
            failure = printed.err();
            if failure.is_some() {
                cancel.cancel();
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        self.pool.install(|| in_order(jobs, make_worker, deliver));
        failure.map_or(Ok(worst), Err)
    }
}

/// A job or its result.
type Boxed = Box<dyn Any + Send>;
type Worker<'a> = Box<dyn FnMut(Boxed) -> Result<Boxed, Error> + 'a>;
type Print<'a> = dyn FnMut(Boxed, &mut dyn Write) -> Result<Exit, Error> + Send + 'a;

fn unbox<T: 'static>(boxed: Boxed) -> T {
    *boxed.downcast().expect("it was boxed as this type")
}

struct Boxing<'a, S>(S, &'a Engine<'a>);

impl<J: Send + 'static, S: Source<Item = Result<J, Error>>> Iterator for Boxing<'_, S> {
    type Item = Result<Boxed, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map(|job| Box::new(job) as Boxed))
    }
}

impl<J: Send + 'static, S: Source<Item = Result<J, Error>>> Source for Boxing<'_, S> {
    fn has_more_at_hand(&self) -> bool {
        self.0.has_more_at_hand()
    }

    /// Boards are outside the searches' budget, so they may take only a small share of the limit.
    fn most_under_way(&self) -> usize {
        let Engine { memory_bytes, context, .. } = self.1;
        (memory_bytes / 32).max(4 << 20) / context.largest_board.load(Relaxed).max(1)
    }
}

/// With fewer threads where the system has no room for more.
fn pool(wanted: usize) -> Result<ThreadPool, Error> {
    let room = machine::ulimit().map_or(u64::MAX, |bytes| bytes / ULIMIT_PER_THREAD);
    let threads = (wanted as u64).min(room) as usize;
    match (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build()) {
        Some(Ok(pool)) => Ok(pool),
        _ => ThreadPoolBuilder::new()
            .num_threads(1)
            .use_current_thread()
            .build()
            .map_err(Error::usage),
    }
}
