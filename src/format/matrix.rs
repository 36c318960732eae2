//! Bracketed lists, in the notation of Prolog, Python, JSON, numpy, MiniZinc and their kin.
//!
//! It does not parse those languages. It skips to each opening bracket, and keeps the lists that
//! are made of cells.

use super::object::ObjectScanner;
use super::row::{Row, Span, Token};
use super::symbol::Symbol;
use super::{MAX_NESTING, ParseError, Syntax, table};
use crate::puzzle::MAX_SIDE;

pub(super) enum Found {
    /// A list of cells that is in no other list: a whole puzzle, or one row of a grid.
    Flat(Row),
    /// A list of lists of cells.
    Rows(Vec<Row>),
    Object {
        text: String,
        line: u64,
        column: usize,
    },
    Fault(ParseError),
    Limit(ParseError),
}

#[derive(Default)]
struct List {
    line: u64,
    column: usize,
    cells: Vec<Token>,
    rows: Vec<Row>,
    fault: Option<ParseError>,
    /// Whether something has come since the last comma.
    has_element: bool,
    /// Whether puzzles have been found inside, which makes it a mere container.
    has_puzzles: bool,
}

impl List {
    fn looks_like_cells(&self) -> bool {
        let symbols = || {
            self.rows
                .iter()
                .flat_map(Row::symbols)
                .chain(self.cells.iter().map(|token| token.symbol))
        };
        let plain = symbols().filter(|symbol| symbol.is_plain()).count();
        let is_lettered =
            symbols().filter(|symbol| matches!(symbol, Symbol::Letter(_))).count() >= 40;
        plain > 0 && plain * 2 >= symbols().count() || is_lettered
    }

    fn unclosed(self) -> ParseError {
        let cause = "this bracket is never closed, expected ']'";
        self.fault.unwrap_or(ParseError::at(self.line, self.column, cause))
    }

    /// Ends a row that has no brackets of its own, as in `[1 2; 3 4]` and `[| 1, 2 | 3, 4 |]`.
    fn end_row(&mut self) {
        if let Some(line) = self.cells.first().map(|token| token.line) {
            self.rows.push(Row::new(std::mem::take(&mut self.cells), line, Syntax::Term));
        }
        self.has_element = false;
    }
}

#[derive(Default)]
pub(super) struct Matrix {
    open: Vec<List>,
    object: Option<ObjectScanner>,
    in_comment: bool,
    /// Whether the line began inside a list or a comment, so that it is no stray text.
    continues: bool,
    /// Whether the last thing met was `{`, which starts a JSON object if a string follows.
    follows_brace: bool,
    found: Vec<Found>,
}

impl Matrix {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty() || self.object.is_some() || self.in_comment
    }

    pub fn has_closed_something(&self) -> bool {
        self.continues
    }

    pub fn take_line(&mut self, text: &str, line: u64) -> Vec<Found> {
        self.continues = self.is_open() || text.contains("/*");
        self.found.extend(
            self.object
                .take_if(|object| object.is_cut_short_by(text))
                .map(ObjectScanner::into_found),
        );
        let mut rest = Span::of(text);
        while !rest.text.is_empty() && !matches!(self.found.last(), Some(Found::Limit(_))) {
            let (taken, after) = rest.text.split_at(self.take(rest, line));
            rest = Span { text: after, column: rest.column + taken.chars().count() };
        }
        self.object.iter_mut().for_each(ObjectScanner::end_line);
        // A bracket left open in a title must not swallow the puzzle below it.
        if let [list] = &self.open[..]
            && !list.has_puzzles
            && (1..4).contains(&list.cells.len())
            && list.rows.is_empty()
            && !list.looks_like_cells()
        {
            self.open.clear();
        }
        std::mem::take(&mut self.found)
    }

    /// Takes one token from the start of the text, and returns its length in bytes.
    fn take(&mut self, Span { text, column }: Span, line: u64) -> usize {
        if let Some(object) = &mut self.object {
            let length = object.scan(text);
            self.found.extend(
                self.object.take_if(|object| object.is_over()).map(ObjectScanner::into_found),
            );
            return length;
        } else if self.in_comment {
            let end = text.find("*/");
            self.in_comment = end.is_none();
            return end.map_or(text.len(), |end| end + 2);
        }
        let first = text.chars().next().unwrap_or(' ');
        let follows_brace =
            !first.is_whitespace() && std::mem::replace(&mut self.follows_brace, first == '{');
        match first {
            '%' | '#' => return text.len(),
            '/' if text.starts_with("//") => return text.len(),
            '/' if text.starts_with("/*") => {
                self.in_comment = true;
                return 2;
            }
            '[' | '{' => self.open_list(line, column),
            '"' | '\'' if follows_brace && is_key(text, first) => {
                let brace = self.open.pop().unwrap_or_default();
                self.open
                    .last_mut()
                    .into_iter()
                    .for_each(|list| (list.has_puzzles, list.has_element) = (true, true));
                self.object = Some(ObjectScanner::new(brace.line, brace.column, line, column));
                return 0;
            }
            _ if self.open.is_empty() || first.is_whitespace() => {}
            ']' | '}' => self.close_list(),
            _ => return self.take_element(Span { text, column }, first, line),
        }
        first.len_utf8()
    }

    fn take_element(&mut self, Span { text, column }: Span, first: char, line: u64) -> usize {
        let Some(list) = self.open.last_mut() else { return first.len_utf8() };
        let (inside, length) = match first {
            ',' => {
                if !std::mem::take(&mut list.has_element) {
                    list.fault.get_or_insert(ParseError::at(
                        line,
                        column,
                        "found ',', expected a digit or a blank",
                    ));
                }
                return 1;
            }
            ';' | '|' => {
                list.end_row();
                return 1;
            }
            '"' | '\'' if text[1..].contains(first) => {
                let inside = text[1..].split(first).next().unwrap_or_default();
                (Span { text: inside, column: column + 1 }, inside.len() + 2)
            }
            _ => {
                let is_end = |c: char| c.is_whitespace() || ",;|[]{}%#/".contains(c);
                let length = text
                    .char_indices()
                    .skip(1)
                    .find(|&(_, c)| is_end(c))
                    .map_or(text.len(), |(end, _)| end);
                (Span { text: &text[..length], column }, length)
            }
        };
        list.has_element = true;
        let is_string = length > inside.text.len();
        match Row::read_span(inside, line)
            .filter(|row| is_string && row.width() >= 4 && row.is_plausible())
        {
            Some(row) => self.add_row(Row { syntax: Syntax::Term, ..row }),
            None if list.has_puzzles => {}
            None if list.cells.len() == MAX_SIDE * MAX_SIDE => self.too_large(line),
            None => {
                list.cells.push(Token { symbol: Symbol::of_word(inside.text.trim()), line, column })
            }
        }
        length
    }

    fn open_list(&mut self, line: u64, column: usize) {
        if let [.., _, row] = &mut self.open[..]
            && row.cells.len() >= 3
        {
            row.fault.get_or_insert(ParseError::at(
                line,
                column,
                "found '[', expected ']' to close the row before",
            ));
            self.close_list();
        }
        if self.open.len() == MAX_NESTING {
            let cause = format!(
                "brackets are over the nesting limit of {MAX_NESTING}; a puzzle needs only two levels"
            );
            return self.found.push(Found::Limit(ParseError::at(line, column, cause)));
        }
        self.open.push(List { line, column, ..List::default() });
    }

    fn close_list(&mut self) {
        let Some(mut list) = self.open.pop() else { return };
        if let Some(parent) = self.open.last_mut() {
            parent.has_element = true;
            parent.has_puzzles |= list.has_puzzles;
        }
        if list.rows.is_empty() {
            if !list.has_puzzles {
                self.close_row(list);
            }
            return;
        } else if !list.looks_like_cells() {
            return;
        }
        // The list around a matrix has rows of its own only if a bracket is missing.
        let unclosed = self.open.pop_if(|parent| {
            parent.rows.len() > 1 || parent.fault.is_some() && !parent.has_puzzles
        });
        self.found.extend(unclosed.map(|parent| Found::Fault(parent.unclosed())));
        self.open
            .last_mut()
            .into_iter()
            .for_each(|parent| (parent.has_puzzles, parent.cells) = (true, Vec::new()));
        if let [token] | [token, _] = list.cells[..] {
            list.fault.get_or_insert(ParseError::at(
                token.line,
                token.column,
                "found a stray cell, expected '['",
            ));
        }
        list.end_row();
        self.found.push(list.fault.map_or(Found::Rows(list.rows), Found::Fault));
    }

    fn close_row(&mut self, list: List) {
        let is_cells = list.cells.len() >= 4 && list.looks_like_cells();
        let row = Row::new(list.cells, list.line, Syntax::Term);
        match self.open.last_mut() {
            Some(parent) => {
                parent.fault = parent.fault.take().or(list.fault);
                if let Some(token) = parent.cells.drain(..).next() {
                    parent.fault.get_or_insert(ParseError::at(
                        token.line,
                        token.column,
                        "found a stray cell, expected '['",
                    ));
                }
                self.add_row(row);
            }
            None if is_cells => self.found.push(list.fault.map_or(Found::Flat(row), Found::Fault)),
            None => {}
        }
    }

    fn add_row(&mut self, row: Row) {
        let Some(list) = self.open.last_mut() else { return };
        let (line, width) = (row.line, row.width());
        list.rows.push(row);
        // Too much for one grid. A long list of whole puzzles is given out as it comes.
        if list.rows.len() > MAX_SIDE || width > MAX_SIDE {
            if table::side_of(width).is_none() && width > MAX_SIDE
                || !table::are_whole_puzzles(&list.rows, table::usual_width(&list.rows))
            {
                return self.too_large(line);
            }
            list.has_puzzles = true;
            self.found.push(Found::Rows(std::mem::take(&mut list.rows)));
            self.found.extend(list.fault.take().map(Found::Fault));
        }
    }

    fn too_large(&mut self, line: u64) {
        let cause = format!("the matrix is over the side limit of {MAX_SIDE}; use a smaller grid");
        self.found.push(Found::Limit(ParseError::on(line, cause)));
    }

    /// What is wrong if the input ends here.
    pub fn finish(&mut self) -> Option<ParseError> {
        if let Some(object) = self.object.take() {
            return Some(object.unclosed());
        } else if self.in_comment {
            return Some(ParseError::whole("a comment is never closed, expected '*/'"));
        }
        self.open.drain(..).next().map(List::unclosed)
    }
}

/// Whether the text starts with a string and a colon, as a member of an object does.
fn is_key(text: &str, quote: char) -> bool {
    text[1..].split_once(quote).is_some_and(|(_, after)| after.trim_start().starts_with(':'))
}
