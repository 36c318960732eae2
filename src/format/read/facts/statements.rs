//! Cuts the text of a logic program into statements, without their comments and strings.
//!
//! It sees titles and other languages too, so it parses nothing, and a statement runs past the end
//! of its line only if it plainly goes on.

use crate::format::ParseError;
use crate::format::read::cells::Span;

/// Only the start of a longer statement is kept. A fact is far shorter.
const MAX_BYTES: usize = 400;

#[derive(Clone)]
pub struct Statement {
    pub text: String,
    pub line: u64,
    pub column: usize,
    /// The atoms of an answer set have none.
    pub has_full_stop: bool,
}

impl Statement {
    pub fn error(&self, cause: impl std::fmt::Display) -> ParseError {
        ParseError::at(self.line, self.column, cause)
    }
}

/// A name and its arguments, as in `initial(1,4,7)`.
pub struct Atom<'a> {
    pub name: &'a str,
    pub arguments: &'a str,
    /// What follows the closing bracket, if there is one.
    pub rest: Option<&'a str>,
}

impl<'a> Atom<'a> {
    /// Each atom in the text, with what stands before it. Arguments end at the next bracket.
    pub fn all_in(text: &'a str) -> impl Iterator<Item = (&'a str, Atom<'a>)> {
        text.match_indices('(').filter_map(|(at, _)| {
            let head = text[..at].trim_end();
            let before = head.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
            let name = &head[before.len()..];
            let inside = &text[at + 1..];
            let (arguments, rest) =
                inside.split_at(inside.find(['(', ')']).unwrap_or(inside.len()));
            let atom = Atom { name, arguments, rest: rest.strip_prefix(')') };
            name.starts_with(char::is_lowercase).then_some((before, atom))
        })
    }

    /// The atom that is the whole of the text.
    pub fn whole(text: &'a str) -> Option<Atom<'a>> {
        let (before, atom) = Atom::all_in(text).next()?;
        (before.is_empty() && atom.rest?.trim().is_empty()).then_some(atom)
    }
}

#[derive(Default)]
pub struct Statements {
    current: Option<Statement>,
    depth: usize,
    /// Whether the statement has had its `:-`.
    is_rule: bool,
    /// The last character of the statement that is no space.
    last: char,
    /// The mark that will close the block comment, if one is open, and where that began.
    pub open_comment: Option<(&'static str, u64)>,
}

impl Statements {
    pub fn is_idle(&self) -> bool {
        self.current.is_none() && self.open_comment.is_none()
    }

    /// The statements that end in this line.
    pub fn scan(&mut self, line: Span) -> Vec<Statement> {
        let mut found = Vec::new();
        let mut rest = line;
        let mut previous = ' ';
        while let Some(next) = rest.text.chars().next() {
            let ignored = self.ignored_length(rest, previous);
            if ignored > 0 {
                rest = rest.after(ignored);
                previous = ' ';
                continue;
            }
            let after = rest.after(next.len_utf8());
            if next == '.' && previous != '.' && self.is_full_stop(after.text) {
                found.extend(self.end(true));
            } else {
                if next.is_lowercase() && self.last == ')' && self.depth == 0 && !self.is_rule {
                    found.extend(self.end(false));
                }
                self.is_rule |= previous == ':' && next == '-';
                self.push(next, rest);
            }
            rest = after;
            previous = next;
        }
        if !self.goes_on() {
            found.extend(self.end(false));
        }
        found
    }

    /// How many bytes at the start are a comment or a string.
    fn ignored_length(&mut self, rest: Span, previous: char) -> usize {
        let text = rest.text;
        if let Some((mark, _)) = self.open_comment {
            let end = text.find(mark).map(|at| at + mark.len());
            self.open_comment.take_if(|_| end.is_some());
            return end.unwrap_or(text.len());
        }
        let starts_a_word = previous.is_whitespace() || ".,()".contains(previous);
        let closing_mark = match text.as_bytes() {
            [b'/', b'*', ..] if starts_a_word => "*/",
            // A row of stars is rather a banner in Prolog.
            [b'%', b'*', more @ ..] if !more.starts_with(b"**") => "*%",
            [b'%', ..] => return text.len(),
            [b'/', b'/', ..] | [b'#', ..] if self.current.is_none() => {
                return if text.starts_with("#const") { 0 } else { text.len() };
            }
            &[quote @ (b'"' | b'\''), ..] if starts_a_word => {
                return text[1..].find(char::from(quote)).map_or(0, |length| length + 2);
            }
            _ => return 0,
        };
        self.open_comment = Some((closing_mark, rest.line));
        closing_mark.len()
    }

    /// A dot may also be part of an interval or of a number.
    fn is_full_stop(&self, after: &str) -> bool {
        let is_decimal = self.last.is_ascii_digit() && after.starts_with(|c: char| c.is_numeric());
        !after.starts_with('.') && !is_decimal
    }

    fn push(&mut self, next: char, place: Span) {
        if !next.is_whitespace() {
            self.last = next;
            self.current.get_or_insert_with(|| Statement {
                text: String::new(),
                line: place.line,
                column: place.column,
                has_full_stop: false,
            });
        }
        match next {
            '(' | '{' => self.depth += 1,
            ')' | '}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        if let Some(statement) = self.current.as_mut().filter(|it| it.text.len() < MAX_BYTES) {
            statement.text.push(next);
        }
    }

    fn goes_on(&self) -> bool {
        self.depth > 0 && ",;:({".contains(self.last) || self.is_rule && ",;->".contains(self.last)
    }

    pub fn end(&mut self, has_full_stop: bool) -> Option<Statement> {
        let statement = self.current.take();
        *self = Statements { open_comment: self.open_comment, ..Statements::default() };
        statement.map(|statement| Statement { has_full_stop, ..statement })
    }
}
