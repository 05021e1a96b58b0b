//! The memory that Linux's control groups leave, as in a container or a cluster's job.

use std::fs::read_to_string;
use std::path::Path;

/// The files of one version of cgroups.
struct Version {
    /// What `/proc/self/cgroup` calls the hierarchy, and its folder.
    controller: &'static str,
    /// Past any of these a process is killed, or slowed to a crawl.
    limits: &'static [&'static str],
    usage: &'static str,
    /// The lines of `memory.stat` that count the file cache, which gives way when memory is needed.
    cache: [&'static str; 2],
}

const VERSIONS: [Version; 2] = [
    Version {
        controller: "",
        limits: &["memory.max", "memory.high"],
        usage: "memory.current",
        cache: ["active_file", "inactive_file"],
    },
    Version {
        controller: "memory",
        limits: &["memory.limit_in_bytes"],
        usage: "memory.usage_in_bytes",
        cache: ["total_active_file", "total_inactive_file"],
    },
];

/// The least room in this process's group and in those above it, which siblings fill too.
pub(super) fn free_memory() -> Option<u64> {
    least_room(&read_to_string("/proc/self/cgroup").ok()?, Path::new("/sys/fs/cgroup"))
}

fn least_room(memberships: &str, root: &Path) -> Option<u64> {
    let room_on = |line: &str| {
        let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
        let version =
            VERSIONS.iter().find(|it| controllers.split(',').any(|c| c == it.controller))?;
        let groups = Path::new(path).ancestors().map(|it| root.join(version.controller).join(it));
        groups.filter_map(|group| room(&group, version)).min()
    };
    memberships.lines().filter_map(room_on).min()
}

fn room(group: &Path, version: &Version) -> Option<u64> {
    let number = |file| read_to_string(group.join(file)).ok()?.trim().parse::<u64>().ok();
    let limit = version.limits.iter().copied().filter_map(number).min()?;
    let usage = number(version.usage)?;
    let statistics = read_to_string(group.join("memory.stat")).unwrap_or_default();
    let cache = (statistics.lines().filter_map(|line| line.split_once(' ')))
        .filter(|(name, _)| version.cache.contains(name))
        .filter_map(|(_, bytes)| bytes.parse::<u64>().ok());
    Some(limit.saturating_sub(usage.saturating_sub(cache.sum())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn siblings_count_the_cache_does_not_and_a_full_group_has_no_room() {
        for (version, membership) in VERSIONS.iter().zip(["0::/jobs/mine", "4:memory:/jobs/mine"]) {
            let root = tempfile::tempdir().unwrap();
            let fill = |group: &str, limit: &str, usage: u64, cache: u64| {
                let group = root.path().join(version.controller).join(group);
                std::fs::create_dir_all(&group).unwrap();
                let write = |file, text: String| std::fs::write(group.join(file), text).unwrap();
                write(version.limits[version.limits.len() - 1], format!("{limit}\n"));
                write(version.usage, format!("{usage}\n"));
                write("memory.stat", format!("anon 7\n{} {cache}\n", version.cache[1]));
            };
            fill("jobs/mine", "max", 10, 0);
            assert_eq!(least_room(membership, root.path()), None);
            fill("jobs", "1000", 900, 300);
            assert_eq!(least_room(membership, root.path()), Some(400));
            fill("jobs/mine", "10", 10, 0);
            assert_eq!(least_room(membership, root.path()), Some(0));
        }
    }
}
