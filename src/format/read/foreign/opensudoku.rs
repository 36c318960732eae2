//! OpenSudoku's XML: each `<game data="..."/>` is a puzzle.

use crate::format::ParseError;
use crate::format::read::cells::{Span, Symbol, Token, assemble};
use crate::format::read::input::lines::Lines;
use crate::format::read::output::Output;
use crate::format::read::{Found, MAX_LINE_BYTES, refusals};
use crate::prose::excerpt;
use crate::puzzle::Syntax;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use std::io::{BufRead, Read};

const STARTS: [&str; 6] = ["<?xml", "<!--", "<!DOCTYPE", "<opensudoku", "<folder ", "<game "];
const ROOT: &str = "opensudoku";
/// In a played game, a cell is at least its digit, its notes, and whether it can be edited.
const MIN_CELL_FIELDS: usize = 3;

/// A document under way. Its end hands the rest of the input back to the other forms.
#[derive(Default)]
pub struct XmlDocument {
    /// The name of the outermost element, and its line.
    root: Option<(String, u64)>,
    depth: usize,
    /// Whether a declaration has promised an element.
    is_declared: bool,
    has_games: bool,
}

impl XmlDocument {
    pub fn starts(line: Span) -> bool {
        let text = line.text.trim_start();
        // A web page is read as text, for the grids and scripts in it.
        STARTS.iter().any(|start| text.starts_with(start)) && !text.starts_with("<!DOCTYPE html")
    }

    /// Whether a step can be taken without waiting for input.
    pub fn is_ready(lines: &mut Lines) -> bool {
        let is_exhausted = lines.is_exhausted();
        match lines.held() {
            [] => false,
            held @ [b'<', ..] => {
                is_exhausted || held.len() > MAX_LINE_BYTES || memchr::memchr(b'>', held).is_some()
            }
            _ => true,
        }
    }

    /// Reads a tag, or passes over text. Returns whether the document goes on.
    pub fn step(&mut self, lines: &mut Lines, output: &mut Output) -> Result<bool, ParseError> {
        let held = lines.held();
        let text = memchr::memchr(b'<', held).unwrap_or(held.len());
        if text > 0 {
            let is_before_root = self.is_declared && self.depth == 0;
            let is_stray = is_before_root && held[..text].iter().any(u8::is_ascii_graphic);
            if !is_stray {
                lines.consume(text);
            }
            return Ok(!is_stray);
        }
        let place = Span { text: "", line: lines.number(), column: lines.column() };
        // A parser for each tag borrows the input only that long, so the nesting is counted here.
        let mut parser = quick_xml::Reader::from_reader(lines.take(MAX_LINE_BYTES as u64));
        parser.config_mut().allow_unmatched_ends = true;
        let mut buffer = Vec::new();
        match parser.read_event_into(&mut buffer) {
            Ok(Event::Start(tag)) => {
                self.take_element(&tag, place, output);
                self.depth += 1;
            }
            Ok(Event::Empty(tag)) => self.take_element(&tag, place, output),
            Ok(Event::End(_)) => self.depth = self.depth.saturating_sub(1),
            Ok(Event::Decl(_) | Event::DocType(_)) => self.is_declared = true,
            Ok(_) => {}
            Err(_) if parser.get_ref().limit() == 0 => {
                let cause = "the tag is over the length limit of 16 MiB; close it with '>'";
                return Err(place.error(cause));
            }
            Err(error) => return Err(place.error(format!("bad XML: {error}"))),
        }
        let goes_on = self.depth > 0 || self.is_declared && self.root.is_none();
        if !goes_on {
            output.extend(self.refusal().map(Err));
        }
        Ok(goes_on)
    }

    fn take_element(&mut self, tag: &BytesStart, place: Span, output: &mut Output) {
        let name = tag.local_name().into_inner();
        let (root, _) = self.root.get_or_insert_with(|| (name.to_owned(), place.line));
        if name != "game" {
            return;
        }
        let data = tag.try_get_attribute("data").map_err(quick_xml::Error::from).and_then(|data| {
            data.map(|data| data.normalized_value(XmlVersion::Implicit1_0)).transpose()
        });
        let found = match data {
            Ok(Some(data)) => game(Span { text: &data, ..place }),
            Ok(None) if root != ROOT => return,
            Ok(None) => Err(place.error("the game has no data attribute")),
            Err(error) => Err(place.error(format!("bad XML: {error}"))),
        };
        self.has_games = true;
        output.push(found);
    }

    fn refusal(&self) -> Option<ParseError> {
        let (root, line) =
            self.root.as_ref().filter(|(root, _)| root != ROOT && !self.has_games)?;
        let cause = match &root.to_ascii_lowercase()[..] {
            "html" | "table" => refusals::HTML_TABLE.into(),
            "document" | "workbook" => {
                "this seems to be a workbook as flat XML; save it as xlsx, ods or CSV".into()
            }
            _ => format!(
                "this seems to be another program's saved game, as XML under {}; \
                 only OpenSudoku's XML is read",
                excerpt(root)
            ),
        };
        Some(ParseError::on(*line, cause))
    }

    /// Reports a document that the input ends in.
    pub fn finish(self, last_line: u64, output: &mut Output) {
        let cut_short = ParseError::on(last_line, "the XML ends early, so puzzles may be missing");
        output.fault(self.refusal().unwrap_or(cut_short));
    }
}

/// The data is 81 cells or, once the game has been played, `version: N` and fields for each cell.
fn game(data: Span) -> Found {
    let data = data.trim(char::is_whitespace);
    let cells: Vec<Token> = match data.text.strip_prefix("version:") {
        None => data.as_cells().collect(),
        Some(rest) => {
            let (_version, cells) = rest.trim_start().split_once(char::is_whitespace).unzip();
            // Version 2 doubles some of the bars.
            let fields: Vec<&str> =
                cells.unwrap_or_default().trim().split('|').filter(|f| !f.is_empty()).collect();
            if !fields.len().is_multiple_of(81) || fields.len() < 81 * MIN_CELL_FIELDS {
                let count = fields.len();
                return Err(data.error(format!("the game has {count} fields, expected 3 a cell")));
            }
            // What can be edited is the player's, and no given.
            let given = |cell: &[&str]| match cell {
                [digit, .., "0"] => Symbol::of_word(digit),
                [.., "1"] => Symbol::EMPTY,
                _ => Symbol::Bad('|'),
            };
            fields.chunks(fields.len() / 81).map(|cell| data.token(given(cell))).collect()
        }
    };
    // The parser does not say where in the tag its attribute stood.
    assemble::flat(&cells, data.line, Syntax::Xml)
        .map_err(|error| ParseError { column: None, ..error })
}
