//! A table whose rows are kept. Each row is then exactly one record, whatever is in it, and the
//! table runs to the end of the text.

use super::Table;
use crate::format::read::cells::Span;
use crate::format::read::lines::{Lines, plain};
use crate::format::read::output::Output;
use crate::format::read::{MAX_LINE_BYTES, ParseError, bulk};
use crate::format::table::cut::{Ending, cut, fields, unquoted};
use crate::format::table::{Header, Row};
use crate::puzzle::Classic;
use std::sync::Arc;

pub(in crate::format::read) struct KeptTable {
    table: Table,
    header: Arc<Header>,
    delimiter: u8,
    /// Where the fields of the latest row end.
    ends: Vec<usize>,
}

impl KeptTable {
    pub fn new(table: Table, header: &[u8]) -> KeptTable {
        let delimiter = table.row.delimiter as u8;
        let header = Arc::new(Header {
            names: table.columns.iter().map(|(name, _)| name.clone()).collect(),
            puzzle: table.puzzle.clone(),
            csv: Some((delimiter, header.to_vec())),
        });
        KeptTable { table, header, delimiter, ends: Vec::new() }
    }

    pub fn is_ready(&mut self, lines: &mut Lines) -> bool {
        let is_exhausted = lines.is_exhausted();
        self.next_row(lines.held(), is_exhausted).is_some()
    }

    /// How the first row ends, and its length with its line end, if all of that is held.
    fn next_row(&mut self, held: &[u8], is_exhausted: bool) -> Option<(Ending, usize)> {
        let is_overdue = held.len() > MAX_LINE_BYTES;
        let ending = cut(held, self.delimiter, is_exhausted || is_overdue, &mut self.ends)?;
        let length = *self.ends.last()?;
        match held[length..] {
            [b'\r', b'\n', ..] => Some((ending, length + 2)),
            [] | [b'\r'] if held.is_empty() || !is_exhausted => None,
            [] => Some((ending, length)),
            _ => Some((ending, length + 1)),
        }
    }

    /// Reads the rows that are held.
    pub fn read(&mut self, lines: &mut Lines, output: &mut Output) {
        let (first, is_exhausted) = (lines.number(), lines.is_exhausted());
        let (held, mut line, mut taken) = (lines.held(), first, 0);
        let is_plain = self.table.plain_column.is_some() && output.takes_classic();
        output.reserve_rows(held.len());
        while !output.is_full()
            && let Some((ending, length)) = self.next_row(&held[taken..], is_exhausted)
        {
            let text = &held[taken..][..self.ends[self.ends.len() - 1]];
            match self.classic_in(text).filter(|_| is_plain && ending != Ending::InOpenQuote) {
                Some(givens) => {
                    output.push_classic(givens, line);
                    output.keep(self.row(text));
                }
                None => self.read_slowly(text, ending, line, output),
            }
            if ending != Ending::Plain {
                line += memchr::memchr_iter(b'\n', text).count() as u64;
            }
            (line, taken) = (line + 1, taken + length);
        }
        lines.skip(line - first, taken);
    }

    fn row<'a>(&'a self, text: &'a [u8]) -> Row<'a> {
        Row { header: &self.header, text, is_even: self.ends.len() == self.header.names.len() }
    }

    #[inline]
    fn classic_in(&self, row: &[u8]) -> Option<Classic> {
        match fields(row, &self.ends).nth(self.header.puzzle.start)? {
            [b'"', inside @ .., b'"'] | inside => bulk::digits(inside.try_into().ok()?),
        }
    }

    fn read_slowly(&mut self, text: &[u8], ending: Ending, line: u64, output: &mut Output) {
        let is_short = self.ends.len() < self.header.names.len().max(2);
        let is_comment = is_short && (text.starts_with(b"#") || text.starts_with(b"//"));
        // Files that were joined repeat their header.
        let is_header = self.header.csv.as_ref().is_some_and(|(_, header)| header == text);
        if is_comment || is_header || is_short && text.trim_ascii().is_empty() {
            return;
        }
        let values = Vec::from_iter(fields(text, &self.ends).map(unquoted));
        let values = Vec::from_iter(values.iter().map(|value| plain(value.as_bytes())));
        let spans =
            values.iter().map(|text| super::fields::unpadded(Span { text, line, column: 1 }));
        let found = self.table.read_one(&Vec::from_iter(spans), line);
        // The columns were counted from the start of the field.
        let mut found = found.map_err(|error| ParseError { column: None, ..error });
        let mut text = text.to_vec();
        if ending == Ending::InOpenQuote {
            text.push(b'"');
            if let Ok(record) = &mut found {
                record.warnings.push(super::OPEN_QUOTE.into());
            }
        }
        output.push(found);
        output.keep(self.row(&text));
    }
}
