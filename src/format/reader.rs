//! Reads a stream in blocks, in constant memory, and never waits while it has a record to give.

use super::parser::Parser;
use super::{Item, MAX_LINE_BYTES, ParseError, ReadOptions, Record};
use std::io::{ErrorKind, Read};

/// Large enough to keep the vector lanes full, and small enough to stay in the cache.
const BLOCK_BYTES: usize = 256 << 10;
const MAX_CELLS_IN_BATCH: usize = 1 << 20;

/// An iterator over the puzzles in a stream, in whichever forms they are written.
///
/// A bad record gives an error, and reading goes on. Input with no puzzle gives one error.
///
/// ```
/// let text = "# two puzzles\n.....1..1.43.31.\n[[1,x,x,x],[x,x,2,x],[x,3,x,x],[x,x,x,4]]\n";
/// let lines: Vec<u64> = sudoku_sat::Reader::new(text.as_bytes()).flatten().map(|r| r.line).collect();
/// assert_eq!(lines, [2, 3]);
/// ```
pub struct Reader<'a> {
    input: Box<dyn Read + Send + 'a>,
    /// The bytes not yet parsed are `buffer[start..end]`, with no line end before `scanned`.
    buffer: Vec<u8>,
    start: usize,
    scanned: usize,
    end: usize,
    bytes_read: u64,
    follows_carriage_return: bool,
    parser: Parser,
    has_found_any: bool,
    is_idle: Option<fn() -> bool>,
    batch: std::vec::IntoIter<Item>,
}

impl<'a> Reader<'a> {
    /// A reader that recognises the form by itself.
    pub fn new(input: impl Read + Send + 'a) -> Self {
        Reader::with_options(input, ReadOptions::default())
    }

    /// A reader with some of its choices made for it.
    pub fn with_options(input: impl Read + Send + 'a, options: ReadOptions) -> Self {
        Reader {
            input: Box::new(crate::text::as_utf8(input)),
            buffer: Vec::new(),
            start: 0,
            scanned: 0,
            end: 0,
            bytes_read: 0,
            follows_carriage_return: false,
            parser: Parser::new(options),
            has_found_any: false,
            is_idle: None,
            batch: Vec::new().into_iter(),
        }
    }

    /// Some rows can be judged only by what follows them. `is_idle` tells when nothing is coming
    /// for now, so that a program that writes such a puzzle and waits still gets its answer.
    pub fn watching(self, is_idle: fn() -> bool) -> Self {
        Reader { is_idle: Some(is_idle), ..self }
    }

    /// A reader of a file. If that cannot be opened, the one record is the error.
    pub fn open(path: &std::path::Path, options: ReadOptions) -> Self {
        match std::fs::File::open(path) {
            Ok(file) => Reader::with_options(file, options),
            Err(error) => {
                let mut reader = Reader::new(std::io::empty());
                reader.parser.stop(ParseError::whole(error));
                reader
            }
        }
    }

    /// How many bytes have been parsed.
    pub fn position(&self) -> u64 {
        self.bytes_read - (self.end - self.start) as u64
    }

    /// The next record, where there must be one.
    pub fn first(&mut self) -> Result<Record, ParseError> {
        self.next().unwrap_or_else(|| Err(no_puzzle()))
    }

    /// The one puzzle that the input must hold.
    pub(crate) fn only(mut self) -> Result<Record, ParseError> {
        let first = self.first()?;
        match self.next() {
            Some(second) => Err(ParseError::on(second?.line, "a second puzzle, expected only one")),
            None => Ok(first),
        }
    }

    /// The records that can be had without waiting for more input, at least one.
    pub fn next_batch(&mut self) -> Option<Vec<Item>> {
        loop {
            self.parse_lines();
            let output = &mut self.parser.output;
            if !output.items.is_empty() {
                (self.has_found_any, output.cells) = (true, 0);
                return Some(std::mem::take(&mut output.items));
            } else if output.is_stopped {
                return None;
            } else if !self.is_idle.is_some_and(|is_idle| self.parser.settle_if(is_idle)) {
                self.read_block();
            }
        }
    }

    fn parse_lines(&mut self) {
        while self.start < self.end
            && !self.parser.output.is_stopped
            && self.parser.output.cells < MAX_CELLS_IN_BATCH
        {
            if std::mem::take(&mut self.follows_carriage_return) && self.buffer[self.start] == b'\n'
            {
                self.start += 1;
            }
            self.start += self.parser.take_classic_lines(&self.buffer[self.start..self.end]);
            self.scanned = self.scanned.max(self.start);
            let Some(offset) = memchr::memchr2(b'\n', b'\r', &self.buffer[self.scanned..self.end])
            else {
                self.scanned = self.end;
                return;
            };
            let line_end = self.scanned + offset;
            self.follows_carriage_return = self.buffer[line_end] == b'\r';
            self.parser.take_line(&self.buffer[self.start..line_end]);
            self.start = line_end + 1;
        }
    }

    fn read_block(&mut self) {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.end, self.scanned) = (self.end - self.start, self.end - self.start);
        self.start = 0;
        let line = self.parser.line + 1;
        if self.end > MAX_LINE_BYTES {
            let cause = "the line is over the line length limit of 16 MiB; put each puzzle or row on its own line";
            return self.parser.stop(ParseError::on(line, cause));
        }
        if self.buffer.is_empty() {
            // Zeroed memory comes untouched from the system, so a small input pays for little of it.
            self.buffer = vec![0; BLOCK_BYTES];
        } else if self.end > self.buffer.len() / 2 {
            self.buffer.resize(self.end + BLOCK_BYTES, 0);
        }
        match self.input.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.finish(),
            Ok(length) => {
                (self.end, self.bytes_read) = (self.end + length, self.bytes_read + length as u64)
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => self.parser.stop(ParseError::whole(error)),
        }
    }

    fn finish(&mut self) {
        if self.end > 0 {
            self.parser.take_line(&self.buffer[..self.end]);
        }
        self.parser.finish();
        if !self.has_found_any && self.parser.output.items.is_empty() {
            let error = self.parser.first_doubt.take().unwrap_or_else(no_puzzle);
            self.parser.output.complain(error);
        }
    }
}

fn no_puzzle() -> ParseError {
    ParseError::whole("no puzzle found")
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.batch.len() == 0 {
            self.batch = self.next_batch()?.into_iter();
        }
        self.batch.next().map(Item::into_record)
    }
}
