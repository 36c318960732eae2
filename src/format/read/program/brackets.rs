//! The brackets that are open, and where the contents of each go when it closes.

use super::list::{Callee, List};
use super::matrix::{ListItem, ListRow, Matrix};
use super::rearrangement::{Expression, Rearrangement};
use crate::format::ParseError;
use crate::format::read::MAX_NESTING;
use crate::format::read::cells::{MIN_SIDE, Span, assemble};
use crate::format::read::output::Output;
use crate::grid::MAX_SIDE;

/// A row, a column and a digit: the narrowest loose rows that are worth a message.
const TRIPLE: usize = 3;
/// Calls with this many small numbers are common in any program, so alone they are no rows.
const USUAL_ARGUMENTS: std::ops::Range<usize> = MIN_SIDE..6;

#[derive(Default)]
pub(super) struct Brackets {
    pub open: Vec<List>,
    /// Rows that no bracket holds together, such as a list or a fact on each line.
    loose: Vec<ListRow>,
    /// How many loose rows there have been.
    pub loose_count: u64,
    /// The expression that the last closing bracket ended.
    last: Expression,
}

impl Brackets {
    pub fn has_loose_rows(&self) -> bool {
        !self.loose.is_empty()
    }

    /// Whether the loose rows are whole puzzles, or enough for a grid.
    pub fn has_loose_puzzles(&self) -> bool {
        let is_enough = |row: &ListRow| {
            self.loose.len() >= row.width()
                || assemble::side_of(row.width()).is_some_and(|side| side > MIN_SIDE)
        };
        self.loose.first().is_some_and(is_enough)
    }

    pub fn open_list(&mut self, mut list: List, output: &mut Output) -> Result<(), ParseError> {
        let place = Span { text: "", line: list.line, column: list.column };
        if let [.., matrix, row] = &mut self.open[..]
            && [matrix.bracket, row.bracket, list.bracket] == ['['; 3]
            && list.callee == Callee::Nobody
            && row.rows.is_empty()
            && row.has_part_of_a_grid()
        {
            row.fault.get_or_insert(place.error("found '[', expected ']' to close the row before"));
            self.close_list('[', output)?;
        }
        if self.open.len() == MAX_NESTING {
            return Err(place.error(format!(
                "brackets are over the nesting limit of {MAX_NESTING}; a puzzle needs only two levels"
            )));
        }
        if list.callee == Callee::Method {
            list.expression = self.last;
        } else {
            list.expression.records_before = output.record_count();
        }
        self.open.push(list);
        Ok(())
    }

    pub fn add_cell(&mut self, entry: ListItem) -> Result<(), ParseError> {
        match self.open.last_mut() {
            Some(list) if list.cells.len() == MAX_SIDE * MAX_SIDE => Err(too_large(list.line)),
            Some(list) => {
                list.take_cell(entry);
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// Closes the innermost list with this bracket. Any inside it were left open by mistake.
    pub fn close_list(&mut self, bracket: char, output: &mut Output) -> Result<(), ParseError> {
        let Some(depth) = self.open.iter().rposition(|list| list.bracket == bracket) else {
            return Ok(());
        };
        self.report_unclosed(depth + 1, output);
        let has_puzzles = self.open.drain(depth + 1..).any(|list| list.has_puzzles);
        let Some(mut list) = self.open.pop() else { return Ok(()) };
        list.has_puzzles |= has_puzzles;
        self.last = list.expression;
        let rearrangement = list.rearrangement();
        let place = Span { text: "", line: list.line, column: list.column };
        self.pass_on(list, output)?;
        if let Some(rearrangement) = rearrangement {
            self.rearrange_last(rearrangement, place, output);
        }
        Ok(())
    }

    /// Rearranges the puzzle in the expression that has just ended, if there is one.
    pub fn rearrange_last(
        &mut self,
        rearrangement: Rearrangement,
        place: Span,
        output: &mut Output,
    ) {
        // A whole puzzle in one flat list is still waiting to see if it is a row.
        let waiting = self.open.last().map_or(&self.loose, |list| &list.rows);
        let is_its_puzzle =
            |row: &ListRow| row.line >= self.last.line && assemble::side_of(row.width()).is_some();
        if waiting.last().is_some_and(is_its_puzzle) {
            self.make_way(output);
        }
        if rearrangement == Rearrangement::Transpose && std::mem::take(&mut self.last.has_reshape) {
            return;
        }
        rearrangement.apply(self.last, place, output);
    }

    /// Hands the contents of a closed list to the list around it, or gives them out.
    fn pass_on(&mut self, mut list: List, output: &mut Output) -> Result<(), ParseError> {
        if let Some(entry) = list.wrapped_cell() {
            return self.add_cell(entry);
        }
        list.close();
        if let Some(parent) = self.open.last_mut() {
            parent.expression.is_r |= list.expression.is_r;
            parent.expression.has_reshape |=
                list.expression.has_reshape && list.rearrangement().is_none();
            parent.has_element = true;
            parent.has_puzzles |= list.has_puzzles;
            parent.has_vector |= list.callee == Callee::Vector;
            parent.has_words |= list.has_words && list.rows.is_empty() && !list.has_puzzles;
        }
        // A quoted atom beside a puzzle is its name.
        if list.has_puzzles && list.is_call() {
            list.rows.retain(|row| row.quote != Some('\''));
        }
        let is_call = list.is_call();
        let is_by_column = list.is_by_column();
        if list.rows.len() != 1 || is_by_column {
            let matrix =
                Matrix { rows: list.rows, fault: list.fault, is_by_column, is_loose: false };
            self.give(matrix, output);
        } else if let Some(mut row) = list.rows.pop() {
            let is_alone = self.open.last().is_none_or(|parent| parent.has_words);
            if !(is_call && is_alone && row.is_bare && USUAL_ARGUMENTS.contains(&row.width())) {
                row.is_bare = false;
                row.fault = row.fault.or(list.fault);
                // Once it has left its call, a quoted string is an argument like any other.
                row.quote = row.quote.map(|_| '"');
                self.add_row(row, output)?;
            }
        }
        Ok(())
    }

    pub fn add_row(&mut self, mut row: ListRow, output: &mut Output) -> Result<(), ParseError> {
        let Some(list) = self.open.last_mut() else {
            self.add_loose_row(row, output);
            return Ok(());
        };
        row.is_in_list |= list.bracket == '[';
        // Code has subscripts and pairs among its rows. In a matrix, they are rows cut short.
        let is_code = list.has_words || list.is_reshaping();
        if row.width() < TRIPLE && (is_code || list.rows.is_empty() && row.width() == 1) {
            list.end_elements();
            list.has_words = true;
            return Ok(());
        }
        let line = row.line;
        let width = row.width();
        list.take_row(row);
        // Too much for one grid. A long list of whole puzzles is given out as it comes.
        if list.rows.len() > MAX_SIDE || width > MAX_SIDE {
            let is_wide = |row: &ListRow| row.width() > MAX_SIDE;
            let is_too_large = list.rows.iter().filter(|row| is_wide(row)).count()
                == list.rows.len()
                && assemble::side_of(width).is_none()
                && list.rows.iter().all(ListRow::is_data)
                && list.bracket != '(';
            if is_too_large {
                return Err(too_large(line));
            }
            let matrix = Matrix { rows: std::mem::take(&mut list.rows), ..Matrix::default() };
            self.give(matrix, output);
        }
        Ok(())
    }

    fn add_loose_row(&mut self, row: ListRow, output: &mut Output) {
        if row.width() < TRIPLE {
            return;
        }
        let is_unlike =
            |last: &ListRow| last.width().abs_diff(row.width()) > last.width().min(row.width());
        let is_full = self.loose.len() >= MAX_SIDE && self.loose.len().is_multiple_of(row.width());
        if is_full || self.loose.len() >= 2 * MAX_SIDE || self.loose.last().is_some_and(is_unlike) {
            self.flush(output);
        }
        self.loose_count += 1;
        let is_puzzle = row.width() > MAX_SIDE;
        self.loose.push(row);
        if is_puzzle {
            self.flush(output);
        }
    }

    /// Gives out the loose rows.
    pub fn flush(&mut self, output: &mut Output) {
        if self.has_loose_rows() {
            let rows = std::mem::take(&mut self.loose);
            let found = Matrix { rows, is_loose: true, ..Matrix::default() }.read(output);
            output.hold_all(found);
        }
    }

    fn give(&mut self, matrix: Matrix, output: &mut Output) {
        let found = matrix.read(output);
        if !found.is_empty() {
            self.make_way(output);
            output.hold_all(found);
        }
    }

    /// Gives out what came before a puzzle that has just been found, so that the order is kept.
    /// A matrix cannot hold a puzzle, so one that is still open lacks its closing bracket.
    pub fn make_way(&mut self, output: &mut Output) {
        self.flush(output);
        let is_matrix =
            |list: &List| list.bracket == '[' && !list.has_words && list.has_part_of_a_grid();
        if let Some(depth) = self.open.iter().position(is_matrix) {
            output.fault(self.open[depth].unclosed());
            self.open.truncate(depth);
        }
        for list in &mut self.open {
            let is_call = list.is_call();
            list.rows.retain(|row| !(is_call && row.quote == Some('\'')));
            let found =
                Matrix { rows: std::mem::take(&mut list.rows), ..Matrix::default() }.read(output);
            output.hold_all(found);
            list.cells.clear();
            list.has_puzzles = true;
            list.has_element = true;
        }
    }

    /// Forgets the lists that the next line is unlikely to go on with, but keeps their rows.
    pub fn end_line(&mut self, output: &mut Output) -> Result<(), ParseError> {
        while let Some(list) = self.open.pop_if(|list| !list.goes_on()) {
            if let Some(parent) = self.open.last_mut() {
                parent.has_words = true;
            }
            for row in list.rows {
                self.add_row(row, output)?;
            }
        }
        Ok(())
    }

    /// Reports the lists from this depth on, which will never be closed, if they held anything.
    pub fn report_unclosed(&mut self, depth: usize, output: &mut Output) {
        let lists = &self.open[depth..];
        let is_data = |list: &&List| list.bracket == '[' && !list.has_words;
        let is_cut_short = lists.iter().any(List::has_part_of_a_grid)
            || lists.iter().filter(is_data).any(|list| list.has_puzzles || !list.rows.is_empty())
            || lists.iter().filter(is_data).count() > 1;
        let Some(outermost) = lists.iter().find(is_data).or(lists.first()) else { return };
        let error = outermost.unclosed();
        if is_cut_short {
            self.flush(output);
            output.fault(error);
        } else {
            output.note_near_miss(1, || error);
        }
    }
}

fn too_large(line: u64) -> ParseError {
    let cause = format!("the matrix is over the side limit of {MAX_SIDE}; use a smaller grid");
    ParseError::on(line, cause)
}
