//! Excel workbooks. Each sheet becomes CSV, and is then read as any other text is.

use super::cells::Span;
use super::csv::Table;
use super::source::{Bytes, Sheets};
use super::{ParseError, ReadOptions};
use crate::format::table::cut::push_field;
use calamine::{DataRef, ExcelDateTime, Reader, Xlsx, XlsxError};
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

pub(super) fn sheets(input: Bytes, options: &ReadOptions) -> Result<Sheets, ParseError> {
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
    let options = options.clone();
    Ok(Box::new(names.into_iter().map(move |name| {
        let sheet = Sheet::read(&mut workbook, &name, &mut room);
        let text = sheet.and_then(|sheet| sheet.into_csv(&options, &mut room));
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
    /// The dates and errors, whose digits and signs must not pass for cells or comments.
    oddities: Vec<(u32, u32)>,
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
            let text = written(cell.get_value());
            spend(room, text.len())?;
            if text.trim().len() <= 2 {
                sheet.formatted.include(cell.get_position());
            }
            if matches!(cell.get_value(), DataRef::DateTime(_) | DataRef::Error(_)) {
                sheet.oddities.push(cell.get_position());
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

    /// Whether the sheet is a table whose rows are to be kept.
    fn is_kept(&self, options: &ReadOptions) -> bool {
        let top = self.cells.keys().next().map_or(0, |&(row, _)| row);
        let header = self.cells.range((top, 0)..=(top, u32::MAX)).map(|(_, name)| &name[..]);
        let text = &format!(",{}", Vec::from_iter(header).join(","));
        options.names_a_column()
            || options.keeps_rows && Table::under(Span { text, line: 1, column: 1 }).is_some()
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
    fn into_csv(mut self, options: &ReadOptions, room: &mut usize) -> Result<String, ParseError> {
        let is_kept = self.is_kept(options);
        if !is_kept {
            self.flatten();
        }
        if !is_kept && let Some(Area { rows, columns }) = self.frame()? {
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

fn written(value: &DataRef) -> String {
    let text = match value {
        DataRef::Empty => "",
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::SharedString(text) => text,
        DataRef::Float(number) if *number >= MAX_EXACT_NUMBER => &format!("{number:E}"),
        DataRef::Float(number) => &number.to_string(),
        DataRef::Int(number) => &number.to_string(),
        DataRef::Bool(value) => &value.to_string(),
        DataRef::DateTime(time) if time.is_duration() => &time.as_f64().to_string(),
        DataRef::DateTime(time) => &iso_8601(time),
        DataRef::Error(error) => &error.to_string(),
    };
    text.to_owned()
}

fn iso_8601(time: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    match (hour, minute, second) {
        (0, 0, 0) => date,
        _ => format!("{date}T{hour:02}:{minute:02}:{second:02}"),
    }
}
