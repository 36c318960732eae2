//! Connected areas, loops and regions that are to be found. ISS takes none of them in a choice.

use super::canvas::MAX_CELLS;
use super::{IssWriter, joined};
use crate::format::iss::{MAX_SIDE, nfa};
use crate::grid::{Cell, Digit, Layer};
use crate::model::Constraint;
use crate::rules::{AutomatonTable, Rule, SHADE_LAYER, loop_layers};

impl IssWriter<'_> {
    pub(super) fn area(&mut self, rule: &Rule) -> Option<String> {
        let layout = self.rules.layout();
        match rule {
            Rule::Connected { layer: None, digits, size } => {
                self.connected(layout.cells().next()?, digits, *size)
            }
            Rule::Connected { layer: Some(name), digits, size } => {
                self.connected(layout.cells_of(layout.layer_named(name)?).next()?, digits, *size)
            }
            // Not every version of ISS has `.YinYang`, and it allows only one.
            Rule::YinYang { layer } => {
                let shading = layout.layer_named(layer.as_deref().unwrap_or(SHADE_LAYER))?;
                let first = layout.cells_of(shading).next()?;
                let colours =
                    shading.values().map(|colour| self.connected(first, &[colour as Digit], None));
                Some(colours.collect::<Option<String>>()? + &self.local_part(rule)?)
            }
            Rule::Loop { layer, no_touching, no_diagonal_touching } => {
                let [on, exits] =
                    loop_layers(layer.as_deref()).map(|name| layout.layer_named(&name));
                let whole = if *no_touching || *no_diagonal_touching {
                    self.connected(layout.cells_of(on?).next()?, &[1], None)
                } else {
                    self.two_sides(exits?)
                };
                Some(whole? + &self.local_part(rule)?)
            }
            Rule::Chaos if self.rules.shape().house_size() > 1 => Some(".ChaosConstruction".into()),
            Rule::ChaosArrow { cell, arms, offset } => {
                self.chaos_clue("ChaosArrow", *cell, *offset, arms)
            }
            Rule::ChaosCount { cell, cells, offset } if cells.is_empty() => {
                self.chaos_clue("ChaosCount", *cell, *offset, &[])
            }
            Rule::ChaosCount { cell, cells, offset } => {
                self.chaos_clue("ChaosCount", *cell, *offset, std::slice::from_ref(cells))
            }
            _ => None,
        }
    }

    /// An area in the group of this cell.
    fn connected(&self, cell: Cell, values: &[Digit], size: Option<u32>) -> Option<String> {
        let group = self.canvas.group_of(cell);
        let size = size.map(|size| format!("~{size}")).unwrap_or_default();
        (group.keeps_neighbours && !self.canvas.is_label(cell))
            .then(|| format!(".ConnectedValues~{}~{}{size}", group.prefix, joined(values, "_")))
    }

    /// All that a rule says but that its areas are connected.
    fn local_part(&self, rule: &Rule) -> Option<String> {
        let mut constraints = rule.lower(self.rules).ok()?;
        constraints.retain(|constraint| !matches!(constraint, Constraint::Connected(_)));
        self.constraints(&constraints)
    }

    /// Loops are one loop just if what is inside them is connected, and so is what is outside. A
    /// further `Var` has the side of each corner of a cell. The loop settles it, so no count changes.
    fn two_sides(&mut self, exits: &Layer) -> Option<String> {
        let canvas = &self.canvas;
        let shape = canvas.shape();
        let rows = shape.rows() + 1;
        let columns = shape.columns() + 1;
        let cells = canvas.cell_count() + (self.loops + 1) * rows * columns;
        if columns > MAX_SIDE || cells > MAX_CELLS {
            return None;
        }
        let prefix = canvas.spare_prefix(self.loops);
        self.loops += 1;
        let corner = |row, column| format!("~{prefix}{}", row * columns + column + 1);
        let mut text = format!(".Var~{}~inside~{rows}x{columns}", &prefix[1..]);
        for place in 0..rows * columns {
            let row = place / columns;
            let column = place % columns;
            let is_on_the_edge = [0, rows - 1].contains(&row) || [0, columns - 1].contains(&column);
            text +=
                &format!(".{}_{}", corner(row, column), if is_on_the_edge { "0" } else { "0_1" });
        }
        let packed = nfa::pack(&exits_between_sides(), canvas.range)?;
        for cell @ Cell { row, column } in shape.cells() {
            let around = String::from_iter((0..4).map(|it| corner(row + it / 2, column + it % 2)));
            text += &if canvas.layout.is_hole(cell) {
                format!(".SameValues~4{around}")
            } else {
                format!(".NFA~{packed}~_loop{around}{}", canvas.names(&[cell.in_layer(exits.name)]))
            };
        }
        Some(format!("{text}.ConnectedValues~{prefix}~0.ConnectedValues~{prefix}~1"))
    }

    fn chaos_clue(
        &self,
        name: &str,
        cell: Cell,
        offset: u32,
        arms: &[Vec<Cell>],
    ) -> Option<String> {
        let canvas = &self.canvas;
        let labels = canvas.labels?.name;
        let names = |arm: &Vec<Cell>| {
            canvas.names(&Vec::from_iter(arm.iter().map(|it| it.in_layer(labels))))
        };
        (offset <= 1 && !canvas.is_label(cell)).then(|| {
            format!(
                "{}~{offset}{}",
                canvas.item(name, &[cell]),
                joined(arms.iter().map(names), "~-")
            )
        })
    }
}

/// Reads the sides of a cell's corners in reading order, and then its exits, each of which lies
/// between two corners on different sides. A state is a 1, and then a bit for each side so far.
fn exits_between_sides() -> AutomatonTable {
    const DONE: u32 = 0;
    let mut steps = Vec::new();
    for state in 1..0b1_0000 {
        steps.extend([0, 1].map(|side| (state, vec![side], 2 * state + u32::from(side))));
    }
    for state in 0b1_0000..0b10_0000 {
        let [north_west, north_east, south_west, south_east] =
            [3, 2, 1, 0].map(|bit| state >> bit & 1);
        let up = north_west ^ north_east;
        let left = north_west ^ south_west;
        let right = north_east ^ south_east;
        let down = south_west ^ south_east;
        steps.push((state, vec![(up + 2 * left + 4 * right + 8 * down) as Digit], DONE));
    }
    AutomatonTable { start: vec![1], accept: vec![DONE], steps, at_break: Vec::new() }
}
