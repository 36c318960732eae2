//! Cells that hang together: one area of certain values, and the two colours of yin-yang.

use super::kit::*;
use crate::prose::printable;

pub(crate) const SHADE_LAYER: &str = "shade";

pub(super) struct Connected<'a> {
    pub layer: &'a Option<String>,
    pub digits: &'a [Digit],
    pub size: &'a Option<u32>,
}

impl Connected<'_> {
    fn cells(&self, layout: &Layout) -> Option<Vec<Cell>> {
        match self.layer {
            None => Some(layout.cells().collect()),
            Some(name) => Some(layout.cells_of(layout.layer_named(name)?).collect()),
        }
    }
}

impl Definition for Connected<'_> {
    fn name(&self) -> &'static str {
        "connected area"
    }

    fn place(&self) -> Place {
        Place::of_layer(self.layer.as_deref())
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        if self.digits.is_empty() {
            Some("lists no digits")
        } else {
            (*self.size == Some(0)).then_some("has the size 0, but an area is never empty")
        }
    }

    fn listed_digits(&self, _: &Layout) -> Vec<Digit> {
        self.digits.to_vec()
    }

    fn provisos(&self) -> Vec<String> {
        let layer =
            self.layer.as_ref().map(|name| format!("It lies in the layer {}.", printable(name)));
        let cells = |size| if size == 1 { "cell" } else { "cells" };
        let size = self.size.map(|size| format!("It has {size} {}.", cells(size)));
        layer.into_iter().chain(size).collect()
    }

    fn must_always_hold(&self) -> bool {
        true
    }

    fn lower(&self, to: &mut Lowering) {
        let cells = self.cells(to.layout()).unwrap_or_default();
        let size = self.size.map(|size| size as usize);
        to.connected(&cells, |value| self.digits.contains(&(value as Digit)), size);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let cells = self.cells(grid.layout()).unwrap_or_default();
        grid.test_one_area(&cells, |value| self.digits.contains(&(value as Digit)), *self.size)
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        let digits = (0..random.top()).map(|_| random.digit()).collect();
        let size = (random.number(0..=2) == 0).then(|| random.top() * random.number(2..=3));
        Rule::Connected { layer: random.layer(), digits, size }
    }
}

pub(super) struct YinYang<'a> {
    pub layer: &'a Option<String>,
}

impl YinYang<'_> {
    fn layer_name(&self) -> &str {
        self.layer.as_deref().unwrap_or(SHADE_LAYER)
    }

    fn shading<'l>(&self, layout: &'l Layout) -> &'l Layer {
        layout.layer_named(self.layer_name()).expect("the rule brings its layer")
    }
}

impl Definition for YinYang<'_> {
    fn name(&self) -> &'static str {
        "yin-yang rule"
    }

    fn place(&self) -> Place {
        Place::of_layer(Some(self.layer_name()))
    }

    fn layers(&self, rules: &Rules) -> Result<Vec<Layer>, PuzzleError> {
        Ok(vec![Layer::over(rules.shape(), self.layer_name(), 0..=1)?])
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let layer = self.shading(rules.layout());
        (layer.digits.count != 2 || !layer.lies_over(rules.shape()))
            .then_some("needs a layer with two values, and a cell for each of the grid's")
    }

    fn must_always_hold(&self) -> bool {
        true
    }

    fn lower(&self, to: &mut Lowering) {
        let layout = to.layout();
        let layer = self.shading(layout);
        let cells = Vec::from_iter(layout.cells_of(layer));
        let light = layer.digits.lowest;
        to.connected(&cells, |value| value == light, None);
        to.connected(&cells, |value| value != light, None);

        // The state is a 1, and then a bit for each cell so far. A chequered square cannot be, since
        // the path that joins two of its corners would part the other two.
        let step = move |state: i64, value: i64| Some(2 * state + value - i64::from(light));
        let is_mixed = |state: i64| ![0b0000, 0b1111, 0b0110, 0b1001].contains(&(state & 0b1111));
        let mixed = machine(1, step, is_mixed);
        for square in squares(layout, &cells) {
            to.accepted_by(&square, &mixed);
        }

        // For the same reason, the border has one run of each colour at most. Cut open at a corner,
        // it changes colour twice at most. The state is twice the changes, plus the last colour.
        const START: i64 = -1;
        let step = move |state: i64, value: i64| {
            let colour = value - i64::from(light);
            let changes =
                if state == START { 0 } else { state / 2 + i64::from(state % 2 != colour) };
            (changes <= 2).then_some(2 * changes + colour)
        };
        if let Some(border) = border(layout) {
            let border = Vec::from_iter(border.into_iter().map(|cell| cell.in_layer(layer.name)));
            to.automaton(&border, START, step, |_| true);
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let layer = self.shading(grid.layout());
        let cells = Vec::from_iter(grid.layout().cells_of(layer));
        let mut breaches = Vec::new();
        for colour in layer.values() {
            breaches.extend(grid.test_one_area(&cells, |value| value == colour, None));
        }
        for square in squares(grid.layout(), &cells) {
            breaches.extend(grid.test(&square, |values| values.iter().any(|&it| it != values[0])));
        }
        breaches
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::YinYang { layer: None }
    }
}

/// The cells around the edge in order, if the grid is a whole rectangle with an inside to go round.
fn border(layout: &Layout) -> Option<Vec<Cell>> {
    let bottom = layout.shape().rows() - 1;
    let right = layout.shape().columns() - 1;
    let mut cells = Vec::from_iter((0..right).map(|column| Cell::new(0, column)));
    cells.extend((0..bottom).map(|row| Cell::new(row, right)));
    cells.extend((1..=right).rev().map(|column| Cell::new(bottom, column)));
    cells.extend((1..=bottom).rev().map(|row| Cell::new(row, 0)));
    (bottom > 0 && right > 0 && !layout.has_holes()).then_some(cells)
}
