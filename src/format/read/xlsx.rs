//! Excel workbooks. Each sheet becomes CSV, and is then read as any other text is.

use super::ParseError;
use super::source::{Bytes, Sheets};
use calamine::{DataRef, Reader, Xlsx, XlsxError};
use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::ops::Range;

/// A workbook is held whole. This admits a few hundred thousand puzzles with their solutions.
const MAX_UNPACKED_BYTES: usize = 64 << 20;
/// A spreadsheet keeps 15 digits of a number, so a longer one must not pass for cells.
const MAX_EXACT_NUMBER: f64 = 1e15;
/// The sides that a grid with an empty edge is taken to have.
const USUAL_SIDES: [u32; 5] = [4, 6, 9, 16, 25];

type Workbook = Xlsx<Cursor<Vec<u8>>>;
/// The text of each filled cell, by row and column from 0.
type Cells = BTreeMap<(u32, u32), String>;

pub(super) fn sheets(input: Bytes) -> Result<Sheets, ParseError> {
    let mut bytes = Vec::new();
    input.take(MAX_UNPACKED_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(ParseError::whole)?;
    if bytes.len() > MAX_UNPACKED_BYTES {
        return Err(too_large());
    }
    // The zip crate unpacks no more than the sizes that the archive declares.
    let archive = zip::ZipArchive::new(Cursor::new(&bytes)).map_err(not_a_workbook)?;
    if archive.decompressed_size().is_none_or(|size| size > MAX_UNPACKED_BYTES as u128) {
        return Err(too_large());
    }
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(not_a_workbook)?;
    let names = workbook.sheet_names();
    if names.is_empty() {
        return Err(not_a_workbook("it has no sheets"));
    }
    // Shared strings and gaps let a sheet say much in few bytes, so its text is limited too.
    let mut room = MAX_UNPACKED_BYTES;
    Ok(Box::new(names.into_iter().map(move |name| {
        let text = Sheet::read(&mut workbook, &name, &mut room).and_then(|s| s.into_csv(&mut room));
        (name, text)
    })))
}

fn too_large() -> ParseError {
    ParseError::whole("the workbook is over the unpacked size limit of 64 MiB; save it as CSV")
}

fn not_a_workbook(error: impl std::fmt::Display) -> ParseError {
    ParseError::whole(format!(
        "this seems to be a zip archive, but no sound xlsx workbook ({error}); \
         unpack it, or save it as xlsx or CSV"
    ))
}

fn spend(room: &mut usize, bytes: usize) -> Result<(), ParseError> {
    *room = room.checked_sub(bytes).ok_or_else(too_large)?;
    Ok(())
}

/// A block of cells.
#[derive(Clone, Default)]
struct Area {
    rows: Range<u32>,
    columns: Range<u32>,
}

impl Area {
    fn include(&mut self, (row, column): (u32, u32)) {
        for (range, at) in [(&mut self.rows, row), (&mut self.columns, column)] {
            let start = if range.end == 0 { at } else { range.start.min(at) };
            *range = start..range.end.max(at.saturating_add(1));
        }
    }

    fn size(&self) -> (u32, u32) {
        (self.rows.end - self.rows.start, self.columns.end - self.columns.start)
    }
}

#[derive(Default)]
struct Sheet {
    cells: Cells,
    /// The cells that are stored without words in them. An empty cell is stored for its border.
    formatted: Area,
}

impl Sheet {
    fn read(workbook: &mut Workbook, name: &str, room: &mut usize) -> Result<Sheet, ParseError> {
        let mut sheet = Sheet::default();
        let mut reader = match workbook.worksheet_cells_reader(name) {
            Err(XlsxError::NotAWorksheet(_)) => return Ok(sheet),
            reader => reader.map_err(ParseError::whole)?,
        };
        while let Some(cell) = reader.next_cell().map_err(ParseError::whole)? {
            let text = shown(cell.get_value());
            spend(room, text.len())?;
            if text.len() <= 2 {
                sheet.formatted.include(cell.get_position());
            }
            if !text.is_empty() {
                sheet.cells.insert(cell.get_position(), text);
            }
        }
        Ok(sheet)
    }

    /// A sheet does not store empty cells, so a grid with an empty edge is smaller than it should
    /// be. This finds the whole of such a grid from its borders, or from the corner of the sheet.
    fn frame(&self) -> Result<Option<Area>, ParseError> {
        let (mut used, mut digits, mut largest) = (Area::default(), 0, 0);
        for (&place, text) in &self.cells {
            match text.parse::<u32>() {
                Ok(digit @ ..100) => (digits, largest) = (digits + 1, largest.max(digit)),
                _ if text.len() == 1 => {}
                _ if text.len() >= 16 && !text.contains(' ') => return Ok(None),
                _ => continue,
            }
            used.include(place);
        }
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
        let widen = |range: Range<u32>| match range.end - range.start == side {
            true => Some(range),
            false => (range.start == 0 || is_in_corner).then_some(0..side),
        };
        let line = u64::from(used.rows.start) + 1;
        let cause = "an edge of the grid is empty, so it is unclear where the grid lies; \
                     move it to A1, or put a 0 in each empty corner";
        let (rows, columns) =
            widen(used.rows).zip(widen(used.columns)).ok_or(ParseError::on(line, cause))?;
        Ok(Some(Area { rows, columns }))
    }

    /// The text has a line for each row of the sheet, so that messages give the row's number.
    fn into_csv(mut self, room: &mut usize) -> Result<String, ParseError> {
        if let Some(Area { rows, columns }) = self.frame()? {
            for place in rows.flat_map(|row| columns.clone().map(move |column| (row, column))) {
                self.cells.entry(place).or_insert_with(|| ".".into());
            }
        }
        let mut all = Area::default();
        for &place in self.cells.keys() {
            all.include(place);
        }
        let (height, width) = all.size();
        spend(room, (height as usize).saturating_mul(width as usize))?;
        spend(room, all.rows.start as usize)?;
        let mut text = "\n".repeat(all.rows.start as usize);
        for row in all.rows {
            for column in all.columns.clone() {
                match self.cells.get(&(row, column)) {
                    Some(cell) if cell.contains([',', '"']) && width > 1 => {
                        text += &format!("\"{}\"", cell.replace('"', "\"\""));
                    }
                    Some(cell) => text += cell,
                    None => {}
                }
                text.push(if column + 1 == all.columns.end { '\n' } else { ',' });
            }
        }
        Ok(text)
    }
}

fn shown(value: &DataRef) -> String {
    let text = match value {
        DataRef::Empty => "",
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::SharedString(text) => text,
        DataRef::Float(number) if *number >= MAX_EXACT_NUMBER => &format!("{number:E}"),
        DataRef::Float(number) => &number.to_string(),
        DataRef::Int(number) => &number.to_string(),
        DataRef::Bool(value) => &value.to_string(),
        DataRef::DateTime(_) => "date",
        DataRef::Error(_) => "error",
    };
    // A cell must stay on its line. A slash parts the rows of a puzzle as well as a line end does.
    text.trim().replace('\r', "").replace('\n', if text.contains('[') { " " } else { "/" })
}
