//! What the forms share: pieces of text, the cells in them, and rows of cells.

pub mod assemble;
pub mod candidates;
mod digits;
pub mod face_values;
pub mod overlapping;
pub mod quoted;
pub mod regions;
mod row;
mod span;
mod split;
mod symbol;

pub(super) use row::{CellRow, usual_width, without_rules};
pub(super) use span::{Span, Token};
pub(super) use split::is_bar;
pub(super) use symbol::Symbol;

/// The side of the smallest grid with blocks.
pub(super) const MIN_SIDE: usize = 4;
/// The least side whose digits need two characters, or letters.
pub(super) const FIRST_LARGE_SIDE: usize = 10;
/// No alphabet is long enough for a row this wide, so such letters must be a whole puzzle.
pub(super) const MIN_LETTERED_PUZZLE: usize = 100;
/// One cell in this many may be a slip, and the text is still taken to be meant as cells.
pub(super) const CELLS_PER_SLIP: usize = 8;
