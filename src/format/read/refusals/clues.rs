//! Clues that stand apart from their givens, which must not be solved without them.

use crate::format::ParseError;
use crate::format::read::cells::regions::Patches;
use crate::format::read::cells::{CellRow, MIN_SIDE, Span, Symbol, regions};
use crate::grid::Grid;
use std::collections::HashSet;

const DOTS: &str = "this seems to be a table of Kropki dots, which is not read, so neither is a \
    grid beside it; give the puzzle as JSON with its rules, or as a link";
const CAGES: &str = "this seems to be a killer's cages, as a list or a map, which is not read, so \
    neither is a grid beside it; give the puzzle as JSON with cage rules, or as a link";
/// White and black.
const KINDS_OF_DOT: usize = 2;
/// A board with a slip or two has fewer rows with a clash.
const MIN_CLASHING_ROWS: usize = 3;

pub struct DetachedClues {
    pub error: ParseError,
    /// The side of their grid, if they show it.
    side: Option<usize>,
}

impl DetachedClues {
    pub fn dots(line: u64, side: usize) -> DetachedClues {
        DetachedClues { error: ParseError::on(line, DOTS), side: Some(side) }
    }

    /// Tables of dots, or a map of cages.
    pub fn in_rows(rows: &[CellRow]) -> Option<DetachedClues> {
        let line = rows.first()?.line;
        if regions::patches_in(rows) == Some(Patches::Cages) {
            return Some(DetachedClues {
                error: ParseError::on(line, CAGES),
                side: Some(rows.len()),
            });
        }
        side_with_dots(rows).map(|side| DetachedClues::dots(line, side))
    }

    /// A cage: `8;0,2;0,3`, `cage 8: r1c3 r1c4`. Or the sums of a map's cages: `A=3, B=8`.
    pub(super) fn in_line(line: Span) -> Option<DetachedClues> {
        let is_cages = is_cage(line.text) || are_sums(line.text);
        is_cages.then(|| DetachedClues { error: ParseError::on(line.line, CAGES), side: None })
    }

    pub fn may_belong_to(&self, side: usize) -> bool {
        self.side.is_none_or(|own| own == side)
    }

    pub fn are_like(&self, other: &DetachedClues) -> bool {
        self.error.cause == other.error.cause
    }
}

/// A grid has one edge fewer than cells in each row, and in each column. Either table will do.
fn side_with_dots(rows: &[CellRow]) -> Option<usize> {
    let widest = rows.iter().map(CellRow::width).max()?;
    let cells: usize = rows.iter().map(CellRow::width).sum();
    let side = [widest, widest + 1].into_iter().find(|&side| {
        side >= MIN_SIDE
            && [1, 2].map(|tables| tables * side * (side - 1)).contains(&cells)
            && rows.iter().all(|row| row.width() + 1 >= side)
    })?;
    let marks: HashSet<Symbol> =
        rows.iter().flat_map(CellRow::symbols).filter(|symbol| !symbol.is_blank()).collect();
    let are_dots = (1..=KINDS_OF_DOT).contains(&marks.len()) && marks.into_iter().all(is_dot);
    are_dots.then_some(side)
}

fn is_dot(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Number(1 | 2) | Symbol::Letter('W' | 'B' | 'w' | 'b'))
}

/// `W . . B . . W .`
pub fn is_row_of_dots(row: &CellRow) -> bool {
    row.width() > MIN_SIDE && row.symbols().all(|symbol| symbol.is_blank() || is_dot(symbol))
}

/// Whether what was read as a grid is such a table, with a row or a column to spare.
pub fn is_padded_table_of_dots(grid: &Grid) -> bool {
    let has_clash = |row: &&[_]| {
        [1, 2].into_iter().any(|dot| row.iter().filter(|&&digit| digit == dot).count() > 1)
    };
    grid.digits().iter().all(|&digit| usize::from(digit) <= KINDS_OF_DOT)
        && !grid.is_full()
        && grid.rows().filter(has_clash).count() >= MIN_CLASHING_ROWS
}

fn is_number(word: &str) -> bool {
    (1..=2).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_cage(text: &str) -> bool {
    let is_gap = |c: char| c.is_whitespace() || ";:=+()[]".contains(c);
    let words = text.split(is_gap).map(|word| word.trim_matches(','));
    let is_keyword = |word: &str| ["cage", "sum"].iter().any(|key| word.eq_ignore_ascii_case(key));
    let mut words = words.filter(|word| !word.is_empty() && !is_keyword(word));
    let is_name = |word: &str| match word.as_bytes() {
        [b'r' | b'R', row, b'c' | b'C', column] => row.is_ascii_digit() && column.is_ascii_digit(),
        [b'A'..=b'J' | b'a'..=b'j', b'1'..=b'9'] => true,
        _ => false,
    };
    let cells_in = |word: &str| match word.as_bytes() {
        [b'0'..=b'9', b',', b'0'..=b'9'] => Some(1),
        _ => word.split(',').map(|name| is_name(name).then_some(1)).sum(),
    };
    words.next().is_some_and(is_number) && words.map(cells_in).sum::<Option<usize>>() > Some(1)
}

fn are_sums(text: &str) -> bool {
    let is_sum = |item: &str| {
        let Some((label, sum)) = item.split_once(['=', ':']) else { return false };
        matches!(label.trim().as_bytes(), [b'A'..=b'Z' | b'a'..=b'z']) && is_number(sum.trim())
    };
    let are_all = |gaps: &[char]| {
        let mut items = text.split(gaps).filter(|item| !item.trim().is_empty());
        // A program's few constants are set in the same way, but do not start from A.
        text.trim_start().starts_with(['A', 'a'])
            && items.clone().count() > MIN_SIDE
            && items.all(is_sum)
    };
    are_all(&[',', ';']) || are_all(&[' '])
}
