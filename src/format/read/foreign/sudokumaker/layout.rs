//! SudokuMaker's grid: its size, its digits, and whether its rows and columns have repeats.

use crate::format::read::foreign::Fallible;
use crate::format::read::foreign::value::number;
use crate::grid::{Layout, Shape};
use crate::rules::Rules;
use serde_json::Value;
use std::collections::HashMap;

/// SudokuMaker goes no higher, and keeps a set of digits in 32 bits.
const MAX_SIDE: u32 = 30;
/// A file leaves out a side or a top digit that is this.
const USUAL_SIDE: u32 = 9;

/// A custom grid has no rule for its rows and columns but that of an element.
pub(super) fn read(puzzle: &Value, rows_and_columns: Option<&Value>) -> Fallible<Layout> {
    let member = |key| number(&puzzle[key]);
    let is_custom = puzzle["type"] == "custom";
    let width = member("width").or(member("size")).unwrap_or(USUAL_SIDE);
    let usual = if is_custom { USUAL_SIDE } else { width };
    let height = member("height").or(member("size")).unwrap_or(usual);
    let highest = member("maxDigit").unwrap_or(usual);
    if width.max(height).max(highest) > MAX_SIDE {
        return Err(format!("unsupported shape: a side or a digit is above {MAX_SIDE}").into());
    } else if rows_and_columns.is_some_and(|element| !element["areas"].is_null()) {
        return Err("unsupported shape: rows and columns hold only in some areas".into());
    }
    let shape = Shape::rectangle(height as usize, width as usize)?;
    let layout = Layout::new(shape.with_values(member("minDigit").unwrap_or(1)..=highest)?);
    Ok(if is_custom && rows_and_columns.is_none() { layout.without_lines() } else { layout })
}

/// The regions may have any sizes. Those below the size of a house become extra regions.
pub(super) fn houses(layout: Layout, regions: &[Value]) -> Fallible<Rules> {
    let shape = layout.shape();
    if !regions.is_empty() && regions.len() != shape.cell_count() {
        let found = regions.len();
        return Err(format!("the regions have {found} cells, but the grid is {shape}").into());
    }
    let region = |index: usize| Some(number(regions.get(index)?)? as usize);
    let regions = Vec::from_iter((0..shape.cell_count()).map(region));
    let mut sizes: HashMap<usize, usize> = HashMap::new();
    for &region in regions.iter().flatten() {
        *sizes.entry(region).or_default() += 1;
    }
    let largest = sizes.values().copied().max().unwrap_or(shape.side());
    let size = if layout.is_ordinary() { shape.side() } else { largest };
    Ok(Rules::laid_out_with_regions(layout.with_block_of(shape.with_region_size(size)?), &regions)?)
}
