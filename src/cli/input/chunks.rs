//! The records of all the sources, in chunks.

use super::source::Source;
use super::table::{Columns, OutputTable, RowCursor};
use crate::cli::flags::Target;
use std::collections::VecDeque;
use std::sync::Arc;
use sudoku_sat::format::Item;
use sudoku_sat::{ReadOptions, Reader};

/// What a run is to read.
pub struct Input {
    pub sources: Vec<Source>,
    pub options: ReadOptions,
    table: Option<OutputTable>,
}

impl Input {
    pub fn new(sources: Vec<Source>, options: ReadOptions) -> Input {
        Input { sources, options, table: None }
    }

    /// If the target is a table, its rows are those of the input with these columns added.
    pub fn adding_columns(self, to: Option<Target>, columns: Columns) -> Input {
        if to == Some(Target::Csv) { self.with_table(OutputTable::adding(columns)) } else { self }
    }

    /// If the input starts with a row of CSV, the output is a table with the same columns.
    pub fn keeping_csv(self) -> Input {
        self.with_table(OutputTable::only_for_csv())
    }

    fn with_table(mut self, table: OutputTable) -> Input {
        self.options.keeps_rows = true;
        self.table = Some(table);
        self
    }

    pub fn chunks(self) -> Chunks {
        Chunks {
            bytes: self.sources.iter().map(Source::bytes).sum(),
            read_ahead: VecDeque::new(),
            open: None,
            unopened: self.sources.into_iter(),
            options: self.options,
            table: self.table,
        }
    }
}

/// Records from one source that are answered together. There is at least one.
pub struct Chunk {
    pub source: Arc<str>,
    pub items: Vec<Item>,
    /// Its share of the input, for the progress bar.
    pub bytes: u64,
    pub cursor: RowCursor,
}

/// Each chunk has as many records as can be had without waiting.
pub struct Chunks {
    /// The size of the whole input, unless some of it comes through a pipe.
    pub bytes: Option<u64>,
    read_ahead: VecDeque<Chunk>,
    /// The source that is being read, by name.
    open: Option<(Arc<str>, Reader<'static>)>,
    unopened: std::vec::IntoIter<Source>,
    options: ReadOptions,
    table: Option<OutputTable>,
}

impl Chunks {
    /// Takes the only chunk, if the input is known to hold just one record. A pipe cannot be asked
    /// whether more is coming.
    pub fn take_lone(&mut self) -> Option<Chunk> {
        self.bytes?;
        let first = self.read()?;
        let second = if first.items.len() == 1 { self.read() } else { None };
        if first.items.len() == 1 && second.is_none() {
            return Some(first);
        }
        self.read_ahead.push_back(first);
        self.read_ahead.extend(second);
        None
    }

    fn read(&mut self) -> Option<Chunk> {
        loop {
            if let Some((source, reader)) = &mut self.open {
                let before = Reader::position(reader);
                if let Some(items) = reader.next_batch() {
                    let bytes = Reader::position(reader) - before;
                    let mut cursor = RowCursor::new(reader.take_rows());
                    if let Some(table) = &mut self.table {
                        table.admit(source, &items, &mut cursor);
                    }
                    return Some(Chunk { source: source.clone(), items, bytes, cursor });
                }
            }
            self.open = None;
            let source = self.unopened.next()?;
            self.open = Some((source.name.clone(), source.reader(self.options.clone())));
        }
    }
}

impl Iterator for Chunks {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        self.read_ahead.pop_front().or_else(|| self.read())
    }
}
