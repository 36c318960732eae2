//! Child processes and their scratch folders, tracked so that none outlives the program.

use crate::deadline::{Deadline, Duration, Stopwatch};
use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

struct Registration {
    child: Option<Child>,
    _folder: tempfile::TempDir,
}

impl Drop for Registration {
    fn drop(&mut self) {
        if let Some(child) = &mut self.child {
            // The whole group, since a solver is often a script that starts the real one.
            #[cfg(unix)]
            let _ = rustix::process::kill_process_group(
                rustix::process::Pid::from_child(child),
                rustix::process::Signal::KILL,
            );
            let _ = child.kill();
            let _ = child.wait();
        }
    }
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

    /// Runs the command until it ends, the deadline passes (`None`), or `watch` fails.
    pub fn run(
        &self,
        command: &mut Command,
        deadline: &Deadline,
        watch: impl Fn() -> io::Result<()>,
    ) -> io::Result<Option<ExitStatus>> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        self.with_child(|child| command.spawn().map(|spawned| *child = Some(spawned)))?;
        let start = Stopwatch::start();
        loop {
            let status =
                self.with_child(|child| child.as_mut().map_or(Ok(None), Child::try_wait))?;
            if status.is_some() || deadline.has_passed() {
                return Ok(status);
            }
            watch()?;
            // Naps of 1% of the time so far keep measured times within 1%.
            let nap = start.elapsed() / 100;
            std::thread::sleep(nap.clamp(Duration::from_micros(20), Duration::from_millis(20)));
        }
    }

    fn with_child<T>(&self, action: impl FnOnce(&mut Option<Child>) -> T) -> T {
        action(&mut registry().get_mut(&self.0).expect("a scratch folder is registered").child)
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        registry().remove(&self.0);
    }
}
