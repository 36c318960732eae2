//! The processor time and the memory that a child has used, as the operating system tells them.
//!
//! Linux starts a child's peak memory at its parent's. So the peak that it gives at the end says
//! nothing of a child that is smaller than we are, and such a child is watched while it runs.

use crate::deadline::Duration;
use crate::sat::Resources;
use std::fs;
use std::io;
use std::process::{Child, ExitStatus};

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    cpu: Option<Duration>,
    /// In bytes, as given at the end.
    final_peak: Option<u64>,
    /// In bytes, the most that one of its processes was seen to have had.
    watched_peak: Option<u64>,
}

impl Usage {
    /// Looks at a running process, and at those that it has started.
    pub fn watch(&mut self, process: u32) {
        self.watched_peak = self.watched_peak.max(peak_memory(process));
        let children = fs::read_to_string(format!("/proc/{process}/task/{process}/children"));
        for child in children.unwrap_or_default().split_whitespace().flat_map(str::parse) {
            self.watch(child);
        }
    }

    /// Collects a child that has ended.
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    pub fn reap(&mut self, mut child: Child) -> io::Result<ExitStatus> {
        let wait4::ResUse { status, rusage } = wait4::Wait4::wait4(&mut child)?;
        self.cpu = Some(rusage.utime + rusage.stime);
        self.final_peak = Some(rusage.maxrss);
        Ok(status)
    }

    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    pub fn reap(&mut self, mut child: Child) -> io::Result<ExitStatus> {
        child.wait()
    }

    /// What the program says of itself, and the system's figures for the rest.
    pub fn with_report(self, report: Resources) -> Resources {
        let inherited =
            self.final_peak.filter(|&peak| Some(peak) <= peak_memory(std::process::id()));
        // Some solvers only ask the system, and round what it says.
        let is_ours =
            |memory: u64| inherited.is_some_and(|peak| peak.abs_diff(memory) < peak / 100);
        let measured = if inherited.is_some() { self.watched_peak } else { self.final_peak };
        Resources {
            cpu: report.cpu.or(self.cpu),
            memory: report.memory.filter(|&memory| !is_ours(memory)).or(measured),
        }
    }
}

/// It leaves the child to be reaped, so that its number is not yet free for another process.
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub(super) fn has_ended(child: &mut Child) -> io::Result<bool> {
    use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(waitid(WaitId::Pid(Pid::from_child(child)), options)?.is_some())
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub(super) fn has_ended(child: &mut Child) -> io::Result<bool> {
    Ok(child.try_wait()?.is_some())
}

/// The most that a running process has had resident, in bytes. Only Linux tells.
fn peak_memory(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10)
}
