//! Decides, line by line, which form the input is in.

use super::drawn::Drawn;
use super::line::{self, Header};
use super::matrix::{Found, Matrix};
use super::output::Output;
use super::row::Row;
use super::xml::Xml;
use super::{Item, ParseError, ReadOptions, Syntax, fpuzzles, json, table};
use crate::prose::excerpt;
use std::borrow::Cow;

/// How many different titles to remember.
const MAX_TITLES: usize = 16;

#[derive(Default)]
pub(super) struct Parser {
    pub output: Output,
    /// The number of the last line taken.
    pub line: u64,
    /// What to say if the input turns out to hold no puzzle.
    pub first_doubt: Option<ParseError>,
    drawn: Drawn,
    matrix: Matrix,
    xml: Option<Xml>,
    header: Option<Header>,
    /// The titles so far, less their numbers. One like them is a title in a collection too.
    titles: Vec<String>,
    /// Inside a section of an `.sdk` file that holds the player's progress.
    in_saved_state: bool,
}

impl Parser {
    pub fn new(options: ReadOptions) -> Parser {
        let mut parser = Parser::default();
        parser.output.options = options;
        parser
    }

    fn accepts(&self, syntax: Syntax) -> bool {
        self.output.options.syntax.is_none_or(|wanted| wanted == syntax)
    }

    /// The fast path for bulk files. It takes whole lines from the start of `bytes` for as long
    /// as they are plainly classic puzzles, and returns how many bytes they were.
    pub fn take_classic_lines(&mut self, bytes: &[u8]) -> usize {
        let is_between_records =
            self.drawn.is_empty() && !self.matrix.is_open() && self.xml.is_none();
        if !(self.output.in_collection && is_between_records && self.output.takes_classic())
            || self.in_saved_state
        {
            return 0;
        }
        let mut rest = bytes;
        self.output.items.reserve(bytes.len() / 82);
        while let Some((givens, length)) = line::plain_classic(rest, self.header.as_ref()) {
            self.line += 1;
            self.output.items.push(Item::Classic { givens, line: self.line });
            rest = &rest[length..];
        }
        bytes.len() - rest.len()
    }

    pub fn take_line(&mut self, bytes: &[u8]) {
        self.line += 1;
        let text = &*normalised(bytes);
        let trimmed = text.trim();
        if self.xml.is_none()
            && !self.matrix.is_open()
            && self.accepts(Syntax::Xml)
            && Xml::starts(trimmed)
        {
            self.drawn.flush(&mut self.output);
            self.xml = Some(Xml::default());
        }
        if let Some(xml) = &mut self.xml {
            xml.take_line(text, self.line, &mut self.output);
        } else if self.matrix.is_open() {
            self.take_brackets(text);
        } else if self.takes_section(trimmed)
            || ["#", "%", "//", "```"].iter().any(|mark| trimmed.starts_with(mark))
        {
        } else if trimmed.is_empty() && text.matches('\t').count() < 3 {
            self.drawn.end_paragraph(&mut self.output);
        } else {
            self.take_content(text);
        }
    }

    fn takes_section(&mut self, line: &str) -> bool {
        let is = |name: &str| line.eq_ignore_ascii_case(name);
        self.in_saved_state =
            !is("[Puzzle]") && (self.in_saved_state || is("[State]") || is("[PencilMarks]"));
        self.in_saved_state
    }

    fn take_content(&mut self, text: &str) {
        let line = self.line;
        let has_brackets = (text.contains(['[', '{']) || text.contains("/*"))
            && [Syntax::Term, Syntax::Json, Syntax::FPuzzles]
                .into_iter()
                .any(|syntax| self.accepts(syntax));
        let is_code = text.trim_start().starts_with(['{', '/'])
            || ["[\"", "['", "[{", "[["].iter().any(|s| text.contains(s));
        if has_brackets && is_code && self.header.is_none() {
            return self.take_brackets(text);
        }
        let mut record = None;
        if self.accepts(Syntax::FPuzzles) {
            record = fpuzzles::read_link(text, line);
        }
        if record.is_none() && self.accepts(Syntax::Line) {
            let may_be_row = self.drawn.wants_more();
            record =
                line::read(text, line, self.header.as_ref(), may_be_row, self.output.in_collection);
        }
        if let Some(record) = record {
            self.drawn.flush(&mut self.output);
            self.output.in_collection = true;
            self.output.push(record);
        } else if has_brackets {
            self.take_brackets(text);
        } else if self.accepts(Syntax::Grid) || self.accepts(Syntax::Line) {
            self.take_row(text);
        } else {
            self.take_prose(text);
        }
    }

    fn take_row(&mut self, text: &str) {
        match Row::read(text, self.line) {
            None => {}
            Some(row) if row.is_plausible() || self.drawn.is_waiting_for(&row) => {
                self.drawn.push(row, &mut self.output)
            }
            Some(_) => self.take_prose(text),
        }
    }

    fn take_prose(&mut self, text: &str) {
        self.drawn.flush(&mut self.output);
        let complaint = || format!("found {}, expected a puzzle", excerpt(text.trim()));
        let title: String = text.chars().filter(|c| c.is_alphabetic()).take(80).collect();
        if let Some(header) = Header::read(text) {
            (self.header, self.output.in_collection) = (Some(header), true);
        } else if self.titles.contains(&title) {
        } else if self.output.in_collection
            || ["invalid", "unsolvable", "unknown"].contains(&text.trim())
        {
            self.output.fault(ParseError::at(self.line, 1, complaint()));
        } else if self.titles.len() < MAX_TITLES {
            let doubt = || {
                ParseError::at(
                    self.line,
                    1,
                    format!("no puzzle found; the text starts {}", excerpt(text.trim())),
                )
            };
            self.first_doubt.get_or_insert_with(doubt);
            self.titles.extend(Some(title).filter(|title| !title.is_empty()));
        }
    }

    fn take_brackets(&mut self, text: &str) {
        let found = self.matrix.take_line(text, self.line);
        if found.is_empty() && !self.matrix.is_open() && !self.matrix.has_closed_something() {
            self.take_prose(text);
        }
        found.into_iter().for_each(|found| self.take_found(found));
    }

    fn take_found(&mut self, found: Found) {
        let output = &mut self.output;
        if !matches!(found, Found::Flat(_)) {
            self.drawn.flush(output);
        }
        match found {
            Found::Flat(row) => self.drawn.push(row, output),
            Found::Rows(rows) => table::read_all(&rows, Syntax::Term)
                .into_iter()
                .for_each(|record| output.push(record)),
            Found::Object { text, line, column } => {
                output.syntax.get_or_insert(Syntax::Json);
                json::read(&text, line, column).into_iter().for_each(|record| output.push(record));
            }
            Found::Fault(error) => output.fault(error),
            Found::Limit(error) => output.stop(error),
        }
    }

    /// Gives out held rows if they make whole puzzles and no more input is on its way.
    pub fn settle_if(&mut self, is_idle: fn() -> bool) -> bool {
        let settles = self.drawn.could_settle(&self.output) && is_idle();
        if settles {
            self.drawn.flush(&mut self.output);
        }
        settles
    }

    pub fn stop(&mut self, error: ParseError) {
        self.take_found(Found::Limit(error));
    }

    pub fn finish(&mut self) {
        if !self.output.is_stopped {
            self.drawn.flush(&mut self.output);
            let unfinished = self.matrix.finish().or_else(|| self.xml.take()?.finish(self.line));
            unfinished.into_iter().for_each(|error| self.output.fault(error));
            self.first_doubt = self.drawn.first_doubt.take().or(self.first_doubt.take());
        }
        self.output.is_stopped = true;
    }
}

/// The line as text, with look-alike characters made plain. Bytes that are not UTF-8 are Latin-1.
fn normalised(bytes: &[u8]) -> Cow<'_, str> {
    let plain = |c: char| match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{2018}' | '\u{2019}' => Some('\''),
        '\u{201c}' | '\u{201d}' => Some('"'),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    };
    match std::str::from_utf8(bytes) {
        Ok(text) if text.is_ascii() && !text.contains('\u{1a}') => text.into(),
        // Word processors turn three blanks into an ellipsis.
        Ok(text) => text.replace('\u{2026}', "...").chars().filter_map(plain).collect(),
        Err(_) => bytes.iter().map(|&byte| char::from(byte)).filter_map(plain).collect(),
    }
}
