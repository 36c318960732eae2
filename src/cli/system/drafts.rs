//! Files that are half written, and must not outlive the run.

use super::lock;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A hidden file that is removed when this is dropped, or when a signal ends the run.
pub struct Draft {
    path: PathBuf,
}

impl Draft {
    pub fn beside(target: &Path) -> anyhow::Result<(Draft, File)> {
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut drafts = lock(&DRAFTS);
        // Made the plain way, since a temporary file is otherwise private to its owner.
        let (file, path) = tempfile::Builder::new()
            .prefix(".sudoku-sat-")
            .make_in(folder.unwrap_or(".".as_ref()), |path| File::create_new(path))?
            .keep()?;
        drafts.push(path.clone());
        Ok((Draft { path }, file))
    }

    pub fn rename_to(&self, target: &Path) -> io::Result<()> {
        let mut drafts = lock(&DRAFTS);
        fs::rename(&self.path, target)?;
        drafts.retain(|path| *path != self.path);
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let mut drafts = lock(&DRAFTS);
        if let Some(index) = drafts.iter().position(|path| *path == self.path) {
            let _ = fs::remove_file(drafts.swap_remove(index));
        }
    }
}

/// For a run about to exit. The list stays locked, so that no other thread starts a file.
pub fn remove_all() {
    let drafts = lock(&DRAFTS);
    for path in drafts.iter() {
        let _ = fs::remove_file(path);
    }
    std::mem::forget(drafts);
}
