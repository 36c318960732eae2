//! OpenSudoku XML: each `<game data="..."/>` is a puzzle.

use super::output::Output;
use super::row::Span;
use super::{MAX_LINE_BYTES, ParseError, Syntax, table};

#[derive(Default)]
pub(super) struct Xml {
    /// The tag or comment being read, from after its `<`, and its line and column.
    tag: Option<(String, u64, usize)>,
    quote: Option<char>,
    open_elements: usize,
}

impl Xml {
    pub fn starts(line: &str) -> bool {
        ["<?xml", "<opensudoku", "<game ", "<!--"].iter().any(|start| line.starts_with(start))
    }

    pub fn take_line(&mut self, text: &str, line: u64, output: &mut Output) {
        for (c, column) in text.chars().chain(['\n']).zip(1..) {
            let Some((tag, start_line, start_column)) = &mut self.tag else {
                self.tag = (c == '<').then(|| (String::new(), line, column));
                continue;
            };
            let end = [("!--", "--"), ("![CDATA[", "]]")]
                .into_iter()
                .find(|(start, _)| tag.starts_with(start));
            if c == '>' && end.map_or(self.quote.is_none(), |(_, end)| tag.ends_with(end)) {
                let (tag, line, column) = (std::mem::take(tag), *start_line, *start_column);
                self.tag = None;
                self.take_tag(&tag, line, column, output);
                continue;
            } else if end.is_none()
                && (c == '"' || c == '\'')
                && self.quote.is_none_or(|quote| quote == c)
            {
                self.quote = self.quote.xor(Some(c));
            }
            tag.push(c);
            if tag.len() > MAX_LINE_BYTES {
                let cause = "the tag is over the length limit of 16 MiB; close it with '>'";
                return output.stop(ParseError::on(*start_line, cause));
            }
        }
    }

    fn take_tag(&mut self, tag: &str, line: u64, column: usize, output: &mut Output) {
        if tag.starts_with('/') {
            self.open_elements = self.open_elements.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !tag.ends_with('/') {
            self.open_elements += 1;
        }
        if tag.split([' ', '\t', '\n', '/']).next() != Some("game") {
            return;
        }
        // Quotes part the tag into names and values, turn about.
        let parts: Vec<Span> =
            Span { text: tag, column: column + 1 }.split(|c| c == '"' || c == '\'').collect();
        let names_data = |name: &Span| {
            name.text.trim_end().trim_end_matches('=').split_whitespace().last() == Some("data")
        };
        output.push(match parts.windows(2).find(|pair| names_data(&pair[0])) {
            Some(pair) => {
                let cells: Vec<_> = pair[1].trim(char::is_whitespace).as_chars(line).collect();
                table::read_flat(&cells, line, Syntax::Xml)
            }
            None => Err(ParseError::at(line, column, "the game has no data attribute")),
        });
    }

    /// What is wrong if the input ends here.
    pub fn finish(self, last_line: u64) -> Option<ParseError> {
        let cause = "the XML ends early, so puzzles may be missing";
        (self.tag.is_some() || self.open_elements > 0).then(|| ParseError::on(last_line, cause))
    }
}
