//! Every file is written here: whole or not at all, and never over an input.

use super::{Status, terminal};
use anyhow::{Context, bail};
use file_id::FileId;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

/// The files that this run reads, known by identity since a file can have many names.
static INPUTS: Mutex<BTreeSet<FileId>> = Mutex::new(BTreeSet::new());
/// The files that are half written.
static DRAFTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Only a regular file has anything to lose.
fn identity(path: &Path) -> Option<FileId> {
    path.is_file().then(|| file_id::get_file_id(path).ok()).flatten()
}

/// Keeps this run from writing over a file that it reads. If standard output goes to that file,
/// the run ends here: it would read its own answers until the disk was full.
pub fn protect(input: &Path) {
    static STDOUT: LazyLock<Option<FileId>> = LazyLock::new(|| identity("/dev/stdout".as_ref()));
    let Some(file) = identity(input) else { return };
    if Some(file) == *STDOUT {
        terminal::note(format_args!("{} is both an input and the output", input.display()));
        terminal::exit(Status::BadInput.code());
    }
    lock(&INPUTS).insert(file);
}

/// Fails as writing this file would, for a command that has long work to do first.
pub fn check_output(path: &Path) -> anyhow::Result<()> {
    let refusal = match fs::metadata(path) {
        Ok(old) if !old.is_file() => "it is not a regular file",
        Ok(old) if old.permissions().readonly() => "it is read-only",
        _ if identity(path).is_some_and(|file| lock(&INPUTS).contains(&file)) => {
            "it is one of the inputs; choose another name"
        }
        _ => return Ok(()),
    };
    bail!("cannot write {}: {refusal}", path.display())
}

pub fn create_folder(path: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

/// Fills a new file beside the target, and renames it into place once it is whole.
pub fn write<T>(
    path: &Path,
    fill: impl FnOnce(&mut File) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    check_output(path)?;
    // Through a link, it is the file at the other end that changes.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let write = || -> anyhow::Result<T> {
        let (draft, mut file) = Draft::beside(&target)?;
        let old = fs::metadata(&target).ok();
        if let Some(old) = &old {
            file.set_permissions(old.permissions())?;
        }
        let result = fill(&mut file)?;
        if old.is_some() {
            file.sync_all()?;
        }
        drop(file);
        draft.rename_to(&target)?;
        Ok(result)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A hidden file that is removed when this is dropped, or when a signal ends the run.
struct Draft(PathBuf);

impl Draft {
    fn beside(target: &Path) -> anyhow::Result<(Draft, File)> {
        terminal::clean_up_on_signal(|| {});
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut drafts = lock(&DRAFTS);
        // Made the plain way, since a temporary file is otherwise private to its owner.
        let (file, path) = tempfile::Builder::new()
            .prefix(".sudoku-sat-")
            .make_in(folder.unwrap_or(".".as_ref()), |path| File::create_new(path))?
            .keep()?;
        drafts.insert(path.clone());
        Ok((Draft(path), file))
    }

    fn rename_to(&self, target: &Path) -> std::io::Result<()> {
        let mut drafts = lock(&DRAFTS);
        fs::rename(&self.0, target)?;
        drafts.remove(&self.0);
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let mut drafts = lock(&DRAFTS);
        if drafts.remove(&self.0) {
            let _ = fs::remove_file(&self.0);
        }
    }
}

/// For a run about to exit. The list stays locked, so that no other thread starts a file.
pub fn remove_drafts() {
    let drafts = lock(&DRAFTS);
    for path in drafts.iter() {
        let _ = fs::remove_file(path);
    }
    std::mem::forget(drafts);
}
