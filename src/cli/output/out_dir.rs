//! The folder of `--out-dir`: a numbered file for each result.

use super::report::Report;
use crate::cli::system::{files, terminal};
use crate::prose::{count, printable};
use std::collections::HashSet;
use std::fs::File;
use std::path::Path;

/// The folder, and what this run has put in it.
pub struct OutDir<'a> {
    folder: &'a Path,
    extension: &'static str,
    stems: HashSet<String>,
    written: HashSet<String>,
}

/// Which result a file holds, counted from 1: that of a record, or one of several that it has.
#[derive(Clone, Copy)]
pub struct FileNumber {
    pub record: usize,
    pub part: Option<usize>,
}

impl From<usize> for FileNumber {
    fn from(record: usize) -> FileNumber {
        FileNumber { record, part: None }
    }
}

impl<'a> OutDir<'a> {
    pub fn new(folder: &'a Path, extension: &'static str) -> Self {
        OutDir { folder, extension, stems: HashSet::new(), written: HashSet::new() }
    }

    /// Writes a file that is named after the report's source, and prints its name.
    pub fn write(
        &mut self,
        number: FileNumber,
        report: &mut Report,
        fill: &mut dyn FnMut(&mut File) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        files::create_folder(self.folder)?;
        let stem = Path::new(&*report.source).file_stem().unwrap_or_default();
        // The name is printed for programs to open, so it must need no escapes.
        let stem = stem.to_string_lossy().replace(char::is_control, "_");
        let part = number.part.map_or(String::new(), |part| format!("-{part:04}"));
        let name = format!("{stem}-{:06}{part}.{}", number.record, self.extension);
        let path = self.folder.join(&name);
        self.stems.insert(stem);
        files::write(&path, fill)?;
        report.line(printable(path.display()));
        self.written.insert(name);
        Ok(())
    }

    /// A pattern such as `STEM-*.cnf` would take older files for part of this run.
    pub fn warn_of_older_files(&self) {
        let is_numbered = |name: &str| {
            let rest = name.strip_suffix(self.extension).and_then(|rest| rest.strip_suffix('.'));
            let stems = std::iter::successors(rest, |rest| {
                let (stem, number) = rest.rsplit_once('-')?;
                number.parse::<usize>().is_ok().then_some(stem)
            });
            stems.skip(1).any(|stem| self.stems.contains(stem))
        };
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let older: Vec<String> = entries
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .filter(|name| is_numbered(name) && !self.written.contains(name))
            .collect();
        if let Some(first) = older.iter().min() {
            terminal::note(format_args!(
                "warning: {} also holds {} that this run did not write, starting with {first}",
                self.folder.display(),
                count(older.len(), "older file"),
            ));
        }
    }
}
