//! Cuts a JSON object out of a stream, and hands it to the reader of JSON.

use super::ProgramReader;
use super::lexer::Lexeme;
use crate::format::read::cells::Span;
use crate::format::read::data::json;
use crate::format::read::data::json::Miss;
use crate::format::read::data::names::Name;
use crate::format::read::output::Output;
use crate::format::read::{MAX_LINE_BYTES, MAX_NESTING, MAX_RUN_BYTES, refusals};
use crate::format::{ParseError, ReadOptions};
use crate::prose::excerpt;
use crate::puzzle::Syntax;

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
    fn new(line: u64, column: usize, key: Span) -> Self {
        let lines = key.line - line;
        let indent = key.column.saturating_sub(if lines == 0 { column + 1 } else { 1 });
        let text = format!("{{{}{}", "\n".repeat(lines as usize), " ".repeat(indent));
        Object { text, line, column, depth: 1, quote: None, is_escaped: false, lines }
    }

    fn span(&self) -> Span<'_> {
        Span { text: &self.text, line: self.line, column: self.column }
    }

    /// Takes text up to the end of the object or of the line, and tells whether the object ended.
    pub fn scan(&mut self, rest: &mut Span, options: &ReadOptions) -> Result<bool, ParseError> {
        let max_bytes = if options.names_a_column() { MAX_RUN_BYTES } else { MAX_LINE_BYTES };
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
        } else if self.depth > 0 && self.text.len() > max_bytes {
            let cause = format!(
                "the object is over the length limit of {} MiB; write an object a puzzle",
                max_bytes >> 20
            );
            return Err(ParseError::on(self.line, cause));
        } else if self.depth > 0 {
            self.text.push('\n');
            self.lines += 1;
            self.quote = None;
            self.is_escaped = false;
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

    fn is_notebook(&self) -> bool {
        self.text.contains("\"nbformat\"") && self.text.contains("\"cell_type\"")
    }

    pub fn unclosed(&self) -> ParseError {
        self.span().error("this brace is never closed, expected '}'")
    }
}

impl ProgramReader {
    /// A key in an object that is not JSON. Its value cannot be read, so a rule gets a message.
    pub(super) fn take_key(&mut self, key: Span, output: &mut Output) {
        if let Some(list) = self.brackets.open.last_mut() {
            list.has_words = true;
            list.has_element = true;
        }
        if self.is_in_object && Name::new(key.text).is_rule() && output.puzzle_count() > 0 {
            let cause = format!(
                "the key {} may hold a rule, but its object is not JSON",
                excerpt(key.text)
            );
            output.refuse(key.error(cause));
        }
    }

    /// A brace, a string and a colon begin an object.
    pub(super) fn begins_object(&mut self, lexeme: Lexeme, place: Span) -> bool {
        let is_key = matches!(lexeme, Lexeme::String { is_key: true, .. }) && !self.is_in_object;
        let brace =
            self.brackets.open.pop_if(|list| is_key && list.bracket == '{' && list.is_untouched());
        self.object = brace.map(|brace| Object::new(brace.line, brace.column, place));
        self.object.is_some()
    }

    pub(super) fn end_object(&mut self, output: &mut Output) -> Result<(), ParseError> {
        let Some(object) = self.object.take() else { return Ok(()) };
        self.brackets.make_way(output);
        let is_code = self.has_words || self.has_assignments;
        if !is_code {
            output.release();
            output.syntax.get_or_insert(Syntax::Json);
        }
        if object.is_notebook() {
            output.refuse(object.span().error(refusals::NOTEBOOK));
            return Ok(());
        }
        let records = output.record_count();
        match json::kept::read(object.span(), output) {
            Ok(found) => output.extend(found),
            Err(Miss::NotJson(error)) if is_code => {
                output.note_near_miss(1, || error);
                let mut inner = ProgramReader { is_in_object: true, ..ProgramReader::default() };
                let Span { text, line, mut column } = object.span();
                for (text, line) in text.lines().zip(line..) {
                    inner.take(Span { text, line, column }, output)?;
                    column = 1;
                }
                inner.finish(output);
            }
            Err(miss) if is_code => output.note_near_miss(1, || miss.into_error()),
            Err(Miss::CellObjects(error)) => output.refuse(error),
            Err(miss) => output.fault(miss.into_error()),
        }
        if output.record_count() == records + 1 && !is_code {
            json::kept::keep(object.span(), output);
        }
        Ok(())
    }
}
