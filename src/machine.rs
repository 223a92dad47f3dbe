//! What this machine has: a name, cores, memory and disk.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use sysinfo::System;

pub fn host_name() -> String {
    System::host_name().unwrap_or_else(|| "an unnamed machine".to_owned())
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The least of the machine's memory, the limits of this process's cgroups, `ulimit -v`, and what
/// Slurm granted. It is read once, since that takes longer than a small count.
pub fn memory_limit() -> Option<u64> {
    static LIMIT: LazyLock<Option<u64>> = LazyLock::new(read_memory_limit);
    *LIMIT
}

fn read_memory_limit() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    let memberships = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limits = [
        Some(system.total_memory()),
        cgroup_limit(Path::new("/sys/fs/cgroup"), &memberships),
        address_space_limit(),
        // A job inherits the variables of the one that submitted it, so either of these may be stale.
        slurm_bytes("SLURM_MEM_PER_NODE"),
        slurm_limit_of_cpus(),
    ];
    limits.into_iter().flatten().filter(|&bytes| bytes > 0).min()
}

/// The limit that `ulimit -v` sets, where Linux shows it.
fn address_space_limit() -> Option<u64> {
    let limits = fs::read_to_string("/proc/self/limits").ok()?;
    let line = limits.lines().find_map(|line| line.strip_prefix("Max address space"))?;
    let soft_limit = line.split_whitespace().next()?;
    soft_limit.parse().ok()
}

fn number_in_variable(name: &str) -> Option<u64> {
    std::env::var(name).ok()?.parse().ok()
}

/// Slurm's variables count mebibytes.
fn slurm_bytes(variable: &str) -> Option<u64> {
    Some(number_in_variable(variable)?.saturating_mul(1 << 20))
}

fn slurm_limit_of_cpus() -> Option<u64> {
    let cpus = number_in_variable("SLURM_CPUS_ON_NODE")?;
    Some(slurm_bytes("SLURM_MEM_PER_CPU")?.saturating_mul(cpus))
}

/// The least limit of any group in `memberships`, which is the text of `/proc/self/cgroup`.
fn cgroup_limit(mount: &Path, memberships: &str) -> Option<u64> {
    memberships.lines().filter_map(|line| limit_of_membership(mount, line)).min()
}

/// `line` is `ID:CONTROLLERS:GROUP`, and names no controllers in version 2 of cgroups.
fn limit_of_membership(mount: &Path, line: &str) -> Option<u64> {
    let (_id, rest) = line.split_once(':')?;
    let (controllers, group) = rest.split_once(':')?;
    let (hierarchy, file) = if controllers.is_empty() {
        (mount.to_owned(), "memory.max")
    } else if controllers.split(',').any(|name| name == "memory") {
        (mount.join("memory"), "memory.limit_in_bytes")
    } else {
        return None;
    };
    let limit_of = |group: &Path| {
        let text = fs::read_to_string(hierarchy.join(group).join(file)).ok()?;
        text.trim().parse().ok()
    };
    // Slurm and systemd set the limit on an ancestor of the process's own group, so all are read.
    Path::new(group.trim_start_matches('/')).ancestors().filter_map(limit_of).min()
}

/// The bytes that can still be written at `path`, which need not exist yet.
pub fn free_disk(path: &Path) -> Option<u64> {
    let path = std::path::absolute(path).ok()?;
    let stats = path.ancestors().find_map(|folder| fs4::statvfs(folder).ok())?;
    // Some network file systems report no size at all.
    (stats.total_space() > 0).then(|| stats.available_space())
}

/// Hands freed memory back to the system. glibc would keep it, and it would count against the next
/// stage's budget.
pub fn release_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `malloc_trim` has no preconditions, and touches only free memory.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Makes glibc keep freed memory for the next task, in place of asking the system for fresh pages each time. It holds for the
/// whole process, so only the command does it.
pub fn reuse_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` has no preconditions, and changes only where later memory comes from.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 32 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 128 << 20);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_limit_of_any_ancestor_holds_in_both_cgroup_versions() {
        let mount = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("slurm/memory.max", "9000\n"),
            ("slurm/job/memory.max", "7000\n"),
            ("slurm/job/step/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "5000\n"),
        ] {
            let path = mount.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let limit = |memberships| cgroup_limit(mount.path(), memberships);
        assert_eq!(limit("0::/slurm/job/step\n"), Some(7000));
        assert_eq!(limit("4:cpu,memory:/hidden/by/a/container\n0::/\n"), Some(5000));
        assert_eq!(limit("3:cpuset:/slurm\n0::/other\n"), None);
    }
}
