//! Wall time, and the CPU time that a busy machine does not inflate.

use std::time::{Duration, Instant};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Times {
    pub(crate) wall: Duration,
    /// Of the whole process, so only where it does one thing at a time and the platform tells.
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
        let cpu = cpu_clock().zip(cpu_before).map(|(after, before)| after - before);
        let cpu = cpu.map(|cpu| if cpu < wall + CLOCK_COST { cpu.min(wall) } else { cpu });
        (result, Self { wall, cpu })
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

const CLOCK_COST: Duration = Duration::from_micros(20);

#[cfg(unix)]
fn cpu_clock() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime).try_into().ok()
}

/// Windows counts CPU time in ticks of 16 ms, which is longer than most searches.
#[cfg(not(unix))]
fn cpu_clock() -> Option<Duration> {
    None
}
