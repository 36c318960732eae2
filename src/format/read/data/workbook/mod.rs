//! Workbooks, as xlsx and ods. Each sheet becomes CSV, and is then read as any other text is.

mod ods;
mod sheet;
mod xlsx;

use crate::format::read::input::source::{Bytes, Sheets};
use crate::format::{ParseError, ReadOptions};
use sheet::Sheet;
use std::io::{self, Cursor, Read};

/// A workbook is held whole. This admits a few hundred thousand puzzles with their solutions.
const MAX_UNPACKED_BYTES: usize = 64 << 20;

type Archive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

trait Workbook: Send {
    fn sheet_names(&self) -> Vec<String>;

    /// The cells of a sheet. Their text is taken from the room that is left.
    fn sheet(&mut self, name: &str, room: &mut usize) -> Result<Sheet, ParseError>;
}

pub fn sheets(input: Bytes, options: &ReadOptions) -> Result<Sheets, ParseError> {
    let mut workbook = open(input)?;
    let names = workbook.sheet_names();
    if names.is_empty() {
        return Err(not_a_workbook("it has no sheets"));
    }
    // Shared strings and gaps let a sheet say much in few bytes, so its text is limited too.
    let mut room = MAX_UNPACKED_BYTES;
    let options = options.clone();
    Ok(Box::new(names.into_iter().map(move |name| {
        let sheet = workbook.sheet(&name, &mut room);
        let text = sheet.and_then(|sheet| sheet.into_csv(&options, &mut room));
        (name, text)
    })))
}

fn open(input: Bytes) -> Result<Box<dyn Workbook>, ParseError> {
    let mut bytes = Vec::new();
    input.take(MAX_UNPACKED_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(ParseError::whole)?;
    if bytes.len() > MAX_UNPACKED_BYTES {
        return Err(too_large());
    }
    let mut archive = Archive::new(Cursor::new(&bytes)).map_err(not_a_workbook)?;
    check_unpacked_size(&mut archive)?;
    if let Some(content) = part(&mut archive, "content.xml") {
        Ok(Box::new(ods::open(bytes, &content)?))
    } else {
        let settings = part(&mut archive, "xl/workbook.xml").unwrap_or_default();
        Ok(Box::new(xlsx::open(bytes, &settings)?))
    }
}

/// Unpacks every part and counts it, since the sizes that an archive declares may be false.
fn check_unpacked_size(archive: &mut Archive) -> Result<(), ParseError> {
    let mut room = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(not_a_workbook)?.take(room as u64 + 1);
        let size = io::copy(&mut part, &mut io::sink()).map_err(not_a_workbook)?;
        spend(&mut room, size as usize)?;
    }
    Ok(())
}

fn part(archive: &mut Archive, name: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    archive.by_name(name).ok()?.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

fn too_large() -> ParseError {
    ParseError::whole("the workbook is over the unpacked size limit of 64 MiB; save it as CSV")
}

fn not_a_workbook(error: impl std::fmt::Display) -> ParseError {
    ParseError::whole(format!(
        "this seems to be a zip archive, but no sound xlsx or ods workbook ({error}); \
         unpack it, or save it as xlsx, ods or CSV"
    ))
}

fn spend(room: &mut usize, bytes: usize) -> Result<(), ParseError> {
    *room = room.checked_sub(bytes).ok_or_else(too_large)?;
    Ok(())
}
