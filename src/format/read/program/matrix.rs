//! Judges the rows that were found in a program: a puzzle, a damaged one, or other data.

use super::rearrangement::BY_COLUMN;
use crate::format::ParseError;
use crate::format::read::cells::{
    CellRow, FIRST_LARGE_SIDE, MIN_SIDE, Span, Symbol, Token, assemble, quoted, regions,
    usual_width,
};
use crate::format::read::output::Output;
use crate::format::read::refusals::DetachedClues;
use crate::format::read::{Found, refusals};
use crate::grid::Shape;
use crate::prose::excerpt;
use crate::puzzle::Syntax;
use std::collections::HashMap;

/// An element of a list.
pub(super) struct ListItem {
    pub token: Token,
    /// Its name, if it could be a Prolog variable.
    variable: Option<String>,
}

impl ListItem {
    pub fn of_word(word: &str, place: Span) -> ListItem {
        // R writes an integer as `5L`.
        let is_integer = |digits: &&str| digits.parse::<u16>().is_ok();
        let symbol = Symbol::of_word(word.strip_suffix('L').filter(is_integer).unwrap_or(word));
        let is_variable = match symbol {
            Symbol::Letter(first) | Symbol::Bad(first) => first.is_ascii_uppercase(),
            // `_A1` is a name, where `_123` and `_G123` are how Prolog prints a blank.
            Symbol::Blank('_') => word[1..].contains(|c: char| c.is_ascii_alphabetic() && c != 'G'),
            _ => false,
        };
        let is_name = word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        ListItem {
            token: place.token(symbol),
            variable: (is_variable && is_name).then(|| word.into()),
        }
    }

    /// Whether it is the `Just` of Haskell's `Just 5`, or OCaml's `Some`.
    pub fn is_wrapper(&self) -> bool {
        matches!(self.variable.as_deref(), Some("Just" | "Some"))
    }

    pub fn is_word(&self) -> bool {
        self.token.symbol.is_bad() && self.variable.is_none()
    }
}

impl From<Token> for ListItem {
    fn from(token: Token) -> ListItem {
        ListItem { token, variable: None }
    }
}

/// A row of a matrix, or a whole puzzle.
pub(super) struct ListRow {
    pub entries: Vec<ListItem>,
    pub line: u64,
    /// Whether it had no brackets or quotes of its own.
    pub is_bare: bool,
    /// The quote around it, if it was a string.
    pub quote: Option<char>,
    /// Whether it stood in square brackets or braces, so that it is answered as a term.
    pub is_in_list: bool,
    pub fault: Option<ParseError>,
}

impl ListRow {
    pub fn new(entries: Vec<ListItem>, line: u64) -> ListRow {
        ListRow { entries, line, is_bare: true, quote: None, is_in_list: true, fault: None }
    }

    pub fn of_string(row: CellRow, quote: char) -> ListRow {
        let entries = row.tokens.into_iter().map(ListItem::from).collect();
        let plain = ListRow::new(entries, row.line);
        ListRow { is_bare: false, quote: Some(quote), is_in_list: false, ..plain }
    }

    pub fn width(&self) -> usize {
        self.entries.len()
    }

    /// Whether it is wide enough for a row, and has digits or blanks.
    pub fn is_data(&self) -> bool {
        let is_data = |entry: &ListItem| entry.token.symbol.is_plain() && entry.variable.is_none();
        self.width() >= MIN_SIDE && self.quote.is_none() && self.entries.iter().any(is_data)
    }

    fn has_blanks(&self) -> bool {
        self.entries.iter().any(|entry| entry.token.symbol.is_blank())
    }
}

/// Rows that stood together, and how the program arranged them.
#[derive(Default)]
pub(super) struct Matrix {
    pub rows: Vec<ListRow>,
    pub fault: Option<ParseError>,
    pub is_by_column: bool,
    /// Whether no bracket held the rows together, so that they may be several grids.
    pub is_loose: bool,
}

impl Matrix {
    /// The records that the rows make. If they were not meant as any, there are none.
    pub fn read(mut self, output: &mut Output) -> Vec<Found> {
        self.drop_solutions();
        if let Some(wrapper) = self.optional_cell() {
            return vec![Err(wrapper.error(refusals::OPTIONAL_CELLS))];
        }
        let Some((rows, warning)) = self.cells() else { return Vec::new() };
        let syntax =
            if self.rows.iter().any(|row| row.is_in_list) { Syntax::Term } else { Syntax::Line };
        let width = usual_width(&rows);
        let is_stack = self.is_loose
            && width >= MIN_SIDE
            && rows.len().is_multiple_of(width)
            && !assemble::are_whole_puzzles(&rows, width);
        let grids = || rows.chunks(if is_stack { width } else { rows.len() });
        let read = || grids().flat_map(|grid| assemble::all(grid, syntax));

        if let Some(clues) = DetachedClues::in_rows(&rows).filter(|_| assemble::is_meant(&rows)) {
            output.refuse_clues(clues);
            return Vec::new();
        }
        let is_map = regions::patches_in(&rows) == Some(regions::Patches::Regions);
        if !is_map && !grids().any(assemble::is_meant) {
            let is_small_board = rows.len() == width && output.options.takes_any_side;
            if !is_small_board {
                let cells = rows.iter().map(CellRow::width).sum();
                output.note_near_miss(cells, || near_miss(read().next(), rows[0].line));
                return Vec::new();
            }
        }
        if let Some(fault) = self.fault.or(self.rows.into_iter().find_map(|row| row.fault)) {
            return vec![Err(fault)];
        }
        let mut found: Vec<Found> = read().collect();
        for record in found.iter_mut().flatten() {
            record.warnings.extend(warning.clone());
            record.warnings.extend(self.is_by_column.then(|| BY_COLUMN.into()));
        }
        found
    }

    /// The first `Just` of `Just 5`, in rows enough for a grid.
    fn optional_cell(&self) -> Option<Token> {
        let wraps = |pair: &&[ListItem]| {
            pair[0].is_wrapper() && matches!(pair[1].token.symbol, Symbol::Number(_))
        };
        let mut pairs = self.rows.iter().flat_map(|row| row.entries.windows(2));
        let cells: usize = self.rows.iter().map(ListRow::width).sum();
        pairs.find(wraps).filter(|_| cells >= MIN_SIDE * MIN_SIDE).map(|pair| pair[0].token)
    }

    /// In `("..8", "378")`, the second string is the solution of the first.
    fn drop_solutions(&mut self) {
        self.rows.dedup_by(|full, puzzle| {
            let is_pair = full.line == puzzle.line && full.quote.is_some() && !full.is_in_list;
            is_pair && full.width() >= 81 && puzzle.has_blanks() && !full.has_blanks()
        });
    }

    /// The rows with their variables made blanks, and a warning about those. `None` if there are
    /// no rows, or only variables and blanks, which are the text of a program.
    fn cells(&self) -> Option<(Vec<CellRow>, Option<String>)> {
        let entries = || self.rows.iter().flat_map(|row| &row.entries);
        let names: Vec<&str> = entries().filter_map(|entry| entry.variable.as_deref()).collect();
        let is_small = entries().count() < FIRST_LARGE_SIDE * FIRST_LARGE_SIDE
            || self.rows.iter().all(|row| row.width() < FIRST_LARGE_SIDE);
        // In a large grid, letters are digits. One letter alone is more likely a slip.
        let has_variables = names.iter().any(|name| name.len() > 1) || is_small && names.len() > 1;
        let has_digit = entries().any(|entry| matches!(entry.token.symbol, Symbol::Number(1..)));
        if self.rows.is_empty() || has_variables && !has_digit {
            return None;
        }
        let token = |entry: &ListItem| match entry.variable {
            Some(_) if has_variables => Token { symbol: Symbol::Blank('_'), ..entry.token },
            _ => entry.token,
        };
        let row = |row: &ListRow| CellRow::new(row.entries.iter().map(token).collect(), row.line);
        let mut rows: Vec<CellRow> = self.rows.iter().map(row).collect();
        if self.rows.iter().any(|row| row.quote.is_some()) {
            rows = quoted::without_rules(&rows);
        }
        if self.is_by_column {
            transpose(&mut rows);
        }
        (!rows.is_empty()).then(|| (rows, has_variables.then(|| shared_variable(&names)).flatten()))
    }
}

/// A variable that stands in several cells makes them equal. One that stands in more cells than a
/// digit can is only a name for a blank.
fn shared_variable(names: &[&str]) -> Option<String> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    let name = names.iter().find(|name| (2..=9).contains(&counts[*name]))?;
    Some(format!("the variable {} is in several cells, but they are not made equal", excerpt(name)))
}

/// Swaps rows and columns, if the cells make a square.
fn transpose(rows: &mut [CellRow]) {
    let cells: Vec<Token> = rows.iter().flat_map(|row| &row.tokens).copied().collect();
    let side = cells.len().isqrt();
    if side * side == cells.len() {
        for (index, token) in rows.iter_mut().flat_map(|row| &mut row.tokens).enumerate() {
            *token = cells[index % side * side + index / side];
        }
    }
}

/// Why rows that were passed over are no puzzle.
fn near_miss(found: Option<Found>, line: u64) -> ParseError {
    let shape = found.map(|found| {
        let side = found?.puzzle.shape().side();
        Shape::for_side(side).map_err(|cause| ParseError::on(line, cause))
    });
    match shape {
        Some(Err(error)) => {
            ParseError { cause: format!("no puzzle found; {}", error.cause), ..error }
        }
        _ => ParseError::on(line, "no puzzle found"),
    }
}
