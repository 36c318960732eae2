//! Finds the grids in a run of rows, among titles, labels, rules and spacing.

use super::yaml;
use crate::format::read::cells::{CellRow, MIN_SIDE, Symbol, usual_width, without_rules};
use crate::grid::Shape;
use std::ops::Range;

/// The digits of a date and a time.
const MAX_TITLE_WIDTH: usize = 14;
/// The dots or dashes in a date.
const MAX_TITLE_BLANKS: usize = 2;

/// Why rows do not make whole grids.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Misfit {
    Count,
    /// There are empty rows to spare both above and below, so the grid could start at several.
    Ambiguous,
}

/// The rows that belong to grids, cut to their cells, and the side. The number of rows is a
/// multiple of the side, but a row may still have the wrong width.
pub(super) fn arrange(rows: &[CellRow]) -> Result<(Vec<CellRow>, usize), Misfit> {
    let width = usual_width(rows);
    let rows = without_rules(rows, width);
    let mut misfit = Misfit::Count;
    for columns in column_choices(&rows, width) {
        let side = columns.len();
        // A short first row is better reported than passed over, so few titles are tried first.
        let few_titles = |row: &CellRow| is_short_title(row, width);
        let all_titles = |row: &CellRow| {
            (row.width() != width || is_foreign(row, &rows)) && could_be_title(row)
                || is_numbering(row.symbols(), side)
        };
        for is_title in [&few_titles as &dyn Fn(&CellRow) -> bool, &all_titles] {
            match without_spacing(without_titles(&rows, side, is_title), side) {
                Ok(body) => {
                    return Ok((body.iter().map(|row| cut(row, width, &columns)).collect(), side));
                }
                Err(Misfit::Ambiguous) => misfit = Misfit::Ambiguous,
                Err(Misfit::Count) => {}
            }
        }
    }
    Err(misfit)
}

/// The columns that may be the grid's, likeliest first: all, or all but labels and empty margins.
fn column_choices(rows: &[&CellRow], width: usize) -> Vec<Range<usize>> {
    let full = || rows.iter().filter(|row| row.width() == width);
    let is_used = |column: &usize| full().any(|row| row.tokens[*column].symbol != Symbol::EMPTY);
    let start = (0..width).find(is_used).unwrap_or(0);
    let end = (0..width).rfind(is_used).map_or(width, |last| last + 1);
    let less_last = if end < width { width - 1 } else { width };
    let mut choices = vec![0..width, 0..less_last, start..end];
    choices.dedup();
    // A sheet has margins far more often than a 10x10 has an empty last row and column.
    if end - start == 9 && width.isqrt().pow(2) != width {
        choices.insert(0, start..end);
    }
    let labels = full().filter_map(|row| row.symbols().next());
    if width > MIN_SIDE && is_numbering(labels, width - 1) {
        choices.insert(0, 1..width);
    }
    if width > MIN_SIDE && yaml::has_dashes(full().copied()) {
        choices.push(1..width);
    }
    choices.retain(|columns| Shape::for_side(columns.len()).is_ok());
    choices
}

/// Whether the symbols are `count` labels that go up from 0, 1 or A. Row letters may skip I.
fn is_numbering(symbols: impl Iterator<Item = Symbol>, count: usize) -> bool {
    let labels: Vec<Symbol> = symbols.filter(|&symbol| symbol != Symbol::EMPTY).collect();
    let follows = |pair: &[Symbol]| match (pair[0], pair[1]) {
        (Symbol::Number(a), Symbol::Number(b)) => a.checked_add(1) == Some(b),
        (Symbol::Letter(a), Symbol::Letter(b)) => a as u32 + 1 == b as u32 || (a, b) == ('H', 'J'),
        _ => false,
    };
    let starts = matches!(labels.first(), Some(Symbol::Number(0 | 1) | Symbol::Letter('A' | 'a')));
    labels.len() == count && starts && labels.windows(2).all(follows)
}

/// Whether a row of another width is harmless above a grid: a number, a date, a size, or words
/// in an encoding that we do not know.
pub(super) fn could_be_title(row: &CellRow) -> bool {
    let is_mark = |symbol| matches!(symbol, Symbol::Blank(_)) && symbol != Symbol::EMPTY;
    let replaced = row.count(|symbol| symbol == Symbol::REPLACED);
    let is_undecoded = replaced * 2 > row.width() && row.count(|s| !s.is_blank()) <= MIN_SIDE;
    let is_numeric = row.width() <= MAX_TITLE_WIDTH && row.count(is_mark) <= MAX_TITLE_BLANKS;
    row.width() < MIN_SIDE || is_undecoded || is_numeric && !row.is_stump()
}

/// Whether it is a title, and too short to be a damaged row.
pub(super) fn is_short_title(row: &CellRow, width: usize) -> bool {
    row.width() * 2 <= width && could_be_title(row)
}

/// Whether it has bytes that were not UTF-8, where the last row has none.
fn is_foreign(row: &CellRow, rows: &[&CellRow]) -> bool {
    let has_replaced = |row: &CellRow| row.symbols().any(|symbol| symbol == Symbol::REPLACED);
    has_replaced(row) && rows.last().is_some_and(|last| !has_replaced(last))
}

/// Drops the titles that stand between grids.
fn without_titles<'a>(
    rows: &[&'a CellRow],
    side: usize,
    is_title: &dyn Fn(&CellRow) -> bool,
) -> Vec<&'a CellRow> {
    let mut body = Vec::new();
    for &row in rows {
        if !(body.len().is_multiple_of(side) && is_title(row)) {
            body.push(row);
        }
    }
    body
}

/// Drops the empty rows that are not a grid's own.
fn without_spacing(mut body: Vec<&CellRow>, side: usize) -> Result<Vec<&CellRow>, Misfit> {
    // Several grids, with one empty row after each, or after each but the last.
    let is_spaced = body.len() > 2 * side
        && (body.len() + 1) % (side + 1) <= 1
        && body.iter().skip(side).step_by(side + 1).all(|row| row.is_spacing());
    if is_spaced {
        return Ok(body.chunks(side + 1).flat_map(|grid| &grid[..side]).copied().collect());
    }
    let above = body.iter().take_while(|row| row.is_spacing()).count();
    let below = body[above..].iter().rev().take_while(|row| row.is_spacing()).count();
    let spare = body.len().saturating_sub(side);
    if body.is_empty() {
        Err(Misfit::Count)
    } else if (1..=above + below).contains(&spare) && above < body.len() {
        if spare == above + below || above == 0 || below == 0 {
            Ok(body[above.min(spare)..][..side].to_vec())
        } else {
            Err(Misfit::Ambiguous)
        }
    } else if body.len().is_multiple_of(side) {
        Ok(body)
    } else {
        body.retain(|row| !row.is_spacing());
        if body.len() == side { Ok(body) } else { Err(Misfit::Count) }
    }
}

pub(super) fn cut(row: &CellRow, width: usize, columns: &Range<usize>) -> CellRow {
    if row.width() == width {
        CellRow { tokens: row.tokens[columns.clone()].to_vec(), ..*row }
    } else {
        row.clone()
    }
}
