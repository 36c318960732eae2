//! Cuts a stream into numbered lines, holding no more of it than a block and one line.

use super::source::Bytes;
use crate::format::ParseError;
use crate::format::read::MAX_LINE_BYTES;
use crate::text::{BLOCK_BYTES, as_utf8, without_mark};
use std::io::{self, BufRead, ErrorKind, Read};

pub struct Lines<'a> {
    input: Bytes<'a>,
    /// The bytes not yet taken are `buffer[start..end]`, with no line end before `scanned`.
    buffer: Vec<u8>,
    start: usize,
    scanned: usize,
    end: usize,
    is_exhausted: bool,
    /// The place of `buffer[start]`.
    number: u64,
    column: usize,
    /// Whether the last line ended in CR, so that an LF now is part of the same line end.
    follows_carriage_return: bool,
    is_packed: bool,
    puzzles: u64,
    bytes_since_puzzle: usize,
    /// The longest line, and how much a gzipped stream may unpack to with no puzzle in it. A stream
    /// of puzzles may be any length, since each is work that was asked for.
    max_bytes: usize,
}

impl<'a> Lines<'a> {
    /// With `keeps_bytes`, those that are not UTF-8 are held as they are.
    pub fn new(input: Bytes<'a>, is_packed: bool, keeps_bytes: bool) -> Self {
        let input: Bytes =
            if keeps_bytes { Box::new(without_mark(input)) } else { Box::new(as_utf8(input)) };
        Lines {
            input,
            // Zeroed memory comes untouched from the system, so a small input pays for little.
            buffer: vec![0; BLOCK_BYTES],
            start: 0,
            scanned: 0,
            end: 0,
            is_exhausted: false,
            number: 1,
            column: 1,
            follows_carriage_return: false,
            is_packed,
            puzzles: 0,
            bytes_since_puzzle: 0,
            max_bytes: MAX_LINE_BYTES,
        }
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn column(&self) -> usize {
        self.column
    }

    /// Whether the input has no more to add to what is held.
    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    pub fn held(&mut self) -> &[u8] {
        if self.start < self.end && std::mem::take(&mut self.follows_carriage_return) {
            self.start += usize::from(self.buffer[self.start] == b'\n');
        }
        &self.buffer[self.start..self.end]
    }

    /// Whether a whole line is held.
    pub fn has_line(&mut self) -> bool {
        if self.held().is_empty() {
            return false;
        }
        let from = self.scanned.max(self.start);
        let offset = memchr::memchr2(b'\n', b'\r', &self.buffer[from..self.end]);
        self.scanned = offset.map_or(self.end, |offset| from + offset);
        offset.is_some() || self.is_exhausted
    }

    /// The line that `has_line` found.
    pub fn line(&self) -> &[u8] {
        &self.buffer[self.start..self.scanned]
    }

    /// Ends the text here.
    pub fn abandon(&mut self) {
        self.start = self.end;
        self.scanned = self.end;
        self.is_exhausted = true;
    }

    /// Moves past the line that `has_line` found.
    pub fn skip_line(&mut self) {
        self.follows_carriage_return = self.buffer[self.scanned..self.end].starts_with(b"\r");
        self.start = self.end.min(self.scanned + 1);
        self.number += 1;
        self.column = 1;
    }

    /// Moves past whole lines that the caller has counted.
    pub fn skip(&mut self, lines: u64, bytes: usize) {
        self.start += bytes;
        self.number += lines;
        self.column = 1;
    }

    /// Tells how many puzzles have been found so far, for the limit on unpacking.
    pub fn note_puzzles(&mut self, puzzles: u64) {
        if std::mem::replace(&mut self.puzzles, puzzles) != puzzles {
            self.bytes_since_puzzle = 0;
        }
    }

    pub fn limit_to(&mut self, max_bytes: usize) {
        self.max_bytes = max_bytes;
    }

    /// Waits for more of the input.
    pub fn fill(&mut self) -> Result<(), ParseError> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.scanned = self.scanned.saturating_sub(self.start);
        self.end -= self.start;
        self.start = 0;
        let mebibytes = self.max_bytes >> 20;
        if self.is_packed && self.bytes_since_puzzle > self.max_bytes {
            let cause = format!(
                "the gzipped text is over the unpacked size limit of {mebibytes} MiB \
                 with no puzzle in it; unpack it first"
            );
            return Err(ParseError::on(self.number, cause));
        } else if self.end > self.max_bytes {
            let cause = format!(
                "the line is over the line length limit of {mebibytes} MiB; \
                 put each puzzle or row on its own line"
            );
            return Err(ParseError::on(self.number, cause));
        } else if self.end > self.buffer.len() / 2 {
            self.buffer.resize(self.end + BLOCK_BYTES, 0);
        }
        match self.input.read(&mut self.buffer[self.end..]) {
            Ok(length) => {
                self.is_exhausted = length == 0;
                self.end += length;
                self.bytes_since_puzzle = self.bytes_since_puzzle.saturating_add(length);
                Ok(())
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
            Err(error) if self.is_packed => {
                let cause = format!("the gzip file is damaged or cut short: {error}");
                Err(ParseError::on(self.number, cause))
            }
            Err(error) => Err(ParseError::whole(error)),
        }
    }
}

/// XML is not made of lines, so its parser takes bytes. The place is kept all the same.
impl BufRead for Lines<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.held().is_empty() && !self.is_exhausted {
            self.fill().map_err(|error| io::Error::other(error.cause))?;
        }
        Ok(self.held())
    }

    fn consume(&mut self, length: usize) {
        for &byte in &self.buffer[self.start..self.start + length] {
            match byte {
                b'\n' if self.follows_carriage_return => {}
                b'\n' | b'\r' => {
                    self.number += 1;
                    self.column = 1;
                }
                // The later bytes of a character.
                0x80..0xc0 => {}
                _ => self.column += 1,
            }
            self.follows_carriage_return = byte == b'\r';
        }
        self.start += length;
    }
}

impl Read for Lines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
