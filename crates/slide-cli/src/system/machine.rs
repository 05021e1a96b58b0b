//! What the machine has.

use std::fs::File;
use std::io::{self, BufRead, BufReader};

use sysinfo::{CpuRefreshKind, MemoryRefreshKind, System};
use xxhash_rust::xxh64::Xxh64;

use super::{cgroup, units};

/// Even where nothing is free, small boards are worth a try.
const LEAST_MEMORY: u64 = 4 * MIB;
const MIB: u64 = 1 << 20;

/// The memory that searches may use: `wanted`, or a share of what is free. Either way it stays
/// clear of `ulimit`, where even a small allocation could fail and abort the program.
pub(crate) fn memory_limit(wanted: Option<usize>) -> usize {
    let share = |bytes: u64| usize::try_from(bytes / 4 * 3).unwrap_or(usize::MAX);
    let limit = wanted.or_else(|| free_memory().map(share));
    limit.into_iter().chain(ulimit().map(share)).min().unwrap_or(usize::MAX)
}

/// The least of what the machine and its control groups have free, and what Slurm has granted.
/// The tasks of a step of `srun` on one node share it evenly. Outside a step there is one process,
/// whatever Slurm says of tasks.
fn free_memory() -> Option<u64> {
    // On macOS, "available" memory includes pages in active use.
    let on_machine = system_with_memory()
        .filter(|system| system.total_memory() > 0)
        .map(|it| it.available_memory().min(it.total_memory().saturating_sub(it.used_memory())));
    // A cluster may enforce its grant by polling, with no control group.
    let for_cpus = |cpus| Some(slurm("MEM_PER_CPU")?.saturating_mul(cpus).saturating_mul(MIB));
    let on_node = slurm("MEM_PER_NODE").map(|mib| mib.saturating_mul(MIB));
    let on_node = on_node.or_else(|| for_cpus(slurm("CPUS_ON_NODE")?));
    let tasks = slurm("STEP_TASKS_PER_NODE").unwrap_or(1);
    let shared = [on_machine, cgroup::free_memory(), on_node].map(|bytes| Some(bytes? / tasks));
    let own = slurm("CPUS_PER_TASK").or(on_node.is_none().then_some(1)).and_then(for_cpus);
    Some(shared.into_iter().chain([own]).flatten().min()?.max(LEAST_MEMORY))
}

/// A number that Slurm has set, or the greatest in a list such as `2(x3),1`. For memory, 0 is all.
fn slurm(name: &str) -> Option<u64> {
    let list = std::env::var(format!("SLURM_{name}")).ok()?;
    let numbers = list.split(',').filter_map(|item| item.split('(').next()?.parse().ok());
    numbers.max().filter(|&number| number > 0)
}

/// The limit on address space or data, if one is set.
#[cfg(unix)]
pub(crate) fn ulimit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|it| getrlimit(it).current).min()
}

#[cfg(not(unix))]
pub(crate) fn ulimit() -> Option<u64> {
    None
}

/// Makes the allocator hand freed blocks back, if a thread's share of memory is small. Left alone,
/// glibc keeps blocks of up to 32 MiB for each thread, which doubled a run's resident memory.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "there is no safe way to tune the allocator")]
pub(crate) fn limit_hoarding(bytes_per_thread: usize) {
    let largest = (bytes_per_thread / 128).max(128 << 10);
    if largest < 32 << 20 {
        for setting in [libc::M_MMAP_THRESHOLD, libc::M_TRIM_THRESHOLD] {
            // SAFETY: `mallopt` takes no pointer, and no other thread has been started yet.
            unsafe { libc::mallopt(setting, largest as i32) };
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(crate) fn limit_hoarding(_: usize) {}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A hash of this program's file.
pub(crate) fn build() -> io::Result<String> {
    let mut file = BufReader::new(File::open(std::env::current_exe()?)?);
    let mut hasher = Xxh64::new(0);
    while let bytes @ [_, ..] = file.fill_buf()? {
        hasher.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(format!("{:016x}", hasher.digest()))
}

/// The processor, memory and operating system, for a report.
pub(crate) fn description() -> Option<String> {
    let mut system = system_with_memory()?;
    system.refresh_cpu_list(CpuRefreshKind::nothing());
    Some(format!(
        "{}, {}, {}, {}",
        system.cpus().first().map_or(std::env::consts::ARCH, |cpu| cpu.brand().trim()),
        units::counted(system.cpus().len(), "core"),
        units::bytes(system.total_memory() as f64),
        System::long_os_version().as_deref().unwrap_or(std::env::consts::OS),
    ))
}

fn system_with_memory() -> Option<System> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    Some(system)
}
