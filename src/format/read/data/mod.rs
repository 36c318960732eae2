//! Data sets, in which a puzzle is one named field of a row: CSV, JSON and workbooks.

pub mod csv;
pub mod json;
pub mod names;
pub mod prompt;
#[cfg(feature = "xlsx")]
pub mod workbook;
