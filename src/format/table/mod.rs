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
pub(super) mod path;
mod rewrite;
mod write;

pub use write::CsvWriter;

use super::read::{LAYOUT_KEYS, OUR_KEYS};
use crate::prose::printable_json;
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
    /// The path of the list that holds the rows, if they are nested in an object.
    pub list: String,
    /// Each name as it begins a member of JSON.
    pub keys: Vec<String>,
}

impl Header {
    pub fn new(names: Vec<String>, puzzle: Range<usize>) -> Header {
        let keys = names.iter().map(|name| members::key(name)).collect();
        Header { names, puzzle, csv: None, list: String::new(), keys }
    }
}

/// The rows of one batch of records, from [`Reader::take_rows`](super::Reader::take_rows).
#[derive(Clone, Debug, Default)]
pub struct Rows {
    text: Vec<u8>,
    headers: Vec<Arc<Header>>,
    values: Vec<Range<usize>>,
    /// For each record up to the last that has a row.
    entries: Vec<Option<RowSpan>>,
}

#[derive(Clone, Debug)]
struct RowSpan {
    text: Range<usize>,
    values: Range<u32>,
    header: u32,
    is_even: bool,
}

impl Rows {
    /// The row of the record with this index in its batch, if it came from one.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Row<'_>> {
        let RowSpan { text, values, header, is_even } = self.entries.get(index)?.clone()?;
        Some(Row {
            header: &self.headers[header as usize],
            text: &self.text[text],
            is_even,
            values: &self.values[values.start as usize..values.end as usize],
        })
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
        let first_value = self.values.len() as u32;
        self.values.extend_from_slice(row.values);
        self.entries.resize(index, None);
        self.entries.push(Some(RowSpan {
            text,
            values: first_value..self.values.len() as u32,
            header: self.headers.len() as u32 - 1,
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
    /// Where its values are, if it is JSON in printable ASCII that a fast path has read.
    pub(super) values: &'a [Range<usize>],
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

    /// What it says under this name, which in JSON may be dotted. JSON other than a string is given
    /// as written, and `null` or a field that a short row lacks is empty.
    pub fn field(self, name: &str) -> Option<Cow<'a, str>> {
        if self.is_json() {
            let target = path::find(std::str::from_utf8(self.text).ok()?, &self.header.list, name)?;
            return Some(self.meaning(target.json.as_bytes()));
        }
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

    /// Appends [`Row::others_as_json`], with an escape for each character that a terminal would
    /// obey, and tells whether there was any.
    #[inline]
    pub fn write_others(self, out: &mut Vec<u8>) -> bool {
        if self.values.is_empty() {
            let json = self.others_as_json().map(printable_json);
            return json.map(|json| out.extend(json.as_bytes())).is_some();
        }
        let mut mark = b'{';
        for (column, (key, value)) in self.header.keys.iter().zip(self.values).enumerate() {
            let value = &self.text[value.clone()];
            if self.is_other(column, value) {
                out.push(std::mem::replace(&mut mark, b','));
                out.extend_from_slice(key.as_bytes());
                out.extend_from_slice(value);
            }
        }
        let has_any = mark == b',';
        out.extend(has_any.then_some(b'}'));
        has_any
    }

    /// Whether the field is neither the puzzle nor one of our lists, such as its rules.
    #[inline]
    fn is_other(self, column: usize, field: &[u8]) -> bool {
        // A list of sentences under `rules` is not ours.
        let is_data = |list: &[u8]| !list.trim_ascii_start().starts_with(b"\"");
        let is_ours = field.strip_prefix(b"[").is_some_and(is_data)
            && self.is_json()
            && OUR_KEYS.contains(&&self.names()[column][..]);
        !self.header.puzzle.contains(&column) && !is_ours
    }

    fn without(self, stated: &[&str]) -> Option<String> {
        let written = self.written();
        let is_other = |column: usize| {
            let is_stated = self.is_json() && stated.contains(&&self.names()[column][..]);
            !is_stated && self.is_other(column, written.get(column).unwrap_or(&&b""[..]))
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
        if !self.values.is_empty() {
            return self.values.iter().map(|value| &self.text[value.clone()]).collect();
        }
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
            [b'"', text @ .., b'"'] if !text.contains(&b'\\') => String::from_utf8_lossy(text),
            [b'"', ..] => serde_json::from_slice::<String>(field)
                .map_or_else(|_| String::from_utf8_lossy(field), Cow::Owned),
            _ => String::from_utf8_lossy(field),
        }
    }
}
