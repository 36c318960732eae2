//! Gathers rows until it is clear which grids they make.
//!
//! A grid is not given out at its last row, since the next line may show that it has one too many.

use super::layout::{self, Misfit};
use super::output::Output;
use super::row::Row;
use super::{ParseError, Record, Syntax, table};
use crate::puzzle::MAX_SIDE;

/// With no break in this many rows, the grids so far are given out, to keep memory constant.
const MAX_HELD_ROWS: usize = 1200;

#[derive(Default)]
pub(super) struct Drawn {
    /// Rows before the last blank line that are too few for a grid: it may go on after the gap.
    earlier: Vec<Row>,
    paragraph: Vec<Row>,
    /// Why the first row that was passed over as a title is no puzzle.
    pub first_doubt: Option<ParseError>,
}

type Reading = Vec<Result<Record, ParseError>>;

impl Drawn {
    pub fn is_empty(&self) -> bool {
        self.earlier.is_empty() && self.paragraph.is_empty()
    }

    /// Whether a grid has been begun and not finished.
    pub fn wants_more(&self) -> bool {
        self.paragraph.last().is_some_and(|last| self.is_waiting_for(last))
    }

    /// Whether a row, however odd its cells, has the width and the place to go on a grid.
    pub fn is_waiting_for(&self, row: &Row) -> bool {
        let is_like = |other: &&Row| {
            other.width() == row.width() && !other.is_void() && other.stroke().is_none()
        };
        let alike = self.earlier.iter().chain(&self.paragraph).filter(is_like).count();
        row.width() >= 4 && alike % row.width() != 0
    }

    pub fn push(&mut self, row: Row, output: &mut Output) {
        let is_own_puzzle = row.width() > MAX_SIDE && table::side_of(row.width()).is_some();
        if is_own_puzzle && row.stroke().is_none() || output.options.syntax == Some(Syntax::Line) {
            self.flush(output);
            return output.push(read_alone(&row));
        } else if row.width() > MAX_SIDE + 2 {
            return self.push_too_wide(row, output);
        }
        self.paragraph.push(row);
        if self.paragraph.len() == MAX_HELD_ROWS {
            self.release_leading_grids(output);
        }
    }

    fn push_too_wide(&mut self, row: Row, output: &mut Output) {
        if row.stroke().is_some() {
            return;
        }
        self.flush(output);
        if output.in_collection {
            return output.push(read_alone(&row));
        }
        let cause = format!(
            "{} cells are no whole puzzle, and as a row they are over the side limit of {MAX_SIDE}; \
             mend the line or use a smaller grid",
            row.width()
        );
        output.fault(ParseError::on(row.line, cause));
    }

    fn release_leading_grids(&mut self, output: &mut Output) {
        let width = table::usual_width(&self.paragraph);
        let fits = |&cut: &usize| layout::arrange(&self.paragraph[..cut]).is_ok();
        let cut =
            (MAX_HELD_ROWS - 2 * width - 2..MAX_HELD_ROWS).rfind(fits).unwrap_or(MAX_HELD_ROWS);
        let rest = self.paragraph.split_off(cut);
        self.flush(output);
        self.paragraph = rest;
    }

    pub fn end_paragraph(&mut self, output: &mut Output) {
        if self.paragraph.is_empty() {
            return;
        }
        let width = table::usual_width(&self.paragraph);
        let height = |rows: &[Row]| {
            layout::without_rules(rows, width).iter().filter(|row| row.width() * 2 > width).count()
        };
        // One row to spare may be a header.
        let is_new_grid = height(&self.paragraph) >= width
            || height(&self.earlier) + height(&self.paragraph) > width + 1;
        if is_new_grid || self.earlier.len() > MAX_HELD_ROWS {
            self.give_out(output);
        }
        self.earlier.append(&mut self.paragraph);
        if height(&self.earlier) >= width
            && (width >= 4 && layout::arrange(&self.earlier).is_ok() || is_new_grid)
        {
            self.give_out(output);
        }
    }

    pub fn flush(&mut self, output: &mut Output) {
        self.end_paragraph(output);
        self.give_out(output);
    }

    /// Whether the rows held would be read without complaint if nothing followed them.
    pub fn could_settle(&self, output: &Output) -> bool {
        let rows = [&self.earlier[..], &self.paragraph].concat();
        let reading = if rows.is_empty() { Vec::new() } else { read(&rows, output, &mut None) };
        !reading.is_empty() && reading.iter().all(Result::is_ok)
    }

    fn give_out(&mut self, output: &mut Output) {
        let rows = std::mem::take(&mut self.earlier);
        if !rows.is_empty() {
            read(&rows, output, &mut self.first_doubt)
                .into_iter()
                .for_each(|record| output.push(record));
        }
    }
}

fn read_alone(row: &Row) -> Result<Record, ParseError> {
    table::read_flat(
        &row.tokens,
        row.line,
        if row.syntax == Syntax::Term { Syntax::Term } else { Syntax::Line },
    )
}

fn read(rows: &[Row], output: &Output, doubt: &mut Option<ParseError>) -> Reading {
    let width = table::usual_width(rows);
    let is_content = |row: &Row| !row.is_void() && row.stroke().is_none();
    let mut content: Vec<Row> = layout::without_rules(rows, width).into_iter().cloned().collect();
    let is_heading = |row: &Row| row.width() * 2 <= width && layout::could_be_title(row);
    let headings = if output.in_collection {
        0
    } else {
        content.iter().take_while(|row| is_heading(row)).count()
    };
    content.drain(..headings);
    let may_be_lines =
        output.options.syntax != Some(Syntax::Grid) && content.iter().any(is_content);
    if may_be_lines && table::are_whole_puzzles(&content, width) {
        return content.iter().filter(|row| is_content(row)).map(read_alone).collect();
    }
    let misfit = match layout::arrange(rows) {
        Ok((body, side)) => {
            return body
                .chunks(side)
                .map(|grid| table::read_grid(grid, side, grid[0].syntax))
                .collect();
        }
        Err(misfit) => misfit,
    };
    if misfit == Misfit::Ambiguous {
        let cause = "there are empty rows above and below, so it is unclear which belong to the grid; \
                     delete the spare ones, or put a 0 in a cell of the grid's own";
        return vec![Err(ParseError::on(rows[0].line, cause))];
    }
    let lines: Vec<&Row> = content.iter().filter(|row| is_content(row)).collect();
    let is_small = lines.len() <= 2 && lines.iter().all(|row| layout::could_be_title(row));
    if output.in_collection || lines.len() == 1 && width > 16 {
        lines.into_iter().map(read_alone).collect()
    } else if is_small {
        if let Some(row) = lines.first() {
            let cause = format!(
                "no puzzle found; this line has {}, expected 81 or a row of a grid",
                crate::prose::count(row.width(), "cell")
            );
            doubt.get_or_insert(ParseError::at(
                row.line,
                row.tokens[row.width() - 1].column,
                cause,
            ));
        }
        Vec::new()
    } else {
        vec![table::read_grid(&content, table::expected_side(&content), content[0].syntax)]
    }
}
