//! The members that say which cells, digits and houses a puzzle has. Each is left out where it
//! would say what is assumed without it.

use super::in_member;
use super::values::{self, size_of};
use crate::grid::{Cell, Layer, Layout, PuzzleError, Shape};
use crate::rules::{Rule, Rules};
use serde::{Deserialize, Serialize};

/// Rows and columns.
type Size = (usize, usize);

#[derive(Default, Serialize, Deserialize)]
pub(in crate::format) struct StoredLayout {
    /// It tells a rectangle from a square that has lost some rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Size>,
    /// The lowest and the highest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digits: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<Size>,
    /// Irregular regions, numbered from 1. An empty list means that there are none at all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regions: Option<Vec<Vec<Option<usize>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region_size: Option<usize>,
    /// Whether digits differ in rows and columns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<bool>,
    /// Those that `grids` does not leave by itself.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub holes: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grids: Option<StoredGrids>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<StoredLayer>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::format) struct StoredGrids {
    #[serde(default = "classic_size")]
    size: Size,
    corners: Vec<Cell>,
}

fn classic_size() -> Size {
    size_of(Shape::CLASSIC)
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::format) struct StoredLayer {
    name: String,
    /// Without one, it lies over the grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<LayerSize>,
    digits: (u32, u32),
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    helper: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a \"size\" such as 3 for a list, or [9, 8] for rows")]
enum LayerSize {
    List(usize),
    Rectangle(usize, usize),
}

impl StoredLayer {
    fn of(layer: &Layer, shape: Shape) -> StoredLayer {
        let size = match layer.size() {
            None => LayerSize::List(layer.cell_count()),
            Some((rows, columns)) => LayerSize::Rectangle(rows, columns),
        };
        StoredLayer {
            name: layer.name(),
            size: (!layer.lies_over(shape)).then_some(size),
            digits: layer.values().into_inner(),
            helper: layer.is_helper(),
        }
    }

    fn beside(&self, shape: Shape) -> Result<Layer, PuzzleError> {
        let name = &self.name;
        let values = self.digits.0..=self.digits.1;
        let layer = match self.size {
            None => Layer::over(shape, name, values),
            Some(LayerSize::List(length)) => Layer::list(name, length, values),
            Some(LayerSize::Rectangle(rows, columns)) => {
                Layer::rectangle(name, rows, columns, values)
            }
        }?;
        Ok(if self.helper { layer.helper() } else { layer })
    }
}

impl From<&Rules> for StoredLayout {
    fn from(rules: &Rules) -> StoredLayout {
        let layout = rules.layout();
        let shape = layout.shape();
        let grid = layout.grid_shape();
        let is_single = layout.corners() == [Cell::new(0, 0)];
        let is_cut_out =
            |cell: &Cell| layout.is_hole(*cell) && layout.grids_at(*cell).next().is_some();
        let block = grid.block().filter(|&block| !is_a_line(block, grid));
        let is_assumed = grid.tilings().first() == Some(&grid)
            && grid.house_size() == grid.side()
            && !rules.variants().contains(&Rule::Chaos);
        let has_own_regions = block.is_none();
        StoredLayout {
            size: (is_single && shape.rows() != shape.columns()).then_some(size_of(shape)),
            digits: (grid.values() != (1..=grid.side() as u32)).then(|| grid.values().into_inner()),
            block: block.filter(|_| !is_assumed),
            regions: has_own_regions.then(|| region_rows(rules)),
            region_size: (grid.house_size() != grid.side()).then_some(grid.house_size()),
            lines: (!layout.has_lines()).then_some(false),
            holes: shape.cells().filter(is_cut_out).collect(),
            grids: (!is_single)
                .then(|| StoredGrids { size: size_of(grid), corners: layout.corners().to_vec() }),
            layers: declared_layers(rules).iter().map(|it| StoredLayer::of(it, shape)).collect(),
        }
    }
}

/// Whether such a block is just a row or a column.
fn is_a_line((rows, columns): Size, grid: Shape) -> bool {
    rows.min(columns) == 1 && rows.max(columns) == grid.side()
}

fn region_rows(rules: &Rules) -> Vec<Vec<Option<usize>>> {
    if rules.region_cells().is_empty() && !rules.layout().is_ordinary() {
        return Vec::new();
    }
    let numbers = rules.regions().iter().map(|region| region.map(|index| index + 1));
    values::rows(&Vec::from_iter(numbers), rules.shape())
}

/// The layers less those that the rules bring, so that deleting a rule deletes its layer too. All
/// are listed if they would otherwise come back in another order.
fn declared_layers(rules: &Rules) -> Vec<Layer> {
    let all = rules.layout().layers();
    if all.is_empty() {
        return Vec::new();
    }
    let brought = rules.variants().iter().flat_map(|rule| rule.layers(rules).unwrap_or_default());
    let brought = Vec::from_iter(brought);
    let declared = Vec::from_iter(all.iter().copied().filter(|layer| !brought.contains(layer)));
    let mut read_back = declared.clone();
    for layer in brought {
        if read_back.iter().all(|known| known.name != layer.name) {
            read_back.push(layer);
        }
    }
    read_back.sort_by_key(Layer::is_helper);
    if read_back == all { declared } else { all.to_vec() }
}

impl StoredLayout {
    /// The rows and columns of the whole puzzle, if its members give them.
    pub fn stated_size(&self) -> Result<Option<Size>, PuzzleError> {
        let Some(StoredGrids { size: (rows, columns), corners }) = &self.grids else {
            return Ok(self.size);
        };
        let grid = Shape::rectangle(*rows, *columns);
        let layout = grid.and_then(|grid| Layout::overlapping(grid, corners));
        let size = size_of(layout.map_err(in_member("grids"))?.shape());
        match self.size {
            Some(stated) if stated != size => Err(PuzzleError(format!(
                "\"size\" is not the {}x{} that \"grids\" cover",
                size.0, size.1
            ))),
            _ => Ok(Some(size)),
        }
    }

    /// The houses and layers, for a `puzzle` that was written in this size.
    pub(super) fn into_rules(self, written: Size, has_chaos: bool) -> Result<Rules, PuzzleError> {
        let size = self.stated_size()?.unwrap_or(written);
        let grid = self.grid_shape(size, has_chaos)?;
        let mut layout = match &self.grids {
            Some(grids) => Layout::overlapping(grid, &grids.corners)?,
            None => Layout::new(grid),
        };
        layout = layout.with_holes(&self.holes).map_err(in_member("holes"))?;
        if self.lines == Some(false) {
            layout = layout.without_lines();
        }
        for layer in &self.layers {
            let layer = layer.beside(layout.shape());
            layout = layer.and_then(|it| layout.with_layer(it)).map_err(in_member("layers"))?;
        }
        match self.regions.filter(|rows| !rows.is_empty()) {
            Some(rows) => {
                Rules::laid_out_with_regions(layout, &values::cells("regions", rows, size)?)
            }
            None => Rules::laid_out(layout),
        }
    }

    fn grid_shape(&self, size: Size, has_chaos: bool) -> Result<Shape, PuzzleError> {
        let (rows, columns) = self.grids.as_ref().map_or(size, |grids| grids.size);
        let mut grid = Shape::rectangle(rows, columns)?;
        if let Some((lowest, highest)) = self.digits {
            grid = grid.with_values(lowest..=highest).map_err(in_member("digits"))?;
        }
        if let Some(size) = self.region_size {
            grid = grid.with_region_size(size).map_err(in_member("region_size"))?;
        }
        match (self.block, &self.regions) {
            (Some(_), Some(_)) => {
                Err(PuzzleError("give \"block\" or \"regions\", not both".into()))
            }
            (Some(block), None) => self.with_block(grid, block).map_err(in_member("block")),
            (None, None) if !has_chaos => with_usual_block(grid),
            (None, _) => Ok(grid),
        }
    }

    fn with_block(&self, grid: Shape, (rows, columns): Size) -> Result<Shape, PuzzleError> {
        if is_a_line((rows, columns), grid) {
            return Shape::with_blocks(rows, columns);
        }
        let tiled = grid.with_block(rows, columns)?;
        match self.region_size {
            Some(size) if size != tiled.house_size() => Err(PuzzleError(format!(
                "blocks of {rows}x{columns} do not have the {size} cells of \"region_size\""
            ))),
            _ => Ok(tiled),
        }
    }
}

fn with_usual_block(grid: Shape) -> Result<Shape, PuzzleError> {
    grid.tilings().first().copied().ok_or_else(|| {
        PuzzleError(format!(
            "a {grid} grid has no block shape of {} cells; give it a \"block\" or \"regions\", \
             which is [] for none",
            grid.house_size()
        ))
    })
}
