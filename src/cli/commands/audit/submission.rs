//! What is handed in: formulas, folders of them, and encoders.

use super::findings::{Findings, Mark};
use crate::cli::input::raw;
use crate::cli::system::files;
use anyhow::anyhow;
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use sudoku_sat::audit::Audit;
use sudoku_sat::dimacs::CnfFile;
use sudoku_sat::{Error, ExternalEncoder};

pub enum Submission {
    Formula(PathBuf),
    Encoder(ExternalEncoder),
    /// Part of a folder that cannot be audited, and why.
    Unreadable(PathBuf, String),
}

impl Submission {
    /// The file, or what the folder holds at any depth, in order of name.
    pub fn all_at(path: &Path) -> Vec<Submission> {
        if raw::is_stdin(path) || !path.is_dir() {
            return vec![Submission::Formula(path.into())];
        }
        let unreadable =
            |path: &Path, cause: &str| vec![Submission::Unreadable(path.into(), cause.into())];
        let entries = match visible_entries(path) {
            Ok(entries) if entries.is_empty() => return unreadable(path, "the folder is empty"),
            Ok(entries) => entries,
            Err(error) => return unreadable(path, &error.to_string()),
        };
        let within = |entry: DirEntry| {
            // A link to a folder could lead round in a circle, and a pipe might never end.
            let path = entry.path();
            if path.is_file() || entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                Submission::all_at(&path)
            } else {
                unreadable(&path, "it is neither a regular file nor a folder")
            }
        };
        entries.into_iter().flat_map(within).collect()
    }

    pub fn mark(&self, audit: &Audit, timeout: Duration) -> Mark {
        let mut warnings = Vec::new();
        let (name, result) = match self {
            Submission::Formula(path) => {
                (raw::name(path), audit_file(path, audit, timeout, &mut warnings))
            }
            Submission::Encoder(encoder) => {
                let result = audit.clone().timeout(timeout).run_encoder(encoder);
                warnings.extend(result.iter().flat_map(|report| report.warnings.clone()));
                (encoder.to_string(), result.map(Findings::Encoder))
            }
            Submission::Unreadable(path, cause) => {
                (raw::name(path), Ok(Findings::Invalid(anyhow!("{cause}"))))
            }
        };
        let findings = result.unwrap_or_else(|error| match error {
            Error::GaveUp(_) => Findings::OutOfTime,
            error => Findings::Invalid(error.into()),
        });
        Mark { name, findings, warnings }
    }
}

/// Hidden files are left out, and so is the one that the marks are being written to.
fn visible_entries(folder: &Path) -> io::Result<Vec<DirEntry>> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| {
        !entry.file_name().as_encoded_bytes().starts_with(b".") && !files::is_stdout(&entry.path())
    });
    entries.sort_by_key(DirEntry::file_name);
    Ok(entries)
}

fn audit_file(
    path: &Path,
    audit: &Audit,
    timeout: Duration,
    warnings: &mut Vec<String>,
) -> Result<Findings, Error> {
    let start = Instant::now();
    let file = CnfFile::read(raw::open(path)?)?;
    warnings.extend_from_slice(file.warnings());
    let report = audit.clone().timeout(timeout.saturating_sub(start.elapsed())).run(&file)?;
    Ok(Findings::Formula(Box::new(report)))
}
