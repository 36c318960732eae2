//! The fields of one row of CSV, which may run over several lines.

use crate::format::read::cells::Span;
use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

pub(super) struct Fields {
    pub delimiter: char,
    /// The line on which the row starts.
    pub line: u64,
    /// Whether a quote has carried the row past the end of its line.
    pub is_in_quotes: bool,
    parser: Reader,
    /// The fields without their quotes, and where each ends.
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Fields {
    pub fn new(delimiter: char) -> Fields {
        let parser = ReaderBuilder::new().delimiter(delimiter as u8).build();
        Fields {
            delimiter,
            line: 0,
            is_in_quotes: false,
            parser,
            bytes: Vec::new(),
            ends: Vec::new(),
        }
    }

    pub fn length(&self) -> usize {
        self.bytes.len()
    }

    pub fn begin_row(&mut self, line: Span) {
        self.parser.reset();
        self.line = line.line;
        self.bytes.clear();
        self.ends.clear();
        self.add_line(line.text);
    }

    pub fn add_line(&mut self, text: &str) {
        // To the parser, no input means the end of the file.
        for input in [text.as_bytes(), b"\n"].into_iter().filter(|input| !input.is_empty()) {
            let (used, ended) = (self.bytes.len(), self.ends.len());
            let delimiters = input.iter().filter(|&&byte| byte == self.delimiter as u8).count();
            self.bytes.resize(used + input.len() + 1, 0);
            self.ends.resize(ended + delimiters + 1, 0);
            let (result, _, written, new_ends) =
                self.parser.read_record(input, &mut self.bytes[used..], &mut self.ends[ended..]);
            self.bytes.truncate(used + written);
            self.ends.truncate(ended + new_ends);
            self.is_in_quotes = result != ReadRecordResult::Record;
        }
    }

    /// The fields of the row, less their padding. If `last` is its only line, each has its column.
    pub fn spans(&self, last: Span) -> Vec<Span<'_>> {
        let mut rest = if last.line == self.line { last } else { last.until(0) };
        let (mut spans, mut start) = (Vec::new(), 0);
        for &end in &self.ends {
            let text = std::str::from_utf8(&self.bytes[start..end]).unwrap_or_default();
            // The parser keeps no places. A field is where the last one ended, or after its quote.
            rest = rest.after(usize::from(rest.text.starts_with('"')));
            let span = Span { text, line: self.line, column: rest.column };
            let after = rest.text.strip_prefix(text).unwrap_or_default().trim_start_matches('"');
            rest = rest
                .after(rest.text.len() - after.strip_prefix(self.delimiter).unwrap_or(after).len());
            spans.push(unpadded(span));
            start = end;
        }
        spans
    }
}

/// Spaces around a puzzle are padding, unless they make up its 81 cells.
pub(super) fn unpadded(field: Span) -> Span {
    field.trim(|c| c.is_whitespace() && field.text.len() != 81 || c == '"' || c == '\'')
}
