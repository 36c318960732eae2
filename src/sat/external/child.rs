//! Child processes and their scratch folders, tracked so that none outlives the program.

use super::usage::{Usage, has_ended};
use crate::deadline::{Deadline, Duration, Stopwatch};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Room for the largest model or formula, but not for a program that prints for ever.
const MAX_OUTPUT_BYTES: u64 = 512 << 20;

struct Registration {
    child: Option<Child>,
    _folder: tempfile::TempDir,
}

impl Drop for Registration {
    fn drop(&mut self) {
        if let Some(child) = &mut self.child {
            kill_group(child);
            let _ = child.wait();
        }
    }
}

/// The whole group, since a program is often a script that starts the real one.
fn kill_group(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill();
}

/// How a child has ended, and what it has used.
pub(super) struct Ending {
    pub status: ExitStatus,
    pub usage: Usage,
}

fn registry() -> MutexGuard<'static, BTreeMap<PathBuf, Registration>> {
    static REGISTRY: Mutex<BTreeMap<PathBuf, Registration>> = Mutex::new(BTreeMap::new());
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every child and removes its files. For a program about to exit: the registry stays
/// locked, so that no other thread starts a child, or reports one that was ended as a crash.
pub(super) fn end_all_children() {
    let mut registry = registry();
    registry.clear();
    std::mem::forget(registry);
}

/// A temporary folder in which one child may run. Dropping it ends the child and removes the folder.
pub(super) struct ScratchFolder(PathBuf);

impl ScratchFolder {
    pub fn new() -> io::Result<ScratchFolder> {
        let mut registry = registry();
        let folder = tempfile::Builder::new().prefix("sudoku-sat-").tempdir()?;
        let path = folder.path().to_owned();
        registry.insert(path.clone(), Registration { child: None, _folder: folder });
        Ok(ScratchFolder(path))
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn stdout(&self) -> PathBuf {
        self.file("stdout")
    }

    pub fn stderr(&self) -> PathBuf {
        self.file("stderr")
    }

    /// Runs the command until it ends, the deadline passes (`None`), or it has written too much.
    pub fn run(&self, command: &mut Command, deadline: &Deadline) -> io::Result<Option<Ending>> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.stdout(File::create(self.stdout())?).stderr(File::create(self.stderr())?);
        let mut usage = Usage::of(command);
        let process = self
            .with_child(|child| command.spawn().map(|spawned| child.insert(spawned).id()))
            .map_err(|error| io::Error::other(format!("it could not be started: {error}")))?;
        let start = Stopwatch::start();
        loop {
            if let Some(status) = self.with_child(|child| reap_if_ended(child, &mut usage))? {
                return Ok(Some(Ending { status, usage }));
            } else if deadline.has_passed() {
                return Ok(None);
            }
            let written = fs::metadata(self.stdout())?.len() + fs::metadata(self.stderr())?.len();
            if written > MAX_OUTPUT_BYTES {
                return Err(io::Error::other("its output is over the limit of 512 MiB"));
            }
            usage.watch(process);
            // Naps of 1% of the time so far keep measured times within 1%.
            let nap = start.elapsed() / 100;
            std::thread::sleep(nap.clamp(Duration::from_micros(20), Duration::from_millis(20)));
        }
    }

    fn with_child<T>(&self, action: impl FnOnce(&mut Option<Child>) -> T) -> T {
        action(&mut registry().get_mut(&self.0).expect("a scratch folder is registered").child)
    }
}

/// Whatever the child has left running is ended with it.
fn reap_if_ended(slot: &mut Option<Child>, usage: &mut Usage) -> io::Result<Option<ExitStatus>> {
    let is_over = slot.as_mut().map_or(Ok(false), has_ended)?;
    let Some(mut child) = slot.take_if(|_| is_over) else { return Ok(None) };
    kill_group(&mut child);
    usage.reap(child).map(Some)
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        registry().remove(&self.0);
    }
}
