//! Grids with a row to a line: bare, drawn, or saved from a spreadsheet.
//!
//! Rows are held until it is clear which grids they make. A grid is not given out at its last row,
//! since the next line may show that it has one too many.

pub mod latex;
mod layout;
mod yaml;

pub(super) use yaml::ListedCell;

use super::cells::regions::Patches;
use super::cells::{
    CellRow, MIN_SIDE, Span, assemble, is_bar, overlapping, regions, usual_width, without_rules,
};
use super::output::Output;
use super::refusals::DetachedClues;
use super::{Found, refusals};
use crate::format::ParseError;
use crate::grid::MAX_SIDE;
use crate::prose::count;
use crate::puzzle::Syntax;
use layout::Misfit;

/// With no break in this many rows, the grids so far are given out, to keep memory constant.
/// It leaves room for two of the largest grids, with a rule under every row.
const MAX_HELD_ROWS: usize = 1200;
/// The largest grid, with a column of labels and an empty margin.
const MAX_ROW_WIDTH: usize = MAX_SIDE + 2;
/// More short lines of numbers than this are no heading, and must be a grid.
const MAX_HEADING_LINES: usize = 2;
const COMMENT_MARKS: [&str; 4] = [" #", " %", " //", "\t#"];

#[derive(Default)]
pub(super) struct Grids {
    /// Rows before the last blank line that are too few for a grid: it may go on after the gap.
    earlier: Vec<CellRow>,
    paragraph: Vec<CellRow>,
}

impl Grids {
    /// Whether the line is blank. With enough tabs, it is an empty row of a spreadsheet.
    pub fn is_gap(line: Span) -> bool {
        line.text.trim().is_empty() && line.text.matches('\t').count() + 1 < MIN_SIDE
    }

    /// The row that the line holds, or none if it is a rule. `None` if it is words.
    pub fn rows_in(&self, line: Span) -> Option<Vec<CellRow>> {
        let is_row = |row: &CellRow| {
            row.is_plausible() || self.is_waiting_for(row) || refusals::is_row_of_dots(row)
        };
        match CellRow::split(yaml::without_dash(without_remark(line))) {
            Some(row) => is_row(&row).then(|| vec![row]),
            // A lone empty field, which is how a table of one column writes a missing puzzle.
            None if line.text.trim() == "\"\"" => None,
            None => Some(Vec::new()),
        }
    }

    /// The one cell that a line of YAML holds.
    pub fn cell_in(&self, line: Span) -> Option<ListedCell> {
        let row = self.paragraph.last().filter(|row| row.width() < MAX_ROW_WIDTH);
        yaml::cell(line, row.and_then(|row| row.tokens.last()))
    }

    pub fn push_cell(&mut self, cell: ListedCell, output: &mut Output) {
        match (cell, self.paragraph.last_mut()) {
            (ListedCell::Next(token), Some(row)) => row.tokens.push(token),
            (ListedCell::First(token) | ListedCell::Next(token), _) => {
                self.push(CellRow::new(vec![token], token.line), output);
            }
        }
    }

    /// Forgets the rows of this paragraph, unless they are whole grids.
    pub fn drop_stray_rows(&mut self, output: &Output) {
        if !self.could_settle(output) && DetachedClues::in_rows(&self.paragraph).is_none() {
            self.paragraph.clear();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.earlier.is_empty() && self.paragraph.is_empty()
    }

    /// Whether a grid has been begun and not finished.
    pub fn is_unfinished(&self) -> bool {
        self.paragraph.last().is_some_and(|last| self.is_waiting_for(last))
    }

    /// Whether a row, however odd its cells, has the width and the place to go on a grid.
    fn is_waiting_for(&self, row: &CellRow) -> bool {
        let is_alike = |other: &&CellRow| other.width() == row.width() && !other.is_spacing();
        let alike = self.earlier.iter().chain(&self.paragraph).filter(is_alike).count();
        row.width() >= MIN_SIDE && !alike.is_multiple_of(row.width())
    }

    pub fn push(&mut self, row: CellRow, output: &mut Output) {
        let is_too_wide = row.width() > MAX_ROW_WIDTH;
        if is_too_wide && row.stroke().is_some() {
            return;
        } else if !is_too_wide && output.options.syntax != Some(Syntax::Line) {
            self.paragraph.push(row);
            if self.paragraph.len() == MAX_HELD_ROWS {
                self.release_leading_grids(output);
            }
            return;
        }
        self.flush(output);
        let is_puzzle = !is_too_wide || assemble::side_of(row.width()).is_some();
        if is_puzzle || output.in_collection || output.options.syntax == Some(Syntax::Line) {
            return give(vec![row.read_flat(Syntax::Line)], output);
        }
        let cause = format!(
            "{} cells are no whole puzzle, and as a row they are over the side limit of \
             {MAX_SIDE}; mend the line or use a smaller grid",
            row.width()
        );
        output.refuse(ParseError::on(row.line, cause));
    }

    fn release_leading_grids(&mut self, output: &mut Output) {
        // A grid ends within this many rows, even with a rule under each.
        let reach = 2 * (usual_width(&self.paragraph) + 1);
        let ends_a_grid = |&cut: &usize| layout::arrange(&self.paragraph[..cut]).is_ok();
        let cut = (MAX_HELD_ROWS - reach..MAX_HELD_ROWS).rfind(ends_a_grid);
        let rest = self.paragraph.split_off(cut.unwrap_or(MAX_HELD_ROWS));
        self.flush(output);
        self.paragraph = rest;
    }

    /// A blank line parts two grids, or two bands of one.
    pub fn end_paragraph(&mut self, output: &mut Output) {
        if self.paragraph.is_empty() {
            return;
        }
        // The bands of a samurai differ in width, and are parts of one puzzle all the same.
        if !self.earlier.is_empty()
            && overlapping::is_begun(self.earlier.iter().chain(&self.paragraph))
        {
            self.earlier.append(&mut self.paragraph);
            if self.earlier.len() == overlapping::SAMURAI_SIDE {
                self.give_out(output);
            }
            return;
        }
        let width = usual_width(&self.paragraph);
        let height = |rows: &[CellRow]| {
            without_rules(rows, width).iter().filter(|row| row.width() * 2 > width).count()
        };
        let before = height(&self.earlier);
        let now = height(&self.paragraph);
        // One row to spare may be a header.
        let is_new_grid = now >= width || before + now > width + 1;
        let is_unlike = are_unlike(&self.earlier, &self.paragraph);
        if is_new_grid || is_unlike || self.earlier.len() > MAX_HELD_ROWS {
            self.give_out(output);
        }
        self.earlier.append(&mut self.paragraph);
        let is_arranged = || width >= MIN_SIDE && layout::arrange(&self.earlier).is_ok();
        if height(&self.earlier) >= width && (is_new_grid || is_arranged()) {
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
        let found = if rows.is_empty() { Vec::new() } else { read(&rows, output) };
        !found.is_empty() && found.iter().all(Result::is_ok)
    }

    fn give_out(&mut self, output: &mut Output) {
        let rows = std::mem::take(&mut self.earlier);
        if rows.is_empty() {
            return;
        }
        if let Some(clues) = DetachedClues::in_rows(&content(&rows, output)) {
            return output.refuse_clues(clues);
        }
        let found = read(&rows, output);
        if found.is_empty()
            && let Some(row) = rows.iter().find(|row| !row.is_spacing())
        {
            let cells = count(row.width(), "cell");
            let cause =
                format!("no puzzle found; this line has {cells}, expected 81 or a row of a grid");
            output.note_near_miss(row.width(), || row.tokens[row.width() - 1].error(cause));
        }
        give(found, output);
    }
}

/// Whether both runs of rows have cells, and one is more than twice as wide as the other.
fn are_unlike(first: &[CellRow], second: &[CellRow]) -> bool {
    let has_cells = |rows: &[CellRow]| {
        !is_heading(&Vec::from_iter(rows.iter().filter(|row| !row.is_spacing())))
    };
    let a = usual_width(first);
    let b = usual_width(second);
    a.abs_diff(b) > a.min(b) && has_cells(first) && has_cells(second)
}

fn is_heading(lines: &[&CellRow]) -> bool {
    lines.len() <= MAX_HEADING_LINES && lines.iter().all(|row| layout::could_be_title(row))
}

/// Rows that were whole puzzles begin a collection, as lines do.
fn give(found: Vec<Found>, output: &mut Output) {
    for found in found {
        let is_line = found.as_ref().is_ok_and(|record| record.syntax == Syntax::Line);
        output.hold(found);
        output.in_collection |= is_line;
    }
}

/// The line less a comment, or less the words that stand to the right of a framed row.
fn without_remark(line: Span) -> Span {
    let comment = COMMENT_MARKS.iter().filter_map(|mark| line.text.find(mark)).min();
    let line = line.until(comment.unwrap_or(line.text.len()));
    let framed = line.text.trim_end_matches(|c| !is_bar(c));
    let is_word = |word: &str| word.len() > 1 && word.chars().all(|c| c.is_lowercase() && c != 'x');
    let has_remark = framed.trim_start().starts_with(is_bar)
        && line.text[framed.len()..].split_whitespace().any(is_word);
    if has_remark { line.until(framed.len()) } else { line }
}

/// The rows less their rules and their heading.
fn content(rows: &[CellRow], output: &Output) -> Vec<CellRow> {
    let width = usual_width(rows);
    let is_title = |row: &&CellRow| !output.in_collection && layout::is_short_title(row, width);
    without_rules(rows, width).into_iter().skip_while(is_title).cloned().collect()
}

/// The squares that the rows make, if one is a map of regions. They may be stacked or abreast.
fn with_a_map(rows: &[CellRow], width: usize) -> Option<Vec<Vec<CellRow>>> {
    let squares = if rows.iter().any(|row| row.width() != width) || width < MIN_SIDE {
        return None;
    } else if width == 2 * rows.len() {
        let half = |columns| rows.iter().map(|row| layout::cut(row, width, &columns)).collect();
        vec![half(0..width / 2), half(width / 2..width)]
    } else if rows.len().is_multiple_of(width) {
        rows.chunks(width).map(<[CellRow]>::to_vec).collect()
    } else {
        return None;
    };
    let is_map = |square: &Vec<CellRow>| regions::patches_in(square) == Some(Patches::Regions);
    squares.iter().any(is_map).then_some(squares)
}

/// The puzzles in a run of rows. There are none if the rows are only a heading.
fn read(rows: &[CellRow], output: &Output) -> Vec<Found> {
    let width = usual_width(rows);
    let content = content(rows, output);
    // A narrow row of a samurai may be all strokes, and so have been taken for a rule.
    let with_strokes =
        (rows.len() > content.len()).then(|| overlapping::read_all(rows, Syntax::Grid));
    let with_strokes = with_strokes.flatten().filter(|found| found.iter().all(Result::is_ok));
    if let Some(found) = with_strokes.or_else(|| overlapping::read_all(&content, Syntax::Grid)) {
        return found;
    } else if let Some(squares) = with_a_map(&content, width) {
        return squares.iter().map(|rows| assemble::grid(rows, rows.len(), Syntax::Grid)).collect();
    }
    let lines: Vec<&CellRow> = content.iter().filter(|row| !row.is_spacing()).collect();
    let each_alone = || lines.iter().map(|row| row.read_flat(Syntax::Line)).collect();

    let may_be_lines = output.options.syntax != Some(Syntax::Grid) && !lines.is_empty();
    if may_be_lines && assemble::are_whole_puzzles(&content, width) {
        return each_alone();
    }

    match layout::arrange(rows) {
        Ok((body, side)) => {
            body.chunks(side).map(|grid| assemble::grid(grid, side, Syntax::Grid)).collect()
        }
        Err(Misfit::Ambiguous) => {
            let cause = "there are empty rows above and below, so it is unclear which belong to \
                         the grid; delete the spare ones, or put a dot in a cell of the grid's own";
            vec![Err(ParseError::on(rows[0].line, cause))]
        }
        Err(Misfit::Count) if output.in_collection => each_alone(),
        Err(Misfit::Count) if is_heading(&lines) => Vec::new(),
        Err(Misfit::Count) if lines.len() == 1 && width != 16 => each_alone(),
        Err(Misfit::Count) => {
            vec![assemble::grid(&content, assemble::likeliest_side(&content), Syntax::Grid)]
        }
    }
}
