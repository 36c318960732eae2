//! Pieces of text and the cells in them, each with its place in the input.

use super::{CellRow, Symbol};
use crate::format::ParseError;
use std::fmt::Display;

/// A piece of a line, and the place at which it starts.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub text: &'a str,
    pub line: u64,
    pub column: usize,
}

impl<'a> Span<'a> {
    /// A text that starts this line.
    pub fn new(text: &'a str, line: u64) -> Span<'a> {
        Span { text, line, column: 1 }
    }

    pub fn split(self, is_separator: impl FnMut(char) -> bool) -> impl Iterator<Item = Span<'a>> {
        let mut next = self.column;
        self.text.split(is_separator).map(move |text| {
            let column = next;
            next += text.chars().count() + 1;
            Span { text, column, ..self }
        })
    }

    /// The pieces between separators that are not empty.
    pub fn words(self, is_separator: impl FnMut(char) -> bool) -> impl Iterator<Item = Span<'a>> {
        self.split(is_separator).filter(|word| !word.text.is_empty())
    }

    pub fn trim(self, is_padding: impl Fn(char) -> bool) -> Span<'a> {
        let column = self.column + self.text.chars().take_while(|&c| is_padding(c)).count();
        Span { text: self.text.trim_matches(is_padding), column, ..self }
    }

    /// The first so many bytes.
    pub fn until(self, end: usize) -> Span<'a> {
        Span { text: &self.text[..end], ..self }
    }

    /// All but the first so many bytes, which leaves nothing of a shorter span.
    pub fn after(self, start: usize) -> Span<'a> {
        let (before, text) = self.text.split_at(start.min(self.text.len()));
        Span { text, column: self.column + before.chars().count(), ..self }
    }

    pub fn error(self, cause: impl Display) -> ParseError {
        ParseError::at(self.line, self.column, cause)
    }

    /// A cell that stands where this span starts.
    pub fn token(self, symbol: Symbol) -> Token {
        Token { symbol, line: self.line, column: self.column }
    }

    /// The whole span as one cell.
    pub fn as_cell(self) -> Token {
        self.token(Symbol::of_word(self.text))
    }

    /// Each character as a cell.
    pub fn as_cells(self) -> impl Iterator<Item = Token> {
        let cell = move |(c, column)| Token { symbol: Symbol::of_char(c), line: self.line, column };
        self.text.chars().zip(self.column..).map(cell)
    }

    /// The same as a row, or as a whole puzzle.
    pub fn as_row(self) -> CellRow {
        CellRow::new(self.as_cells().collect(), self.line)
    }

    /// Each character as a cell, with a space for a blank.
    pub fn as_cells_or_spaces(self) -> impl Iterator<Item = Token> {
        self.as_cells().map(|token| match token.symbol {
            Symbol::Bad(' ') => Token { symbol: Symbol::EMPTY, ..token },
            _ => token,
        })
    }
}

/// A cell and where it was written.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub symbol: Symbol,
    pub line: u64,
    pub column: usize,
}

impl Token {
    pub fn error(&self, cause: impl Display) -> ParseError {
        ParseError::at(self.line, self.column, cause)
    }
}
