//! Cuts a line of a program into brackets, separators, words and strings, and drops its comments.
//!
//! It does not know the language, so it takes the comments and quotes of all the usual ones.

use crate::format::ParseError;
use crate::format::read::cells::Span;

/// What joins or continues lines in some language, and is no part of a cell.
const JOINERS: [char; 5] = ['&', '\\', '/', '+', '@'];
/// A comma comes within this many characters of the start of a tuple.
const TUPLE_REACH: usize = 16;

#[derive(Clone, Copy)]
pub(super) enum Lexeme<'a> {
    /// A bracket, and the name directly before it, if any.
    Open(char, &'a str),
    /// The end of what this opening bracket began.
    Close(char),
    Comma,
    /// The end of a row that has no brackets of its own, as in `[1 2; 3 4]` and `[| 1, 2 | 3, 4 |]`.
    RowEnd,
    Word(&'a str),
    String {
        inside: Span<'a>,
        quote: char,
        is_key: bool,
    },
    /// A quote that its line does not close.
    OpenQuote,
}

#[derive(Default)]
pub(super) struct Lexer {
    /// The error to give if the comment that is open is never closed.
    pub open_comment: Option<ParseError>,
}

impl Lexer {
    /// Takes the next lexeme from the rest of a line, and gives it with its place.
    pub fn next<'a>(
        &mut self,
        rest: &mut Span<'a>,
        in_matrix: bool,
    ) -> Option<(Lexeme<'a>, Span<'a>)> {
        while !rest.text.is_empty() {
            let place = *rest;
            let (lexeme, length) = self.first(place, in_matrix);
            *rest = rest.after(length);
            if let Some(lexeme) = lexeme {
                return Some((lexeme, place));
            }
        }
        None
    }

    /// What the text starts with, and its length in bytes.
    fn first<'a>(&mut self, span: Span<'a>, in_matrix: bool) -> (Option<Lexeme<'a>>, usize) {
        let text = span.text;
        if self.open_comment.is_some() {
            let end = text.find("*/");
            self.open_comment.take_if(|_| end.is_some());
            return (None, end.map_or(text.len(), |end| end + 2));
        } else if text.starts_with("/*") {
            self.open_comment = Some(span.error("this comment is never closed, expected '*/'"));
            return (None, 2);
        } else if starts_comment(text, in_matrix) {
            return (None, text.len());
        }
        let first = text.chars().next().unwrap_or(' ');
        let lexeme = match first {
            '"' | '\'' => return string(span, first),
            '[' | '{' | '(' => Some(Lexeme::Open(first, "")),
            ']' => Some(Lexeme::Close('[')),
            '}' => Some(Lexeme::Close('{')),
            ')' => Some(Lexeme::Close('(')),
            ',' => Some(Lexeme::Comma),
            ';' | '|' => Some(Lexeme::RowEnd),
            _ if first.is_whitespace() || first == '#' => None,
            _ => return word(text),
        };
        (lexeme, first.len_utf8())
    }
}

/// `#2A((1 2) (3 4))` and `#(1 2 3)`. A Python tuple that is commented out has commas.
pub fn is_lisp_array(text: &str) -> bool {
    ["#2A(", "#2a(", "#("].iter().any(|start| text.starts_with(start))
        && !text.chars().take(TUPLE_REACH).any(|c| c == ',')
}

fn starts_comment(text: &str, in_matrix: bool) -> bool {
    // Lisp, Haskell and HP calculators use marks that mean something else in other languages.
    let is_remark = |mark: &str| {
        let Some(after) = text.strip_prefix(mark) else { return false };
        let word =
            after.trim_start().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let is_call = after.trim_start()[word.len()..].starts_with(['(', '[']);
        word.len() > 1
            && !is_call
            && !["nil", "none", "nan", "some"].contains(&&word.to_lowercase()[..])
    };
    text.starts_with('%')
        || text.starts_with("//")
        || text.starts_with('#') && !is_lisp_array(text)
        || in_matrix && [";; ", "@ "].iter().any(|mark| text.starts_with(mark))
        || in_matrix && ["; ", "-- ", "! "].into_iter().any(is_remark)
}

fn string(span: Span, quote: char) -> (Option<Lexeme>, usize) {
    let body = span.after(1);
    let mut is_escaped = false;
    let end = body.text.find(|c| {
        let ends = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        ends
    });
    // In Lisp, `'(1 2) '(3 4)` is two lists.
    let after = end.map(|end| &body.text[end + 1..]);
    let is_lisp_quote = quote == '\''
        && body.text.starts_with('(')
        && after.is_none_or(|after| after.starts_with(|c: char| c == '(' || c.is_alphanumeric()));
    match end.zip(after) {
        _ if is_lisp_quote => (None, 1),
        Some((end, after)) => {
            // Prolog's `:-` is never directly before a number, as a colon and a minus are in JSON.
            let is_neck = |rest: &str| {
                rest.strip_prefix('-').is_some_and(|body| !body.starts_with(char::is_numeric))
            };
            let is_key = after.trim_start().strip_prefix(':').is_some_and(|rest| !is_neck(rest));
            (Some(Lexeme::String { inside: body.until(end), quote, is_key }), end + 2)
        }
        // An apostrophe is common in code. The other quote begins a string of several lines.
        None => (Some(Lexeme::OpenQuote), if quote == '"' { span.text.len() } else { 1 }),
    }
}

fn word(text: &str) -> (Option<Lexeme<'_>>, usize) {
    let ends_word = |&(at, c): &(usize, char)| match c {
        // The slashes of a link start no comment.
        '/' => {
            text[at..].starts_with("/*")
                || text[at..].starts_with("//") && !text[..at].ends_with(':')
        }
        // An apostrophe belongs to its word.
        '\'' => !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '\\'),
        _ => c.is_whitespace() || ",;|[]{}()\"%#".contains(c),
    };
    let end = text.char_indices().skip(1).find(ends_word).map_or(text.len(), |(end, _)| end);
    let word = text[..end].trim_matches(JOINERS);
    let is_name = word.contains(char::is_alphabetic)
        && word.ends_with(|c: char| c.is_alphanumeric() || c == '!');
    match text[end..].chars().next() {
        Some(bracket @ ('(' | '[' | '{')) if is_name => {
            (Some(Lexeme::Open(bracket, word)), end + 1)
        }
        _ => ((!word.is_empty()).then_some(Lexeme::Word(word)), end),
    }
}
