//! The set of rules that many puzzles share: houses, and any variant rules.

use crate::puzzle::{Cell, Houses, Network, PuzzleError, Shape};
use crate::rules::Rule;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError, Weak};

/// The most variant rules in one puzzle, with those that are within others.
pub(crate) const MAX_RULES: usize = 10_000;

/// All the rules of a puzzle: its rows, columns and regions, and any number of variant [`Rule`]s.
#[derive(Clone, Debug)]
pub struct Rules {
    houses: Houses,
    variants: Vec<Rule>,
    network: OnceLock<Network>,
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
                for &index in &cells {
                    regions[index] = None;
                }
                let cells = cells.into_iter().map(|index| shape.cell(index)).collect();
                partial.push(Rule::ExtraRegion { cells });
            }
        }
        let rules = Rules::from_regions(shape, &regions);
        let regular = (2..side)
            .filter(|&rows| side.is_multiple_of(rows))
            .filter_map(|rows| Shape::with_blocks(rows, side / rows).ok())
            .map(Rules::new)
            .find(|regular| regular.houses.blocks() == rules.houses.blocks());
        regular.unwrap_or(rules).and(partial)
    }

    fn from_regions(shape: Shape, regions: &[Option<usize>]) -> Rules {
        let houses = Houses::new(shape, group(regions));
        Rules { houses, variants: Vec::new(), network: OnceLock::new() }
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
        self.network.take();
        let mut weight: usize = self.variants.iter().map(Rule::weight).sum();
        for rule in variants {
            rule.validate(self.shape())?;
            if self.variants.contains(&rule) {
                continue;
            }
            weight += rule.weight();
            if weight > MAX_RULES {
                return Err(PuzzleError(format!(
                    "the puzzle is over the rule limit of {MAX_RULES}; remove some rules"
                )));
            }
            self.variants.push(rule);
        }
        Ok(self)
    }

    /// The same houses, with only the variant rules that pass the test.
    pub(crate) fn keeping(&self, is_kept: impl Fn(&Rule) -> bool) -> Rules {
        let variants = self.variants.iter().filter(|rule| is_kept(rule)).cloned().collect();
        Rules { houses: self.houses.clone(), variants, network: OnceLock::new() }
    }

    /// The side and the block shape.
    pub fn shape(&self) -> Shape {
        self.houses.shape()
    }

    /// The rules beyond rows, columns and regions.
    pub fn variants(&self) -> &[Rule] {
        &self.variants
    }

    /// The number of the block or region that holds a cell, counted from 0.
    pub fn region_of(&self, cell: Cell) -> Option<usize> {
        let shape = self.shape();
        shape.contains(cell).then(|| self.houses.block_of(shape.index(cell)))?
    }

    /// The rows, columns and regions.
    pub(crate) fn houses(&self) -> &Houses {
        &self.houses
    }

    /// What the rules come down to, worked out once.
    pub(crate) fn network(&self) -> &Network {
        let lowered = self.variants.iter().map(|rule| rule.lower(self));
        self.network.get_or_init(|| Network::new(&self.houses, lowered))
    }
}

/// The order of the variant rules does not matter.
impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        let (ours, theirs) = (&self.variants, &other.variants);
        (self.shape(), self.houses.blocks(), ours.len())
            == (other.shape(), other.houses.blocks(), theirs.len())
            && (ours == theirs || ours.iter().all(|rule| theirs.contains(rule)))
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
