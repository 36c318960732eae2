//! Grids, layers and pencilmarks as JSON has them: in rows, and at face value.

use super::in_member;
use crate::grid::{Cell, DigitSet, Grid, Layer, Layout, PuzzleError, Shape};
use crate::prose::excerpt;
use crate::rules::Rules;
use serde::Deserialize;
use serde_json::Value;

/// `None` is a blank or a hole. So is 0, unless it is a digit.
pub(crate) type ValueRows = Vec<Vec<Option<u32>>>;

impl Grid {
    /// The rows as our JSON has them, at face value. A hole is `None`, and a blank is 0 unless
    /// that is a digit, when it is `None` too.
    pub fn json_rows(&self) -> Vec<Vec<Option<u32>>> {
        let shape = self.shape();
        let blank = (shape.digits().lowest > 0).then_some(0);
        let value = |cell| self.value(cell).or(blank).filter(|_| !self.is_hole(cell));
        rows(&Vec::from_iter(shape.cells().map(value)), shape)
    }

    /// The layers that are part of a solution, if any of them holds a value, as a JSON object. Each
    /// name has rows or a list, with `null` for a blank or a hole.
    pub fn json_layers(&self) -> Option<Value> {
        let layers = Vec::from_iter(self.shown_layers());
        let member = |layer: &&Layer| {
            let values = Vec::from_iter(layer.cells().map(|cell| self.value(cell)));
            let value = match layer.size() {
                Some((_, columns)) => Value::from_iter(values.chunks(columns)),
                None => Value::from(values),
            };
            (layer.name(), value)
        };
        (!layers.is_empty()).then(|| layers.iter().map(member).collect())
    }

    /// The layers that are part of a solution, and not wholly blank.
    pub(crate) fn shown_layers(&self) -> impl Iterator<Item = &Layer> {
        let layers = self.layout().map_or(&[][..], Layout::layers).iter();
        layers.filter(|layer| !layer.is_helper() && layer.cells().any(|it| self.get(it).is_some()))
    }
}

pub(super) fn rows<T: Clone>(cells: &[T], shape: Shape) -> Vec<Vec<T>> {
    cells.chunks(shape.columns()).map(<[T]>::to_vec).collect()
}

/// The cells of a member's rows, in reading order.
pub(super) fn cells<T>(
    name: &str,
    rows: Vec<Vec<T>>,
    (height, width): (usize, usize),
) -> Result<Vec<T>, PuzzleError> {
    let fault = match rows.iter().position(|row| row.len() != width) {
        _ if rows.len() != height => format!("it has {}", rows.len()),
        Some(index) => format!("row {} has {}", index + 1, rows[index].len()),
        None => return Ok(rows.into_iter().flatten().collect()),
    };
    Err(PuzzleError(format!("\"{name}\" must have {height} rows of {width}, but {fault}")))
}

pub(super) fn size_of(shape: Shape) -> (usize, usize) {
    (shape.rows(), shape.columns())
}

/// The grid that a member holds. Its layers are blank.
pub(crate) fn grid(name: &str, rows: ValueRows, rules: &Rules) -> Result<Grid, PuzzleError> {
    let shape = rules.shape();
    let values = cells(name, rows, size_of(shape))?;
    let mut grid = rules.grid_of_cells(vec![0; shape.cell_count()])?;
    for (cell, value) in shape.cells().zip(values) {
        fill(&mut grid, cell, value).map_err(in_member(name))?;
    }
    Ok(grid)
}

/// Puts what is written in a cell of the grid, or of one of its layers.
pub(crate) fn fill(grid: &mut Grid, cell: Cell, value: Option<u32>) -> Result<(), PuzzleError> {
    let range = grid.layout().map_or(grid.shape().digits(), |layout| layout.digits_of(cell));
    match value {
        None | Some(0) if grid.is_hole(cell) => {}
        _ if grid.is_hole(cell) => {
            return Err(PuzzleError(format!("{cell} is a hole, and can hold no digit")));
        }
        Some(value) if value > 0 || range.lowest == 0 => {
            let fault = || PuzzleError(format!("{cell} is {value}, expected {range}"));
            grid.set(cell, Some(range.digit(value).ok_or_else(fault)?));
        }
        _ => {}
    }
    Ok(())
}

/// The same grid with the layers of an object that [`Grid::json_layers`] might have written.
pub(crate) fn with_layers(mut grid: Grid, layers: &Value) -> Result<Grid, PuzzleError> {
    let Value::Object(layers) = layers else {
        return Err(PuzzleError("expected an object with a member for each layer".into()));
    };
    for (name, written) in layers {
        let layer = grid.layout().and_then(|layout| layout.layer_named(name)).copied();
        let layer = layer
            .ok_or_else(|| PuzzleError(format!("the puzzle has no layer {}", excerpt(name))))?;
        for (cell, value) in layer.cells().zip(layer_values(&layer, written)?) {
            fill(&mut grid, cell, value)?;
        }
    }
    Ok(grid)
}

fn layer_values(layer: &Layer, written: &Value) -> Result<Vec<Option<u32>>, PuzzleError> {
    let name = layer.name();
    let fault = |error: serde_json::Error| in_member(&name)(PuzzleError(error.to_string()));
    if let Some(size) = layer.size() {
        return cells(&name, ValueRows::deserialize(written).map_err(fault)?, size);
    }
    let values = Vec::deserialize(written).map_err(fault)?;
    if values.len() != layer.cell_count() {
        return Err(PuzzleError(format!("\"{name}\" must have {} values", layer.cell_count())));
    }
    Ok(values)
}

pub(super) fn of_marks(marks: &[DigitSet], layout: &Layout) -> Vec<Vec<Vec<u32>>> {
    let shape = layout.shape();
    let list = |(cell, set): (Cell, &DigitSet)| {
        let digits = set.iter().filter(|_| !layout.is_hole(cell));
        digits.map(|digit| shape.digits().value(digit)).collect()
    };
    rows(&Vec::from_iter(shape.cells().zip(marks).map(list)), shape)
}

pub(super) fn marks(
    rows: Vec<Vec<Vec<u32>>>,
    layout: &Layout,
) -> Result<Vec<DigitSet>, PuzzleError> {
    let shape = layout.shape();
    let range = shape.digits();
    let set = |(cell, values): (Cell, Vec<u32>)| {
        let digit = |value| {
            let fault = || format!("in {cell}, a pencilmark is {value}, expected {range}");
            range.digit(value).ok_or_else(|| PuzzleError(fault()))
        };
        if layout.is_hole(cell) { Ok(range.all()) } else { values.into_iter().map(digit).collect() }
    };
    shape.cells().zip(cells("pencilmarks", rows, size_of(shape))?).map(set).collect()
}
