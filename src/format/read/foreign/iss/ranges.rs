//! ISS has one range of values for every cell, so setters widen it, and then narrow the grid and
//! each `Var` by givens. Here each gets a range of its own, and the rules keep their meaning.

use super::cell_groups::CellGroups;
use super::houses::Houses;
use crate::grid::{Cell, Digit, DigitRange, DigitSet, Layer, LayerName, Layout, PuzzleError};
use crate::rules::{Rule, Rules};
use std::collections::{HashMap, HashSet};

/// What the givens allow in each cell that has any, as places in the declared range.
pub(super) struct Givens {
    declared: DigitRange,
    allowed: HashMap<Cell, DigitSet>,
}

impl Givens {
    pub fn new(declared: DigitRange) -> Givens {
        Givens { declared, allowed: HashMap::new() }
    }

    pub fn restrict(&mut self, cell: Cell, values: &[Digit]) {
        let listed = self.declared.matching(|value| values.contains(&(value as Digit)));
        *self.allowed.entry(cell).or_insert(listed) &= listed;
    }

    /// The digits of a narrower range that the cell may hold.
    pub fn digits_at(&self, cell: Cell, range: DigitRange) -> DigitSet {
        let Some(allowed) = self.allowed.get(&cell) else { return range.all() };
        range.matching(|value| self.declared.digit(value).is_some_and(|it| allowed.contains(it)))
    }

    fn least_range(&self, cells: impl Iterator<Item = Cell>) -> DigitRange {
        let mut all = DigitSet::EMPTY;
        for cell in cells {
            let Some(&allowed) = self.allowed.get(&cell) else { return self.declared };
            all |= allowed;
        }
        let alone = |digit| DigitRange { lowest: self.declared.value(digit), count: 1 };
        all.iter().map(alone).reduce(DigitRange::joined).unwrap_or(self.declared)
    }
}

/// The houses and layers of `declared`, each with the least range that its givens and these rules
/// allow.
pub(super) fn narrowed<'a>(
    declared: Rules,
    houses: &Houses,
    groups: &CellGroups,
    givens: &Givens,
    variants: impl Iterator<Item = &'a Rule>,
) -> Result<Rules, PuzzleError> {
    let shape = houses.shape;
    let narrowed_but_for = |kept: &HashSet<Option<LayerName>>| {
        let mut layers = Vec::from_iter(groups.all.iter().map(|group| group.layer));
        for (layer, group) in layers.iter_mut().zip(&groups.all) {
            if group.is_declared() && !kept.contains(&Some(layer.name)) {
                layer.digits = givens.least_range(layer.cells());
            }
        }
        let least =
            if kept.contains(&None) { shape.digits() } else { givens.least_range(shape.cells()) };
        (least, layers)
    };
    // Givens that leave a house too few digits make a puzzle with no solution, and not a faulty one.
    let rules_of = |(digits, layers): (DigitRange, Vec<Layer>)| {
        houses.rules(digits, &layers).or_else(|_| houses.rules(shape.digits(), &layers))
    };
    let mut kept = HashSet::new();
    let (digits, layers) = narrowed_but_for(&kept);
    if digits == shape.digits() && layers == declared.layout().layers() {
        return Ok(declared);
    }
    let narrowest = rules_of((digits, layers))?;
    for rule in variants {
        keep_for(rule, &narrowest, &mut kept);
    }
    if kept.is_empty() { Ok(narrowest) } else { rules_of(narrowed_but_for(&kept)) }
}

/// Whether the rule parts the whole range, into halves or thirds for instance.
pub(super) fn depends_on_the_range(rule: &Rule) -> bool {
    matches!(
        rule,
        Rule::Equality { .. }
            | Rule::Entropic { .. }
            | Rule::GlobalEntropy { .. }
            | Rule::DutchFlatmates
            | Rule::Doppelganger
    )
}

/// Notes each layer that must keep the declared range for the sake of this rule. `None` is the grid.
fn keep_for(rule: &Rule, narrowest: &Rules, kept: &mut HashSet<Option<LayerName>>) {
    let layout = narrowest.layout();
    match rule {
        Rule::Or { rules } | Rule::And { rules } => {
            rules.iter().for_each(|part| keep_for(part, narrowest, kept));
        }
        Rule::Allowed { .. } | Rule::Relation { .. } | Rule::Follows { .. } => {}
        Rule::Connected { layer, .. } => {
            let mut fitted = rule.clone();
            fit(&mut fitted, layout);
            if fitted.validate(narrowest).is_err() {
                kept.insert(layer.as_ref().and_then(|name| Some(layout.layer_named(name)?.name)));
            }
        }
        _ if depends_on_the_range(rule) || rule.validate(narrowest).is_err() => {
            kept.insert(None);
            kept.extend(rule.cells().into_iter().map(Cell::layer));
        }
        _ => {}
    }
}

/// Takes the values that its cells cannot hold out of a rule that only permits them.
pub(super) fn fit(rule: &mut Rule, layout: &Layout) {
    let holds = |range: DigitRange, value: Digit| range.values().contains(&value.into());
    match rule {
        Rule::Or { rules } | Rule::And { rules } => {
            rules.iter_mut().for_each(|part| fit(part, layout));
        }
        Rule::Allowed { cell, digits } => {
            digits.retain(|&value| holds(layout.digits_of(*cell), value));
        }
        Rule::Connected { layer, digits, .. } => {
            let layer = layer.as_ref().and_then(|name| layout.layer_named(name));
            let range = layer.map_or(layout.shape().digits(), |layer| layer.digits);
            digits.retain(|&value| holds(range, value));
        }
        Rule::Relation { cells, pairs, .. } if cells.len() > 1 => {
            let range_of = |cells: &[Cell]| {
                let first = layout.digits_of(cells[0]);
                cells.iter().fold(first, |range, &cell| range.joined(layout.digits_of(cell)))
            };
            let earlier = range_of(&cells[..cells.len() - 1]);
            let later = range_of(&cells[1..]);
            pairs.retain(|&[a, b]| holds(earlier, a) && holds(later, b));
        }
        _ => {}
    }
}
