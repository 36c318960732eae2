//! One pair of brackets, and what has come between them so far.

use super::matrix::{ListItem, ListRow};
use super::rearrangement::{Expression, Rearrangement};
use crate::format::ParseError;
use crate::format::read::cells::{MIN_SIDE, Span, Symbol};
use crate::grid::MAX_SIDE;

/// The function that is called with a list, where that changes how the list is read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Callee {
    Nobody,
    /// R's `c`.
    Vector,
    /// R's `matrix`.
    Matrix,
    /// R's `cbind`.
    Columns,
    /// A method of what stands before it.
    Method,
    Other,
}

pub(super) struct List {
    pub bracket: char,
    pub callee: Callee,
    /// The callee's own name.
    function: String,
    /// What is done to a matrix that it holds, where the name alone does not tell.
    pub stated_rearrangement: Option<Rearrangement>,
    pub expression: Expression,
    pub line: u64,
    pub column: usize,
    /// The elements since the last row.
    pub cells: Vec<ListItem>,
    pub rows: Vec<ListRow>,
    /// The first slip in its punctuation. It is reported only if the list proves to be a puzzle.
    pub fault: Option<ParseError>,
    /// Whether it has had anything but cells and rows, which makes it code.
    pub has_words: bool,
    /// Whether puzzles have been found inside, which makes it a mere container.
    pub has_puzzles: bool,
    /// Whether it holds a vector of R's, and whether it says to take that by rows.
    pub has_vector: bool,
    pub is_by_row: bool,
    /// Whether something has come since the last comma.
    pub has_element: bool,
}

impl List {
    pub fn new(bracket: char, name: &str, place: Span) -> List {
        // The name may run on from an assignment, as in `m<-matrix(`.
        let function = name.rsplit(['=', '-']).next().unwrap_or_default();
        let callee = match function {
            "" => Callee::Nobody,
            "c" => Callee::Vector,
            "matrix" => Callee::Matrix,
            "cbind" => Callee::Columns,
            _ if function.starts_with('.') => Callee::Method,
            _ => Callee::Other,
        };
        let is_unzipping = function == "zip" && place.text.contains("zip(*");
        List {
            bracket,
            callee,
            function: function.into(),
            stated_rearrangement: is_unzipping.then_some(Rearrangement::Transpose),
            expression: Expression {
                line: place.line,
                records_before: 0,
                is_r: callee == Callee::Vector,
                has_reshape: function.eq_ignore_ascii_case("reshape"),
            },
            line: place.line,
            column: place.column + name.chars().count(),
            cells: Vec::new(),
            rows: Vec::new(),
            fault: None,
            has_words: false,
            has_puzzles: false,
            has_vector: false,
            is_by_row: false,
            has_element: false,
        }
    }

    pub fn is_call(&self) -> bool {
        self.bracket == '(' && self.callee != Callee::Nobody
    }

    /// What its callee does to the matrix inside it, or before it.
    pub fn rearrangement(&self) -> Option<Rearrangement> {
        let named = Rearrangement::of_function(&self.function);
        self.stated_rearrangement.or(named.filter(|_| self.expression.is_r || self.function != "t"))
    }

    pub fn is_reshaping(&self) -> bool {
        self.function.to_ascii_lowercase().ends_with("reshape")
    }

    /// Notes numpy's `order='F'`, which fills a matrix by columns.
    pub fn note_order(&mut self, argument: &str) {
        if self.is_reshaping() && argument == "F" {
            self.stated_rearrangement = Some(Rearrangement::Other);
        }
    }

    pub fn is_untouched(&self) -> bool {
        self.cells.is_empty() && self.rows.is_empty() && !self.has_words && !self.has_puzzles
    }

    /// Whether R would fill its matrix column by column.
    pub fn is_by_column(&self) -> bool {
        let says_so = self.callee == Callee::Matrix && !self.is_by_row;
        self.has_vector && (says_so || self.callee == Callee::Columns)
    }

    /// Whether its elements are enough for a row, and are cells but for a slip.
    pub fn has_cells(&self) -> bool {
        self.cells.len() >= MIN_SIDE && self.is_mostly_cells()
    }

    /// It is asked at every line, so a long list is judged by its last row's worth.
    fn is_mostly_cells(&self) -> bool {
        let last = &self.cells[self.cells.len().saturating_sub(MAX_SIDE)..];
        last.iter().filter(|entry| entry.is_word()).count() * MIN_SIDE <= last.len()
    }

    /// Whether it holds part of a grid, so that it matters if it is never closed.
    pub fn has_part_of_a_grid(&self) -> bool {
        let plain = self.cells.iter().filter(|entry| entry.token.symbol.is_plain()).count();
        plain + 1 >= MIN_SIDE && self.is_mostly_cells() || self.rows.iter().any(ListRow::is_data)
    }

    /// Whether the next line is likely to go on with it. Other lists are forgotten at the end of
    /// their line, so that a bracket in a title or a comment that cut a statement costs nothing.
    pub fn goes_on(&self) -> bool {
        let is_plain = |entry: &ListItem| entry.token.symbol.is_plain() && self.bracket != '(';
        self.has_cells() || !self.has_words && self.cells.iter().all(is_plain)
    }

    pub fn take_comma(&mut self, place: Span) {
        if !std::mem::take(&mut self.has_element) {
            self.fault.get_or_insert_with(|| place.error("found ',', expected a digit or a blank"));
        }
    }

    pub fn take_cell(&mut self, entry: ListItem) {
        // Lisp names the function inside the bracket: `(list 1 2 3)`.
        let is_head = self.bracket == '(' && self.is_untouched() && !self.has_element;
        self.has_element = true;
        if !(is_head && entry.is_word() && self.callee == Callee::Nobody) {
            self.cells.push(entry);
        }
    }

    pub fn take_row(&mut self, row: ListRow) {
        self.end_elements();
        self.has_element = true;
        self.rows.push(row);
    }

    /// Ends a row that has no brackets of its own.
    pub fn end_row(&mut self) {
        self.has_element = false;
        // Haskell names a quotation before its bar: `[q| ... |]`.
        let is_name = |entry: &ListItem| matches!(entry.token.symbol, Symbol::Letter('a'..='z'));
        let is_quoter = matches!(&self.cells[..], [only] if is_name(only));
        if is_quoter && self.rows.is_empty() && self.bracket == '[' {
            self.cells.clear();
        } else if !self.is_mostly_cells() {
            self.end_elements();
        } else if let Some(line) = self.cells.first().map(|entry| entry.token.line) {
            self.rows.push(ListRow::new(std::mem::take(&mut self.cells), line));
        }
    }

    /// Drops the elements that stand beside rows: ids, arguments and keywords, or stray cells.
    pub fn end_elements(&mut self) {
        let is_cell = |entry: &ListItem| entry.token.symbol.is_plain();
        self.has_words |= !self.cells.iter().all(is_cell);
        if let Some(first) = self.cells.first()
            && self.bracket == '['
            && !(self.rows.is_empty() || self.has_words)
        {
            self.fault.get_or_insert_with(|| first.token.error("found a stray cell, expected '['"));
        }
        self.cells.clear();
    }

    /// Leaves all that it holds in `rows`, at its closing bracket.
    pub fn close(&mut self) {
        let has_bare_rows = self.rows.last().is_some_and(|row| row.is_bare);
        let is_row =
            self.rows.is_empty() || has_bare_rows || self.bracket == '[' && self.has_cells();
        if is_row && !self.has_puzzles {
            self.end_row()
        } else {
            self.end_elements()
        }
        // OCaml parts the cells of a row with semicolons.
        let is_cell = |row: &ListRow| {
            row.is_bare && row.entries.iter().filter(|entry| !entry.is_wrapper()).count() == 1
        };
        if self.rows.len() > 1 && self.rows.iter().all(is_cell) {
            let cells = self.rows.drain(..).flat_map(|row| row.entries).collect();
            self.rows.push(ListRow::new(cells, self.line));
        }
        if let [row] = &mut self.rows[..]
            && row.is_bare
        {
            row.line = self.line;
        }
    }

    /// The cell that it only wraps, as `np.int64(5)` and `Some(5)` do.
    pub fn wrapped_cell(&mut self) -> Option<ListItem> {
        let is_cell =
            |entry: &ListItem| matches!(entry.token.symbol, Symbol::Number(_) | Symbol::Blank(_));
        let wraps = self.bracket == '(' && self.rows.is_empty() && self.cells.len() == 1;
        self.cells.pop_if(|entry| wraps && is_cell(entry))
    }

    pub fn unclosed(&self) -> ParseError {
        let closing = match self.bracket {
            '[' => ']',
            '{' => '}',
            _ => ')',
        };
        let cause = format!("this bracket is never closed, expected '{closing}'");
        self.fault.clone().unwrap_or(ParseError::at(self.line, self.column, cause))
    }
}
