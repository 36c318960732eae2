//! Chooses how each of a puzzle's layers is shown. A helper is not shown at all.

use crate::grid::{Cell, Digit, Grid, Layer, Layout};
use crate::rules::{REGION_LAYER, Rule, Rules, loop_layers};
use std::collections::{BTreeSet, HashMap};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Look {
    /// On the grid, as cells that are shaded or not.
    Shading { light: u32, dark: u32 },
    /// As a line, since its values are the exits of a loop.
    Loop,
    /// As borders between cells that differ.
    Regions,
    /// As numbers, beside the grid.
    Panel,
}

pub(super) struct LayerView {
    pub layer: Layer,
    pub look: Look,
    /// The values that its cells may hold, which `allowed` rules can narrow.
    pub values: BTreeSet<u32>,
    pub givens: HashMap<Cell, u32>,
}

impl LayerView {
    fn of(layer: Layer, layout: &Layout, allowed: &HashMap<Cell, BTreeSet<u32>>) -> LayerView {
        let mut values = BTreeSet::new();
        let mut givens = HashMap::new();
        let mut has_free_cell = false;
        for cell in layout.cells_of(&layer) {
            let Some(own) = allowed.get(&cell) else {
                has_free_cell = true;
                continue;
            };
            values.extend(own);
            givens.extend(own.first().filter(|_| own.len() == 1).map(|&value| (cell, value)));
        }
        if has_free_cell || values.len() < 2 {
            values = layer.values().collect();
        }
        LayerView { layer, look: Look::Panel, values, givens }
    }

    /// A layer is a shading if it can hold only two values, or is full and does. The higher is
    /// shaded, unless only the cells of the lower must be connected, as those of a path are.
    fn as_shading(&self, rules: &Rules, filled: Option<&Grid>) -> Option<Look> {
        let held = || rules.layout().cells_of(&self.layer).map(|it| filled?.value(it)).collect();
        let values = if self.values.len() == 2 { Some(self.values.clone()) } else { held() };
        let [low, high] = Vec::from_iter(values?)[..] else { return None };
        let is_connected = |value: u32| {
            let name = Some(self.layer.name());
            rules.variants().iter().any(|rule| {
                matches!(rule, Rule::Connected { layer, digits, .. } if *layer == name && *digits == [value as Digit])
            })
        };
        let is_path = is_connected(low) && !is_connected(high);
        let (light, dark) = if is_path { (high, low) } else { (low, high) };
        Some(Look::Shading { light, dark })
    }

    /// What is given or found in one of its cells.
    pub fn value(&self, cell: Cell, filled: Option<&Grid>) -> Option<u32> {
        self.givens.get(&cell).copied().or_else(|| filled?.value(cell))
    }

    /// The same for the cell that lies over one of the grid.
    pub fn value_over(&self, cell: Cell, filled: Option<&Grid>) -> Option<u32> {
        self.value(cell.in_layer(self.layer.name), filled)
    }

    /// Whether the view says all that a rule does, as it does of a given.
    pub fn states(&self, rule: &Rule) -> bool {
        let Rule::Allowed { cell, digits } = rule else { return false };
        let is_allowed = |value: &u32| digits.iter().any(|&digit| u32::from(digit) == *value);
        matches!(self.look, Look::Shading { .. } | Look::Panel)
            && cell.layer() == Some(self.layer.name)
            && match self.givens.get(cell) {
                Some(given) => is_allowed(given),
                None => self.values.iter().all(is_allowed),
            }
    }
}

/// The grid has room for one shading, and any further one gets a panel.
pub(super) fn of(rules: &Rules, filled: Option<&Grid>) -> Vec<LayerView> {
    let layout = rules.layout();
    let mut allowed: HashMap<Cell, BTreeSet<u32>> = HashMap::new();
    let mut loops = Vec::new();
    let mut has_chaos = false;
    for rule in rules.variants() {
        match rule {
            Rule::Allowed { cell, digits } if cell.layer().is_some() => {
                let listed = BTreeSet::from_iter(digits.iter().map(|&digit| u32::from(digit)));
                allowed.entry(*cell).and_modify(|own| *own = &*own & &listed).or_insert(listed);
            }
            Rule::Loop { layer, .. } => loops.push(loop_layers(layer.as_deref())),
            Rule::Chaos => has_chaos = true,
            _ => {}
        }
    }
    let is_counted = |name: &str| layout.layer_named(name).is_some_and(|layer| !layer.is_helper());
    let mut views: Vec<LayerView> = Vec::new();
    for &layer in layout.layers().iter().filter(|layer| !layer.is_helper()) {
        let name = layer.name();
        let mut view = LayerView::of(layer, layout, &allowed);
        let is_unshaded = || views.iter().all(|other| !matches!(other.look, Look::Shading { .. }));
        if loops.iter().any(|[_, exits]| *exits == name) {
            view.look = Look::Loop;
        } else if loops.iter().any(|[cells, exits]| *cells == name && is_counted(exits)) {
            continue;
        } else if has_chaos && name == REGION_LAYER {
            view.look = Look::Regions;
        } else if layer.lies_over(layout.shape()) && is_unshaded() {
            view.look = view.as_shading(rules, filled).unwrap_or(Look::Panel);
        }
        views.push(view);
    }
    views
}
