//! Peak resident memory. Each job gets a process of its own, so that none inherits another's.

use std::process::Command;

use slide_benches::boards::{self, check, converted, two_marbles};
use slide_benches::{ours, peer};
use state_search::Bfs;

const JOB_VARIABLE: &str = "TABLE_JOB";

#[derive(Debug, Clone, Copy)]
pub(crate) enum Job {
    OurBfs,
    TheirBfs,
}

/// Does the job that this process was started for, if there is one.
pub(crate) fn act_as_child() -> bool {
    let Ok(job) = std::env::var(JOB_VARIABLE) else { return false };
    let large = converted(&boards::large(), two_marbles);
    if job == format!("{:?}", Job::OurBfs) {
        check(&large, ours(Bfs::new()));
    } else {
        check(&large, peer::bfs::<4, _, peer::Bare<_>>);
    }
    own_peak_megabytes().inspect(|peak| println!("{peak}"));
    true
}

/// `None` where the system does not tell: anywhere but on Linux.
pub(crate) fn peak_megabytes(job: Job) -> Option<f64> {
    let mut itself = Command::new(std::env::current_exe().ok()?);
    let output = itself.env(JOB_VARIABLE, format!("{job:?}")).output().ok()?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().parse().ok()
}

fn own_peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}
