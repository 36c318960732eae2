//! Makes the rules that have houses alone: rows, columns, and blocks or irregular regions.

use super::Rules;
use crate::grid::{Cell, Layout, PuzzleError, Shape};
use crate::model::Houses;
use crate::rules::Rule;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError, Weak};

impl Rules {
    /// Rows, columns and the shape's blocks.
    pub fn new(shape: Shape) -> Rules {
        let regions: Vec<_> = shape.cells().map(|cell| shape.block_of(cell)).collect();
        Rules::from_regions(Layout::new(shape), &regions)
    }

    /// Rows, columns and irregular regions: a region number, or none, for each cell in reading
    /// order. A region with fewer cells than a row becomes a [`Rule::ExtraRegion`].
    pub fn with_regions(side: usize, regions: &[Option<usize>]) -> Result<Rules, PuzzleError> {
        Rules::laid_out_with_regions(Layout::new(Shape::without_blocks(side)?), regions)
    }

    /// The rows, columns and blocks of any layout. Where the blocks of two grids cross, the later
    /// becomes a [`Rule::ExtraRegion`].
    pub fn laid_out(layout: Layout) -> Result<Rules, PuzzleError> {
        let shape = layout.shape();
        let mut regions = vec![None; shape.cell_count()];
        let mut crossing = Vec::new();
        for (number, cells) in layout.blocks().into_iter().enumerate() {
            if cells.iter().any(|&cell| regions[shape.index(cell)].is_some()) {
                crossing.push(Rule::ExtraRegion { cells });
                continue;
            }
            for cell in cells {
                regions[shape.index(cell)] = Some(number);
            }
        }
        Rules::from_regions(layout, &regions).with_enough_digits()?.and(crossing)
    }

    /// The rows and columns of any layout, and irregular regions in place of its blocks. One with
    /// fewer cells than [`Shape::house_size`] becomes a [`Rule::ExtraRegion`].
    pub fn laid_out_with_regions(
        layout: Layout,
        regions: &[Option<usize>],
    ) -> Result<Rules, PuzzleError> {
        let size = layout.shape().house_size();
        let shape = layout.shape().with_region_size(size)?;
        if regions.len() != shape.cell_count() {
            let found = regions.len();
            let expected = shape.cell_count();
            return Err(PuzzleError(format!("regions for {found} cells, expected {expected}")));
        }
        let unless_hole =
            |(cell, &region): (Cell, &Option<usize>)| region.filter(|_| !layout.is_hole(cell));
        let mut regions = Vec::from_iter(shape.cells().zip(regions).map(unless_hole));
        let mut partial = Vec::new();
        for cells in group(&regions) {
            if cells.len() > size {
                let first = shape.cell(cells[0]);
                let found = cells.len();
                return Err(PuzzleError(format!(
                    "the region at {first} has {found} cells, expected {size}"
                )));
            } else if cells.len() < size {
                for &index in &cells {
                    regions[index] = None;
                }
                let cells = cells.into_iter().map(|index| shape.cell(index)).collect();
                partial.push(Rule::ExtraRegion { cells });
            }
        }
        let rules = Rules::from_regions(layout.clone().with_block_of(shape), &regions);
        let tiled = layout
            .grid_shape()
            .tilings()
            .into_iter()
            .map(|tiled| layout.clone().with_block_of(tiled));
        let regular = tiled
            .filter_map(|layout| Rules::laid_out(layout).ok())
            .find(|regular| regular.regions == rules.regions && regular.variants.is_empty());
        regular.unwrap_or(rules).with_enough_digits()?.and(partial)
    }

    fn from_regions(layout: Layout, regions: &[Option<usize>]) -> Rules {
        let shape = layout.shape();
        let blocks = group(regions);
        let mut regions = vec![None; shape.cell_count()];
        let mut region_cells = Vec::new();
        for (number, block) in blocks.iter().enumerate() {
            for &index in block {
                regions[index] = Some(number);
            }
            region_cells.push(block.iter().map(|&index| shape.cell(index)).collect());
        }
        Rules {
            houses: Houses::new(&layout, blocks),
            layout: layout.into(),
            regions,
            region_cells,
            automata: BTreeMap::new(),
            variants: Vec::new(),
            labels: Vec::new(),
            hashes: HashSet::new(),
            has_chaos: false,
            network: OnceLock::new(),
        }
    }

    fn with_enough_digits(self) -> Result<Rules, PuzzleError> {
        let digits = self.shape().digits();
        match self.houses.plain().iter().position(|cells| cells.len() > digits.count) {
            None => Ok(self),
            Some(house) => Err(PuzzleError(format!(
                "{} has {} cells, too many to differ with the digits {digits}",
                self.houses.name(house),
                self.houses.plain()[house].len()
            ))),
        }
    }

    /// The plain rules for a shape, built once for all the puzzles that use them at one time.
    pub(crate) fn shared(shape: Shape) -> Arc<Rules> {
        static CLASSIC: LazyLock<Arc<Rules>> = LazyLock::new(|| Rules::new(Shape::CLASSIC).into());
        static OTHERS: LazyLock<Mutex<HashMap<Shape, Weak<Rules>>>> = LazyLock::new(Mutex::default);
        if shape == Shape::CLASSIC {
            return CLASSIC.clone();
        }
        let mut others = OTHERS.lock().unwrap_or_else(PoisonError::into_inner);
        others.get(&shape).and_then(Weak::upgrade).unwrap_or_else(|| {
            let rules = Arc::new(Rules::new(shape));
            others.insert(shape, Arc::downgrade(&rules));
            rules
        })
    }
}

/// The cells of each region, with the regions in the order of their first cells.
fn group(regions: &[Option<usize>]) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (index, region) in regions.iter().enumerate() {
        if let Some(region) = region {
            groups.entry(*region).or_default().push(index);
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort();
    groups
}
