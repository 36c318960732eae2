//! OpenDocument's workbooks, which calamine expands whole as it opens them.

use super::{MAX_UNPACKED_BYTES, ParseError, Sheet, Workbook, not_a_workbook, spend};
use calamine::{Data, Ods, Range, Reader};
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use std::io::Cursor;

pub(super) struct OpenDocument {
    workbook: Ods<Cursor<Vec<u8>>>,
    /// Whether any formula has neither a value nor a paragraph, which calamine does not tell. One that
    /// works out as empty text has no value either, but it has an empty paragraph.
    has_uncomputed: bool,
}

pub(super) fn open(bytes: Vec<u8>, content: &[u8]) -> Result<OpenDocument, ParseError> {
    let has_uncomputed = check_content(content)?;
    Ok(OpenDocument {
        workbook: Ods::new(Cursor::new(bytes)).map_err(not_a_workbook)?,
        has_uncomputed,
    })
}

impl Workbook for OpenDocument {
    fn sheet_names(&self) -> Vec<String> {
        self.workbook.sheet_names()
    }

    fn sheet(&mut self, name: &str, room: &mut usize) -> Result<Sheet, ParseError> {
        let values = self.workbook.worksheet_range(name).map_err(ParseError::whole)?;
        let formulas = self.workbook.worksheet_formula(name).map_err(ParseError::whole)?;
        let mut sheet = Sheet::default();
        for (place, value) in used_cells(&values) {
            sheet.add(place, value, room)?;
        }
        for (place, _) in used_cells(&formulas).filter(|_| self.has_uncomputed) {
            if values.get_value(place).is_none_or(|value| *value == Data::Empty) {
                sheet.add_uncomputed(place, room)?;
            }
        }
        Ok(sheet)
    }
}

/// The filled cells, with their places in the sheet.
fn used_cells<T: calamine::CellType>(range: &Range<T>) -> impl Iterator<Item = ((u32, u32), &T)> {
    let (top, left) = range.start().unwrap_or_default();
    range
        .used_cells()
        .map(move |(row, column, cell)| ((top + row as u32, left + column as u32), cell))
}

/// One tag can stand for a million rows, cells or spaces, so they are counted before any is made.
/// Returns whether any formula has not been worked out.
fn check_content(content: &[u8]) -> Result<bool, ParseError> {
    let mut has_uncomputed = false;
    let mut parser = quick_xml::Reader::from_reader(content);
    parser.config_mut().expand_empty_elements = true;
    let mut room = MAX_UNPACKED_BYTES;
    let mut extent = Extent::default();
    loop {
        match parser.read_event().map_err(not_a_workbook)? {
            Event::Eof => return Ok(has_uncomputed),
            Event::Start(tag) => match tag.name().into_inner() {
                "table:table" => extent = Extent::default(),
                "table:table-row" => extent.add_rows(number(&tag, "table:number-rows-repeated")),
                "table:table-cell" | "table:covered-table-cell" => {
                    let copies = extent.add_cells(number(&tag, "table:number-columns-repeated"));
                    let inside = parser.read_to_end(tag.name()).map_err(not_a_workbook)?;
                    let inside = &content[inside.start as usize..inside.end as usize];
                    let has_value = tag.contains("value");
                    let has_formula = tag.contains("table:formula");
                    has_uncomputed |= has_formula && !has_value && inside.trim_ascii().is_empty();
                    if has_value || has_formula {
                        let size = spaces_in(inside).saturating_add(tag.len() + inside.len());
                        spend(&mut room, size.saturating_mul(copies))?;
                        spend(&mut room, extent.grow().saturating_mul(size_of::<Data>()))?;
                    }
                }
                _ => {}
            },
            _ => {}
        }
    }
}

/// How far the cells of a sheet have come, and the rectangle from A1 that holds the filled ones.
#[derive(Default)]
struct Extent {
    rows: usize,
    columns: usize,
    row_copies: usize,
    filled_columns: usize,
    filled_area: usize,
}

impl Extent {
    fn add_rows(&mut self, copies: usize) {
        self.rows = self.rows.saturating_add(copies);
        self.row_copies = copies;
        self.columns = 0;
    }

    /// Returns how many cells they are, in all the copies of their row.
    fn add_cells(&mut self, copies: usize) -> usize {
        self.columns = self.columns.saturating_add(copies);
        copies.saturating_mul(self.row_copies)
    }

    /// Widens the rectangle to the last cell, and returns how many cells that adds.
    fn grow(&mut self) -> usize {
        self.filled_columns = self.filled_columns.max(self.columns);
        let area = self.rows.saturating_mul(self.filled_columns);
        area - std::mem::replace(&mut self.filled_area, area)
    }
}

/// The count in an attribute, which is at least 1.
fn number(tag: &BytesStart, name: &str) -> usize {
    let stated = || {
        let attribute = tag.try_get_attribute(name).ok()??;
        attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.parse().ok()
    };
    stated().unwrap_or(1).max(1)
}

/// How many spaces the runs in a cell stand for.
fn spaces_in(cell: &[u8]) -> usize {
    let mut parser = quick_xml::Reader::from_reader(cell);
    let mut spaces: usize = 0;
    loop {
        match parser.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                spaces = spaces.saturating_add(number(&tag, "text:c"));
            }
            Ok(Event::Eof) | Err(_) => return spaces,
            Ok(_) => {}
        }
    }
}
