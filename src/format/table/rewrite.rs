//! A row with an equivalent puzzle in place of its own, and its solutions to match.

use super::cut::push_field;
use super::{Row, Rows, members};
use crate::format::read::{is_solution_name, read_reply};
use crate::format::{Form, Record, keeps_givens};
use crate::grid::{Digit, Grid, Transform};
use std::borrow::Cow;

/// What may stand for a blank in a grid that is rewritten cell by cell.
const BLANKS: &[u8] = b"0._xX*-?";

type FieldBytes<'a> = Cow<'a, [u8]>;

impl<'a> Row<'a> {
    /// The row, as the only one of the result, with its puzzle transformed. So is each grid that
    /// keeps the givens, or is in a column such as `solution`. `record` is what was read from it.
    ///
    /// It is `None` if the transform does not fit, or the puzzle is in no field by itself.
    pub fn transformed(self, record: &Record, transform: &Transform) -> Option<Rows> {
        let givens = record.puzzle.givens();
        let mut fields = Vec::from_iter(self.written().into_iter().map(Cow::Borrowed));
        let columns = self.header.puzzle.clone();
        if columns.len() > 1 {
            rewrite_columns(fields.get_mut(columns.clone())?, givens, transform)?;
            if let Some(solution) = fields.get_mut(columns.end..columns.end + columns.len()) {
                let digit =
                    |field: &FieldBytes| std::str::from_utf8(field).ok()?.trim().parse().ok();
                let digits = solution.iter().map(digit).collect::<Option<_>>();
                if let Some(Ok(grid)) = digits.map(|all| Grid::from_digits(givens.shape(), all)) {
                    rewrite_columns(solution, &grid, transform)?;
                }
            }
        }
        let mut has_puzzle = columns.len() > 1;
        for (column, (field, name)) in fields.iter_mut().zip(self.names()).enumerate() {
            let is_puzzle = columns == (column..column + 1);
            let found = cell_by_cell(field, givens).filter(|(grid, _)| {
                if is_puzzle {
                    grid == givens && record.puzzle.pencilmarks().is_none()
                } else {
                    keeps_givens(grid, givens) || is_solution_name(name)
                }
            });
            if let Some((grid, places)) = found {
                has_puzzle |= grid == *givens;
                rewrite_cells(field.to_mut(), &places, &transform.apply(&grid)?);
            } else if is_puzzle {
                let puzzle = record.puzzle.transformed(transform)?;
                let form = Form::Line.loses(&puzzle).map_or(Form::Line, |_| Form::Json);
                *field = self.as_field(&record.write_puzzle(&puzzle, form));
                has_puzzle = true;
            } else if self.is_json() && name == "pencilmarks" && field.starts_with(b"[") {
                return None;
            } else if field.len() >= givens.digits().len()
                && is_solution_name(name)
                && let Ok(grid) = read_reply(&self.meaning(field), givens.shape())
                && let Some(image) = transform.apply(&grid)
            {
                *field = self.as_field(&Form::Line.write(&image));
            }
        }
        let text = match self.header.csv {
            Some((delimiter, _)) => fields.join(&delimiter),
            None => members::object(self.names().iter().map(String::as_str).zip(&fields)).into(),
        };
        let mut rows = Rows::default();
        rows.set(0, Row { text: &text, values: &[], ..self });
        has_puzzle.then_some(rows)
    }

    fn as_field(self, line: &str) -> FieldBytes<'a> {
        let mut field = Vec::new();
        match self.header.csv {
            Some((delimiter, _)) => push_field(line.trim_end().as_bytes(), delimiter, &mut field),
            None => field = serde_json::Value::from(line.trim_end()).to_string().into(),
        }
        field.into()
    }
}

/// The grid in a field that has a character for each cell, and the places of those characters.
/// Whatever lies between them, such as brackets, can then stay.
fn cell_by_cell(field: &[u8], like: &Grid) -> Option<(Grid, Vec<usize>)> {
    let cells = like.digits().len();
    if like.shape().digit_count() > 9 || field.len() < cells {
        return None;
    }
    let places = |blanks: &[u8]| {
        let is_cell = |&at: &usize| field[at].is_ascii_digit() || blanks.contains(&field[at]);
        Some(Vec::from_iter((0..field.len()).filter(is_cell))).filter(|all| all.len() == cells)
    };
    // The rules of a drawing are made of dashes, so those are tried last.
    let places = [&b""[..], b".", b"x", BLANKS].into_iter().find_map(places)?;
    let digit = |&at: &usize| char::from(field[at]).to_digit(10).unwrap_or(0) as Digit;
    Some((Grid::from_digits(like.shape(), places.iter().map(digit).collect()).ok()?, places))
}

fn rewrite_cells(field: &mut [u8], places: &[usize], image: &Grid) {
    let blank = places.iter().map(|&at| field[at]).find(|byte| BLANKS.contains(byte));
    for (&at, &digit) in places.iter().zip(image.digits()) {
        field[at] = blank.filter(|_| digit == 0).unwrap_or(b'0' + digit as u8);
    }
}

/// For a grid that has a column for each cell.
fn rewrite_columns(fields: &mut [FieldBytes], grid: &Grid, transform: &Transform) -> Option<()> {
    let blank = grid.digits().iter().position(|&digit| digit == 0).map(|at| fields[at].clone());
    for (field, &digit) in fields.iter_mut().zip(transform.apply(grid)?.digits()) {
        let number = || digit.to_string().into_bytes().into();
        *field = blank.clone().filter(|_| digit == 0).unwrap_or_else(number);
    }
    Some(())
}
