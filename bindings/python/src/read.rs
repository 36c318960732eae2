//! Every puzzle in a file or a text.

use crate::puzzle::Board;
use crate::waiting::interruptibly;
use pyo3::prelude::*;
use sudoku_sat::{ReadOptions, Reader};

#[derive(IntoPyObject)]
#[expect(clippy::large_enum_variant, reason = "nearly all are puzzles")]
pub enum PuzzleOrFault {
    Puzzle(Board),
    Fault(String),
}

/// The puzzles and the faults, in the order of the input.
#[pyfunction]
pub fn read(
    py: Python,
    data: &[u8],
    column: Option<String>,
    stops_at_a_fault: bool,
    ignores_unread: bool,
) -> PyResult<Vec<PuzzleOrFault>> {
    let mut options = ReadOptions::default();
    options.column = column;
    interruptibly(py, |cancel| {
        let mut found = Vec::new();
        for record in Reader::with_options(data, options).take_while(|_| !cancel.is_cancelled()) {
            match record {
                Ok(record) if ignores_unread => {
                    found.push(PuzzleOrFault::Puzzle(Board::from(record).ignoring_unread()));
                }
                Ok(record) => found.push(PuzzleOrFault::Puzzle(record.into())),
                Err(error) if error.is_repeat => {}
                Err(error) => {
                    found.push(PuzzleOrFault::Fault(error.to_string()));
                    if stops_at_a_fault {
                        break;
                    }
                }
            }
        }
        found
    })
}

#[pyfunction]
pub fn looks_like_a_puzzle(text: &str) -> bool {
    sudoku_sat::format::looks_like_a_puzzle(text)
}
