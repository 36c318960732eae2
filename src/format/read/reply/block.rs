//! Rows that follow one another, and the grid that they make.

use super::rows::{ReplyRow, counts_up};
use crate::format::ParseError;
use crate::format::read::cells::{Span, Symbol, assemble};
use crate::grid::{Cell, Digit, Grid, Shape};
use crate::prose::count;
use crate::puzzle::Syntax;

pub(super) struct RowGroup {
    rows: Vec<ReplyRow>,
    /// How many cells the rows have.
    length: usize,
    shape: Shape,
}

/// The blocks that the rows make, less those that only check the grid before.
pub(super) fn all(rows: Vec<ReplyRow>, shape: Shape) -> Vec<RowGroup> {
    let mut blocks: Vec<RowGroup> = Vec::new();
    for row in rows {
        let length = row.cells.len();
        match blocks.last_mut() {
            Some(block) if block.goes_on_with(&row) => {
                block.rows.push(row);
                block.length += length;
            }
            _ => blocks.push(RowGroup { rows: vec![row], length, shape }),
        }
    }
    let mut latest = None;
    blocks.retain(|block| {
        let is_check = latest.as_ref().is_some_and(|grid| block.checks(grid));
        if !is_check && block.is_attempt() {
            latest = block.grid().ok();
        }
        !is_check
    });
    blocks
}

impl RowGroup {
    fn goes_on_with(&self, row: &ReplyRow) -> bool {
        let last = self.rows.last().expect("a block has a row");
        let is_short = last.cells.len() < self.shape.cell_count();
        let is_filled = self.digits(row) >= self.shape.columns() && !is_list(row);
        match row.lead.number {
            _ if row.cells.len() >= self.shape.cell_count() => false,
            // A filled row after a whole grid spoils it, or moves it down. Anything else is apart.
            _ if row.lead.is_silent() => is_filled || self.grid_cells().is_none(),
            Some(number) => is_short && last.lead.number.is_some_and(|last| last + 1 == number),
            None => is_short && row.lead.is_row_label() && self.rows.len() < self.shape.rows(),
        }
    }

    fn cells(&self) -> impl Iterator<Item = Symbol> {
        self.rows.iter().flat_map(|row| row.cells.iter().copied())
    }

    fn digits(&self, row: &ReplyRow) -> usize {
        row.cells
            .iter()
            .filter(|cell| (1..=self.shape.digit_count()).contains(&cell.least_side()))
            .count()
    }

    /// Whether it is put forward as the grid, or as the start of it. The puzzle is not, nor is a
    /// list of the digits, nor a few rows that are spoken of.
    pub fn is_attempt(&self) -> bool {
        let side = self.shape.side();
        let filled: usize = self.rows.iter().map(|row| self.digits(row)).sum();
        let first = &self.rows[0];
        let least = if first.has_lead_in_line || first.has_remark { side + 2 } else { side };
        let mut with_digits = self.rows.iter().filter(|row| self.digits(row) > 0);
        let is_spoken_of = with_digits.all(|row| row.has_lead_in_line && row.has_remark);
        let is_substantial = filled >= least && !is_spoken_of || filled * 4 >= side * side * 3;
        let is_sparse = filled * 3 < self.extent() * 2;
        is_substantial && !is_sparse && !self.rows.iter().all(is_list)
    }

    /// How many cells it covers, with the blanks that are written as nothing.
    fn extent(&self) -> usize {
        let side = self.shape.side();
        let written = self.length;
        let has_a_cell_to_a_line = written == self.rows.len() && written > side;
        if has_a_cell_to_a_line {
            return written;
        }
        // The last row may be short because the text was cut off.
        let (last, others) = self.rows.split_last().expect("a block has a row");
        let padded: usize = others.iter().map(|row| row.cells.len().max(side)).sum();
        (padded + last.cells.len()).min(written.max(side * side))
    }

    /// The grid that it ends with.
    pub fn grid(&self) -> Result<Grid, ParseError> {
        let fault = |cause| ParseError::whole(format!("in the reply's last grid, {cause}"));
        let Some(cells) = self.grid_cells() else {
            let found = count(self.length, "cell");
            return Err(fault(format!("found {found}, expected {}", self.shape.cell_count())));
        };
        let place = Span::new("", 1);
        let tokens = Vec::from_iter(cells.into_iter().map(|symbol| place.token(symbol)));
        let record =
            assemble::flat(&tokens, 1, Syntax::Line).map_err(|error| fault(error.cause))?;
        Grid::from_digits(self.shape, record.puzzle.givens().digits().to_vec())
            .map_err(|error| fault(error.to_string()))
    }

    fn grid_cells(&self) -> Option<Vec<Symbol>> {
        if self.length < self.shape.cell_count() {
            return None;
        }
        self.labelled_cells().or_else(|| self.last_cells())
    }

    /// The cells of the last rows, if each starts with its number.
    fn labelled_cells(&self) -> Option<Vec<Symbol>> {
        let side = self.shape.side();
        let rows = &self.rows[self.rows.len().checked_sub(side)?..];
        let is_labelled = rows.iter().all(|row| row.cells.len() == side + 1)
            && counts_up(rows.iter().map(|row| row.cells[0]));
        is_labelled.then(|| rows.iter().flat_map(|row| &row.cells[1..]).copied().collect())
    }

    /// The cells of the last rows, if they fill a grid, and what is above is no further row of it.
    fn last_cells(&self) -> Option<Vec<Symbol>> {
        let wanted = self.shape.cell_count();
        let mut taken = 0;
        let start = self.rows.iter().rposition(|row| {
            taken += row.cells.len();
            taken >= wanted
        })?;
        let (above, rows) = self.rows.split_at(start);
        let is_header =
            |row: &ReplyRow| is_list(row) || row.cells.len() * 2 <= self.shape.columns();
        let is_apart = rows[0].lead.has_gap
            || above.last().is_none_or(is_header)
            || self.length.is_multiple_of(wanted);
        (taken == wanted && is_apart)
            .then(|| rows.iter().flat_map(|row| &row.cells).copied().collect())
    }

    /// Whether it says that it goes over rows, columns or boxes, and gives those of this grid.
    fn checks(&self, grid: &Grid) -> bool {
        let column = |cell: &Cell| cell.column;
        let block = |cell: &Cell| self.shape.block_of(*cell).unwrap_or(cell.column);
        let is_in_order = |house: &dyn Fn(&Cell) -> usize| {
            let mut digits: Vec<(Cell, &Digit)> = self.shape.cells().zip(grid.digits()).collect();
            digits.sort_by_key(|(cell, _)| house(cell));
            self.cells().zip(digits).all(|(cell, (_, &digit))| cell == Symbol::Number(digit.into()))
        };
        let lead = &self.rows[0].lead;
        let checks_rows = lead.names_check && lead.number.is_some();
        if !checks_rows && !lead.names_other_house || !self.is_attempt() {
            false
        } else if is_in_order(&|cell| cell.row) {
            checks_rows
        } else {
            is_in_order(&column) || is_in_order(&block)
        }
    }
}

fn is_list(row: &ReplyRow) -> bool {
    row.cells.len() > 1 && counts_up(row.cells.iter().copied())
}
