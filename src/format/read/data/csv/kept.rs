//! A table whose rows are kept. Each row is then exactly one record, whatever is in it, and the
//! table runs to the end of the text.

use super::Table;
use super::fields::Fields;
use crate::format::ParseError;
use crate::format::read::MAX_LINE_BYTES;
use crate::format::read::input::lines::Lines;
use crate::format::read::line::bulk;
use crate::format::read::output::Output;
use crate::format::table::cut::{Ending, cut, fields, unquoted};
use crate::format::table::{Header, Row};
use crate::grid::Classic;
use std::sync::Arc;

pub struct KeptTable {
    table: Table,
    header: Arc<Header>,
    delimiter: u8,
    /// Where the fields of the latest row end.
    ends: Vec<usize>,
}

impl KeptTable {
    pub fn new(table: Table, header: &[u8]) -> KeptTable {
        let delimiter = table.delimiter;
        let names = table.columns.iter().map(|column| column.title.clone()).collect();
        let csv = Some((delimiter, header.to_vec()));
        let header = Arc::new(Header { csv, ..Header::new(names, table.puzzle.clone()) });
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
        let first = lines.number();
        let is_exhausted = lines.is_exhausted();
        let held = lines.held();
        let mut line = first;
        let mut taken = 0;
        let is_plain = self.header.puzzle.len() == 1 && output.takes_classic();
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
            line += 1;
            taken += length;
        }
        lines.skip(line - first, taken);
    }

    fn row<'a>(&'a self, text: &'a [u8]) -> Row<'a> {
        let is_even = self.ends.len() == self.header.names.len();
        Row { header: &self.header, text, is_even, values: &[] }
    }

    #[inline]
    fn classic_in(&self, row: &[u8]) -> Option<Classic> {
        let states_rule = |&at: &usize| {
            let start = at.checked_sub(1).and_then(|before| self.ends.get(before));
            let field = self.ends.get(at).map(|&end| &row[start.map_or(0, |end| end + 1)..end]);
            field.is_some_and(|field| self.table.columns[at].name.states_rule(&unquoted(field)))
        };
        if self.table.rule_columns.iter().any(states_rule) {
            return None;
        }
        match fields(row, &self.ends).nth(self.header.puzzle.start)? {
            [b'"', inside @ .., b'"'] | inside => bulk::digits(inside.try_into().ok()?),
        }
    }

    fn read_slowly(&mut self, text: &[u8], ending: Ending, line: u64, output: &mut Output) {
        // Files that were joined repeat their header.
        let is_header = self.header.csv.as_ref().is_some_and(|(_, header)| header == text);
        if is_header
            || self.ends.len() < self.header.names.len().max(2) && text.trim_ascii().is_empty()
        {
            return;
        }
        let row = Fields::new(text, line, &self.ends, ending, &self.table.rule_columns);
        let spans = row.spans();
        if self.table.is_comment(&spans) {
            return;
        }
        // The columns were counted from the start of the field.
        let mut found =
            self.table.read_one(&spans).map_err(|error| ParseError { column: None, ..error });
        let mut text = text.to_vec();
        if ending == Ending::InOpenQuote {
            text.push(b'"');
            found = super::in_open_quote(found);
        }
        output.push(found);
        output.keep(self.row(&text));
    }
}
