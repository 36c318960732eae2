//! Every file is written here: whole or not at all, and never over an input.

use super::drafts::Draft;
use super::{lock, terminal};
use crate::cli::exit::Exit;
use anyhow::{Context, bail};
use file_id::FileId;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::{LazyLock, Mutex};

/// The files that this run reads, known by identity since a file can have many names.
static INPUTS: Mutex<BTreeSet<FileId>> = Mutex::new(BTreeSet::new());

static STDOUT: LazyLock<Option<FileId>> = LazyLock::new(|| identity("/dev/stdout".as_ref()));

/// Only a regular file has anything to lose.
fn identity(path: &Path) -> Option<FileId> {
    path.is_file().then(|| file_id::get_file_id(path).ok()).flatten()
}

/// Whether standard output goes to this file.
pub fn is_stdout(path: &Path) -> bool {
    STDOUT.is_some() && identity(path) == *STDOUT
}

/// Keeps this run from writing over a file that it reads. If standard output goes to that file,
/// the run ends here: it would read its own answers until the disk was full.
pub fn protect(input: &Path) {
    let Some(file) = identity(input) else { return };
    if Some(file) == *STDOUT {
        terminal::note(format_args!("{} is both an input and the output", input.display()));
        terminal::exit(Exit::BadInput);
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
pub fn write(
    path: &Path,
    mut fill: impl FnMut(&mut File) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    check_output(path)?;
    replace(path, &mut fill).with_context(|| format!("cannot write {}", path.display()))
}

pub fn write_bytes(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    write(path, |file| Ok(file.write_all(bytes)?))
}

fn replace(
    path: &Path,
    fill: &mut dyn FnMut(&mut File) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    terminal::clean_up_on_signal(|| {});
    // Through a link, it is the file at the other end that changes.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let (draft, mut file) = Draft::beside(&target)?;
    let old = fs::metadata(&target).ok();
    if let Some(old) = &old {
        file.set_permissions(old.permissions())?;
    }
    fill(&mut file)?;
    if old.is_some() {
        file.sync_all()?;
    }
    drop(file);
    Ok(draft.rename_to(&target)?)
}
