//! Wall time, and the CPU time that a busy machine does not inflate.

use std::fmt::Write;
use std::hint::black_box;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The least step of the coarser clock. Nothing shorter can be measured.
pub(crate) static GRAIN: LazyLock<Duration> = LazyLock::new(|| {
    let began = Instant::now();
    grain(|| Some(began.elapsed())).max(grain(cpu_clock)).unwrap_or_default()
});

fn grain(clock: impl Fn() -> Option<Duration>) -> Option<Duration> {
    let step = || {
        let before = clock()?;
        std::iter::from_fn(&clock).find(|&now| now > before).map(|now| now - before)
    };
    (0..3).filter_map(|_| step()).min()
}

/// The time of a fixed piece of work. It rises while a core is shared or throttled, as CPU time does.
///
/// The work is done by the standard library, which comes compiled. So no edit changes it, though
/// link-time optimisation may. This mix of numbers slows down about as much as a search does.
pub(crate) fn pace() -> Duration {
    let mut text = String::with_capacity(64);
    let mut once = || {
        let began = Instant::now();
        for whole in 100_000..100_050 {
            text.clear();
            _ = write!(text, "{} {whole} {whole} {whole} {whole}", f64::from(whole) / 7.0);
            black_box(&text);
        }
        began.elapsed()
    };
    // The first finds the caches cold.
    once().min(once()).min(once()).max(*GRAIN)
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Times {
    pub(crate) wall: Duration,
    /// The CPU time of this thread, so only where it works alone and the platform tells.
    pub(crate) cpu: Option<Duration>,
}

impl Times {
    /// Runs `work`, and times it.
    pub(crate) fn of<T>(is_alone: bool, work: impl FnOnce() -> T) -> (T, Self) {
        let cpu_clock = || is_alone.then(cpu_clock).flatten();
        let (cpu_before, began) = (cpu_clock(), Instant::now());
        let result = work();
        let wall = began.elapsed();
        // One thread cannot use more than the wall time; the rest is the cost of reading the clock.
        let cpu = cpu_clock().zip(cpu_before).map(|(after, before)| (after - before).min(wall));
        (result, Self { wall: wall.max(*GRAIN), cpu: cpu.map(|cpu| cpu.max(*GRAIN)) })
    }

    /// The time that counts.
    pub(crate) fn judged(self) -> Duration {
        self.cpu.unwrap_or(self.wall)
    }

    pub(crate) fn per(self, repeats: u32) -> Self {
        Self { wall: self.wall / repeats, cpu: self.cpu.map(|cpu| cpu / repeats) }
    }

    pub(crate) fn least(self, other: Self) -> Self {
        Self { wall: self.wall.min(other.wall), cpu: self.cpu.min(other.cpu) }
    }
}

/// The clock of the whole process will not do: under `ulimit -t` it ticks in 4 ms.
#[cfg(unix)]
fn cpu_clock() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

/// Windows counts CPU time in ticks of 16 ms, which is longer than most searches.
#[cfg(not(unix))]
fn cpu_clock() -> Option<Duration> {
    None
}
