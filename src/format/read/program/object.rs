//! Finds where a JSON object ends, so that it can be cut out of a stream and parsed.

use crate::format::ParseError;
use crate::format::read::cells::Span;
use crate::format::read::{MAX_LINE_BYTES, MAX_NESTING};

/// The text of one object, gathered line by line up to its closing brace.
pub(super) struct Object {
    text: String,
    line: u64,
    column: usize,
    depth: usize,
    /// The quote of the string that the text ends in. Python prints single ones.
    quote: Option<u8>,
    is_escaped: bool,
    lines: u64,
}

impl Object {
    /// For a brace at one line and column, whose first key is at another place.
    pub fn new(line: u64, column: usize, key: Span) -> Self {
        let lines = key.line - line;
        let indent = key.column.saturating_sub(if lines == 0 { column + 1 } else { 1 });
        let text = format!("{{{}{}", "\n".repeat(lines as usize), " ".repeat(indent));
        Object { text, line, column, depth: 1, quote: None, is_escaped: false, lines }
    }

    pub fn span(&self) -> Span<'_> {
        Span { text: &self.text, line: self.line, column: self.column }
    }

    /// Takes text up to the end of the object or of the line, and tells whether the object ended.
    pub fn scan(&mut self, rest: &mut Span) -> Result<bool, ParseError> {
        let end = rest.text.bytes().position(|byte| {
            match (self.quote, byte) {
                _ if std::mem::take(&mut self.is_escaped) => {}
                (Some(_), b'\\') => self.is_escaped = true,
                (Some(quote), _) if byte == quote => self.quote = None,
                (None, b'"' | b'\'') => self.quote = Some(byte),
                (None, b'{' | b'[') => self.depth += 1,
                (None, b'}' | b']') => self.depth -= 1,
                _ => {}
            }
            self.depth == 0 || self.depth > MAX_NESTING
        });
        let length = end.map_or(rest.text.len(), |end| end + 1);
        self.text.push_str(&rest.text[..length]);
        *rest = rest.after(length);
        if self.depth > MAX_NESTING {
            let cause =
                format!("the object is over the nesting limit of {MAX_NESTING}; flatten it");
            return Err(ParseError::on(self.line, cause));
        } else if self.depth > 0 && self.text.len() > MAX_LINE_BYTES {
            let cause = "the object is over the length limit of 16 MiB; write an object a puzzle";
            return Err(ParseError::on(self.line, cause));
        } else if self.depth > 0 {
            self.text.push('\n');
            (self.lines, self.quote, self.is_escaped) = (self.lines + 1, None, false);
        }
        Ok(self.depth == 0)
    }

    /// Whether, in a file of an object a line, this one was truncated and the next has begun.
    pub fn is_cut_short_by(&self, line: Span) -> bool {
        self.lines == 1
            && line.text.starts_with("{\"")
            && line.text.trim_end().ends_with('}')
            && !self.text.trim_end().ends_with('[')
    }

    pub fn unclosed(&self) -> ParseError {
        self.span().error("this brace is never closed, expected '}'")
    }
}
