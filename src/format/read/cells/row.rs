//! Rows of cells, and the tests that tell them from words, numbers and rules.

use super::symbol::{LETTERS, letter_index};
use super::{
    CELLS_PER_SLIP, FIRST_LARGE_SIDE, MIN_LETTERED_PUZZLE, MIN_SIDE, Symbol, Token, assemble,
};
use crate::format::read::Found;
use crate::puzzle::Syntax;
use std::collections::HashSet;

/// Cells that were written together: a row of a grid, or a whole puzzle.
#[derive(Clone, Debug)]
pub struct CellRow {
    pub tokens: Vec<Token>,
    pub line: u64,
    /// The width of a block, if the drawing shows it.
    pub block_columns: Option<usize>,
}

impl CellRow {
    pub fn new(tokens: Vec<Token>, line: u64) -> CellRow {
        CellRow { tokens, line, block_columns: None }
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
    pub fn read_flat(&self, syntax: Syntax) -> Found {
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
            || self.has_labels()
    }

    /// Whether it is a row of a map in letters, as `AAABBCCCC` is, alone or abreast of its givens.
    fn has_labels(&self) -> bool {
        let is_letter = |symbol| matches!(symbol, Symbol::Letter(_));
        let count = self.count(is_letter);
        let is_abreast = 2 * count == self.width() && self.count(Symbol::is_plain) == count;
        if !(MIN_SIDE..=LETTERS).contains(&count) || count != self.width() && !is_abreast {
            return false;
        }
        let letters = Vec::from_iter(self.symbols().filter(|&symbol| is_letter(symbol)));
        let runs = letters.chunk_by(|a, b| a == b).count();
        let is_early = |symbol: &Symbol| match *symbol {
            Symbol::Letter(c) => (letter_index(c) as usize) < count,
            _ => false,
        };
        // A word has few double letters, and seldom keeps to the start of the alphabet.
        runs * 2 <= count || runs < count && letters.iter().all(is_early)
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
pub fn usual_width(rows: &[CellRow]) -> usize {
    let mut widths: Vec<_> =
        rows.iter().filter(|row| !row.is_spacing()).map(CellRow::width).collect();
    if widths.is_empty() {
        widths.extend(rows.iter().map(CellRow::width));
    }
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// Drops spacing and rules. A line of dashes is a row only where other rows use dashes as blanks.
pub fn without_rules(rows: &[CellRow], width: usize) -> Vec<&CellRow> {
    let content = || rows.iter().filter(|row| row.stroke().is_none());
    let is_blank_here = |&stroke: &Symbol| {
        content().next().is_none() || content().any(|row| row.symbols().any(|s| s == stroke))
    };
    let blanks: Vec<Symbol> = Symbol::STROKES.into_iter().filter(is_blank_here).collect();
    let is_kept = |row: &&CellRow| match row.stroke() {
        Some(stroke) => row.width() == width && blanks.contains(&stroke),
        None => row.width() == width || !row.is_void(),
    };
    rows.iter().filter(is_kept).collect()
}
