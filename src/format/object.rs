//! Finds where a JSON object ends, so that it can be cut out of a stream and parsed.

use super::matrix::Found;
use super::{MAX_LINE_BYTES, MAX_NESTING, ParseError};

/// Collects the text of one object, line by line, up to its closing brace.
pub(super) struct ObjectScanner {
    text: String,
    line: u64,
    column: usize,
    depth: usize,
    in_string: bool,
    is_escaped: bool,
    lines: u64,
}

impl ObjectScanner {
    /// For a brace at one line and column, whose first key is at another.
    pub fn new(line: u64, column: usize, key_line: u64, key_column: usize) -> Self {
        let lines = key_line - line;
        let indent = key_column - if lines == 0 { column + 1 } else { 1 };
        let text = format!("{{{}{}", "\n".repeat(lines as usize), " ".repeat(indent));
        ObjectScanner { text, line, column, depth: 1, in_string: false, is_escaped: false, lines }
    }

    /// Takes text up to the end of the object, and returns its length.
    pub fn scan(&mut self, text: &str) -> usize {
        let end = text.bytes().position(|byte| {
            match byte {
                _ if std::mem::take(&mut self.is_escaped) => {}
                b'"' => self.in_string ^= true,
                b'\\' => self.is_escaped = self.in_string,
                b'{' | b'[' if !self.in_string => self.depth += 1,
                b'}' | b']' if !self.in_string => self.depth -= 1,
                _ => {}
            }
            self.depth == 0 || self.depth > MAX_NESTING
        });
        let length = end.map_or(text.len(), |end| end + 1);
        self.text.push_str(&text[..length]);
        length
    }

    pub fn end_line(&mut self) {
        self.text.push('\n');
        (self.lines, self.in_string) = (self.lines + 1, false);
    }

    pub fn is_over(&self) -> bool {
        self.depth == 0 || self.depth > MAX_NESTING || self.text.len() > MAX_LINE_BYTES
    }

    /// Whether, in a file of an object a line, this one was truncated and the next has begun.
    pub fn is_cut_short_by(&self, line: &str) -> bool {
        self.lines == 1
            && line.starts_with("{\"")
            && line.trim_end().ends_with('}')
            && !self.text.trim_end().ends_with('[')
    }

    pub fn unclosed(self) -> ParseError {
        ParseError::at(self.line, self.column, "this brace is never closed, expected '}'")
    }

    pub fn into_found(self) -> Found {
        let limit = |cause: String| Found::Limit(ParseError::on(self.line, cause));
        match self.depth {
            0 => Found::Object { text: self.text, line: self.line, column: self.column },
            depth if depth > MAX_NESTING => {
                limit(format!("the object is over the nesting limit of {MAX_NESTING}; flatten it"))
            }
            _ if self.is_over() => limit(
                "the object is over the length limit of 16 MiB; write an object a puzzle".into(),
            ),
            _ => Found::Fault(self.unclosed()),
        }
    }
}
