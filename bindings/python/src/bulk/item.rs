//! The rows of an array or a list, as threads can read them without the GIL.

use crate::puzzle::Board;
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyString;
use sudoku_sat::{Classic, Digit};

/// How many items are looked at, to tell whether most are classic.
const SAMPLE: usize = 64;

/// An array has a row for each square grid, in C order.
#[derive(FromPyObject)]
pub enum Column<'py> {
    Bytes(PyReadonlyArray2<'py, u8>),
    Digits(PyReadonlyArray2<'py, Digit>),
    Objects(Vec<Bound<'py, PyAny>>),
}

#[derive(Clone, Copy)]
pub enum Item<'a> {
    Bytes(&'a [u8]),
    Digits(&'a [Digit]),
    Text(&'a str),
    Board(&'a Board),
    Missing,
    /// Something that the Python half could not make into a puzzle.
    Foreign,
}

/// A grid that goes back as a string for a string, and as a board for a board.
#[derive(IntoPyObject)]
#[expect(clippy::large_enum_variant, reason = "it is held in a box")]
pub enum InKind {
    Text(String),
    Board(Board),
}

impl Column<'_> {
    pub fn items(&self) -> PyResult<Vec<Item<'_>>> {
        Ok(match self {
            Column::Bytes(array) => {
                array.as_slice()?.chunks(array.shape()[1]).map(Item::Bytes).collect()
            }
            Column::Digits(array) => {
                array.as_slice()?.chunks(array.shape()[1]).map(Item::Digits).collect()
            }
            Column::Objects(objects) => objects.iter().map(Item::of_object).collect(),
        })
    }
}

impl<'a> Item<'a> {
    fn of_object(object: &'a Bound<PyAny>) -> Item<'a> {
        if let Ok(text) = object.cast::<PyString>() {
            match text.to_str() {
                Ok(text) if text.trim_ascii_start().is_empty() => Item::Missing,
                text => text.map_or(Item::Foreign, Item::Text),
            }
        } else if let Ok(board) = object.cast::<Board>() {
            Item::Board(board.get())
        } else if object.is_none() {
            Item::Missing
        } else {
            Item::Foreign
        }
    }

    /// The givens, if the item is just 81 digits and blanks.
    pub fn classic(&self) -> Option<Classic> {
        let digits: Classic = match *self {
            Item::Bytes(bytes) => bytes.try_into().ok()?,
            Item::Digits(digits) => {
                <[Digit; 81]>::try_from(digits).ok()?.map(|digit| digit.min(10) as u8)
            }
            Item::Text(text) => Classic::try_from(text.trim_ascii_end().as_bytes())
                .ok()?
                .map(|byte| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') }),
            _ => return None,
        };
        (digits.iter().fold(0, |largest, &digit| digit.max(largest)) <= 9).then_some(digits)
    }

    /// The numbers of an array's row or a classic line. Anything else is left to the reader.
    pub fn digits(&self) -> Option<Vec<Digit>> {
        match *self {
            Item::Bytes(bytes) => Some(bytes.iter().map(|&byte| byte.into()).collect()),
            Item::Digits(digits) => Some(digits.to_vec()),
            _ => Some(self.classic()?.map(Digit::from).to_vec()),
        }
    }
}

pub fn are_mostly_classic(items: &[Item]) -> bool {
    let sample = items.iter().step_by(items.len().div_ceil(SAMPLE).max(1));
    sample.clone().filter_map(Item::classic).count() > sample.count() / 2
}
