//! The processor time and the memory that a child has used, as the operating system tells them.
//!
//! Linux starts a child's peak memory at what it had from its parent. So the peak that it gives at
//! the end says nothing of a child that is smaller than that, and such a child is watched instead.

use crate::deadline::Duration;
use crate::sat::Resources;
use std::fs;
use std::io;
use std::process::{self, Child, Command, ExitStatus};

/// What a child may touch of our code before it becomes the other program, in bytes.
const SLACK: u64 = 1 << 20;
/// No program is much smaller than this, so up to here a peak that may be ours is near enough.
const SMALL: u64 = 4 << 20;

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    cpu: Option<Duration>,
    /// In bytes, the most that it can have had from us.
    inherited: Option<u64>,
    /// In bytes, as given at the end.
    final_peak: Option<u64>,
    /// In bytes, the most that one of its processes was seen to have had.
    watched_peak: Option<u64>,
}

impl Usage {
    /// For a command that is about to be started.
    pub fn of(command: &mut Command) -> Usage {
        // Naming a group, though it is our own, has the child made by `fork`. It then starts from
        // the present size of our heap, and not from the most that we have ever had resident.
        #[cfg(target_os = "linux")]
        std::os::unix::process::CommandExt::gid(command, rustix::process::getgid().as_raw());
        #[cfg(not(target_os = "linux"))]
        let _ = command;
        let inherited = memory(process::id(), "RssAnon:").map(|heap| heap + SLACK);
        Usage { inherited, ..Usage::default() }
    }

    /// Looks at a running process, and at those that it has started.
    pub fn watch(&mut self, process: u32) {
        self.watched_peak = self.watched_peak.max(memory(process, "VmHWM:"));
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
        let inherited = self.final_peak.filter(|&peak| Some(peak) <= self.inherited);
        // Some solvers only ask the system, and round what it says.
        let is_ours =
            |memory: u64| inherited.is_some_and(|peak| peak.abs_diff(memory) < peak / 100);
        let measured = match inherited {
            Some(peak) => self.watched_peak.or((peak <= SMALL).then_some(peak)),
            None => self.final_peak,
        };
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

/// A size from the status of a running process, in bytes. Only Linux tells.
fn memory(process: u32, field: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(field))?;
    Some(line.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10)
}
