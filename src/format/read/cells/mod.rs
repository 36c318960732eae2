//! What the forms share: pieces of text, the cells in them, and rows of cells.

pub(super) mod assemble;
mod digits;
mod split;
mod symbol;

pub(super) use split::is_bar;
pub(super) use symbol::Symbol;

use crate::format::{ParseError, Syntax};
use std::collections::HashSet;
use std::fmt::Display;

/// The side of the smallest grid with blocks.
pub(super) const MIN_SIDE: usize = 4;
/// The least side whose digits need two characters, or letters.
pub(super) const FIRST_LARGE_SIDE: usize = 10;
/// No alphabet is long enough for a row this wide, so such letters must be a whole puzzle.
pub(super) const MIN_LETTERED_PUZZLE: usize = 100;
/// One cell in this many may be a slip, and the text is still taken to be meant as cells.
pub(super) const CELLS_PER_SLIP: usize = 8;

/// A piece of a line, and the place at which it starts.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub text: &'a str,
    pub line: u64,
    pub column: usize,
}

impl<'a> Span<'a> {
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

    /// All but the first so many bytes.
    pub fn after(self, start: usize) -> Span<'a> {
        let (before, text) = self.text.split_at(start);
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
}

/// A cell and where it was written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub symbol: Symbol,
    pub line: u64,
    pub column: usize,
}

impl Token {
    pub fn error(&self, cause: impl Display) -> ParseError {
        ParseError::at(self.line, self.column, cause)
    }
}

/// Cells that were written together: a row of a grid, or a whole puzzle.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub tokens: Vec<Token>,
    pub line: u64,
    /// The width of a block, if the drawing shows it.
    pub block_columns: Option<usize>,
}

impl Row {
    pub fn new(tokens: Vec<Token>, line: u64) -> Row {
        Row { tokens, line, block_columns: None }
    }

    pub fn width(&self) -> usize {
        self.tokens.len()
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> + Clone {
        self.tokens.iter().map(|token| token.symbol)
    }

    pub fn count(&self, test: impl Fn(Symbol) -> bool) -> usize {
        self.symbols().filter(|&symbol| test(symbol)).count()
    }

    /// Reads the row as all the cells of a puzzle.
    pub fn read_flat(&self, syntax: Syntax) -> super::Found {
        assemble::flat(&self.tokens, self.line, syntax)
    }

    /// Whether it has only empty fields or boxes.
    pub fn is_void(&self) -> bool {
        self.symbols().all(|symbol| symbol == Symbol::EMPTY)
    }

    /// The stroke that it is made of, if it may be a rule as well as a row of blanks.
    pub fn stroke(&self) -> Option<Symbol> {
        let first = self.symbols().next().filter(|first| first.is_stroke())?;
        self.symbols().all(|symbol| symbol == first).then_some(first)
    }

    /// Whether it may be there only to part other rows.
    pub fn is_spacing(&self) -> bool {
        self.is_void() || self.stroke().is_some()
    }

    /// Whether it reads as cells, give or take a slip, and not as words.
    pub fn is_plausible(&self) -> bool {
        let width = self.width();
        let is_odd = |symbol: Symbol| {
            !symbol.is_plain() && (width < FIRST_LARGE_SIDE || symbol.least_side() > width)
        };
        let slips = self.count(is_odd) + self.repeated_letters();
        let written = width - self.count(|symbol| symbol == Symbol::EMPTY);
        // A short row is allowed one slip, if it has two good cells to show for it.
        slips <= (width / CELLS_PER_SLIP).max(1) && slips * 3 <= written && !self.is_worded()
    }

    fn is_worded(&self) -> bool {
        let has_letter = |is_case: fn(&char) -> bool| {
            self.symbols().any(|symbol| matches!(symbol, Symbol::Letter(c) if is_case(&c)))
        };
        let is_mixed_case =
            has_letter(char::is_ascii_uppercase) && has_letter(char::is_ascii_lowercase);
        // Simple Sudoku logs a player's moves as `I171`.
        let is_logged_move =
            self.width() < 9 && matches!(self.symbols().next(), Some(Symbol::Letter(_)));
        let is_labelled = self.tokens.windows(2).any(|pair| {
            matches!((pair[0].symbol, pair[1].symbol), (Symbol::Letter(_), Symbol::Bad(':' | '=')))
        });
        is_mixed_case || is_logged_move || is_labelled
    }

    /// Words repeat their letters, and a row does not.
    fn repeated_letters(&self) -> usize {
        let mut seen = HashSet::new();
        let is_repeat = |symbol: &Symbol| matches!(*symbol, Symbol::Letter(c) if !seen.insert(c));
        if self.width() < MIN_LETTERED_PUZZLE {
            self.symbols().filter(is_repeat).count()
        } else {
            0
        }
    }

    /// Whether it is plainly the start of a puzzle, and no number or date: it has an unbroken run
    /// of cells, as long as a row, of which a third or more are one kind of blank.
    pub fn is_stump(&self) -> bool {
        let adjoin = |a: &Token, b: &Token| {
            a.column + 1 == b.column && a.symbol.is_plain() && b.symbol.is_plain()
        };
        self.tokens.chunk_by(adjoin).any(|run| {
            let blanks =
                Vec::from_iter(run.iter().map(|token| token.symbol).filter(|s| s.is_blank()));
            let are_all = |blank: Symbol| blanks.iter().all(|&other| other == blank);
            // No number has dots for half of its characters, so a shorter run of them will do.
            let is_dotted = are_all(Symbol::Blank('.')) && blanks.len() * 2 >= run.len();
            (run.len() >= 9 || run.len() >= MIN_SIDE && is_dotted)
                && (run.len().div_ceil(3)..run.len()).contains(&blanks.len())
                && are_all(blanks[0])
                && blanks[0] != Symbol::REPLACED
        })
    }
}

/// The commonest width, leaving out rows that may be only spacing.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<_> = rows.iter().filter(|row| !row.is_spacing()).map(Row::width).collect();
    if widths.is_empty() {
        widths.extend(rows.iter().map(Row::width));
    }
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// Drops spacing and rules. A line of dashes is a row only where other rows use dashes as blanks.
pub(super) fn without_rules(rows: &[Row], width: usize) -> Vec<&Row> {
    let content = || rows.iter().filter(|row| row.stroke().is_none());
    let is_blank_here = |&stroke: &Symbol| {
        content().next().is_none() || content().any(|row| row.symbols().any(|s| s == stroke))
    };
    let blanks: Vec<Symbol> = Symbol::STROKES.into_iter().filter(is_blank_here).collect();
    let is_kept = |row: &&Row| match row.stroke() {
        Some(stroke) => row.width() == width && blanks.contains(&stroke),
        None => row.width() == width || !row.is_void(),
    };
    rows.iter().filter(is_kept).collect()
}
