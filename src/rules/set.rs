//! The set of rules that many puzzles share: houses, and any variant rules.

use crate::Error;
use crate::deadline::Deadline;
use crate::grid::{Cell, PuzzleError, Shape};
use crate::model::{Houses, Network, Variables};
use crate::rules::{Rule, kit::Budget};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError, Weak};

/// The most variant rules in one puzzle, with those that are within others.
pub(crate) const MAX_RULES: usize = 10_000;

/// All the rules of a puzzle: its rows, columns and regions, and any number of variant [`Rule`]s.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The region of each cell, numbered in the order of their first cells. The checker goes by
    /// these, and the model by the houses.
    regions: Vec<Option<usize>>,
    houses: Houses,
    variants: Vec<Rule>,
    /// Of each variant rule, so that adding one does not compare it with all the others.
    hashes: HashSet<u64>,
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
            let found = regions.len();
            let expected = shape.cell_count();
            return Err(PuzzleError(format!("regions for {found} cells, expected {expected}")));
        }
        let mut regions = regions.to_vec();
        let mut partial = Vec::new();
        for cells in group(&regions) {
            if cells.len() > side {
                let first = shape.cell(cells[0]);
                let size = cells.len();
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
            .find(|regular| regular.regions == rules.regions);
        regular.unwrap_or(rules).and(partial)
    }

    fn from_regions(shape: Shape, regions: &[Option<usize>]) -> Rules {
        let mut numbers = HashMap::new();
        let mut number = |region: usize| {
            let next = numbers.len();
            *numbers.entry(region).or_insert(next)
        };
        let houses = Houses::new(shape, shape.digit_count(), group(regions));
        let regions = regions.iter().map(|region| region.map(&mut number)).collect();
        Rules {
            regions,
            houses,
            variants: Vec::new(),
            hashes: HashSet::new(),
            network: OnceLock::new(),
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

    /// Adds variant rules. One that is already there is not added again.
    pub fn and(mut self, variants: impl IntoIterator<Item = Rule>) -> Result<Rules, PuzzleError> {
        self.network.take();
        let mut weight: usize = self.variants.iter().map(Rule::weight).sum();
        for rule in variants {
            rule.validate(self.shape())?;
            if !self.hashes.insert(hash_of(&rule)) && self.variants.contains(&rule) {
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
        let variants = Vec::from_iter(self.variants.iter().filter(|rule| is_kept(rule)).cloned());
        let hashes = variants.iter().map(hash_of).collect();
        Rules {
            regions: self.regions.clone(),
            houses: self.houses.clone(),
            variants,
            hashes,
            network: OnceLock::new(),
        }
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
        shape.contains(cell).then(|| self.regions[shape.index(cell)])?
    }

    /// The same for each cell in reading order.
    pub(crate) fn regions(&self) -> &[Option<usize>] {
        &self.regions
    }

    /// Whether these are the rules of 9x9 Sudoku and nothing else. The shape covers the digits.
    pub(crate) fn are_classic(&self) -> bool {
        // Every field is named, so that a new one cannot be overlooked here.
        let Rules { houses, variants, regions: _, hashes: _, network: _ } = self;
        houses.shape() == Shape::CLASSIC && variants.is_empty()
    }

    /// The rows, columns and regions.
    pub(crate) fn houses(&self) -> &Houses {
        &self.houses
    }

    /// What the rules come down to. It is kept once it is whole, and until then no thread waits
    /// for another, whose deadline may be later.
    pub(crate) fn network(&self, deadline: &Deadline) -> Result<&Network, Error> {
        if let Some(network) = self.network.get() {
            return Ok(network);
        }
        let mut budget = Budget::new(deadline);
        let lowered = self.variants.iter().map(|rule| rule.lower_within(self, &mut budget));
        let lowered: Vec<_> = lowered.collect::<Result<_, _>>()?;
        let variables = Variables::cells_of(self.shape());
        Ok(self.network.get_or_init(|| Network::new(variables, &self.houses, lowered)))
    }
}

/// The order of the variant rules does not matter.
impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        let theirs = &other.variants;
        self.shape() == other.shape()
            && self.regions == other.regions
            && self.variants.len() == theirs.len()
            && (self.variants == *theirs || self.variants.iter().all(|rule| theirs.contains(rule)))
    }
}

impl Eq for Rules {}

fn hash_of(rule: &Rule) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(rule)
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
