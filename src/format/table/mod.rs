//! The rows that puzzles came in, kept as they were written: rows of CSV, and JSON objects.
//!
//! ```
//! use sudoku_sat::format::table::CsvWriter;
//! use sudoku_sat::{ReadOptions, Reader};
//!
//! let mut options = ReadOptions::default();
//! options.keeps_rows = true;
//! let mut reader = Reader::with_options("id,puzzle\n007,1.....2..3.....4\n".as_bytes(), options);
//! reader.next_batch().unwrap();
//! let rows = reader.take_rows();
//!
//! let (writer, mut out) = (CsvWriter::like(rows.get(0)), Vec::new());
//! writer.write_header(&["note"], &mut out);
//! writer.write_row(rows.get(0), String::new, &[b"small, easy"], &mut out);
//! assert_eq!(out, b"id,puzzle,note\n007,1.....2..3.....4,\"small, easy\"\n");
//! ```

pub(super) mod cut;
pub(super) mod members;
mod rewrite;
mod write;

pub use write::CsvWriter;

use super::read::{LAYOUT_KEYS, OUR_KEYS};
use crate::puzzle::Puzzle;
use members::RawMembers;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

/// What the rows of one table share.
#[derive(Debug, PartialEq)]
pub(super) struct Header {
    pub names: Vec<String>,
    /// The one column of puzzles, or the 81 of their cells. It is empty if there is none.
    pub puzzle: Range<usize>,
    /// The delimiter, and the header as written. JSON has neither.
    pub csv: Option<(u8, Vec<u8>)>,
}

/// The rows of one batch of records, from [`Reader::take_rows`](super::Reader::take_rows).
#[derive(Clone, Debug, Default)]
pub struct Rows {
    text: Vec<u8>,
    headers: Vec<Arc<Header>>,
    /// For each record up to the last that has a row.
    entries: Vec<Option<RowSpan>>,
}

#[derive(Clone, Debug)]
struct RowSpan {
    text: Range<usize>,
    header: usize,
    is_even: bool,
}

impl Rows {
    /// The row of the record with this index in its batch, if it came from one.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Row<'_>> {
        let RowSpan { text, header, is_even } = self.entries.get(index)?.clone()?;
        Some(Row { header: &self.headers[header], text: &self.text[text], is_even })
    }

    /// Each name of a column or key, perhaps more than once.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.headers.iter().flat_map(|header| &header.names).map(String::as_str)
    }

    pub(super) fn reserve(&mut self, bytes: usize) {
        self.text.reserve(bytes);
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, row: Row) {
        if !self.headers.last().is_some_and(|last| Arc::ptr_eq(last, row.header)) {
            self.headers.push(row.header.clone());
        }
        let text = self.text.len()..self.text.len() + row.text.len();
        self.text.extend_from_slice(row.text);
        self.entries.resize(index, None);
        self.entries.push(Some(RowSpan {
            text,
            header: self.headers.len() - 1,
            is_even: row.is_even,
        }));
    }
}

/// One row of CSV, or one JSON object.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub(super) header: &'a Arc<Header>,
    pub(super) text: &'a [u8],
    /// Whether it has a field for each column, and no more.
    pub(super) is_even: bool,
}

impl<'a> Row<'a> {
    /// The names of its columns, or its keys.
    pub fn names(self) -> &'a [String] {
        &self.header.names
    }

    /// Whether it is a JSON object.
    pub fn is_json(self) -> bool {
        self.header.csv.is_none()
    }

    /// What it says under this name. JSON other than a string is given as written, and `null` or a
    /// field that a short row lacks is empty.
    pub fn field(self, name: &str) -> Option<Cow<'a, str>> {
        let column = self.names().iter().position(|other| other == name)?;
        Some(self.written().get(column).map_or("".into(), |field| self.meaning(field)))
    }

    /// The whole row, as a JSON object on one line.
    pub fn to_json(self) -> String {
        self.json_of(|_| true)
    }

    /// The same without the puzzle, unless that leaves nothing.
    pub fn others_as_json(self) -> Option<String> {
        self.without(&[])
    }

    /// The same, less the members that state the layout and the automata of this puzzle as well.
    pub fn beside(self, puzzle: &Puzzle) -> Option<String> {
        let mut stated = Vec::new();
        if !puzzle.layout().is_ordinary() {
            stated.extend(LAYOUT_KEYS);
        }
        stated.extend(puzzle.rules().automata().next().map(|_| "automata"));
        self.without(&stated)
    }

    fn without(self, stated: &[&str]) -> Option<String> {
        let written = self.written();
        let is_other = |column: usize| {
            // A list of sentences under `rules` is not ours.
            let is_data = |list: &[u8]| !list.trim_ascii_start().starts_with(b"\"");
            let name = &self.names()[column][..];
            let is_listed = || {
                OUR_KEYS.contains(&name) && written[column].strip_prefix(b"[").is_some_and(is_data)
            };
            let is_ours = self.is_json() && (is_listed() || stated.contains(&name));
            !self.header.puzzle.contains(&column) && !is_ours
        };
        (0..self.names().len()).any(is_other).then(|| self.json_of(is_other))
    }

    fn json_of(self, is_wanted: impl Fn(usize) -> bool) -> String {
        let value = |field: &'a [u8]| {
            if self.is_json() {
                Cow::Borrowed(field)
            } else {
                serde_json::Value::from(self.meaning(field)).to_string().into_bytes().into()
            }
        };
        let members = self.names().iter().zip(self.written()).enumerate();
        let wanted = members.filter(|&(column, _)| is_wanted(column));
        members::object(wanted.map(|(_, (name, field))| (&name[..], value(field))))
    }

    /// Its fields with their quotes, or the JSON of its values.
    fn written(self) -> Vec<&'a [u8]> {
        let Some((delimiter, _)) = self.header.csv else {
            let members =
                serde_json::from_slice(self.text).map_or(Vec::new(), |RawMembers(all)| all);
            return members.into_iter().map(|(_, value)| value.get().as_bytes()).collect();
        };
        let mut ends = Vec::new();
        cut::cut(self.text, delimiter, true, &mut ends);
        cut::fields(self.text, &ends).collect()
    }

    fn meaning(self, field: &'a [u8]) -> Cow<'a, str> {
        match field {
            _ if !self.is_json() => cut::unquoted(field),
            b"null" => "".into(),
            _ => serde_json::from_slice::<String>(field)
                .map_or_else(|_| String::from_utf8_lossy(field), Cow::Owned),
        }
    }
}
