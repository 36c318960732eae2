//! Excel's workbooks, which are read a cell at a time.

use super::{ParseError, Sheet, Workbook, not_a_workbook};
use calamine::{Data, Reader, Xlsx, XlsxError};
use std::io::Cursor;

pub(super) struct Excel {
    workbook: Xlsx<Cursor<Vec<u8>>>,
    /// Whether it asks to be worked out when it is opened. Its writer may then have stored a 0 for
    /// each formula, which would pass for a blank.
    is_uncomputed: bool,
}

pub(super) fn open(bytes: Vec<u8>, settings: &[u8]) -> Result<Excel, ParseError> {
    Ok(Excel {
        workbook: Xlsx::new(Cursor::new(bytes)).map_err(not_a_workbook)?,
        is_uncomputed: memchr::memmem::find(settings, br#"fullCalcOnLoad="1""#).is_some(),
    })
}

impl Workbook for Excel {
    fn sheet_names(&self) -> Vec<String> {
        self.workbook.sheet_names()
    }

    fn sheet(&mut self, name: &str, room: &mut usize) -> Result<Sheet, ParseError> {
        let mut sheet = Sheet::default();
        let mut cells = match self.workbook.worksheet_cells_reader(name) {
            Err(XlsxError::NotAWorksheet(_)) => return Ok(sheet),
            cells => cells.map_err(ParseError::whole)?,
        };
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(ParseError::whole)? {
            let value = Data::from(cell.value);
            let is_missing =
                value == Data::Empty || self.is_uncomputed && value == Data::Float(0.0);
            if cell.formula.is_some() && is_missing {
                sheet.add_uncomputed(cell.pos, room)?;
            } else {
                sheet.add(cell.pos, &value, room)?;
            }
        }
        Ok(sheet)
    }
}
