//! One place that puzzles come from: a file, standard input, an argument itself, or a demo.

use crate::cli::system::terminal;
use anyhow::{anyhow, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use sudoku_sat::format::looks_like_a_puzzle;
use sudoku_sat::{ParseError, Puzzle, ReadOptions, Reader, Record, Shape};

enum SourceKind {
    Stdin,
    File(PathBuf),
    Text(String),
}

pub struct Source {
    /// What messages call it.
    pub name: Arc<str>,
    kind: SourceKind,
}

impl Source {
    pub fn stdin() -> Source {
        Source { name: "stdin".into(), kind: SourceKind::Stdin }
    }

    pub fn text(name: &str, text: &str) -> Source {
        Source { name: name.into(), kind: SourceKind::Text(text.into()) }
    }

    /// What an argument stands for. A file of that name comes before a puzzle typed out.
    pub fn named(argument: &Path) -> Source {
        match argument.to_str() {
            Some("-") => Source::stdin(),
            Some(text) if looks_like_a_puzzle(text) && !argument.exists() => {
                Source::text("argument", text)
            }
            _ => Source {
                name: argument.to_string_lossy().into(),
                kind: SourceKind::File(argument.into()),
            },
        }
    }

    pub fn is_stdin(&self) -> bool {
        matches!(self.kind, SourceKind::Stdin)
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.kind {
            SourceKind::File(path) => Some(path),
            _ => None,
        }
    }

    /// Its size, unless it is a pipe.
    pub fn bytes(&self) -> Option<u64> {
        match &self.kind {
            SourceKind::Stdin => None,
            SourceKind::File(path) => {
                path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
            }
            SourceKind::Text(text) => Some(text.len() as u64),
        }
    }

    pub fn reader(&self, options: ReadOptions) -> Reader<'static> {
        match &self.kind {
            SourceKind::Stdin => {
                Reader::with_options(std::io::stdin(), options).watching(terminal::stdin_is_idle)
            }
            SourceKind::Text(text) => {
                Reader::with_options(std::io::Cursor::new(text.clone()), options)
            }
            SourceKind::File(path) => Reader::open(path, options),
        }
    }

    /// The first puzzle, and whether anything follows it.
    pub fn first_puzzle(&self, options: ReadOptions) -> anyhow::Result<(Record, bool)> {
        let mut reader = self.reader(options);
        let first = reader.first().map_err(|error| self.error(&error))?;
        Ok((first, reader.next().is_some()))
    }

    /// A reading error that ends the run.
    pub fn error(&self, error: &ParseError) -> anyhow::Error {
        anyhow!(locate(&self.name, error))
    }

    pub fn print_warnings(&self, record: &Record) {
        for warning in &record.warnings {
            terminal::note(format_args!("{}: warning: {warning}", self.name));
        }
    }
}

/// A reading error with the name of its source.
pub fn locate(source: &str, error: &ParseError) -> String {
    format!("{source}{} {error}", if error.line.is_some() { "," } else { ":" })
}

/// The puzzle that `--puzzle` names.
pub fn one_puzzle(
    path: &Path,
    shape: Option<Shape>,
    ignores_unread: bool,
) -> anyhow::Result<Puzzle> {
    let source = Source::named(path);
    let mut options = ReadOptions::default();
    options.shape = shape;
    options.ignores_unread = ignores_unread;
    let (record, has_more) = source.first_puzzle(options)?;
    ensure!(!has_more, "--puzzle takes one puzzle, but {} holds more", source.name);
    source.print_warnings(&record);
    Ok(record.puzzle)
}
