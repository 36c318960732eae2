//! The cells of one sheet, and their text as CSV.

use super::spend;
use crate::format::read::cells::Span;
use crate::format::read::data::csv::Table;
use crate::format::read::refusals::{NO_STORED_VALUE, RECALCULATE};
use crate::format::table::cut::push_field;
use crate::format::{ParseError, ReadOptions};
use calamine::{Data, ExcelDateTime};
use std::collections::BTreeMap;
use std::ops::Range;

/// A spreadsheet keeps 15 digits of a number, so a longer one must not pass for cells.
const MAX_EXACT_NUMBER: f64 = 1e15;
/// The sides that a grid with an empty edge is taken to have.
const USUAL_SIDES: [u32; 5] = [4, 6, 9, 16, 25];

/// A row and a column, from 0.
type Address = (u32, u32);

/// A block of cells.
#[derive(Clone, Default)]
struct CellRange {
    rows: Range<u32>,
    columns: Range<u32>,
}

impl CellRange {
    fn include(&mut self, (row, column): Address) {
        for (range, at) in [(&mut self.rows, row), (&mut self.columns, column)] {
            let start = if range.end == 0 { at } else { range.start.min(at) };
            *range = start..range.end.max(at.saturating_add(1));
        }
    }

    fn size(&self) -> (u32, u32) {
        (self.rows.end - self.rows.start, self.columns.end - self.columns.start)
    }
}

/// The cells of a sheet that may be those of a grid.
#[derive(Default)]
struct GridCells {
    area: CellRange,
    count: u32,
    largest: u32,
}

#[derive(Default)]
pub(super) struct Sheet {
    /// The text of each filled cell.
    cells: BTreeMap<Address, String>,
    /// The dates and errors, whose digits and signs must not pass for cells or comments.
    oddities: Vec<Address>,
    /// The formulas that were saved by a program which does not work them out.
    uncomputed: Vec<Address>,
    /// The cells that are stored without words in them. An empty cell is stored for its border.
    formatted: CellRange,
}

impl Sheet {
    pub fn add(
        &mut self,
        place: Address,
        value: &Data,
        room: &mut usize,
    ) -> Result<(), ParseError> {
        let text = written(value);
        spend(room, text.len())?;
        if text.trim().len() <= 2 {
            self.formatted.include(place);
        }
        if matches!(
            value,
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) | Data::Error(_)
        ) {
            self.oddities.push(place);
        }
        if !text.is_empty() {
            self.cells.insert(place, text);
        }
        Ok(())
    }

    pub fn add_uncomputed(&mut self, place: Address, room: &mut usize) -> Result<(), ParseError> {
        self.uncomputed.push(place);
        spend(room, NO_STORED_VALUE.len())
    }

    /// `None` if the sheet has whole puzzles in its cells.
    fn digits(&self) -> Option<GridCells> {
        let mut digits = GridCells::default();
        for (&place, text) in &self.cells {
            match text.parse::<u32>() {
                Ok(digit @ ..100) => {
                    digits.count += 1;
                    digits.largest = digits.largest.max(digit);
                }
                _ if text.len() == 1 => {}
                _ if text.len() >= 16 && !text.contains(' ') => return None,
                _ => continue,
            }
            digits.area.include(place);
        }
        Some(digits)
    }

    /// In a table, a formula with no value spoils only its row, if that. A grid is refused, unless
    /// it is whole without the formula.
    fn mark_uncomputed(&mut self, is_table: bool) -> Result<(), ParseError> {
        let Some(GridCells { area, count, largest }) = self.digits().filter(|_| !is_table) else {
            self.cells.extend(self.uncomputed.iter().map(|&place| (place, NO_STORED_VALUE.into())));
            return Ok(());
        };
        let (height, width) = area.size();
        let is_whole = count > 0 && height == width && height >= largest;
        let may_be_in_grid = |(row, column): &&Address| {
            !is_whole || area.rows.contains(row) && area.columns.contains(column)
        };
        let Some(&(row, column)) = self.uncomputed.iter().find(may_be_in_grid) else {
            return Ok(());
        };
        let line = u64::from(row) + 1;
        let cell = format!("{}{line}", column_name(column));
        Err(ParseError::on(line, format!("{cell} is a {NO_STORED_VALUE}; {RECALCULATE}")))
    }

    /// A sheet does not store empty cells, so a grid with an empty edge is smaller than it should
    /// be. This finds the whole of such a grid from its borders, or from the corner of the sheet.
    fn frame(&self) -> Result<Option<CellRange>, ParseError> {
        let Some(GridCells { area: used, count: digits, largest }) = self.digits() else {
            return Ok(None);
        };
        let (height, width) = used.size();
        let side = USUAL_SIDES.into_iter().find(|&side| side >= largest);
        let is_cramped = |&side: &u32| height <= side && width <= side && height.min(width) < side;
        // A full square of another side is a grid, and a few numbers are notes.
        let is_square = height == width && height >= largest;
        let Some(side) = side.filter(|side| is_cramped(side) && digits >= *side && !is_square)
        else {
            return Ok(None);
        };
        if self.formatted.size() == (side, side) {
            return Ok(Some(self.formatted.clone()));
        }
        let is_in_corner = used.rows.end <= side && used.columns.end <= side;
        let widen = |range: Range<u32>| {
            if range.end - range.start == side {
                Some(range)
            } else {
                (range.start == 0 || is_in_corner).then_some(0..side)
            }
        };
        let line = u64::from(used.rows.start) + 1;
        let cause = "an edge of the grid is empty, so it is unclear where the grid lies; \
                     move it to A1, or put a dot in each empty corner";
        let (rows, columns) =
            widen(used.rows).zip(widen(used.columns)).ok_or(ParseError::on(line, cause))?;
        Ok(Some(CellRange { rows, columns }))
    }

    fn has_header(&self) -> bool {
        let top = self.cells.keys().next().map_or(0, |&(row, _)| row);
        let header = self.cells.range((top, 0)..=(top, u32::MAX)).map(|(_, name)| &name[..]);
        let text = &format!(",{}", Vec::from_iter(header).join(","));
        Table::under(Span::new(text, 1)).is_some()
    }

    /// Puts each cell on one line. A slash parts the rows of a puzzle as well as a line end does.
    fn flatten(&mut self) {
        self.cells.extend(self.oddities.iter().map(|&place| (place, "date or error".into())));
        self.cells.retain(|_, text| {
            let joint = if text.contains('[') { " " } else { "/" };
            *text = text.trim().replace('\r', "").replace('\n', joint);
            !text.is_empty()
        });
    }

    /// The text has a line for each row of the sheet, so that messages give the row's number. Only
    /// a row that is kept may take more.
    pub fn into_csv(
        mut self,
        options: &ReadOptions,
        room: &mut usize,
    ) -> Result<String, ParseError> {
        let is_table = options.names_a_column() || self.has_header();
        let is_kept = is_table && options.wants_rows();
        if !is_kept {
            self.flatten();
        }
        self.mark_uncomputed(is_table)?;
        if !is_kept && let Some(CellRange { rows, columns }) = self.frame()? {
            for place in rows.flat_map(|row| columns.clone().map(move |column| (row, column))) {
                self.cells.entry(place).or_insert_with(|| ".".into());
            }
        }
        let mut all = CellRange::default();
        for &place in self.cells.keys() {
            all.include(place);
        }
        let (height, width) = all.size();
        spend(room, (height as usize).saturating_mul(width as usize))?;
        spend(room, all.rows.start as usize)?;
        let mut text = vec![b'\n'; all.rows.start as usize];
        for row in all.rows {
            for column in all.columns.clone() {
                match self.cells.get(&(row, column)) {
                    Some(cell) if width > 1 || is_kept => {
                        push_field(cell.as_bytes(), b',', &mut text)
                    }
                    Some(cell) => text.extend(cell.bytes()),
                    None => {}
                }
                text.push(if column + 1 == all.columns.end { b'\n' } else { b',' });
            }
        }
        String::from_utf8(text).map_err(ParseError::whole)
    }
}

/// `A`, `Z`, `AA`
fn column_name(column: u32) -> String {
    let before = (column / 26).checked_sub(1).map(column_name).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

fn written(value: &Data) -> String {
    match value {
        Data::Float(number) if *number >= MAX_EXACT_NUMBER => format!("{number:E}"),
        Data::DateTime(time) if time.is_duration() => time.as_f64().to_string(),
        Data::DateTime(time) => iso_8601(time),
        value => value.to_string(),
    }
}

fn iso_8601(time: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    match (hour, minute, second) {
        (0, 0, 0) => date,
        _ => format!("{date}T{hour:02}:{minute:02}:{second:02}"),
    }
}
