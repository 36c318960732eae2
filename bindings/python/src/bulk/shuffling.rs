//! Random equivalents of puzzles, and of their solutions.

use super::batch::{Batch, Job, Warnings};
use super::item::{Column, InKind, Item, are_mostly_classic};
use crate::errors::advised;
use crate::puzzle::Board;
use numpy::PyArray1;
use pyo3::prelude::*;
use std::ops::Range;
use sudoku_sat::{Digit, Transform};

/// What one column becomes. An array fills `digits`, and a list fills `objects`.
#[derive(Default)]
struct Images {
    digits: Vec<Digit>,
    /// `None` for an item that stays as it is.
    objects: Vec<Option<Box<InKind>>>,
}

#[derive(IntoPyObject)]
pub struct Shuffled<'py> {
    /// For each column, its digits and its objects.
    columns: Vec<(Bound<'py, PyArray1<Digit>>, Bound<'py, PyAny>)>,
    /// The rows that could not be shuffled.
    unchanged: Vec<usize>,
    warnings: Warnings,
}

/// The first column has the puzzles. Each row's grids are moved alike, or else none of them is.
#[pyfunction]
pub fn shuffle<'py>(
    py: Python<'py>,
    columns: Vec<Column>,
    seed: u64,
    batch: Batch,
) -> PyResult<Shuffled<'py>> {
    let columns = columns.iter().map(Column::items).collect::<PyResult<Vec<_>>>()?;
    let empty = || Vec::from_iter(columns.iter().map(|_| Images::default()));
    let work = |job: &Job, rows: Range<usize>| {
        let mut images = empty();
        let mut unchanged = Vec::new();
        for row in rows {
            let items = Vec::from_iter(columns.iter().map(|column| column[row]));
            let boards = shuffle_row(job, row, &items, seed.wrapping_add(row as u64));
            let boards = boards.unwrap_or_else(|reason| {
                job.warn(row, format!("not shuffled: {reason}"));
                unchanged.push(row);
                vec![None; items.len()]
            });
            for ((images, item), board) in images.iter_mut().zip(items).zip(boards) {
                images.push(item, board);
            }
        }
        (images, unchanged)
    };
    let mut all = empty();
    let mut unchanged = Vec::new();
    let chunks = batch.chunks(columns[0].len(), are_mostly_classic(&columns[0]));
    let warnings = batch.run(py, chunks, work, |(images, rows)| {
        unchanged.extend(rows);
        for (all, images) in all.iter_mut().zip(images) {
            all.digits.extend(images.digits);
            all.objects.extend(images.objects);
        }
    })?;
    let columns = all.into_iter().map(|images| images.into_python(py)).collect::<PyResult<_>>()?;
    Ok(Shuffled { columns, unchanged, warnings })
}

/// The image of each item, which is `None` for a solution that is missing.
fn shuffle_row(
    job: &Job,
    row: usize,
    items: &[Item],
    seed: u64,
) -> Result<Vec<Option<Board>>, String> {
    let board = job.board(row, items[0]).map_err(|_| "it is no puzzle")?;
    job.solver.settle_doubt(board.puzzle()).map_err(|error| advised(&error))?;
    let typed = board.puzzle().clone().ignoring_unread();
    let transform = typed.random_transform(seed).map_err(|error| advised(&error))?;
    let mut images = vec![board.transformed(&transform)];
    for &solution in &items[1..] {
        images.push(match solution {
            Item::Missing => None,
            _ => Some(moved(job, row, solution, &transform).ok_or("its solution is no such grid")?),
        });
    }
    Ok(images)
}

fn moved(job: &Job, row: usize, item: Item, transform: &Transform) -> Option<Board> {
    job.board(row, item).ok()?.transformed(transform)
}

impl Images {
    fn push(&mut self, item: Item, image: Option<Board>) {
        match (item, image) {
            (Item::Bytes(_) | Item::Digits(_), Some(image)) => {
                self.digits.extend_from_slice(image.puzzle().givens().digits());
            }
            (Item::Bytes(_) | Item::Digits(_), None) => {
                self.digits.extend(item.digits().unwrap_or_default());
            }
            (Item::Text(text), Some(image)) => {
                self.objects.push(Some(Box::new(InKind::Text(written_like(text, &image)))));
            }
            (_, image) => self.objects.push(image.map(|image| Box::new(InKind::Board(image)))),
        }
    }

    fn into_python(
        self,
        py: Python<'_>,
    ) -> PyResult<(Bound<'_, PyArray1<Digit>>, Bound<'_, PyAny>)> {
        let objects = self.objects.into_iter().map(|object| object.map(|object| *object));
        let objects = pyo3::types::PyList::new(py, objects)?.into_any();
        Ok((PyArray1::from_vec(py, self.digits), objects))
    }
}

/// A line of nothing but digits stays one, since a data set's readers expect its blanks.
fn written_like(text: &str, image: &Board) -> String {
    let written = if image.is_plain() { image.in_kind() } else { image.shortest() };
    let is_digits = text.trim().bytes().all(|byte| byte.is_ascii_digit());
    if is_digits { written.replace('.', "0") } else { written }
}
