//! Where puzzles come from: files, standard input, the arguments themselves, or a demo.

use super::options::RuleArgs;
use super::pictures::Target;
use super::tables::{Columns, Cursor, Table};
use super::{files, terminal};
use anyhow::anyhow;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use sudoku_sat::format::{Item, looks_like_a_puzzle};
use sudoku_sat::{ParseError, ReadOptions, Reader, Record, Syntax};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Demo {
    /// Singles solve it
    Easy,
    /// It needs chains
    Hard,
    /// It has 17 givens, the fewest possible
    #[value(name = "17")]
    Seventeen,
}

/// How to read puzzles, wherever they come from.
#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct ReadArgs {
    /// Use a built-in puzzle in place of a file
    #[arg(long, value_name = "NAME")]
    demo: Option<Demo>,
    /// The form of the input [default: recognised]
    #[arg(long, value_name = "FORM")]
    from: Option<Syntax>,
    /// The column of a table, or the key of JSON objects, that holds the puzzle [default: recognised]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl ReadArgs {
    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.syntax, options.shape, options.rules) =
            (self.from, self.rules.block, self.rules.rules());
        options.column = self.column.clone();
        options
    }

    pub fn demo(&self) -> Option<Source> {
        self.demo.map(|demo| {
            Source::text(
                "demo",
                match demo {
                    Demo::Easy => include_str!("../../puzzles/example.pl"),
                    Demo::Hard => include_str!("../../puzzles/hard.pl"),
                    Demo::Seventeen => include_str!("../../puzzles/17-clue.pl"),
                },
            )
        })
    }
}

#[derive(clap::Args)]
pub struct InputArgs {
    /// Files of puzzles, - for standard input, or a puzzle itself [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
}

impl InputArgs {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.read.demo.is_none()
    }

    pub fn open(&self) -> Input {
        self.open_or(Source::stdin())
    }

    pub fn open_or(&self, default: Source) -> Input {
        for file in self.files.iter().map(PathBuf::as_path).chain([Path::new("/dev/stdin")]) {
            files::protect(file);
        }
        let files = self.files.iter().map(|file| Source::named(file));
        let sources = match self.is_empty() {
            true => vec![default],
            false => self.read.demo().into_iter().chain(files).collect(),
        };
        Input { sources, options: self.read.options(), table: None }
    }
}

enum Origin {
    Stdin,
    File(PathBuf),
    Text(String),
}

pub struct Source {
    /// What messages call it.
    pub name: Arc<str>,
    origin: Origin,
}

impl Source {
    fn stdin() -> Source {
        Source { name: "stdin".into(), origin: Origin::Stdin }
    }

    pub fn text(name: &str, text: &str) -> Source {
        Source { name: name.into(), origin: Origin::Text(text.into()) }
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
                origin: Origin::File(argument.into()),
            },
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) => Some(path),
            _ => None,
        }
    }

    fn bytes(&self) -> Option<u64> {
        match &self.origin {
            Origin::Stdin => None,
            Origin::File(path) => {
                path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
            }
            Origin::Text(text) => Some(text.len() as u64),
        }
    }

    pub fn reader(&self, options: ReadOptions) -> Reader<'static> {
        match &self.origin {
            Origin::Stdin => {
                Reader::with_options(std::io::stdin(), options).watching(terminal::stdin_is_idle)
            }
            Origin::Text(text) => Reader::with_options(std::io::Cursor::new(text.clone()), options),
            Origin::File(path) => Reader::open(path, options),
        }
    }

    /// The first puzzle, and whether anything follows it.
    pub fn first_puzzle(&self, options: ReadOptions) -> anyhow::Result<(Record, bool)> {
        let mut reader = self.reader(options);
        let first = reader.first().map_err(|error| anyhow!(locate(&self.name, &error)))?;
        Ok((first, reader.next().is_some()))
    }
}

/// A reading error with the name of its source.
pub fn locate(source: &str, error: &ParseError) -> String {
    format!("{source}{} {error}", if error.line.is_some() { "," } else { ":" })
}

/// Records from one source that are answered together.
pub struct Chunk {
    pub source: Arc<str>,
    pub items: Vec<Item>,
    /// Its share of the input, for the progress bar.
    pub bytes: u64,
    pub cursor: Cursor,
}

pub struct Input {
    pub sources: Vec<Source>,
    pub options: ReadOptions,
    table: Option<Table>,
}

impl Input {
    /// If the target is a table, its rows are those of the input with these columns added.
    pub fn tabled(mut self, to: Option<Target>, columns: Columns) -> Input {
        if to == Some(Target::Csv) {
            (self.options.keeps_rows, self.table) = (true, Some(Table::adding(columns)));
        }
        self
    }

    /// If the input starts with a row of CSV, the output is a table with the same columns.
    pub fn tabled_in_kind(mut self) -> Input {
        (self.options.keeps_rows, self.table) = (true, Some(Table::in_kind()));
        self
    }

    /// The records, in chunks of as many as can be had without waiting.
    pub fn chunks(self) -> Chunks {
        let bytes = self.sources.iter().map(Source::bytes).sum();
        let rest = self.sources.into_iter().flat_map(move |source| {
            let mut reader = source.reader(self.options.clone());
            std::iter::from_fn(move || {
                let before = reader.position();
                let items = reader.next_batch()?;
                Some(Chunk {
                    source: source.name.clone(),
                    items,
                    bytes: reader.position() - before,
                    cursor: Cursor::new(reader.take_rows()),
                })
            })
        });
        let mut table = self.table;
        let rest = rest.map(move |mut chunk| {
            if let Some(table) = &mut table {
                table.admit(&chunk.source, &chunk.items, &mut chunk.cursor);
            }
            chunk
        });
        Chunks { bytes, ahead: VecDeque::new(), rest: Box::new(rest) }
    }
}

pub struct Chunks {
    /// The size of the whole input, unless some of it comes through a pipe.
    pub bytes: Option<u64>,
    ahead: VecDeque<Chunk>,
    rest: Box<dyn Iterator<Item = Chunk> + Send>,
}

impl Chunks {
    /// Takes the only record, with the name of its source and its row, if there is known to be just one.
    /// A pipe cannot be asked whether more is coming.
    pub fn take_lone(&mut self) -> Option<(Arc<str>, Item, Cursor)> {
        self.bytes?;
        self.ahead.extend(self.rest.next());
        if self.ahead.front()?.items.len() == 1 {
            self.ahead.extend(self.rest.next());
        }
        if self.ahead.iter().map(|chunk| chunk.items.len()).sum::<usize>() > 1 {
            return None;
        }
        let Chunk { source, mut items, cursor, .. } = self.ahead.pop_front()?;
        Some((source, items.pop()?, cursor))
    }
}

impl Iterator for Chunks {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        self.ahead.pop_front().or_else(|| self.rest.next())
    }
}
