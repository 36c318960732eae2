//! Which cells a puzzle has: its grid less any holes, the lines in which digits differ, and its layers.

use super::{Cell, Digit, DigitRange, HouseKind, Layer, LayerName, PuzzleError, Shape};

/// The most cells in all the layers of a puzzle.
pub(crate) const MAX_LAYER_CELLS: usize = 20_000;
const MAX_LAYERS: usize = 200;
const MAX_GRIDS: usize = 100;
/// Up, left, right and down, which is the reading order of the cells that they lead to.
pub(crate) const ORTHOGONAL: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// The cells of a puzzle, and the rows and columns in which digits differ.
///
/// ```
/// use sudoku_sat::{Cell, Layout, Shape};
///
/// let corners = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)].map(|(row, column)| Cell::new(row, column));
/// let samurai = Layout::overlapping(Shape::CLASSIC, &corners)?;
/// assert_eq!(samurai.cells().count(), 369);
/// # Ok::<(), sudoku_sat::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    shape: Shape,
    /// For each cell in reading order. It is empty if there are no holes.
    is_hole: Vec<bool>,
    /// The shape of each grid, which is `shape` unless several overlap.
    grid: Shape,
    /// The top left cell of each grid.
    corners: Vec<Cell>,
    has_lines: bool,
    /// The helpers come last.
    layers: Vec<Layer>,
}

impl Layout {
    /// One whole grid, with no repeats in a row or a column.
    pub fn new(shape: Shape) -> Layout {
        Layout {
            shape,
            is_hole: Vec::new(),
            grid: shape,
            corners: vec![Cell::new(0, 0)],
            has_lines: true,
            layers: Vec::new(),
        }
    }

    /// Grids of one shape with these top left cells, as in a samurai. What none covers is a hole.
    pub fn overlapping(grid: Shape, corners: &[Cell]) -> Result<Layout, PuzzleError> {
        let mut corners = corners.to_vec();
        corners.sort_unstable();
        corners.dedup();
        if !(1..=MAX_GRIDS).contains(&corners.len()) {
            return Err(PuzzleError(format!("a puzzle has from 1 to {MAX_GRIDS} grids")));
        }
        let furthest = |along: fn(&Cell) -> usize| corners.iter().map(along).fold(0, usize::max);
        let rows = furthest(|corner| corner.row).saturating_add(grid.rows());
        let columns = furthest(|corner| corner.column).saturating_add(grid.columns());
        let shape = grid.resized(rows, columns)?;
        let layout = Layout { shape, grid, corners, ..Layout::new(shape) };
        let is_covered = |cell: &Cell| layout.grids_at(*cell).next().is_some();
        let holes = Vec::from_iter(shape.cells().filter(|cell| !is_covered(cell)));
        layout.with_holes(&holes)
    }

    /// Takes these cells out of the grid. A row or a column goes on across a hole.
    pub fn with_holes(mut self, holes: &[Cell]) -> Result<Layout, PuzzleError> {
        for &hole in holes {
            if !self.shape.contains(hole) {
                return Err(PuzzleError(format!(
                    "the hole {hole} is outside the {} grid",
                    self.shape
                )));
            }
            self.is_hole.resize(self.shape.cell_count(), false);
            self.is_hole[self.shape.index(hole)] = true;
        }
        if self.cells().next().is_none() {
            return Err(PuzzleError("every cell is a hole".into()));
        }
        Ok(self)
    }

    /// Lets digits repeat in rows and columns.
    pub fn without_lines(self) -> Layout {
        Layout { has_lines: false, ..self }
    }

    /// Adds a layer.
    pub fn with_layer(mut self, layer: Layer) -> Result<Layout, PuzzleError> {
        if self.layer(layer.name).is_some() {
            return Err(PuzzleError(format!("two layers are named {}", layer.name)));
        }
        let room = MAX_LAYER_CELLS - (self.variable_count() - self.shape.cell_count());
        if self.layers.len() == MAX_LAYERS || layer.cell_count() > room {
            return Err(PuzzleError(format!(
                "the layer {} is over the limit of {MAX_LAYERS} layers, with {MAX_LAYER_CELLS} cells in all",
                layer.name
            )));
        }
        self.layers.push(layer);
        self.layers.sort_by_key(Layer::is_helper);
        Ok(self)
    }

    /// The same layout with the blocks of another shape, or with none if that has none.
    pub(crate) fn with_block_of(self, other: Shape) -> Layout {
        Layout {
            shape: self.shape.with_block_of(other),
            grid: self.grid.with_block_of(other),
            ..self
        }
    }

    /// The rectangle that holds every cell, with the digits and the shape of a block.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The shape of one grid, which is smaller than the whole where several overlap.
    pub fn grid_shape(&self) -> Shape {
        self.grid
    }

    /// The top left cell of each grid.
    pub fn corners(&self) -> &[Cell] {
        &self.corners
    }

    /// Whether digits differ in each row and column.
    pub fn has_lines(&self) -> bool {
        self.has_lines
    }

    /// The layers, with the helpers last.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub(crate) fn layer(&self, name: LayerName) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// The layer of this name.
    pub fn layer_named(&self, name: &str) -> Option<&Layer> {
        self.layers.iter().find(|layer| *layer.name.text() == *name)
    }

    /// Whether any cell of the rectangle is a hole.
    pub fn has_holes(&self) -> bool {
        !self.is_hole.is_empty()
    }

    /// Whether a cell is a hole. A layer that lies over the grid has the same holes.
    pub fn is_hole(&self, cell: Cell) -> bool {
        let lies_over = |name| self.layer(name).is_some_and(|layer| layer.lies_over(self.shape));
        self.has_holes()
            && cell.layer().is_none_or(lies_over)
            && cell.position().is_some_and(|below| {
                self.shape.contains(below) && self.is_hole[self.shape.index(below)]
            })
    }

    /// The cells of the grid that are not holes, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.shape.cells().filter(|&cell| !self.is_hole(cell))
    }

    /// The same for a layer.
    pub fn cells_of(&self, layer: &Layer) -> impl Iterator<Item = Cell> {
        layer.cells().filter(|&cell| !self.is_hole(cell))
    }

    /// Whether the cell is one of the grid or of a layer, and no hole.
    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some() && !self.is_hole(cell)
    }

    /// Names each way in which it is not a whole square of the digits 1 to n, with nothing beside it.
    pub fn features(&self) -> Vec<String> {
        let Layout { grid, corners, has_lines, layers, .. } = self;
        let is_single = corners.len() == 1;
        let has_own_digits = grid.values() != (1..=grid.side() as u32);
        let digits = format!("the digits {}", grid.digits());
        let regions = format!("regions of {} cells", grid.house_size());
        let features = [
            (!is_single, "overlapping grids".into()),
            (is_single && self.has_holes(), "holes".into()),
            (grid.rows() != grid.columns(), format!("a {grid} grid")),
            (has_own_digits, digits),
            (grid.house_size() != grid.side(), regions),
            (!has_lines, "repeats in rows and columns".into()),
        ];
        let present =
            features.into_iter().filter_map(|(is_present, name)| is_present.then_some(name));
        present.chain(layers.iter().map(|layer| format!("the layer {}", layer.name))).collect()
    }

    /// Whether it has none of those [features](Layout::features).
    pub fn is_ordinary(&self) -> bool {
        self.is_latin_square() && self.layers.is_empty() && self.shape.is_ordinary()
    }

    /// Whether the grid is one whole square, with every digit in each row and column.
    pub(crate) fn is_latin_square(&self) -> bool {
        let Layout { shape, corners, has_lines, .. } = self;
        *has_lines
            && corners.len() == 1
            && !self.has_holes()
            && [shape.rows(), shape.columns()] == [shape.digit_count(); 2]
    }

    /// The cells of the rectangle, holes included, and then those of each layer.
    pub(crate) fn variable_count(&self) -> usize {
        self.shape.cell_count() + self.layers.iter().map(Layer::cell_count).sum::<usize>()
    }

    /// How many of those come before the first helper.
    pub(crate) fn counted(&self) -> usize {
        let helpers = self.layers.iter().filter(|layer| layer.is_helper());
        self.variable_count() - helpers.map(Layer::cell_count).sum::<usize>()
    }

    /// Each of those in turn.
    pub(crate) fn variables(&self) -> impl Iterator<Item = Cell> {
        self.shape.cells().chain(self.layers.iter().flat_map(Layer::cells))
    }

    /// The place of a cell among those.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        if self.shape.contains(cell) {
            return Some(self.shape.index(cell));
        }
        let mut start = self.shape.cell_count();
        for layer in &self.layers {
            if let Some(index) = layer.index(cell) {
                return Some(start + index);
            }
            start += layer.cell_count();
        }
        None
    }

    /// The face value of a digit in a cell of the grid or of a layer.
    pub fn value_of(&self, cell: Cell, digit: Digit) -> u32 {
        self.digits_of(cell).value(digit)
    }

    /// The range of a cell's layer, or else that of the grid.
    pub(crate) fn digits_of(&self, cell: Cell) -> DigitRange {
        let layer = cell.layer().and_then(|name| self.layer(name));
        layer.map_or(self.shape.digits(), |layer| layer.digits)
    }

    /// The cell so many rows down and columns to the right in the same layer, if there is one. A
    /// list is laid out in rows as wide as the grid.
    pub(crate) fn step(&self, from: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let Some(name) = from.layer() else {
            return self.shape.step(from, (down, right)).filter(|&cell| !self.is_hole(cell));
        };
        let layer = self.layer(name)?;
        let width = layer.size().map_or(self.shape.columns(), |(_, columns)| columns);
        let index = layer.index(from)?;
        let row = (index / width).checked_add_signed(down)?;
        let column = (index % width).checked_add_signed(right).filter(|&column| column < width)?;
        let index = Some(row * width + column).filter(|&index| index < layer.cell_count())?;
        Some(layer.cell(index)).filter(|&cell| !self.is_hole(cell))
    }

    /// The cells of the same layer that share an edge with a cell.
    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        ORTHOGONAL.into_iter().filter_map(move |step| self.step(cell, step))
    }

    /// The corners of the grids that cover a cell.
    pub(crate) fn grids_at(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.corners.iter().copied().filter(move |corner| {
            (corner.row..corner.row + self.grid.rows()).contains(&cell.row)
                && (corner.column..corner.column + self.grid.columns()).contains(&cell.column)
        })
    }

    /// The rows of each grid, and then the columns, less their holes.
    pub(crate) fn lines(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        let corners = if self.has_lines { &self.corners[..] } else { &[] };
        for kind in [HouseKind::Row, HouseKind::Column] {
            for (grid, &Cell { row: top, column: left }) in corners.iter().enumerate() {
                let rows = top..top + self.grid.rows();
                let columns = left..left + self.grid.columns();
                let is_row = kind == HouseKind::Row;
                let (numbers, along) = if is_row { (rows, columns) } else { (columns, rows) };
                for number in numbers {
                    let cell = |other| {
                        if is_row { Cell::new(number, other) } else { Cell::new(other, number) }
                    };
                    let cells = along.clone().map(cell).filter(|&cell| !self.is_hole(cell));
                    lines.push(Line { kind, number, grid, cells: cells.collect() });
                }
            }
        }
        lines
    }

    /// The blocks of each grid, less their holes. One that grids share comes once.
    pub(crate) fn blocks(&self) -> Vec<Vec<Cell>> {
        let count = self.grid.cell_count() / self.grid.house_size();
        let mut all = Vec::new();
        for corner in &self.corners {
            let mut blocks = vec![Vec::new(); count];
            for own in self.grid.cells() {
                let cell = Cell::new(corner.row + own.row, corner.column + own.column);
                if let Some(block) = self.grid.block_of(own).filter(|_| !self.is_hole(cell)) {
                    blocks[block].push(cell);
                }
            }
            all.extend(blocks.into_iter().filter(|cells| !cells.is_empty()));
        }
        all.sort();
        all.dedup();
        all
    }
}

/// A row or a column of one grid.
pub(crate) struct Line {
    pub kind: HouseKind,
    /// Its row or column in the whole rectangle.
    pub number: usize,
    /// The number of its grid.
    pub grid: usize,
    pub cells: Vec<Cell>,
}
