//! A backstop for memory that no budget sees, such as that of states whose `heap_bytes` is missing.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// No program grows faster, so with much room left the watch may sleep for long.
const BYTES_PER_MILLISECOND: usize = 8 << 20;
/// The docs allow a tenth and 30 MB over the limit. The rest of that is for the time that it takes to stop.
const LEEWAY_BYTES: usize = 22_000_000;

/// Tells whether the program has outgrown `limit`. A thread looks out for that, so asking is quick.
pub(crate) fn watch(limit: usize) -> impl Fn() -> bool + Send + Sync + 'static {
    let most = limit.saturating_add(limit / 10).saturating_add(LEEWAY_BYTES);
    let is_over = move || resident_bytes().is_some_and(|bytes| bytes > most);
    let was_over = Arc::new(AtomicBool::new(false));
    let flag = Arc::downgrade(&was_over);
    _ = std::thread::Builder::new().stack_size(64 << 10).spawn(move || {
        while let Some((flag, bytes)) = flag.upgrade().zip(resident_bytes()) {
            flag.store(bytes > most, Relaxed);
            let milliseconds = (most.saturating_sub(bytes) / BYTES_PER_MILLISECOND).max(3);
            std::thread::sleep(Duration::from_millis(milliseconds as u64));
        }
    });
    // What an earlier search has freed must not stop this one.
    move || {
        was_over.load(Relaxed) && {
            hand_back_free_memory();
            is_over()
        }
    }
}

/// Only Linux tells.
fn resident_bytes() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    line.split_whitespace().next()?.parse::<usize>().ok()?.checked_mul(1024)
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "there is no safe way to tune the allocator")]
fn hand_back_free_memory() {
    // SAFETY: `malloc_trim` takes no pointer, and may be called from any thread.
    unsafe { libc::malloc_trim(0) };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn hand_back_free_memory() {}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use state_search::{Bfs, Limits, StopReason, Strategy, problem};

    #[test]
    fn a_search_whose_states_hide_their_memory_is_stopped() {
        let grow = |(n, load): &(u32, Vec<u8>)| [(n + 1, load.clone())];
        let hidden = problem((0, vec![1; 10_000]), grow, |it| it.0 == 100_000);
        let limits = Limits::new().with_memory_watch(super::watch(20_000_000));
        let outcome = Bfs::new().search(&hidden, &limits).outcome;
        assert_eq!(outcome.stop_reason(), Some(StopReason::Memory));
    }
}
