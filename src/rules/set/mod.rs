//! The set of rules that many puzzles share: houses, and any variant rules.

mod houses;

use crate::Error;
use crate::deadline::Deadline;
use crate::grid::{Cell, Digit, Grid, Layout, PuzzleError, Shape};
use crate::model::{Houses, Network, Variables};
use crate::prose::{excerpt, printable};
use crate::rules::automaton_table::{AutomatonTable, SharedAutomaton};
use crate::rules::{Rule, kit::Budget};
use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, OnceLock};

/// The most variant rules in one puzzle, with those that are within others.
pub(crate) const MAX_RULES: usize = 10_000;

/// All the rules of a puzzle: its rows, columns and regions, and any number of variant [`Rule`]s.
#[derive(Clone, Debug)]
pub struct Rules {
    layout: Arc<Layout>,
    /// The region of each cell, numbered in the order of their first cells, and the cells of each.
    /// The checker goes by these, and the model by the houses.
    regions: Vec<Option<usize>>,
    region_cells: Vec<Vec<Cell>>,
    houses: Houses,
    automata: BTreeMap<String, Arc<SharedAutomaton>>,
    variants: Vec<Rule>,
    /// For each variant rule, what its setter calls it.
    labels: Vec<Option<Arc<str>>>,
    /// Of each variant rule, so that adding one does not compare it with all the others.
    hashes: HashSet<u64>,
    has_chaos: bool,
    network: OnceLock<Network>,
}

impl Rules {
    /// Adds an automaton, which any number of [`Rule::Follows`] may then name.
    pub fn with_automaton(
        mut self,
        name: &str,
        table: AutomatonTable,
    ) -> Result<Rules, PuzzleError> {
        let refusal = |fault| PuzzleError(format!("the automaton {} {fault}", excerpt(name)));
        if name.is_empty() || printable(name) != name {
            return Err(refusal("needs a name that can be printed"));
        }
        let automaton = SharedAutomaton::new(table).map_err(refusal)?;
        if self.automata.insert(name.into(), automaton.into()).is_some() {
            return Err(refusal("is defined twice"));
        }
        Ok(self)
    }

    /// Adds variant rules. One that is already there is not added again. A rule that needs a layer,
    /// as yin-yang does, adds it unless there is one of that name.
    pub fn and(self, variants: impl IntoIterator<Item = Rule>) -> Result<Rules, PuzzleError> {
        self.and_labelled(variants.into_iter().map(|rule| (rule, None)).collect())
    }

    /// The same, with what the setter calls each rule. Pictures list rules under their labels.
    pub fn and_labelled(
        mut self,
        variants: Vec<(Rule, Option<Arc<str>>)>,
    ) -> Result<Rules, PuzzleError> {
        self.network.take();
        for (rule, _) in &variants {
            for layer in rule.layers(&self)? {
                if self.layout.layer(layer.name).is_none() {
                    self.layout = self.layout().clone().with_layer(layer)?.into();
                }
            }
        }
        if !self.has_chaos && variants.iter().any(|(rule, _)| is_chaos(rule)) {
            self.has_chaos = true;
            self.variants.iter().try_for_each(|rule| rule.validate(&self))?;
        }
        let mut weight: usize = self.variants.iter().map(Rule::weight).sum();
        for (rule, label) in variants {
            rule.validate(&self)?;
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
            self.labels.push(label);
        }
        Ok(self)
    }

    /// The same houses and layers, with only the variant rules that pass the test.
    pub(crate) fn keeping(&self, is_kept: impl Fn(&Rule) -> bool) -> Rules {
        let all = self.variants.iter().zip(&self.labels);
        let kept = all.filter(|(rule, _)| is_kept(rule));
        let (variants, labels): (Vec<_>, _) =
            kept.map(|(rule, label)| (rule.clone(), label.clone())).unzip();
        Rules {
            layout: self.layout.clone(),
            regions: self.regions.clone(),
            region_cells: self.region_cells.clone(),
            houses: self.houses.clone(),
            automata: self.automata.clone(),
            hashes: variants.iter().map(hash_of).collect(),
            has_chaos: variants.iter().any(is_chaos),
            variants,
            labels,
            network: OnceLock::new(),
        }
    }

    /// The size, the digits and the block shape.
    pub fn shape(&self) -> Shape {
        self.layout.shape()
    }

    /// The cells, holes and layers.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn shared_layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// A grid of this layout from the digits of its cells, with 0 for a blank or a hole. Its layers are blank.
    pub fn grid_of_cells(&self, digits: Vec<Digit>) -> Result<Grid, PuzzleError> {
        let grid = Grid::from_digits(self.shape(), digits)?;
        if !self.layout.has_holes() && self.layout.layers().is_empty() {
            return Ok(grid);
        } else if let Some((cell, _)) = grid.filled().find(|&(cell, _)| self.layout.is_hole(cell)) {
            return Err(PuzzleError(format!("{cell} is a hole, and can hold no digit")));
        }
        Ok(Grid::of_variables(&self.layout, grid.digits().to_vec()))
    }

    /// The automata that rules may name.
    pub fn automata(&self) -> impl Iterator<Item = (&str, &AutomatonTable)> {
        self.automata.iter().map(|(name, automaton)| (&name[..], &automaton.table))
    }

    pub(crate) fn automaton(&self, name: &str) -> Option<&AutomatonTable> {
        Some(&self.shared_automaton(name)?.table)
    }

    pub(super) fn shared_automaton(&self, name: &str) -> Option<&SharedAutomaton> {
        self.automata.get(name).map(|automaton| &**automaton)
    }

    /// What the setter calls the variant rule at this place in the list.
    pub fn label_of(&self, index: usize) -> Option<&str> {
        self.labels.get(index)?.as_deref()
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

    /// The cells of each region, in reading order.
    pub(crate) fn region_cells(&self) -> &[Vec<Cell>] {
        &self.region_cells
    }

    /// Whether there are regions to be found.
    pub(super) fn has_chaos(&self) -> bool {
        self.has_chaos
    }

    /// Whether these are the rules of 9x9 Sudoku and nothing else. The shape covers the digits.
    pub(crate) fn are_classic(&self) -> bool {
        self.shape() == Shape::CLASSIC && self.variants.is_empty() && self.layout.is_ordinary()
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
        let variables = Variables::of(&self.layout);
        Ok(self.network.get_or_init(|| Network::new(variables, &self.houses, lowered)))
    }
}

/// The order of the variant rules does not matter.
impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        let theirs = &other.variants;
        self.layout == other.layout
            && self.automata().eq(other.automata())
            && self.regions == other.regions
            && self.variants.len() == theirs.len()
            && (self.variants == *theirs || self.variants.iter().all(|rule| theirs.contains(rule)))
    }
}

impl Eq for Rules {}

fn is_chaos(rule: &Rule) -> bool {
    rule.has_part(&|part| *part == Rule::Chaos)
}

fn hash_of(rule: &Rule) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(rule)
}
