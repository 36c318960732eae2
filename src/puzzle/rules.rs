//! The set of rules that many puzzles share: houses, and any variant rules.

use super::{Cell, PuzzleError, Rule, Shape};
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError, Weak};

/// The most variant rules in one puzzle.
const MAX_RULES: usize = 10_000;

/// The kinds of house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HouseKind {
    /// A row.
    Row,
    /// A column.
    Column,
    /// A block, or an irregular region.
    Block,
}

/// A group of cells that holds every digit once. It prints counted from 1, as `row 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct House {
    /// Row, column or block.
    pub kind: HouseKind,
    /// Which one of its kind, counted from 0.
    pub number: usize,
}

impl fmt::Display for HouseKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            HouseKind::Row => "row",
            HouseKind::Column => "column",
            HouseKind::Block => "block",
        })
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.number + 1)
    }
}

/// The cells that a line shares with a block, or those of its cells that are in no block.
#[derive(Clone, Debug)]
pub(crate) struct Segment {
    pub line: usize,
    pub block: Option<usize>,
    pub cells: Vec<usize>,
}

/// Every segment, and the ways in which segments tile a house.
#[derive(Clone, Debug)]
pub(crate) struct Segments {
    pub all: Vec<Segment>,
    /// A house and the segments that tile it: once for a line, and twice for a block.
    pub tilings: Vec<(usize, Vec<usize>)>,
}

/// The houses of a grid, and the variant rules on top of them.
#[derive(Clone, Debug)]
pub struct Rules {
    shape: Shape,
    /// The cells of each house: rows, then columns, then blocks.
    houses: Vec<Vec<usize>>,
    /// The index in `houses` of each cell's block.
    block_of: Vec<Option<usize>>,
    variants: Vec<Rule>,
    segments: OnceLock<Segments>,
}

impl Rules {
    /// Rows, columns and the shape's blocks.
    pub fn new(shape: Shape) -> Rules {
        let regions: Vec<_> = shape.cells().map(|cell| shape.block_of(cell)).collect();
        Rules::from_regions(shape, &regions)
    }

    /// Rows, columns and irregular regions: a region number, or none, for each cell in reading
    /// order. A region with fewer cells than a row becomes a [`Rule::ExtraRegion`].
    pub fn with_regions(side: usize, regions: &[Option<usize>]) -> Result<Rules, PuzzleError> {
        let shape = Shape::without_blocks(side)?;
        if regions.len() != shape.cell_count() {
            let (found, expected) = (regions.len(), shape.cell_count());
            return Err(PuzzleError(format!("regions for {found} cells, expected {expected}")));
        }
        let mut regions = regions.to_vec();
        let mut partial = Vec::new();
        for cells in group(&regions) {
            if cells.len() > side {
                let (first, size) = (shape.cell(cells[0]), cells.len());
                return Err(PuzzleError(format!(
                    "the region at {first} has {size} cells, expected {side}"
                )));
            } else if cells.len() < side {
                cells.iter().for_each(|&index| regions[index] = None);
                let cells = cells.into_iter().map(|index| shape.cell(index)).collect();
                partial.push(Rule::ExtraRegion { cells });
            }
        }
        let rules = Rules::from_regions(shape, &regions);
        let regular = (2..side)
            .filter(|&rows| side.is_multiple_of(rows))
            .filter_map(|rows| Shape::with_blocks(rows, side / rows).ok())
            .map(Rules::new)
            .find(|regular| regular.houses == rules.houses);
        regular.unwrap_or(rules).and(partial)
    }

    fn from_regions(shape: Shape, regions: &[Option<usize>]) -> Rules {
        let side = shape.side();
        let rows = (0..side).map(|row| (row * side..(row + 1) * side).collect());
        let columns = (0..side).map(|column| (column..side * side).step_by(side).collect());
        let houses: Vec<Vec<usize>> = rows.chain(columns).chain(group(regions)).collect();
        let mut block_of = vec![None; regions.len()];
        for (house, cells) in houses.iter().enumerate().skip(2 * side) {
            cells.iter().for_each(|&index| block_of[index] = Some(house));
        }
        Rules { shape, houses, block_of, variants: Vec::new(), segments: OnceLock::new() }
    }

    /// The plain rules for a shape, built once for all the puzzles that use them at one time.
    pub(super) fn shared(shape: Shape) -> Arc<Rules> {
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

    /// Adds variant rules. One that is already there is not added again.
    pub fn and(mut self, variants: impl IntoIterator<Item = Rule>) -> Result<Rules, PuzzleError> {
        for rule in variants {
            rule.validate(self.shape)?;
            if self.variants.len() == MAX_RULES {
                return Err(PuzzleError(format!(
                    "the puzzle is over the rule limit of {MAX_RULES}; remove some rules"
                )));
            } else if !self.variants.contains(&rule) {
                self.variants.push(rule);
            }
        }
        Ok(self)
    }

    /// The side and the block shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The rules beyond rows, columns and regions.
    pub fn variants(&self) -> &[Rule] {
        &self.variants
    }

    /// The number of the block or region that holds a cell, counted from 0.
    pub fn region_of(&self, cell: Cell) -> Option<usize> {
        let house = self.shape.contains(cell).then(|| self.block_of[self.shape.index(cell)])??;
        Some(house - 2 * self.shape.side())
    }

    /// The cells of each house: rows, then columns, then blocks.
    pub(crate) fn houses(&self) -> &[Vec<usize>] {
        &self.houses
    }

    pub(crate) fn lines(&self) -> &[Vec<usize>] {
        &self.houses[..2 * self.shape.side()]
    }

    pub(crate) fn blocks(&self) -> &[Vec<usize>] {
        &self.houses[2 * self.shape.side()..]
    }

    /// The kind and number of the house at this index of `houses`.
    pub(crate) fn house(&self, index: usize) -> House {
        let side = self.shape.side();
        let kind = [HouseKind::Row, HouseKind::Column, HouseKind::Block][index / side];
        House { kind, number: index % side }
    }

    /// The indices in `houses` of a cell's row, column and block.
    pub(crate) fn houses_of(&self, index: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let side = self.shape.side();
        [index / side, side + index % side].into_iter().chain(self.block_of[index])
    }

    /// Whether two different cells share a house.
    pub(crate) fn sees(&self, a: usize, b: usize) -> bool {
        a != b && self.houses_of(a).zip(self.houses_of(b)).any(|(first, second)| first == second)
    }

    pub(crate) fn segments(&self) -> &Segments {
        self.segments.get_or_init(|| {
            let side = self.shape.side();
            let mut all = Vec::new();
            let mut tilings: BTreeMap<(usize, usize), Vec<usize>> = BTreeMap::new();
            for (line, cells) in self.lines().iter().enumerate() {
                let mut by_block: BTreeMap<_, Vec<usize>> = BTreeMap::new();
                for &index in cells {
                    by_block.entry(self.block_of[index]).or_default().push(index);
                }
                for (block, cells) in by_block {
                    for house in block.into_iter().chain([line]) {
                        tilings.entry((house, line / side)).or_default().push(all.len());
                    }
                    all.push(Segment { line, block, cells });
                }
            }
            let tilings = tilings.into_iter().map(|((house, _), tiles)| (house, tiles)).collect();
            Segments { all, tilings }
        })
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        (self.shape, &self.block_of, &self.variants)
            == (other.shape, &other.block_of, &other.variants)
    }
}

impl Eq for Rules {}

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
