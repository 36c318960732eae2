//! Finds the grids in a run of rows, among titles, labels, rules and spacing.

use super::row::Row;
use super::symbol::Symbol;
use super::table::usual_width;
use crate::puzzle::Shape;
use std::ops::Range;

/// Why rows do not make whole grids.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Misfit {
    Count,
    /// There are empty rows to spare both above and below, so the grid could start at several.
    Ambiguous,
}

/// The rows that belong to grids, cut to their cells, and the side. The number of rows is a
/// multiple of the side, but a row may still have the wrong width.
pub(super) fn arrange(rows: &[Row]) -> Result<(Vec<Row>, usize), Misfit> {
    let width = usual_width(rows);
    let rows = without_rules(rows, width);
    let mut misfit = Misfit::Count;
    for columns in column_choices(&rows, width) {
        for is_lenient in [false, true] {
            match body(&rows, width, columns.len(), is_lenient) {
                Ok(body) => {
                    return Ok((
                        body.into_iter().map(|row| cut(row, width, &columns)).collect(),
                        columns.len(),
                    ));
                }
                Err(Misfit::Ambiguous) => misfit = Misfit::Ambiguous,
                Err(Misfit::Count) => {}
            }
        }
    }
    Err(misfit)
}

/// Drops spacing and rules. A line of dashes is a row only where other rows use dashes as blanks.
pub(super) fn without_rules(rows: &[Row], width: usize) -> Vec<&Row> {
    let content = || rows.iter().filter(|row| row.stroke().is_none());
    let is_blank_here = |stroke: Symbol| {
        content().next().is_none() || content().any(|row| row.symbols().any(|s| s == stroke))
    };
    let strokes: Vec<Symbol> = ['-', '_', '*']
        .map(Symbol::Blank)
        .into_iter()
        .filter(|&stroke| is_blank_here(stroke))
        .collect();
    let is_kept = |row: &&Row| match row.stroke() {
        Some(stroke) => row.width() == width && strokes.contains(&stroke),
        None => row.width() == width || !row.is_void(),
    };
    rows.iter().filter(is_kept).collect()
}

/// The columns that may be the grid's, likeliest first: all, or all but labels and empty margins.
fn column_choices(rows: &[&Row], width: usize) -> Vec<Range<usize>> {
    let full = || rows.iter().filter(|row| row.width() == width);
    let is_used = |column: &usize| full().any(|row| row.tokens[*column].symbol != Symbol::EMPTY);
    let used = (0..width).find(is_used).unwrap_or(0)
        ..(0..width).rfind(is_used).map_or(width, |last| last + 1);
    let labels =
        full().filter_map(|row| row.symbols().next()).filter(|&symbol| symbol != Symbol::EMPTY);
    let less_last = if used.end < width { width - 1 } else { width };
    let mut choices = vec![0..width, 0..less_last, used.clone()];
    choices.dedup();
    // A sheet has margins far more often than a 10x10 has an empty last row and column.
    if used.len() == 9 && side_is_unusual(width) {
        choices.insert(0, used);
    }
    if width > 4 && is_numbering(labels, width - 1) {
        choices.insert(0, 1..width);
    }
    let has_blocks = |columns: &Range<usize>| Shape::for_side(columns.len()).is_ok();
    choices.retain(has_blocks);
    choices
}

fn side_is_unusual(side: usize) -> bool {
    side.isqrt().pow(2) != side
}

/// Whether the symbols are `count` labels that go up from 0, 1 or A. Row letters may skip I.
fn is_numbering(symbols: impl Iterator<Item = Symbol>, count: usize) -> bool {
    let symbols: Vec<Symbol> = symbols.collect();
    let follows = |pair: &[Symbol]| match (pair[0], pair[1]) {
        (Symbol::Number(a), Symbol::Number(b)) => a.checked_add(1) == Some(b),
        (Symbol::Letter(a), Symbol::Letter(b)) => a as u32 + 1 == b as u32 || (a, b) == ('H', 'J'),
        _ => false,
    };
    let starts = matches!(symbols.first(), Some(Symbol::Number(0 | 1) | Symbol::Letter('A' | 'a')));
    symbols.len() == count && starts && symbols.windows(2).all(follows)
}

/// Whether a row of another width is harmless above a grid: a number, a date, a size.
pub(super) fn could_be_title(row: &Row) -> bool {
    let blanks =
        row.symbols().filter(|symbol| matches!(symbol, Symbol::Blank(c) if *c != ' ')).count();
    row.width() < 4 || row.width() <= 14 && blanks <= 2
}

fn body<'a>(
    rows: &[&'a Row],
    width: usize,
    side: usize,
    is_lenient: bool,
) -> Result<Vec<&'a Row>, Misfit> {
    let is_header =
        |row: &Row| is_numbering(row.symbols().filter(|&symbol| symbol != Symbol::EMPTY), side);
    let mut body: Vec<&Row> = Vec::new();
    for &row in rows {
        let is_title = match is_lenient {
            false => row.width() * 2 <= width && could_be_title(row),
            true => row.width() != width && could_be_title(row) || is_header(row),
        };
        if !(is_title && body.len().is_multiple_of(side)) {
            body.push(row);
        }
    }
    let is_spacing = |row: &Row| row.is_void() || row.stroke().is_some();
    let mut separators = body.iter().skip(side).step_by(side + 1);
    if body.len() > 2 * side
        && (body.len() + 1) % (side + 1) <= 1
        && separators.all(|row| is_spacing(row))
    {
        return Ok(body.chunks(side + 1).flat_map(|grid| &grid[..side]).copied().collect());
    }
    let above = body.iter().take_while(|row| is_spacing(row)).count();
    let below = body[above..].iter().rev().take_while(|row| is_spacing(row)).count();
    let spare = body.len().saturating_sub(side);
    if body.is_empty() {
        Err(Misfit::Count)
    } else if spare > 0 && spare <= above + below && above < body.len() {
        match spare == above + below || above == 0 || below == 0 {
            true => Ok(body[above.min(spare)..][..side].to_vec()),
            false => Err(Misfit::Ambiguous),
        }
    } else if body.len().is_multiple_of(side) {
        Ok(body)
    } else {
        body.retain(|row| !is_spacing(row));
        if body.len() == side { Ok(body) } else { Err(Misfit::Count) }
    }
}

fn cut(row: &Row, width: usize, columns: &Range<usize>) -> Row {
    match row.width() == width {
        true => Row { tokens: row.tokens[columns.clone()].to_vec(), ..*row },
        false => row.clone(),
    }
}
