//! Opens the input, which its first bytes show to be text, gzip or a workbook.

use super::lines::Lines;
use crate::format::read::output::Output;
use crate::format::{ParseError, ReadOptions};
use flate2::read::MultiGzDecoder;
use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
const OLE_MAGIC: &[u8] = b"\xd0\xcf\x11\xe0";

pub type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// A sheet's name, and its cells as CSV.
pub type Sheets = Box<dyn Iterator<Item = (String, Result<String, ParseError>)> + Send>;

pub struct RawInput<'a> {
    /// The input, until it is opened. Opening waits for its first bytes, so it is put off.
    unopened: Option<Bytes<'a>>,
    sheets: Sheets,
    position: Arc<AtomicU64>,
}

impl<'a> RawInput<'a> {
    pub fn new(input: impl Read + Send + 'a) -> Self {
        let position = Arc::new(AtomicU64::new(0));
        let counted = Counted { input, count: position.clone() };
        RawInput {
            unopened: Some(Box::new(counted)),
            sheets: Box::new(std::iter::empty()),
            position,
        }
    }

    pub fn position(&self) -> u64 {
        self.position.load(Relaxed)
    }

    /// The next text to read. When there is none, the output hears why.
    pub fn next_text(&mut self, output: &mut Output) -> Option<Lines<'a>> {
        if let Some(input) = self.unopened.take() {
            return self.open(input, &output.options).unwrap_or_else(|error| {
                output.stop(error);
                None
            });
        }
        let Some((name, text)) = self.sheets.next() else {
            output.finish();
            return None;
        };
        output.enter_sheet(name);
        match text {
            Ok(text) => return Some(Lines::new(Box::new(Cursor::new(text)), false, false)),
            Err(error) => output.fault(error),
        }
        None
    }

    /// The lines of a text. A workbook has none of its own, only sheets.
    fn open(
        &mut self,
        input: Bytes<'a>,
        options: &ReadOptions,
    ) -> Result<Option<Lines<'a>>, ParseError> {
        let (mut magic, mut input) = peek(input)?;
        let is_packed = magic.starts_with(GZIP_MAGIC);
        if is_packed {
            (magic, input) = peek(Box::new(MultiGzDecoder::new(input)))?;
        }
        if magic == ZIP_MAGIC {
            self.sheets = sheets(input, options)?;
            return Ok(None);
        } else if magic == OLE_MAGIC {
            return Err(ParseError::whole(
                "this seems to be an xls workbook, or one with a password; \
                 save it as xlsx, ods or CSV, with no password",
            ));
        }
        Ok(Some(Lines::new(input, is_packed, options.wants_rows())))
    }
}

/// The first bytes, and the input with them put back.
fn peek(mut input: Bytes) -> Result<(Vec<u8>, Bytes), ParseError> {
    let mut magic = Vec::new();
    let length = ZIP_MAGIC.len() as u64;
    input.by_ref().take(length).read_to_end(&mut magic).map_err(ParseError::whole)?;
    Ok((magic.clone(), Box::new(Cursor::new(magic).chain(input))))
}

#[cfg(feature = "xlsx")]
use crate::format::read::data::workbook::sheets;

#[cfg(not(feature = "xlsx"))]
fn sheets(_: Bytes, _: &ReadOptions) -> Result<Sheets, ParseError> {
    let cause =
        "this seems to be a workbook, and this build lacks the xlsx feature; save it as CSV";
    Err(ParseError::whole(cause))
}

/// Counts the bytes before they are unpacked, since only that count compares with a file's size.
struct Counted<R> {
    input: R,
    count: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.count.fetch_add(length as u64, Relaxed);
        Ok(length)
    }
}
