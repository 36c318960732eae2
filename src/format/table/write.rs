//! Rows written back as CSV, with further columns after them.

use super::cut::push_field;
use super::{Header, Row};
use crate::prose::printable;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use wide::u8x16;

/// Goes before the name of an added column, as often as it takes to make it new.
const PREFIX: &str = "sat_";

/// Writes rows under the columns of one table, and with its delimiter.
///
/// A character that a terminal would obey is written as an escape such as `\u001b`, in any field.
#[derive(Clone, Debug)]
pub struct CsvWriter {
    header: Arc<Header>,
    names: HashSet<String>,
    delimiter: u8,
}

impl CsvWriter {
    /// For the table that this row is from. With none, the one column is `puzzle`.
    pub fn like(row: Option<Row>) -> CsvWriter {
        let bare = || Arc::new(Header::new(vec!["puzzle".into()], 0..1));
        let header = row.map_or_else(bare, |row| row.header.clone());
        let delimiter = header.csv.as_ref().map_or(b',', |&(delimiter, _)| delimiter);
        CsvWriter { names: header.names.iter().cloned().collect(), header, delimiter }
    }

    /// Whether it has a column of this name. A field of another table that has none is left out.
    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Writes the header. An added name that is taken gets the prefix `sat_`.
    pub fn write_header(&self, added: &[&str], out: &mut Vec<u8>) {
        let start = out.len();
        match &self.header.csv {
            Some((_, text)) => out.extend(text),
            None => self.join(&self.header.names, out),
        }
        for name in added {
            let mut name = name.to_string();
            while self.header.names.iter().any(|own| own.eq_ignore_ascii_case(&name)) {
                name.insert_str(0, PREFIX);
            }
            out.push(self.delimiter);
            push_field(name.as_bytes(), self.delimiter, out);
        }
        escape_controls(out, start);
        out.push(b'\n');
    }

    /// Writes a row unchanged, and then the `added` fields. With no row, the table's columns are
    /// empty but for the `puzzle`. A field beyond the table's columns goes last.
    ///
    /// An added field that a spreadsheet would take for a formula gets a leading `'`.
    #[inline]
    pub fn write_row(
        &self,
        row: Option<Row>,
        puzzle: impl FnOnce() -> String,
        added: &[&[u8]],
        out: &mut Vec<u8>,
    ) {
        let start = out.len();
        let mut surplus = Vec::new();
        match row {
            Some(row) if row.is_even && self.is_own(row) => out.extend_from_slice(row.text),
            Some(row) if !row.values.is_empty() && row.names() == self.header.names => {
                self.join(row.values.iter().map(|at| row.meaning(&row.text[at.clone()])), out);
            }
            Some(row) => surplus = self.write_fields(row, out),
            None => self.write_puzzle(&puzzle(), out),
        }
        for field in added {
            out.push(self.delimiter);
            match field.trim_ascii_start().first() {
                Some(b'=' | b'+' | b'-' | b'@') => {
                    push_field(&[b"'", *field].concat(), self.delimiter, out);
                }
                _ => push_field(field, self.delimiter, out),
            }
        }
        for field in surplus {
            out.push(self.delimiter);
            push_field(field.as_bytes(), self.delimiter, out);
        }
        escape_controls(out, start);
        out.push(b'\n');
    }

    #[inline]
    fn is_own(&self, row: Row) -> bool {
        !row.is_json() && (Arc::ptr_eq(row.header, &self.header) || *row.header == self.header)
    }

    /// Puts each field under its name, and returns those that a long row has no name for.
    fn write_fields(&self, row: Row, out: &mut Vec<u8>) -> Vec<String> {
        let mut fields = Vec::from_iter(row.written().iter().map(|field| row.meaning(field)));
        let surplus = fields.split_off(fields.len().min(row.names().len()));
        // Of columns with one name, the first is entered last, and stays.
        let mut columns = HashMap::new();
        if row.names() != self.header.names {
            columns.extend(row.names().iter().enumerate().rev().map(|(at, name)| (name, at)));
        }
        let field = |(column, name): (usize, &String)| {
            let is_in_place = row.names().get(column) == Some(name);
            let source = if is_in_place { Some(column) } else { columns.get(name).copied() };
            source.and_then(|source| fields.get(source)).map_or("", |field| field)
        };
        self.join(self.header.names.iter().enumerate().map(field), out);
        surplus.into_iter().map(String::from).collect()
    }

    fn write_puzzle(&self, puzzle: &str, out: &mut Vec<u8>) {
        let field = |column| if column == self.header.puzzle.start { puzzle } else { "" };
        self.join((0..self.header.names.len()).map(field), out);
    }

    fn join(&self, fields: impl IntoIterator<Item = impl AsRef<str>>, out: &mut Vec<u8>) {
        for (column, field) in fields.into_iter().enumerate() {
            out.extend((column > 0).then_some(self.delimiter));
            push_field(field.as_ref().as_bytes(), self.delimiter, out);
        }
    }
}

/// Escapes what a terminal would obey, from `start` on. Tabs and line ends are part of a table, and
/// bytes that are not UTF-8 stay as they are.
#[inline]
fn escape_controls(out: &mut Vec<u8>, start: usize) {
    let is_layout = |byte: u8| (byte == b'\t') | (byte == b'\n') | (byte == b'\r');
    let is_plain = |&byte: &u8| (b' '..=b'~').contains(&byte) | is_layout(byte);
    if is_printable_ascii(&out[start..]) || out[start..].iter().all(is_plain) {
        return;
    }
    for chunk in out.split_off(start).utf8_chunks() {
        for piece in chunk.valid().split_inclusive(['\t', '\n', '\r']) {
            let text = piece.trim_end_matches(['\t', '\n', '\r']);
            out.extend(printable(text).bytes().chain(piece[text.len()..].bytes()));
        }
        out.extend(chunk.invalid());
    }
}

/// Looks at 16 bytes at a time, so it is false for anything shorter.
#[inline]
fn is_printable_ascii(bytes: &[u8]) -> bool {
    let Some(last) = bytes.last_chunk() else { return false };
    let above_space = |block: &[u8; 16]| u8x16::new(*block) - u8x16::splat(b' ');
    let (blocks, _) = bytes.as_chunks();
    let highest = blocks.iter().map(above_space).fold(above_space(last), u8x16::max);
    highest.max(u8x16::splat(b'~' - b' ')).to_array() == [b'~' - b' '; 16]
}
