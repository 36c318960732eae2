//! The fields of one row of CSV, as text with its place.

use crate::format::read::cells::Span;
use crate::format::read::input::lookalike::{is_plain, plain, plain_around_strings};
use crate::format::table::cut;
use crate::format::table::cut::Ending;
use std::borrow::Cow;

pub(super) struct Fields<'a> {
    /// The line on which the row starts.
    line: u64,
    pub ending: Ending,
    /// Each field without its quotes, and the column at which it starts.
    values: Vec<(Cow<'a, str>, usize)>,
}

impl<'a> Fields<'a> {
    /// For a row whose fields end at these places. Look-alike characters are made plain, except in
    /// the `verbatim` columns and in the strings of JSON.
    pub fn new(
        row: &'a [u8],
        line: u64,
        ends: &[usize],
        ending: Ending,
        verbatim: &[usize],
    ) -> Fields<'a> {
        let mut values = Vec::new();
        let mut start = 1;
        for (index, field) in cut::fields(row, ends).enumerate() {
            let mut text = cut::unquoted(field);
            if !is_plain(&text) && verbatim.binary_search(&index).is_err() {
                let is_json = text.trim_start().starts_with('{');
                let made_plain = if is_json { plain_around_strings(&text) } else { plain(&text) };
                text = made_plain.into_owned().into();
            }
            let column = start + usize::from(field.starts_with(b"\""));
            values.push((text, if ending == Ending::AfterSeveralLines { 1 } else { column }));
            start += String::from_utf8_lossy(field).chars().count() + 1;
        }
        Fields { line, ending, values }
    }

    /// For a line by itself, which ends any quote that is open.
    pub fn of_line(line: Span<'a>, delimiter: u8, verbatim: &[usize]) -> Fields<'a> {
        let row = line.text.as_bytes();
        let mut ends = Vec::new();
        let ending = cut::cut(row, delimiter, true, &mut ends).unwrap_or(Ending::Plain);
        Fields::new(row, line.line, &ends, ending, verbatim)
    }

    /// The fields, less their padding.
    pub fn spans(&self) -> Vec<Span<'_>> {
        let mut spans = Vec::new();
        for (text, column) in &self.values {
            // Spaces around a puzzle are padding, unless they make up its 81 cells.
            let is_padding =
                |c: char| c.is_whitespace() && text.len() != 81 || c == '"' || c == '\'';
            spans.push(Span { text, line: self.line, column: *column }.trim(is_padding));
        }
        spans
    }
}
