//! Writes files so that a failure half way loses nothing.

use anyhow::{Context, bail};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use sudoku_sat::{Form, Puzzle, Reader, Record, Syntax};

/// Fills a new file beside the target, and renames it into place once it is whole.
pub fn atomically<T>(
    path: &Path,
    fill: impl FnOnce(&mut File) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let write = || {
        // Through a link, it is the file at the other end that changes.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let existing = fs::metadata(&target).ok();
        match &existing {
            Some(old) if !old.is_file() => bail!("it is not a regular file"),
            Some(old) if old.permissions().readonly() => bail!("it is read-only"),
            _ => {}
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut builder = tempfile::Builder::new();
        // Made the plain way, since a temporary file is otherwise private to its owner.
        let mut draft = builder
            .prefix(".sudoku-sat-")
            .make_in(folder.unwrap_or(".".as_ref()), |path| File::create_new(path))?;
        let result = fill(draft.as_file_mut())?;
        if let Some(old) = existing {
            draft.as_file().set_permissions(old.permissions())?;
            draft.as_file().sync_all()?;
        }
        draft.persist(&target)?;
        Ok(result)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Saves a puzzle that was loaded as `original`, in a form that holds all of it.
pub fn puzzle(path: &Path, puzzle: &Puzzle, original: &Record) -> anyhow::Result<()> {
    refuse_to_lose(path).with_context(|| format!("will not replace {}", path.display()))?;
    let wanted = match path.extension().and_then(|extension| extension.to_str()) {
        Some("pl") => Form::Term,
        Some("json") => Form::Json,
        Some("sdm") => Form::Line,
        _ => Form::answering(original.syntax),
    };
    let mut texts =
        [wanted, Form::Grid].into_iter().map(|form| original.write_puzzle(puzzle, form));
    let text = texts
        .find(|text| text.parse().as_ref() == Ok(puzzle))
        .unwrap_or_else(|| puzzle.to_json() + "\n");
    atomically(path, |file| Ok(file.write_all(text.as_bytes())?))
}

/// Only an empty file, or one that holds a single puzzle and little else, may be replaced.
fn refuse_to_lose(path: &Path) -> anyhow::Result<()> {
    if !fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(());
    }
    let mut records = Reader::new(File::open(path)?);
    match (records.next(), records.next()) {
        (_, Some(_)) => bail!("it holds a collection; save under another name"),
        (Some(Ok(Record { syntax: Syntax::FPuzzles | Syntax::Xml, .. })), _) => {
            bail!("its title and other details would be lost; save under another name")
        }
        (Some(Ok(_)), None) => Ok(()),
        _ => bail!("it does not hold a puzzle; save under another name"),
    }
}
